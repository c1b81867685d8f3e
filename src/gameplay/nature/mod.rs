//! The living world. Only the places round a change do any work, within a budget.

mod airborne;
mod falling;
mod growth;
mod liquids;
mod worklist;

use bevy::prelude::*;

pub use self::airborne::Provenance;
pub use self::falling::Falling;
use crate::core::schedule::GameSystems;
use crate::world::land::Land;

/// Lets liquids spread, soil weather, saplings grow and loose blocks fall.
pub(super) fn plugin(app: &mut App) {
    let notice = (liquids::notice, growth::notice, falling::notice);
    let act = (liquids::spread, growth::grow, falling::loosen, falling::fall);
    app.init_resource::<Nature>()
        .add_plugins(airborne::plugin)
        .add_systems(Update, forget.run_if(resource_changed::<Land>).in_set(GameSystems::Load))
        .add_systems(Update, (notice.chain(), act.chain()).chain().in_set(GameSystems::Live));
}

/// The steps to the six blocks that touch a block, and to the block itself.
pub const AROUND: [[i64; 3]; 7] =
    [[0, 0, 0], [0, -1, 0], [0, 1, 0], [-1, 0, 0], [1, 0, 0], [0, 0, -1], [0, 0, 1]];

/// The places where something may happen.
#[derive(Resource, Default)]
pub struct Nature {
    water: worklist::Worklist,
    lava: worklist::Worklist,
    soil: worklist::Worklist,
    loose: worklist::Worklist,
}

impl Nature {
    /// How many places wait for their turn.
    pub fn waiting(&self) -> usize {
        [&self.water, &self.lava, &self.soil, &self.loose].map(|list| list.len()).iter().sum()
    }
}

fn forget(mut nature: ResMut<Nature>) {
    *nature = default();
}
