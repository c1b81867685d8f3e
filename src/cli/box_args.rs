//! The flags that choose a box of blocks.

use blockpath_voxel::BlockPos;
use blockpath_worldgen::boxes::BlockBox;

use super::{BadInput, block_position};

/// Two opposite corners.
#[derive(clap::Args, Clone, Debug)]
pub struct BoxArgs {
    /// One corner of the box; no side may be longer than 65536 blocks
    #[arg(long, value_name = "X,Y,Z", value_parser = block_position, allow_hyphen_values = true)]
    from: BlockPos,
    /// The opposite corner, which is included too
    #[arg(long, value_name = "X,Y,Z", value_parser = block_position, allow_hyphen_values = true)]
    to: BlockPos,
}

impl BoxArgs {
    /// The box between the corners.
    pub fn bounds(&self) -> Result<BlockBox, BadInput> {
        BlockBox::new(self.from, self.to).map_err(|error| BadInput(error.to_string()))
    }
}
