//! Levels of detail, and rectangles of columns sampled at one.

use std::ops::Range;

use crate::ColumnPos;

/// A level of detail. At level `n` a voxel is 2ⁿ blocks wide, so at level 0 it is a block.
///
/// Levels below 0 are the insides of blocks. They are measured from an anchor at their own
/// depth, so the sizes here are for level 0 and up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(pub i32);

impl Level {
    /// The level whose voxels are blocks and whose nodes are chunks.
    pub const BLOCKS: Self = Self(0);

    /// The width of a voxel along x and z, in blocks.
    pub const fn stride(self) -> i64 {
        1 << self.0
    }

    /// The height of a voxel, in blocks.
    ///
    /// Coarse voxels are flatter than they are wide: land is far wider than it is high, and cubes
    /// would leave a whole mountain range two or three steps.
    pub const fn voxel_height(self) -> i64 {
        match self.0 {
            ..=0 => 1,
            1 | 2 => 2,
            3 => 4,
            4 | 5 => 8,
            _ => 16,
        }
    }
}

/// A rectangle of columns, one for every [`Level::stride`] blocks.
///
/// Column `(x, z)` of the footprint is sampled at [`Footprint::column`], the lowest corner of the
/// square of blocks that it stands for. Arrays over a footprint run along x first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Footprint {
    /// How coarsely it is sampled.
    pub level: Level,
    /// The first column, in blocks. Both coordinates are multiples of the level's stride.
    pub min: ColumnPos,
    /// The number of columns along x.
    pub width: usize,
    /// The number of columns along z.
    pub depth: usize,
}

impl Footprint {
    /// Every column of blocks in a rectangle.
    pub const fn of_blocks(min: ColumnPos, width: usize, depth: usize) -> Self {
        Self { level: Level::BLOCKS, min, width, depth }
    }

    /// The columns of `level` that stand for every block from `first` to `last`, both included.
    pub const fn covering(first: ColumnPos, last: ColumnPos, level: Level) -> Self {
        let (x, z) = (first.x >> level.0, first.z >> level.0);
        Self {
            level,
            min: ColumnPos::new(x << level.0, z << level.0),
            width: ((last.x >> level.0) - x + 1) as usize,
            depth: ((last.z >> level.0) - z + 1) as usize,
        }
    }

    /// The number of columns.
    pub const fn area(self) -> usize {
        self.width * self.depth
    }

    /// The same footprint with `margin` more columns on every side.
    pub const fn grown(self, margin: usize) -> Self {
        let reach = margin as i64 * self.level.stride();
        Self {
            level: self.level,
            min: self.min.offset(-reach, -reach),
            width: self.width + 2 * margin,
            depth: self.depth + 2 * margin,
        }
    }

    /// Where in the world column `(x, z)` is sampled.
    pub const fn column(self, x: usize, z: usize) -> ColumnPos {
        self.min.offset((x as i64) << self.level.0, (z as i64) << self.level.0)
    }

    /// The column that stands for `position`, if the footprint covers it.
    pub fn locate(self, position: ColumnPos) -> Option<(usize, usize)> {
        let x = usize::try_from((position.x - self.min.x) >> self.level.0).ok()?;
        let z = usize::try_from((position.z - self.min.z) >> self.level.0).ok()?;
        (x < self.width && z < self.depth).then_some((x, z))
    }

    /// The place of column `(x, z)` in an array over the footprint.
    pub const fn index(self, x: usize, z: usize) -> usize {
        z * self.width + x
    }

    /// Every `(x, z)`, in the order of [`Footprint::index`].
    pub fn cells(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.depth).flat_map(move |z| (0..self.width).map(move |x| (x, z)))
    }

    /// The blocks covered along x.
    pub const fn x_range(self) -> Range<i64> {
        self.min.x..self.column(self.width, 0).x
    }

    /// The blocks covered along z.
    pub const fn z_range(self) -> Range<i64> {
        self.min.z..self.column(0, self.depth).z
    }
}
