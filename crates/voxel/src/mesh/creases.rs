//! Where shading changes from one voxel to the next, which is where quads must end.

use super::grid::{self, EMPTY, Masks, X, Z};
use super::quad::Face;

/// The voxels of a node that shade differently from the next along x, y and z.
pub struct Creases([Masks; 3]);

impl Creases {
    pub const NONE: Self = Self([EMPTY; 3]);

    /// Finds where any of `planes` changes.
    #[inline(always)]
    pub fn find<const N: usize>(&mut self, planes: [&Masks; N]) {
        let [along_x, along_y, along_z] = &mut self.0;
        for column in grid::COLUMNS {
            let mut changes = [0; 3];
            for plane in planes {
                changes[0] |= plane[column] ^ plane[column + X];
                changes[1] |= plane[column] ^ plane[column] >> 1;
                changes[2] |= plane[column] ^ plane[column + Z];
            }
            [along_x[column], along_y[column], along_z[column]] = changes;
        }
    }

    /// The faces of `column` whose corners differ from those of the next face along `axis`.
    #[inline(always)]
    pub fn ends(&self, column: usize, face: Face, axis: usize) -> u64 {
        grid::facing_any(&self.0[axis], column, face)
    }
}
