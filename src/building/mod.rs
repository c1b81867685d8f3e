//! Breaking, placing and picking blocks.

mod target;

use bevy::prelude::*;

pub use self::target::{Aim, Target};

/// Lets the player build.
pub fn plugin(app: &mut App) {
    app.add_plugins(target::plugin);
}
