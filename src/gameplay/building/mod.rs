//! Breaking, placing and picking blocks.

mod chips;
mod editor;
mod hands;
mod hud;
mod props;
mod target;

use bevy::prelude::*;

pub use self::editor::{BlockChanged, Cause, Editor, History};
pub use self::hands::Hotbar;
pub use self::target::{Aim, Target};
use crate::game::Step;
use crate::world::land::Land;

/// Lets the player build.
pub fn plugin(app: &mut App) {
    app.add_message::<BlockChanged>()
        .init_resource::<History>()
        .init_resource::<Hotbar>()
        .add_plugins(target::plugin)
        .add_systems(Update, editor::forget.run_if(resource_changed::<Land>).in_set(Step::Load))
        .add_systems(Update, (hands::choose_block, hands::build).chain().in_set(Step::Edit));
}

/// Shows the crosshair, the hotbar, the palette, the outline and whatever flies about.
pub fn window_plugin(app: &mut App) {
    app.add_plugins((hud::plugin, props::plugin));
}
