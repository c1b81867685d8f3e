//! Boxes of blocks: reading them out, and hashing them.
//!
//! ```
//! # use std::sync::Arc;
//! # use blockpath_voxel::BlockPos;
//! # use blockpath_worldgen::{boxes::BlockBox, generator::Generator, seed::WorldSeed};
//! let world = Generator::new(WorldSeed(1), Arc::default());
//! let bounds = BlockBox::new(BlockPos::new(-8, 0, -8), BlockPos::new(7, 255, 7))?;
//! let blocks = bounds.blocks(&world);
//! assert_eq!((blocks.len(), blocks[0].name()), (16 * 256 * 16, "bedrock"));
//! println!("{:016x}", bounds.digest(&world, |_| ()));
//! # Ok::<(), blockpath_worldgen::boxes::BoxTooLong>(())
//! ```

mod digest;
#[cfg(test)]
mod tests;

use std::ops::Range;

use blockpath_voxel::{
    BlockId, BlockPos, ColumnLook, ColumnPos, Footprint, Landscape, MAX_HEIGHT, Underground, Volume,
};
use glam::I64Vec3;
use rayon::prelude::*;

/// Boxes are generated in tiles this wide, in blocks.
const TILE_SIDE: usize = 128;
/// Roughly the most bytes that [`BlockBox::slabs`] holds at once.
const SLAB_BYTES: usize = 64 << 20;

/// A box of blocks. Where it reaches above or below the world, it holds air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockBox {
    min: BlockPos,
    size: [usize; 3],
}

/// A box with a side longer than [`BlockBox::MAX_SIDE`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the box is too long; each side may be at most {} blocks", BlockBox::MAX_SIDE)]
pub struct BoxTooLong;

impl BlockBox {
    /// The longest side of a box, in blocks.
    pub const MAX_SIDE: usize = 1 << 16;

    /// The box with any two opposite corners, both included.
    pub fn new(corner: BlockPos, opposite: BlockPos) -> Result<Self, BoxTooLong> {
        let (corner, opposite) = (I64Vec3::from(corner), I64Vec3::from(opposite));
        let side = |axis: usize| match corner[axis].abs_diff(opposite[axis]) {
            gap if gap < Self::MAX_SIDE as u64 => Ok(gap as usize + 1),
            _ => Err(BoxTooLong),
        };
        Ok(Self { min: corner.min(opposite).into(), size: [side(0)?, side(1)?, side(2)?] })
    }

    /// The number of blocks along x, y and z.
    pub fn size(self) -> [usize; 3] {
        self.size
    }

    /// The box cut across x into slabs that fit in memory, in order.
    pub fn slabs(self) -> impl Iterator<Item = Self> {
        let [width, height, depth] = self.size;
        let step = (SLAB_BYTES / (height * depth)).clamp(1, TILE_SIDE);
        (0..width).step_by(step).map(move |x| Self {
            min: self.min.offset(x as i64, 0, 0),
            size: [step.min(width - x), height, depth],
        })
    }

    /// Every block, indexed `[x, y, z]`.
    pub fn blocks(self, landscape: &dyn Landscape) -> Vec<BlockId> {
        self.blocks_and_looks(landscape, |_, _| {})
    }

    /// As [`BlockBox::blocks`], and shows `visit` each column's `[x, z]` in the box and its look.
    pub fn blocks_and_looks(
        self,
        landscape: &dyn Landscape,
        mut visit: impl FnMut([usize; 2], &ColumnLook),
    ) -> Vec<BlockId> {
        let [width, height, depth] = self.size;
        let mut blocks = vec![BlockId::AIR; width * height * depth];
        for tiles in self.tiles(TILE_SIDE).chunks(2 * rayon::current_num_threads()) {
            let generate = |&tile| landscape.generate(tile, Underground::Whole);
            let patches: Vec<_> = tiles.par_iter().map(generate).collect();
            blocks.par_chunks_mut(height * depth).enumerate().for_each(|(x, sheet)| {
                patches.iter().for_each(|patch| self.copy_sheet(&patch.volume, x, sheet));
            });
            for (tile, patch) in tiles.iter().zip(&patches) {
                let (left, top) = self.offset_of(tile.min);
                let columns = tile.cells().zip(&patch.columns);
                columns.for_each(|((x, z), look)| visit([left + x, top + z], look));
            }
        }
        blocks
    }

    /// Copies what `volume` has of the blocks at `x`, which are indexed `[y, z]`.
    fn copy_sheet(self, volume: &Volume, x: usize, sheet: &mut [BlockId]) {
        let tile = volume.footprint();
        let (left, top) = self.offset_of(tile.min);
        let Some(x) = x.checked_sub(left).filter(|&x| x < tile.width) else { return };
        for y in self.heights() {
            let row = (i64::from(y) - self.min.y) as usize;
            let row = &mut sheet[row * self.size[2] + top..][..tile.depth];
            row.iter_mut().enumerate().for_each(|(z, block)| *block = volume.voxel(x, y, z));
        }
    }

    fn tiles(self, side: usize) -> Vec<Footprint> {
        let [width, _, depth] = self.size;
        let tile = |x: usize, z: usize| {
            let min = self.min.column().offset(x as i64, z as i64);
            Footprint::of_blocks(min, side.min(width - x), side.min(depth - z))
        };
        (0..depth)
            .step_by(side)
            .flat_map(|z| (0..width).step_by(side).map(move |x| tile(x, z)))
            .collect()
    }

    fn offset_of(self, column: ColumnPos) -> (usize, usize) {
        ((column.x - self.min.x) as usize, (column.z - self.min.z) as usize)
    }

    /// The heights that the box shares with the world.
    fn heights(self) -> Range<i32> {
        let clamp = |y: i64| y.clamp(0, MAX_HEIGHT) as i32;
        clamp(self.min.y)..clamp(self.min.y.saturating_add(self.size[1] as i64))
    }
}

fn whole(landscape: &dyn Landscape, tile: Footprint) -> Volume {
    landscape.generate(tile, Underground::Whole).volume
}
