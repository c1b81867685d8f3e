//! The voxel engine of Blockpath, free of any game engine.
//!
//! Give it a [`Landscape`], and it says which stacks of nodes a camera needs and meshes them:
//!
//! ```
//! use blockpath_voxel::mesh::{MeshStyle, Occlusion};
//! use blockpath_voxel::stream::{Tree, Viewpoint};
//! use blockpath_voxel::{Anchor, ColumnLook, Footprint, Landscape, Patch, Underground, Volume};
//! use glam::DVec3;
//!
//! /// Stone up to y = 64.
//! struct Plain;
//!
//! impl Landscape for Plain {
//!     fn generate(&self, footprint: Footprint, _: Underground) -> Patch {
//!         let top = (64 / footprint.level.voxel_height()) as i32;
//!         let look = ColumnLook { ground: 64.0, ..ColumnLook::default() };
//!         Patch { volume: Volume::new(footprint, top..top), columns: vec![look; footprint.area()] }
//!     }
//! }
//!
//! let viewpoint = Viewpoint {
//!     eye: DVec3::new(0.0, 70.0, 0.0),
//!     forward: DVec3::NEG_Z,
//!     half_angle: 1.0,
//!     radius: 256.0,
//!     detail: 1.0,
//!     stand_off: 0.0,
//!     underground: false,
//!     fixed: true,
//! };
//! let style = MeshStyle { occlusion: Occlusion::Cubes, cut_out_leaves: false };
//! let mut tree = Tree::new(Anchor::WORLD);
//! for job in tree.plan(&viewpoint).jobs {
//!     let built = job.run(&Plain, style);
//!     tree.insert(job, tree.edition(), built.heights, built.mesh);
//! }
//! assert!(tree.plan(&viewpoint).drawn.iter().all(|stack| !stack.content.quads.is_empty()));
//! ```
//!
//! | module | job |
//! | --- | --- |
//! | the root | coordinates, [`BlockPath`], blocks, [`Chunk`], [`Volume`] and [`raycast`] |
//! | [`stream`] | what to load, draw and drop |
//! | [`mesh`] | voxels to quads, with occlusion and light |
//! | [`cull`] | which quads need not be drawn |
//! | [`edit`], [`rules`] | changed chunks, and how blocks flow, fall and weather |
//! | [`paint`] | the textures of blocks |

mod block;
mod chunk;
mod color;
mod coords;
pub mod cull;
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
