//! Photography inside the game: the shutter, photo mode, the panel's tab, and opening pictures.

mod darkroom;
mod kit;
mod mode;
mod opening;
mod order;
mod shutter;
mod tab;
mod viewfinder;

use bevy::prelude::*;

pub use self::mode::{PhotoMode, is_photographing};
pub use self::opening::OpenPicture;
pub use self::tab::show_tab;

/// Adds photography.
pub fn plugin(app: &mut App) {
    app.init_resource::<kit::Kit>().add_plugins((
        darkroom::plugin,
        mode::plugin,
        opening::plugin,
        shutter::plugin,
        viewfinder::plugin,
    ));
}
