//! The flags that choose a box of blocks.

use std::sync::Arc;

use blockpath_voxel::{BlockPath, BlockPos, CHUNK_SIDE, Landscape};
use blockpath_worldgen::boxes::{BlockBox, BoxTooLong};
use blockpath_worldgen::nest::AnchorLand;

use crate::core::coordinates::block_position;
use crate::gameplay::inside::block_path;
use crate::world::land::Land;

/// Two opposite corners, or the inside of one block.
#[derive(clap::Args, Clone, Debug)]
pub struct BoxArgs {
    /// One corner of the box; no side may be longer than 65536 blocks
    #[arg(long, value_name = "X,Y,Z", value_parser = block_position, allow_hyphen_values = true)]
    #[arg(required_unless_present = "inside")]
    from: Option<BlockPos>,
    /// The opposite corner, which is included too
    #[arg(long, value_name = "X,Y,Z", value_parser = block_position, allow_hyphen_values = true)]
    #[arg(required_unless_present = "inside")]
    to: Option<BlockPos>,
    /// Instead of a box, the 32 by 32 by 32 blocks inside this one, such as 0/3.3.17/5.30.1
    #[arg(long, value_name = "PATH", value_parser = block_path, conflicts_with_all = ["from", "to"])]
    inside: Option<BlockPath>,
}

impl BoxArgs {
    /// The box between the corners.
    pub fn bounds(&self) -> Result<BlockBox, BoxTooLong> {
        let last_inside = BlockPos::new(CHUNK_SIDE - 1, CHUNK_SIDE - 1, CHUNK_SIDE - 1);
        BlockBox::new(self.from.unwrap_or_default(), self.to.unwrap_or(last_inside))
    }

    /// What the box is cut from.
    pub fn landscape(&self, land: &Land) -> anyhow::Result<Arc<dyn Landscape>> {
        Ok(match &self.inside {
            Some(path) => Arc::new(AnchorLand(land.edited_nest().open(path)?)),
            None => land.landscape(),
        })
    }
}
