//! Breaking, placing, picking and throwing blocks.

mod chips;
mod hands;
mod lighting;
mod meshes;
mod outline;
mod target;
mod throwing;

use bevy::prelude::*;

pub use self::outline::Aiming;
pub use self::target::{Aim, Target};
use crate::core::schedule::GameSystems;
pub use crate::world::player::Hotbar;

/// Lets the player build.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((target::plugin, hands::plugin, throwing::plugin));
}

/// Makes chips fly, and lights whatever is loose.
pub fn effects_plugin(app: &mut App) {
    let steps = (chips::fly, chips::chip_off, lighting::light_loose_blocks).chain();
    app.add_systems(Update, steps.in_set(GameSystems::Effects));
}

/// Shows the outline and whatever flies about.
pub fn window_plugin(app: &mut App) {
    app.add_plugins((effects_plugin, meshes::plugin, outline::plugin));
}
