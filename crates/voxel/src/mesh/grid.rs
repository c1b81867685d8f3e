//! The layout that all of the mesher's bit masks share.
//!
//! A node and one voxel around it are 34 by 34 columns, and a column is one `u64`:
//!
//! ```text
//! bit   0 ‥ 7      8 ‥ 39     40 ‥ 47
//!       margin     the node   margin      → up
//! ```

use fearless_simd::{prelude::*, u32x16};

use super::quad::Face;
use crate::volume::VERTICAL_MARGIN;

/// Voxels along one side of a node.
pub const NODE: usize = crate::CHUNK_SIDE as usize;
/// Columns along one side of the grid.
pub const SIDE: usize = NODE + 2;
/// The step to the next column along x.
pub const X: usize = 1;
/// The step to the next column along z.
pub const Z: usize = SIDE;
/// The bit of a node's lowest voxel.
pub const FLOOR: u32 = VERTICAL_MARGIN as u32;
/// The bits of the node's own voxels.
pub const OWN: u64 = (u32::MAX as u64) << FLOOR;
/// The bits of the node and both margins.
pub const ALL: u64 = (1 << (NODE as u32 + 2 * FLOOR)) - 1;

/// A spare row before and after the grid lets whole-array loops read every column's neighbours.
const SPARE: usize = Z + X;
/// The grid's columns within an array of [`Masks`].
pub const COLUMNS: std::ops::Range<usize> = SPARE..SPARE + SIDE * Z;

/// One mask for every column.
pub type Masks = [u64; COLUMNS.end + SPARE];
/// Masks with no bit set.
pub const EMPTY: Masks = [0; _];
/// Masks of the node's own voxels alone, from bit 0. The columns around the node stay empty.
pub type OwnMasks = [u32; COLUMNS.end + SPARE];

/// Where column `(x, z)` of the grid is in an array of [`Masks`]. The node's own are 1 to 32.
#[inline(always)]
pub const fn index(x: usize, z: usize) -> usize {
    SPARE + z * Z + x
}

/// The node's own part of a column's mask.
#[inline(always)]
pub const fn own(mask: u64) -> u32 {
    (mask >> FLOOR) as u32
}

/// The voxels of `mask` and those just above and below them.
#[inline(always)]
pub const fn spread(mask: u64) -> u64 {
    mask | mask << 1 | mask >> 1
}

/// The column that the faces of `column` look into.
#[inline(always)]
pub const fn ahead(column: usize, face: Face) -> usize {
    let normal = face.normal();
    column.wrapping_add_signed(normal.x as isize * X as isize + normal.z as isize * Z as isize)
}

/// The voxels whose faces look into those of `mask`, which is from the column [`ahead`].
#[inline(always)]
pub const fn behind(mask: u64, face: Face) -> u64 {
    match face {
        Face::Up => mask >> 1,
        Face::Down => mask << 1,
        _ => mask,
    }
}

/// The voxels of `column` whose face has any of `masks` among the three by three in front of it.
#[inline(always)]
pub fn facing_any(masks: &Masks, column: usize, face: Face) -> u64 {
    let (front, step, mut any) = (ahead(column, face), along_width(face), 0);
    for column in [front - step, front, front + step] {
        any |= masks[column];
        if face.is_level() {
            any |= masks[column - Z] | masks[column + Z];
        }
    }
    if face.is_level() { behind(any, face) } else { spread(any) }
}

/// The step to the next column along the width of a quad.
#[inline(always)]
pub const fn along_width(face: Face) -> usize {
    if matches!(face, Face::West | Face::East) { Z } else { X }
}

/// One bit for each of the 32 columns from `first` on: whether it has any of `voxels`.
#[inline(always)]
pub fn row_having<S: Simd>(simd: S, masks: &OwnMasks, first: usize, voxels: u32) -> u32 {
    let (west, east) = masks[first..][..NODE].split_at(NODE / 2);
    let west = (u32x16::from_slice(simd, west) & voxels).simd_ne(0).to_bitmask();
    let east = (u32x16::from_slice(simd, east) & voxels).simd_ne(0).to_bitmask();
    (west | east << (NODE / 2)) as u32
}
