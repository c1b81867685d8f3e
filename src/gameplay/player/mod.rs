//! Turns keys and mouse into movement.

mod body;
mod cursor;
mod display;
mod flight;
mod input;
mod walk;

use bevy::prelude::*;

pub use self::body::overlaps;
pub use self::cursor::{grab, is_grabbed};
pub use self::flight::{CREEP, FlightSpeed};
pub use self::input::{Intent, holds_control};
pub use self::walk::Gait;
use crate::core::schedule::GameSystems;

/// Moves the camera as [`Intent`] says.
pub fn plugin(app: &mut App) {
    app.init_resource::<Intent>()
        .init_resource::<FlightSpeed>()
        .init_resource::<Gait>()
        .add_systems(
            Update,
            (flight::turn, walk::switch_gait, flight::fly, walk::walk)
                .chain()
                .in_set(GameSystems::Move),
        );
}

/// Reads [`Intent`] from the window.
pub fn window_plugin(app: &mut App) {
    let read = (input::record_intent, cursor::grab_or_release).chain();
    app.add_plugins(display::plugin).add_systems(Update, read.in_set(GameSystems::Input));
}
