//! Turns keys and mouse into movement.

mod cursor;
mod flight;
mod input;

use bevy::prelude::*;

pub use self::flight::FlightSpeed;
pub use self::input::Intent;

/// Adds the player.
pub fn plugin(app: &mut App) {
    app.add_plugins((cursor::plugin, input::plugin, flight::plugin));
}
