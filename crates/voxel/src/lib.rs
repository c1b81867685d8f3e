//! The voxel engine of Blockpath, free of any game engine.

mod block;
mod color;
mod coords;
mod landscape;
mod level;
mod volume;

pub use block::{Block, BlockId, BlockKind, Pattern, Texture, UnknownBlock};
pub use color::Rgb;
pub use coords::{
    BlockPos, CHUNK_SIDE, ChunkPos, ColumnPos, LocalPos, MAX_HEIGHT, REGION_SIDE, RegionPos,
    WORLD_LIMIT,
};
pub use landscape::{ColumnLook, Landscape, Patch, Underground};
pub use level::{Footprint, Level};
pub use volume::Volume;
