//! Photography inside the game: the shutter, photo mode, and opening pictures.

pub(crate) mod job;
pub(crate) mod mode;
mod opening;
pub(crate) mod queue;
pub(crate) mod settings;
pub(crate) mod shutter;

use bevy::prelude::*;

pub use self::mode::PhotoMode;
pub use self::opening::{OpenPicture, plugin as opening_plugin};

/// Adds photography.
pub fn plugin(app: &mut App) {
    app.init_resource::<settings::PhotoSettings>().add_plugins((
        queue::plugin,
        mode::plugin,
        opening::plugin,
        shutter::plugin,
    ));
}
