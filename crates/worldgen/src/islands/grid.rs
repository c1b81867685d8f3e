//! Square arrays of cells.

use std::ops::{Index, IndexMut};

use glam::Vec2;

use crate::simd::vectorised;

/// The steps to a cell's eight neighbours, clockwise from north, which is towards -z.
pub(super) const AROUND: [(isize, isize); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// A square array, indexed by `(x, z)`.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid<T> {
    /// The number of cells along each side.
    pub side: usize,
    /// Every cell, along x first.
    pub cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    /// An array with `cell(x, z)` in each cell.
    pub fn from_fn(side: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(side * side);
        for z in 0..side {
            cells.extend((0..side).map(|x| cell(x, z)));
        }
        Self { side, cells }
    }

    /// An array of the same size, made cell by cell from this one.
    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Grid<U> {
        Grid { side: self.side, cells: self.cells.iter().copied().map(change).collect() }
    }

    /// Changes each cell, given the `positions` of its column and its row.
    #[inline(always)]
    pub(super) fn update(&mut self, positions: &[f32], change: impl Fn(T, Vec2) -> T) {
        vectorised!(for (row, &z) in self.cells.chunks_exact_mut(self.side).zip(positions) {
            for (cell, &x) in row.iter_mut().zip(positions) {
                *cell = change(*cell, Vec2::new(x, z));
            }
        });
    }

    /// The places of the neighbours of an inner cell, in the order of [`AROUND`].
    #[inline]
    pub(super) fn around(&self, place: usize) -> [usize; 8] {
        AROUND.map(|(x, z)| place.wrapping_add_signed(z * self.side as isize + x))
    }
}

impl Grid<f32> {
    /// The value between cells, blended from the four nearest. Positions are clamped to the array.
    #[inline]
    pub(super) fn blend(&self, [x, z]: [f32; 2]) -> f32 {
        let split = |along: f32| {
            let cell = (along as usize).min(self.side - 2);
            (cell, (along - cell as f32).clamp(0.0, 1.0))
        };
        let ((x, across), (z, down)) = (split(x), split(z));
        let row = |z| self[(x, z)] + (self[(x + 1, z)] - self[(x, z)]) * across;
        row(z) + (row(z + 1) - row(z)) * down
    }

    /// Each inner cell replaced by the average of its eight neighbours.
    pub(super) fn averaged(&self) -> Self {
        let mut result = self.clone();
        vectorised!(for z in 1..self.side - 1 {
            let count = self.side - 2;
            let row = |z: usize, x: usize| &self.cells[z * self.side + x..][..count];
            let [a, b, c] = [row(z - 1, 0), row(z - 1, 1), row(z - 1, 2)];
            let [d, e] = [row(z, 0), row(z, 2)];
            let [f, g, h] = [row(z + 1, 0), row(z + 1, 1), row(z + 1, 2)];
            let averages = &mut result.cells[z * self.side + 1..][..count];
            for x in 0..count {
                averages[x] = (a[x] + b[x] + c[x] + d[x] + e[x] + f[x] + g[x] + h[x]) / 8.0;
            }
        });
        result
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, (x, z): (usize, usize)) -> &T {
        &self.cells[z * self.side + x]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    fn index_mut(&mut self, (x, z): (usize, usize)) -> &mut T {
        &mut self.cells[z * self.side + x]
    }
}
