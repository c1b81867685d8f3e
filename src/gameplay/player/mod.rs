//! Turns keys and mouse into movement.

mod bindings;
mod body;
mod controls;
mod cursor;
mod flight;
mod input;
mod key_names;
mod pause;
mod walk;

use bevy::prelude::*;

pub use self::bindings::{Action, Binding, Bindings};
pub use self::body::overlaps;
pub use self::controls::Controls;
pub use self::cursor::{Menu, grab, is_grabbed};
pub use self::flight::{CREEP, FlightSpeed};
pub use self::input::{Intent, holds_control};
pub use self::key_names::KeyNames;
pub use self::walk::Gait;
use crate::game::Step;

/// Moves the camera as [`Intent`] says.
pub fn plugin(app: &mut App) {
    app.init_resource::<Intent>()
        .init_resource::<FlightSpeed>()
        .init_resource::<Gait>()
        .add_systems(
            Update,
            (flight::turn, walk::switch_gait, flight::fly, walk::walk).chain().in_set(Step::Move),
        );
}

/// Reads [`Intent`] from the window, and adds the pause menu.
pub fn window_plugin(app: &mut App) {
    let read = (input::record_intent, cursor::grab_or_release).chain();
    app.init_resource::<Menu>()
        .add_plugins((controls::plugin, key_names::plugin, pause::plugin))
        .add_systems(Update, read.in_set(Step::Input));
}
