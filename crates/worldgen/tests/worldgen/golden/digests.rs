//! Hashes of blocks by name, which do not depend on how a volume stores them.

use std::sync::Arc;

use blockpath_voxel::{BlockId, BlockPos, ColumnPos, Footprint, Landscape, Underground, Volume};
use blockpath_worldgen::boxes::BlockBox;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::nest::{AnchorLand, Nest};
use xxhash_rust::xxh3::Xxh3;

use crate::square;

/// The coarsest level that is pinned. Its square is 262 km wide.
const COARSEST: i32 = 11;
/// The side of the square of each coarse level, in its own columns.
const COARSE_SIDE: usize = 128;

/// Every block over `footprint`, from y = 0 to 1023.
pub fn of_box(land: &dyn Landscape, footprint: Footprint) -> u64 {
    let last = footprint.column(footprint.width - 1, footprint.depth - 1);
    BlockBox::new(footprint.min.at(0), last.at(1023)).unwrap().digest(land, drop)
}

/// The voxels and the colours of grass and water round the origin, at each level above 0.
pub fn of_coarse_levels(world: &Generator) -> u64 {
    let mut hash = Xxh3::new();
    for level in 1..=COARSEST {
        let footprint = square(ColumnPos::default(), level, COARSE_SIDE);
        let patch = world.generate(footprint, Underground::Shallow);
        for ((x, z), look) in footprint.cells().zip(&patch.columns) {
            add_column(&mut hash, &patch.volume, x, z);
            hash.update([look.grass_color.0, look.water_color.0].as_flattened());
        }
    }
    hash.digest()
}

/// Adds each height at which the block changes. A volume is stone below what it stores.
fn add_column(hash: &mut Xxh3, volume: &Volume, x: usize, z: usize) {
    let mut below = BlockId::STONE;
    for y in volume.heights().start..=volume.heights().end {
        let block = volume.voxel(x, y, z);
        if block != std::mem::replace(&mut below, block) {
            hash.update(&y.to_le_bytes());
            hash.update(block.name().as_bytes());
        }
    }
}

/// The inside of each of `blocks`, of the block over it, which its growths reach into, and of two
/// blocks one depth further down.
pub fn of_insides(world: &Arc<Generator>, blocks: impl Iterator<Item = BlockPos>) -> u64 {
    let (top, mut hash) = (Nest::world(Arc::clone(world)), Xxh3::new());
    let whole = BlockBox::new(BlockPos::new(0, 0, 0), BlockPos::new(31, 31, 31)).unwrap();
    for block in blocks {
        let [own, over] = [0, 1].map(|up| top.enter(block.offset(0, up, 0)).unwrap());
        let [low, high] = [8, 26].map(|y| own.enter(BlockPos::new(16, y, 16)).unwrap());
        for nest in [own, over, low, high] {
            hash.update(&whole.digest(&AnchorLand(nest), drop).to_le_bytes());
        }
    }
    hash.digest()
}
