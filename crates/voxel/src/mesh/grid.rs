//! The layout that all of the mesher's bit masks share.
//!
//! A node and one voxel around it are 34 by 34 columns, and a column is one `u64`:
//!
//! ```text
//! bit   0 ‥ 7      8 ‥ 39     40 ‥ 47
//!       margin     the node   margin      → up
//! ```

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
pub const COLUMNS: std::ops::Range<usize> = SPARE..SPARE + SIDE * SIDE;

/// One mask for every column.
pub type Masks = [u64; SIDE * SIDE + 2 * SPARE];
/// Masks with no bit set.
pub const EMPTY: Masks = [0; _];

/// The node's own voxels, without the columns and margins around it.
pub static OWN_VOXELS: Masks = {
    let (mut masks, mut own) = (EMPTY, 0);
    while own < NODE * NODE {
        masks[index(own % NODE + 1, own / NODE + 1)] = OWN;
        own += 1;
    }
    masks
};

/// Where column `(x, z)` of the grid is in an array of [`Masks`]. The node's own are 1 to 32.
#[inline(always)]
pub const fn index(x: usize, z: usize) -> usize {
    SPARE + z * Z + x
}

/// Sets every column of `masks` in a loop that the compiler turns into vector code.
#[inline(always)]
pub fn fill(masks: &mut Masks, mask_of: impl Fn(usize) -> u64) {
    for column in COLUMNS {
        masks[column] = mask_of(column);
    }
}

/// The voxels of `mask` and those just above and below them.
#[inline(always)]
pub const fn spread(mask: u64) -> u64 {
    mask | mask << 1 | mask >> 1
}
