//! Tells the world which blocks are in the air, so that a save or a new land loses none.

use bevy::prelude::*;
use blockpath_terrain::Position;
use blockpath_voxel::BlockPos;
use blockpath_voxel::edit::Author;

use crate::core::schedule::GameSystems;
use crate::gameplay::physics::LooseBlock;
use crate::world::land::{Airborne, AirborneBlock, Cause, History};

pub(super) fn plugin(app: &mut App) {
    let list = list.after(GameSystems::Effects).before(GameSystems::Stream);
    app.init_resource::<Airborne>().add_systems(Update, list);
}

/// Marks a [`LooseBlock`] that will set into the land, and says whose edit that will be.
#[derive(Component, Clone, Copy, Debug)]
pub struct Provenance {
    /// Who put the block in the world.
    pub author: Author,
    /// What set it loose.
    pub cause: Cause,
}

fn list(
    blocks: Query<(&LooseBlock, &Position, &Provenance)>,
    history: Res<History>,
    mut airborne: ResMut<Airborne>,
) {
    let lowest_first = blocks.iter().sort_by::<&Position>(|a, b| a.0.y.total_cmp(&b.0.y));
    airborne.blocks = lowest_first
        .filter(|(.., provenance)| !history.is_undone(provenance.cause))
        .map(|(loose, position, &Provenance { author, .. })| AirborneBlock {
            at: BlockPos::containing(position.0),
            block: loose.block,
            author,
        })
        .collect();
}
