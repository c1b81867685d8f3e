use blockpath_voxel::Patch;

use super::digest::Terms;
use super::*;
use crate::seed::{mix, scramble};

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
                let stripe = (column.x * 5 + column.z + y / (1 + column.z.abs())).unsigned_abs();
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
    for bounds in
        [(-9, 1100), (0, 5), (23, 152), (190, 199), (-9, -2)].map(|(low, high)| between(low, high))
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
