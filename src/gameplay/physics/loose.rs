//! Blocks that are in no chunk: thrown, falling, or chipped off.

use bevy::prelude::*;
use blockpath_terrain::Position;
use blockpath_voxel::BlockId;

use crate::core::schedule::GameSystems;
use crate::world::land::Land;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, despawn_all.run_if(resource_changed::<Land>).in_set(GameSystems::Load));
}

/// A unit cube centred on its entity, and sized by `Transform::scale`. It goes with the [`Land`].
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Position)]
pub struct LooseBlock {
    /// What it is made of.
    pub block: BlockId,
    /// How much of the sky's light reaches it, from 0 to 1.
    pub sky_light: f32,
}

impl LooseBlock {
    /// One in full daylight.
    pub fn new(block: BlockId) -> Self {
        Self { block, sky_light: 1.0 }
    }
}

fn despawn_all(mut commands: Commands, blocks: Query<Entity, With<LooseBlock>>) {
    blocks.iter().for_each(|block| commands.entity(block).despawn());
}
