//! Square arrays of cells.

use std::ops::{Index, IndexMut};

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

    /// The places in `cells` of every cell that has all eight neighbours.
    pub(super) fn inner(&self) -> impl DoubleEndedIterator<Item = usize> + use<T> {
        let side = self.side;
        (1..side - 1).flat_map(move |z| z * side + 1..(z + 1) * side - 1)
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
        let row = |z: usize| &self.cells[z * self.side..][..self.side];
        for (z, averages) in
            result.cells.chunks_mut(self.side).enumerate().take(self.side - 1).skip(1)
        {
            let triples = row(z - 1).windows(3).zip(row(z).windows(3)).zip(row(z + 1).windows(3));
            for (average, ((a, b), c)) in averages[1..].iter_mut().zip(triples) {
                *average = (a[0] + a[1] + a[2] + b[0] + b[2] + c[0] + c[1] + c[2]) / 8.0;
            }
        }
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
