//! Photography inside the game: the shutter, photo mode, and opening pictures.

pub(crate) mod darkroom;
pub(crate) mod kit;
pub(crate) mod mode;
mod opening;
pub(crate) mod order;
pub(crate) mod shutter;

use bevy::prelude::*;

pub use self::mode::PhotoMode;
pub use self::opening::{OpenPicture, plugin as opening_plugin};

/// Adds photography.
pub fn plugin(app: &mut App) {
    app.init_resource::<kit::Kit>().add_plugins((
        darkroom::plugin,
        mode::plugin,
        opening::plugin,
        shutter::plugin,
    ));
}
