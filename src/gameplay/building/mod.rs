//! Breaking, placing and picking blocks.

mod chips;
mod editor;
mod hands;
mod outline;
mod props;
mod target;

use bevy::prelude::*;

pub use self::editor::{BlockChanged, Cause, Editor, History};
pub use self::hands::Hotbar;
pub use self::outline::Aiming;
pub use self::target::{Aim, Target};
use crate::core::schedule::GameSystems;
use crate::world::land::Land;

/// Lets the player build.
pub fn plugin(app: &mut App) {
    app.add_message::<BlockChanged>()
        .init_resource::<History>()
        .init_resource::<Hotbar>()
        .add_plugins(target::plugin)
        .add_systems(
            Update,
            editor::forget.run_if(resource_changed::<Land>).in_set(GameSystems::Load),
        )
        .add_systems(Update, (hands::choose_block, hands::build).chain().in_set(GameSystems::Edit));
}

/// Shows the outline and whatever flies about.
pub fn window_plugin(app: &mut App) {
    app.add_plugins((outline::plugin, props::plugin));
}
