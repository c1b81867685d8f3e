//! Brings down whatever is in the air, so that leaving a land loses no block.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use blockpath_terrain::Position;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPos, MAX_HEIGHT};

use crate::gameplay::physics::LooseBlock;
use crate::world::land::{Cause, History, Land};

/// Marks a [`LooseBlock`] that will set into the land, and says whose edit that will be.
#[derive(Component, Clone, Copy, Debug)]
pub struct Provenance {
    /// Who put the block in the world.
    pub author: Author,
    /// What set it loose.
    pub cause: Cause,
}

type AirborneBlock = (Entity, &'static mut LooseBlock, &'static Position, &'static Provenance);

/// The blocks that fall or have been thrown, and so are in no chunk.
#[derive(SystemParam)]
pub struct Airborne<'w, 's> {
    blocks: Query<'w, 's, AirborneBlock>,
    history: Res<'w, History>,
    commands: Commands<'w, 's>,
}

impl Airborne<'_, '_> {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    /// Puts each in `land`, straight under where it is.
    pub fn land_at_once(&mut self, land: &mut Land) {
        let blocks = self.blocks.iter_mut();
        let lowest_first = blocks.sort_by::<&Position>(|a, b| a.0.y.total_cmp(&b.0.y));
        for (entity, mut loose, position, &Provenance { author, cause }) in lowest_first {
            // The entity outlives this call, and a second call must not land it again.
            let block = std::mem::replace(&mut loose.block, BlockId::AIR);
            if block != BlockId::AIR && !self.history.is_undone(cause) {
                land.set(resting_place(land, BlockPos::containing(position.0)), block, author);
            }
            self.commands.entity(entity).try_despawn();
        }
    }
}

fn resting_place(land: &Land, mut at: BlockPos) -> BlockPos {
    let mut block = land.reader();
    at.y = at.y.min(land.heights().end - 1);
    // Inside a block there may be no end to the air, or to the rock.
    at.y -=
        (1..MAX_HEIGHT).take_while(|down| !block(at.offset(0, -down, 0)).is_firm()).count() as i64;
    at.y += (0..MAX_HEIGHT).take_while(|&up| block(at.offset(0, up, 0)).is_firm()).count() as i64;
    at
}
