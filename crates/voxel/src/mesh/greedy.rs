//! Covers a set of faces with few rectangles.

use fearless_simd::Simd;

use super::classify::Classes;
use super::creases::Creases;
use super::grid::{self, Masks, NODE, OwnMasks, X, Z};
use super::quad::Face;
use super::queue::{Column, Queue};

/// The faces that look one way, and which of them may join the next.
pub struct Faces {
    /// The voxels that show a face.
    shown: OwnMasks,
    /// The faces that may join the next along a quad's width, and along its height.
    links: [OwnMasks; 2],
    /// The faces that may join either.
    linked: OwnMasks,
    /// The single faces that are beside some shade.
    dim: OwnMasks,
}

/// A rectangle of faces, from the voxel at height `y` of `column`.
pub struct Rectangle {
    pub column: Column,
    pub y: u32,
    pub size: [u32; 2],
    /// Whether it is known to be in plain daylight, which spares looking.
    pub daylit: bool,
}

impl Faces {
    pub const NONE: Self = Self { shown: [0; _], links: [[0; _]; 2], linked: [0; _], dim: [0; _] };

    /// Finds the faces that look one way. Returns whether there are any.
    #[inline(always)]
    pub fn find(&mut self, face: Face, classes: &Classes, creases: &Creases) -> bool {
        let mut rows = 0u32;
        for z in 0..NODE {
            let mut any_shown = 0;
            for x in 0..NODE {
                let column = grid::index(x + 1, z + 1);
                self.shown[column] = grid::own(classes.faces(column, face));
                self.linked[column] = 0;
                any_shown |= self.shown[column];
            }
            rows |= u32::from(any_shown != 0) << z;
        }
        let any_shown = rows != 0;
        while rows != 0 {
            self.link_row(rows.trailing_zeros() as usize % NODE + 1, face, classes, creases);
            rows &= rows - 1;
        }
        any_shown
    }

    #[inline(always)]
    fn link_row(&mut self, z: usize, face: Face, classes: &Classes, creases: &Creases) {
        let [width, height] = face.axes().map(|axis| axis.max_position());
        for x in 1..NODE + 1 {
            let column = grid::index(x, z);
            let shown = self.shown[column];
            let beside = self.shown[column + grid::along_width(face)];
            let beyond = if face.is_level() { self.shown[column + Z] } else { shown >> 1 };
            let across =
                classes.same[width][column] & !grid::own(creases.ends(column, face, width));
            let along =
                classes.same[height][column] & !grid::own(creases.ends(column, face, height));
            self.links[0][column] = shown & beside & across;
            self.links[1][column] = shown & beyond & along;
            self.linked[column] = self.links[0][column] | self.links[1][column];
        }
    }

    /// Hands every face to `emit` in exactly one rectangle.
    #[inline(always)]
    pub fn merge<S: Simd>(
        &mut self,
        simd: S,
        face: Face,
        queue: &mut Queue,
        shaded: Option<&Masks>,
        mut emit: impl FnMut(Rectangle),
    ) {
        for column in queue.columns(simd, &self.linked) {
            let index = column.index();
            while let starts @ 1.. = self.shown[index] & self.linked[index] {
                let y = starts.trailing_zeros();
                let size = if face.is_level() {
                    self.take_floor(simd, index, y)
                } else {
                    self.take_wall(index, y, grid::along_width(face))
                };
                emit(Rectangle { column, y, size, daylit: false });
            }
        }
        // Where corners are shaded, nine faces in ten are left to stand alone.
        if let Some(shaded) = shaded {
            self.set_aside_dim(face, shaded);
            queue.drain(
                simd,
                &mut self.dim,
                #[inline(always)]
                |column, y| emit(Rectangle { column, y, size: [1, 1], daylit: false }),
            );
        }
        queue.drain(
            simd,
            &mut self.shown,
            #[inline(always)]
            |column, y| emit(Rectangle { column, y, size: [1, 1], daylit: true }),
        );
    }

    #[inline(always)]
    fn set_aside_dim(&mut self, face: Face, shaded: &Masks) {
        for z in 1..NODE + 1 {
            for x in 1..NODE + 1 {
                let column = grid::index(x, z);
                self.dim[column] =
                    self.shown[column] & grid::own(grid::facing_any(shaded, column, face));
                self.shown[column] ^= self.dim[column];
            }
        }
    }

    /// Grows a face upwards and then sideways. Returns its size.
    #[inline(always)]
    fn take_wall(&mut self, column: usize, y: u32, step: usize) -> [u32; 2] {
        let height = ((self.links[1][column] & self.shown[column] >> 1) >> y).trailing_ones() + 1;
        let run = u32::MAX >> (u32::BITS - height) << y;
        [self.take_row(column, run, step), height]
    }

    /// Grows a face along x and then along z. Returns its size.
    #[inline(always)]
    fn take_floor<S: Simd>(&mut self, simd: S, first: usize, y: u32) -> [u32; 2] {
        let voxel = 1 << y;
        let width = self.row_joining(simd, 0, first, voxel).trailing_ones() + 1;
        let run = u32::MAX >> (u32::BITS - width);
        let mut row = first;
        loop {
            let goes_on = self.row_joining(simd, 1, row, voxel) & run == run;
            for (x, shown) in (0..).zip(&mut self.shown[row..][..NODE]) {
                *shown &= !if x < width { voxel } else { 0 };
            }
            row += Z;
            if !goes_on {
                return [width, ((row - first) / Z) as u32];
            }
        }
    }

    /// Of the 32 columns from `first` on, those whose floor at `voxel` can still take in the next
    /// along the width (`side` 0) or the height (1).
    #[inline(always)]
    fn row_joining<S: Simd>(&self, simd: S, side: usize, first: usize, voxel: u32) -> u32 {
        grid::row_having(simd, &self.links[side], first, voxel)
            & grid::row_having(simd, &self.shown, first + [X, Z][side], voxel)
    }

    /// Takes `run` from `column`, and from each next one that shows and links all of it. Returns
    /// the width.
    #[inline(always)]
    fn take_row(&mut self, mut column: usize, run: u32, step: usize) -> u32 {
        self.shown[column] &= !run;
        let mut width = 1;
        while self.links[0][column] & self.shown[column + step] & run == run {
            column += step;
            self.shown[column] &= !run;
            width += 1;
        }
        width
    }
}
