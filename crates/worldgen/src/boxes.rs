//! Boxes of blocks: reading them out, and hashing them.

use std::ops::Range;

use blockpath_voxel::{
    BlockId, BlockPos, ColumnPos, Footprint, Landscape, MAX_HEIGHT, Underground, Volume,
};
use glam::I64Vec3;
use rayon::prelude::*;

use crate::seed::{mix, scramble};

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
        let [width, height, depth] = self.size;
        let mut blocks = vec![BlockId::AIR; width * height * depth];
        for tiles in self.tiles(TILE_SIDE).chunks(2 * rayon::current_num_threads()) {
            let volumes: Vec<_> = tiles.par_iter().map(|&tile| whole(landscape, tile)).collect();
            for volume in volumes {
                let tile = volume.footprint();
                let (left, top) = self.offset_of(tile.min);
                for (x, y) in (0..tile.width).flat_map(|x| self.heights().map(move |y| (x, y))) {
                    let row = (left + x) * height + (i64::from(y) - self.min.y) as usize;
                    let row = &mut blocks[row * depth + top..][..tile.depth];
                    row.iter_mut()
                        .enumerate()
                        .for_each(|(z, block)| *block = volume.voxel(x, y, z));
                }
            }
        }
        blocks
    }

    /// One hash of the box's size and of the name of every block in it. `advance` hears how many
    /// more columns are done.
    ///
    /// It is a sum with a term for each block, so neither tiles nor threads can change it.
    pub fn digest(self, landscape: &dyn Landscape, advance: impl Fn(usize) + Sync) -> u64 {
        self.digest_in_tiles(landscape, TILE_SIDE, advance)
    }

    fn digest_in_tiles(
        self,
        landscape: &dyn Landscape,
        side: usize,
        advance: impl Fn(usize) + Sync,
    ) -> u64 {
        let terms = Terms::new(self);
        let hash_tile = |tile: Footprint| {
            let volume = whole(landscape, tile);
            let (left, top) = self.offset_of(tile.min);
            let hash = |(x, z)| {
                mix(terms.column(&volume, x, z), ((left + x) * Self::MAX_SIDE + top + z) as u64)
            };
            let sum = tile.cells().map(hash).fold(0, u64::wrapping_add);
            advance(tile.area());
            sum
        };
        let sum = self.tiles(side).into_par_iter().map(hash_tile).reduce(|| 0, u64::wrapping_add);
        self.size.into_iter().fold(sum, |hash, side| mix(hash, side as u64))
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

/// Sums a column as the hash of each block's name times a weight for its height in the box.
///
/// With running totals of the weights, only the heights at which the block changes cost anything.
struct Terms {
    /// By block number. Air is 0.
    names: [u64; 256],
    /// The total weight of the box's heights below each height of the world.
    below: Vec<u64>,
    heights: Range<i32>,
}

impl Terms {
    fn new(bounds: BlockBox) -> Self {
        let mut names = [0; 256];
        for block in BlockId::all().filter(|&block| block != BlockId::AIR) {
            names[block.index()] = xxhash_rust::xxh3::xxh3_64(block.name().as_bytes());
        }
        let (heights, mut below) = (bounds.heights(), vec![0_u64]);
        for y in 0..MAX_HEIGHT as i32 {
            let weight = heights
                .contains(&y)
                .then(|| scramble((i64::from(y) - bounds.min.y + 1) as u64) | 1);
            below.push(below[y as usize].wrapping_add(weight.unwrap_or(0)));
        }
        Self { names, below, heights }
    }

    fn column(&self, volume: &Volume, x: usize, z: usize) -> u64 {
        let stored = volume.heights();
        let [start, end] =
            [self.heights.start, self.heights.end].map(|y| y.clamp(stored.start, stored.end));
        let blocks =
            &volume.column(x, z)[(start - stored.start) as usize..(end - stored.start) as usize];
        let below = &self.below[start.clamp(0, MAX_HEIGHT as i32) as usize..];
        let term = |at: usize, from: u8, to: u8| {
            let step = self.names[usize::from(from)].wrapping_sub(self.names[usize::from(to)]);
            step.wrapping_mul(below[at])
        };
        // A volume is stone below what it stores and air above.
        let [stone, air]: [u8; 2] = bytemuck::cast([BlockId::STONE, BlockId::AIR]);
        let blocks: &[u8] = bytemuck::cast_slice(blocks);
        let (Some(&first), Some(&last)) = (blocks.first(), blocks.last()) else {
            return term(0, stone, air);
        };
        let mut sum = term(0, stone, first).wrapping_add(term(blocks.len(), last, air));
        for start in (1..blocks.len()).step_by(64) {
            let mut changes = differences(&blocks[start - 1..blocks.len().min(start + 64)]);
            while changes != 0 {
                let at = start + changes.trailing_zeros() as usize;
                sum = sum.wrapping_add(term(at, blocks[at - 1], blocks[at]));
                changes &= changes - 1;
            }
        }
        sum
    }
}

/// A bit for each of up to 64 bytes after the first, set where it differs from the one before.
#[inline]
fn differences(bytes: &[u8]) -> u64 {
    /// Multiplying by it moves the low bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0_u8; 64];
    for (flag, (before, after)) in flags.iter_mut().zip(bytes.iter().zip(&bytes[1..])) {
        *flag = u8::from(before != after);
    }
    let words = flags.as_chunks::<8>().0.iter().rev();
    words.fold(0, |bits, &word| bits << 8 | u64::from_le_bytes(word).wrapping_mul(GATHER) >> 56)
}

#[cfg(test)]
mod tests {
    use blockpath_voxel::Patch;

    use super::*;

    /// Uneven stripes of every block, with at most one block swapped for lava. What it stores
    /// depends on the footprint, as a real generator's does.
    struct Stripes(Option<BlockPos>);

    impl Landscape for Stripes {
        fn generate(&self, footprint: Footprint, _: Underground) -> Patch {
            let slack = footprint.width as i32 % 9;
            let mut volume = Volume::new(footprint, 20 - slack..170 + slack);
            let palette: Vec<_> = BlockId::all().filter(|&block| block != BlockId::LAVA).collect();
            for (x, z) in footprint.cells() {
                let column = footprint.column(x, z);
                volume.fill(x, z, 0..20, BlockId::STONE);
                for y in 20..170 {
                    let stripe =
                        (column.x * 5 + column.z + y / (1 + column.z.abs())).unsigned_abs();
                    let block = palette[stripe as usize % palette.len()];
                    let block = if self.0 == Some(column.at(y)) { BlockId::LAVA } else { block };
                    volume.fill(x, z, y as i32..y as i32 + 1, block);
                }
            }
            Patch { volume, columns: Vec::new() }
        }
    }

    fn between(low: i64, high: i64) -> BlockBox {
        BlockBox::new(BlockPos::new(20, low, -19), BlockPos::new(-3, high, 4)).unwrap()
    }

    #[test]
    fn the_digest_is_the_plain_sum_over_the_blocks_whatever_the_tiles() {
        for bounds in [(-9, 1100), (0, 5), (23, 152), (190, 199), (-9, -2)]
            .map(|(low, high)| between(low, high))
        {
            let [width, height, depth] = bounds.size();
            let (blocks, names) = (bounds.blocks(&Stripes(None)), Terms::new(bounds).names);
            let column = |(x, z): (usize, usize)| {
                let name = |y: usize| names[blocks[(x * height + y) * depth + z].index()];
                let terms = (0..height).map(|y| name(y).wrapping_mul(scramble(y as u64 + 1) | 1));
                mix(terms.fold(0, u64::wrapping_add), (x * BlockBox::MAX_SIDE + z) as u64)
            };
            let columns = Footprint::of_blocks(ColumnPos::default(), width, depth).cells();
            let sum = columns.map(column).fold(0, u64::wrapping_add);
            let expected = bounds.size().into_iter().fold(sum, |hash, side| mix(hash, side as u64));
            for side in [1, 7, 128] {
                assert_eq!(bounds.digest_in_tiles(&Stripes(None), side, drop), expected);
            }
        }
    }

    #[test]
    fn the_digest_changes_with_a_block_inside_the_box_and_with_none_outside() {
        let digest = |changed| between(30, 50).digest(&Stripes(changed), drop);
        for y in 25..55 {
            let changed = digest(Some(BlockPos::new(20, y, -19))) != digest(None);
            assert_eq!(changed, (30..=50).contains(&y));
        }
    }

    #[test]
    fn slabs_in_order_are_the_box() {
        let bounds = BlockBox::new(BlockPos::new(-150, 18, 0), BlockPos::new(150, 30, 2)).unwrap();
        let slabs: Vec<_> = bounds.slabs().flat_map(|slab| slab.blocks(&Stripes(None))).collect();
        assert_eq!(slabs, bounds.blocks(&Stripes(None)));
        let far = |y| BlockPos::new(0, y, 0);
        assert_eq!(BlockBox::new(far(i64::MIN), far(i64::MAX)), Err(BoxTooLong));
    }
}
