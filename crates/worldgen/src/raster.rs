//! Numbers over a footprint, and how a coarse raster of them becomes a finer one.
//!
//! Smooth things are computed on the coarsest lattice that shows them and then refined, one
//! level at a time. Lattices are aligned with the world, so the result at a column never depends
//! on the footprint that asked for it.

use blockpath_voxel::{ColumnPos, Footprint, Level};

/// One number for each column of a footprint.
#[derive(Clone, Debug)]
pub(crate) struct Raster {
    pub footprint: Footprint,
    pub values: Vec<f32>,
}

impl Raster {
    pub fn zeros(footprint: Footprint) -> Self {
        Self { footprint, values: vec![0.0; footprint.area()] }
    }

    /// What `source` gives at `level`, refined down to `footprint`. A footprint that is as coarse
    /// or coarser asks `source` directly.
    pub fn smooth(footprint: Footprint, level: Level, source: &impl Fn(Footprint) -> Self) -> Self {
        if footprint.level >= level {
            return source(footprint);
        }
        Self::smooth(coarser(footprint), level, source).refined(footprint)
    }

    /// This raster, which lies over `coarser(footprint)`, one level finer. Its own values are kept
    /// exactly and those between them follow a cubic.
    pub fn refined(&self, footprint: Footprint) -> Self {
        let (width, coarse) = (footprint.width, self.footprint);
        let offset = |fine: i64, coarse: i64| ((fine - coarse) >> footprint.level.0) as usize;
        let first_x = offset(footprint.min.x, coarse.min.x);
        let first_z = offset(footprint.min.z, coarse.min.z);

        let mut rows = Vec::with_capacity(width * coarse.depth);
        for row in self.values.chunks_exact(coarse.width) {
            rows.extend((first_x..first_x + width).map(|x| match (x / 2, x % 2) {
                (at, 0) => row[at],
                (at, _) => midpoint(row[at - 1], row[at], row[at + 1], row[at + 2]),
            }));
        }
        let row = |z: usize| &rows[z * width..][..width];
        let mut values = Vec::with_capacity(footprint.area());
        for z in first_z..first_z + footprint.depth {
            let at = z / 2;
            if z % 2 == 0 {
                values.extend_from_slice(row(at));
            } else {
                let [a, b, c, d] = [row(at - 1), row(at), row(at + 1), row(at + 2)];
                values.extend((0..width).map(|x| midpoint(a[x], b[x], c[x], d[x])));
            }
        }
        Self { footprint, values }
    }
}

/// The smallest footprint of the next level from which `footprint` can be refined.
pub(crate) fn coarser(footprint: Footprint) -> Footprint {
    let level = Level(footprint.level.0 + 1);
    let span = |start: i64, count: usize| {
        let first = start >> footprint.level.0;
        if count == 1 && first % 2 == 0 {
            return (start, 1);
        }
        let (low, high) = ((first >> 1) - 1, ((first + count as i64 - 2) >> 1) + 2);
        (low << level.0, (high - low + 1) as usize)
    };
    let (x, width) = span(footprint.min.x, footprint.width);
    let (z, depth) = span(footprint.min.z, footprint.depth);
    Footprint { level, min: ColumnPos::new(x, z), width, depth }
}

/// The value halfway between `b` and `c` on the cubic through four evenly spaced values.
#[inline]
fn midpoint(a: f32, b: f32, c: f32, d: f32) -> f32 {
    (b + c) * 0.5625 - (a + d) * 0.0625
}
