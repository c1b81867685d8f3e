//! Blocks that fall or have been thrown, and so are in no chunk.

use bevy::prelude::Resource;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPos, MAX_HEIGHT};

use super::Land;

/// The blocks in the air at the end of the last frame, so that leaving a land loses none.
#[derive(Resource, Default)]
pub struct Airborne {
    /// The lowest first. Whoever moves them lists them here, and drops them when [`Land`] changes.
    pub blocks: Vec<AirborneBlock>,
}

/// One block in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AirborneBlock {
    /// The place that it has reached.
    pub at: BlockPos,
    /// Its kind.
    pub block: BlockId,
    /// Whose block it is.
    pub author: Author,
}

impl Airborne {
    /// Puts each in `land`, which is about to be left.
    pub fn land_at_once(&mut self, land: &mut Land) {
        self.blocks.drain(..).for_each(|block| block.land_in(land));
    }
}

impl AirborneBlock {
    /// Puts it in `land`, straight under where it is.
    pub fn land_in(self, land: &mut Land) {
        land.set(resting_place(land, self.at), self.block, self.author);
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
