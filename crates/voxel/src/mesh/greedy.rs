//! Covers a set of faces with few rectangles.

use super::grid::{self, EMPTY, Masks, NODE, X, Z};
use super::quad::Face;

/// The faces that look one way, and which of them may join the next.
pub struct Faces {
    /// The voxels that show a face. Only the node's own columns may have any.
    pub shown: Masks,
    /// The faces that may join the next along a quad's width, and along its height.
    pub joins: [Masks; 2],
}

/// A rectangle of faces, from the voxel at `x`, `z` and `bit` of the grid.
pub struct Rectangle {
    pub x: usize,
    pub z: usize,
    pub bit: u32,
    pub size: [u32; 2],
}

impl Faces {
    pub const NONE: Self = Self { shown: EMPTY, joins: [EMPTY; 2] };

    /// Hands every shown face to `emit` in exactly one rectangle, and leaves none shown.
    #[inline(always)]
    pub fn merge(&mut self, face: Face, mut emit: impl FnMut(Rectangle)) {
        for z in 1..NODE + 1 {
            // Skipping empty columns by bit scan spares a mispredicted branch for each.
            let row = &self.shown[grid::index(1, z)..][..NODE];
            let mut pending = (0..NODE).fold(0u32, |bits, x| bits | u32::from(row[x] != 0) << x);
            while pending != 0 {
                let x = pending.trailing_zeros() as usize + 1;
                pending &= pending - 1;
                let column = grid::index(x, z);
                let mut shown = std::mem::take(&mut self.shown[column]);
                while shown != 0 {
                    let bit = shown.trailing_zeros();
                    let (size, taken) = match face {
                        Face::Up | Face::Down => self.take_floor(column, 1 << bit),
                        Face::West | Face::East => self.take_wall(column, shown, Z),
                        _ => self.take_wall(column, shown, X),
                    };
                    shown &= !taken;
                    emit(Rectangle { x, z, bit, size });
                }
            }
        }
    }

    /// Grows the lowest of `shown` upwards and then sideways. Returns its size and its bits.
    #[inline(always)]
    fn take_wall(&mut self, column: usize, shown: u64, step: usize) -> ([u32; 2], u64) {
        let bit = shown.trailing_zeros();
        let height = ((self.joins[1][column] & shown >> 1) >> bit).trailing_ones() + 1;
        let run = ((1 << height) - 1) << bit;
        ([self.take_row(column, run, step), height], run)
    }

    /// Grows the face at `voxel` along x and then along z.
    #[inline(always)]
    fn take_floor(&mut self, column: usize, voxel: u64) -> ([u32; 2], u64) {
        let width = self.take_row(column, voxel, X);
        let (mut row, mut depth) = (column..column + width as usize, 1);
        while row.clone().all(|at| self.joins[1][at] & self.shown[at + Z] & voxel != 0) {
            row = row.start + Z..row.end + Z;
            self.shown[row.clone()].iter_mut().for_each(|shown| *shown &= !voxel);
            depth += 1;
        }
        ([width, depth], voxel)
    }

    /// Takes `run` from each next column that shows and joins all of it. Returns the width.
    #[inline(always)]
    fn take_row(&mut self, mut column: usize, run: u64, step: usize) -> u32 {
        let mut width = 1;
        while self.joins[0][column] & self.shown[column + step] & run == run {
            column += step;
            self.shown[column] &= !run;
            width += 1;
        }
        width
    }
}
