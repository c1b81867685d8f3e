//! Breaking, placing, picking and throwing blocks.

mod chips;
mod hands;
mod lighting;
mod outline;
mod props;
mod target;
mod throwing;

use bevy::prelude::*;

pub use self::outline::Aiming;
pub use self::target::{Aim, Target};
use crate::core::schedule::GameSystems;
use crate::render::Props;
pub use crate::world::player::Hotbar;

/// Lets the player build.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((target::plugin, hands::plugin, throwing::plugin));
}

/// Shows the outline and whatever flies about.
pub fn window_plugin(app: &mut App) {
    let loose = (chips::fly, chips::chip_off, lighting::light_loose_blocks, props::list_props);
    let steps = (loose.chain(), outline::outline_target).chain();
    app.init_resource::<Props>().add_systems(Update, steps.in_set(GameSystems::Effects));
}
