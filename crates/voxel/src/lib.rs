//! The voxel engine of Blockpath, free of any game engine.

mod block;
mod chunk;
mod color;
mod coords;
pub mod edit;
mod landscape;
mod level;
pub mod mesh;
mod node;
mod numbering;
pub mod paint;
mod path;
mod raycast;
pub mod rules;
pub mod stream;
mod volume;

pub use block::{Block, BlockId, BlockKind, Pattern, Texture, UnknownBlock};
pub use chunk::Chunk;
pub use color::Rgb;
pub use coords::{
    BlockPos, CHUNK_SIDE, ChunkPos, ColumnPos, LocalPos, MAX_HEIGHT, REGION_SIDE, RegionPos,
    WORLD_LIMIT,
};
pub use landscape::{ColumnLook, Landscape, Patch, Underground};
pub use level::{Footprint, Level};
pub use node::{Anchor, NodeKey};
pub use numbering::{border_number, spiral_number, spiral_position, triangle_number};
pub use path::{BlockPath, PathError};
pub use raycast::{Crossing, raycast};
pub use volume::Volume;
