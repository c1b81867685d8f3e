//! Turns a cell of blocks into a collider.

use bevy::math::{Quat, Vec3};
use bevy_rapier3d::prelude::Collider;
use blockpath_voxel::{Chunk, LocalPos};

/// Blocks along a cell's side: the bits of a `u16`, and half a chunk.
pub const SIDE: usize = 16;

/// The firm blocks of the cell whose lowest block is `corner`, merged into a few boxes.
pub fn collider(chunk: &Chunk, corner: LocalPos) -> Option<Collider> {
    let firm_bits = |x: usize, z: usize| {
        let column = chunk.column(usize::from(corner.x) + x, usize::from(corner.z) + z);
        let blocks = column[corner.y.into()..][..SIDE].iter().rev();
        blocks.fold(0_u16, |bits, block| bits << 1 | u16::from(block.is_firm()))
    };
    let mut left: [[u16; SIDE]; SIDE] =
        std::array::from_fn(|z| std::array::from_fn(|x| firm_bits(x, z)));
    let mut boxes = Vec::new();
    for (x, z) in (0..SIDE * SIDE).map(|column| (column % SIDE, column / SIDE)) {
        while left[z][x] != 0 {
            let y = left[z][x].trailing_zeros();
            let height = (left[z][x] >> y).trailing_ones();
            let run = u16::MAX >> (u16::BITS - height) << y;
            let has_run = |bits: &u16| bits & run == run;
            let width = left[z][x..].iter().take_while(|bits| has_run(bits)).count();
            let depth =
                left[z..].iter().take_while(|row| row[x..][..width].iter().all(has_run)).count();
            left[z..][..depth]
                .iter_mut()
                .flat_map(|row| &mut row[x..][..width])
                .for_each(|bits| *bits &= !run);

            let half = Vec3::new(width as f32, height as f32, depth as f32) / 2.0;
            let middle = Vec3::new(x as f32, y as f32, z as f32) + half;
            boxes.push((middle, Quat::IDENTITY, Collider::cuboid(half.x, half.y, half.z)));
        }
    }
    (!boxes.is_empty()).then(|| Collider::compound(boxes))
}
