//! One hash of every block in a box.

use std::ops::Range;

use blockpath_voxel::{BlockId, Footprint, Landscape, MAX_HEIGHT, Volume};
use rayon::prelude::*;

use super::{BlockBox, TILE_SIDE, whole};
use crate::seed::{mix, scramble};

impl BlockBox {
    /// One hash of the box's size and of the name of every block in it. `advance` hears how many
    /// more columns are done.
    ///
    /// It is a sum with a term for each block, so neither tiles nor threads can change it.
    pub fn digest(self, landscape: &dyn Landscape, advance: impl Fn(usize) + Sync) -> u64 {
        self.digest_in_tiles(landscape, TILE_SIDE, advance)
    }

    pub(super) fn digest_in_tiles(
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
}

/// Sums a column as the hash of each block's name times a weight for its height in the box.
///
/// With running totals of the weights, only the heights at which the block changes cost anything.
pub(super) struct Terms {
    /// By block number. Air is 0.
    pub names: [u64; 256],
    /// The total weight of the box's heights below each height of the world.
    below: Vec<u64>,
    heights: Range<i32>,
}

impl Terms {
    pub fn new(bounds: BlockBox) -> Self {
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
