//! Whatever happens in the world. Each module imports only from those above it.
//!
//! | module | job |
//! | --- | --- |
//! | [`physics`] | the fixed tick, the ground's colliders, and loose blocks as rigid bodies |
//! | [`nature`] | liquids, soil, plants and falling blocks |
//! | [`player`] | the player's entity, and how it flies and walks |
//! | [`building`] | breaking, placing, picking and throwing |
//! | [`inside`] | shrinking into blocks |

pub mod building;
pub mod inside;
pub mod nature;
pub mod physics;
pub mod player;

use bevy::prelude::*;

/// Adds every module's systems, and the player.
pub fn plugin(app: &mut App) {
    app.add_plugins((
        physics::plugin,
        nature::plugin,
        player::plugin,
        building::plugin,
        inside::plugin,
    ));
    // Now rather than at startup, so that a save or the command line can set it up.
    app.world_mut().spawn(player::Player);
}
