//! Which column each pixel of a map shows.

use std::ops::Range;

use blockpath_voxel::{ColumnPos, Footprint, Level};

/// A square map, or a rectangle of its pixels. North, which is -z, is at the top.
///
/// Along each axis, pixel `i` is the column `center - span/2 + i*span/size`. No work is wasted
/// when the span is the size times a power of two.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MapArea {
    /// The column of the whole map's first pixel.
    min: ColumnPos,
    span: u32,
    size: u32,
    /// The pixels that it covers from the left.
    pub across: Range<u32>,
    /// The pixels that it covers from the top.
    pub down: Range<u32>,
}

impl MapArea {
    /// The widest map, in blocks.
    pub const MAX_SPAN: u32 = 1 << 22;

    /// A whole map, `span` blocks and `size` pixels wide. Both are at least 1.
    pub fn new(center: ColumnPos, span: u32, size: u32) -> Self {
        let (span, size) = (span.clamp(1, Self::MAX_SPAN), size.max(1));
        let half = i64::from(span / 2);
        Self { min: center.offset(-half, -half), span, size, across: 0..size, down: 0..size }
    }

    /// The same pixels in squares of at most `side`, row by row.
    pub fn tiles(&self, side: u32) -> Vec<Self> {
        let row = |down: Range<u32>| {
            cuts(&self.across, side).map(move |across| Self { across, down: down.clone(), ..*self })
        };
        cuts(&self.down, side).flat_map(row).collect()
    }

    /// The column that a pixel of the whole map shows.
    pub fn column(&self, across: u32, down: u32) -> ColumnPos {
        let along = |pixel: u32| i64::from(pixel) * i64::from(self.span) / i64::from(self.size);
        self.min.offset(along(across), along(down))
    }

    /// The column of each pixel, row by row.
    pub fn columns(&self) -> impl Iterator<Item = ColumnPos> {
        self.down.clone().flat_map(move |z| self.across.clone().map(move |x| self.column(x, z)))
    }

    /// The same pixels in bands of at most so many rows, from the top.
    pub(super) fn bands(&self, rows: u32) -> impl Iterator<Item = Self> {
        cuts(&self.down, rows).map(|down| Self { down, ..self.clone() })
    }

    /// The coarsest level whose columns are no wider than a pixel.
    pub(super) fn level(&self) -> Level {
        Level((self.span / self.size).max(1).ilog2() as i32)
    }

    /// The coarsest level that samples the very column of every pixel.
    pub(super) fn aligned_level(&self) -> Level {
        let step = if self.span.is_multiple_of(self.size) { self.span / self.size } else { 1 };
        Level((self.min.x | self.min.z | i64::from(step)).trailing_zeros() as i32)
    }

    /// The columns of `level` that stand for its pixels.
    pub(super) fn footprint(&self, level: Level) -> Footprint {
        let first = self.column(self.across.start, self.down.start);
        let last = self.column(self.across.end - 1, self.down.end - 1);
        Footprint::covering(first, last, level)
    }

    /// For each pixel, its item of an array over a footprint that covers them all.
    pub(super) fn pick<T: Copy>(&self, footprint: Footprint, items: &[T]) -> Vec<T> {
        self.read(footprint, |x, z| items[footprint.index(x, z)])
    }

    /// For each pixel, what `item` makes of its `(x, z)` in a footprint that covers them all.
    pub(super) fn read<T>(&self, footprint: Footprint, item: impl Fn(usize, usize) -> T) -> Vec<T> {
        let locate = |x, z| footprint.locate(self.column(x, z)).expect("it covers every pixel");
        let across: Vec<_> = self.across.clone().map(|x| locate(x, self.down.start).0).collect();
        let mut picked = Vec::with_capacity(across.len() * self.down.len());
        for (_, z) in self.down.clone().map(|z| locate(self.across.start, z)) {
            picked.extend(across.iter().map(|&x| item(x, z)));
        }
        picked
    }
}

/// `pixels` in runs of at most `length`.
fn cuts(pixels: &Range<u32>, length: u32) -> impl Iterator<Item = Range<u32>> + use<> {
    let end = pixels.end;
    pixels
        .clone()
        .step_by(length as usize)
        .map(move |start| start..end.min(start.saturating_add(length)))
}
