//! The pieces that rivers are made of.

use blockpath_voxel::ColumnPos;
use glam::Vec2;

use crate::curves::{nearest, wave};
use crate::geometry::step_between;

/// The number of stretches in a reach. Each is a slope, or a waterfall and a pool.
pub const STRETCHES: usize = 8;

/// A piece of river, from one cell's site to the next, or a lake around a site.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    /// Where it starts, before the bends that [`super::Continents::course`] follows.
    pub start: ColumnPos,
    /// Where it ends. A lake ends where it starts.
    pub end: ColumnPos,
    /// The height of the water's surface at the start of each stretch, and at the end.
    pub levels: [f32; STRETCHES + 1],
    /// Half its width at the start and at the end, in blocks.
    pub radii: [f32; 2],
    /// How far it winds to either side, in blocks. The sign says to which side first.
    pub(super) swing: f32,
    /// The number of those windings.
    pub(super) windings: f32,
}

impl Reach {
    /// Whether it is a lake.
    pub fn is_lake(&self) -> bool {
        self.start == self.end
    }

    /// The middle of the water `share` of the way along, before bends push it aside.
    pub fn point(&self, share: f32) -> ColumnPos {
        let stray = self.swing_at(share) * wave(share * self.windings);
        let offset = self.run() * share - self.run().normalize_or_zero().perp() * stray;
        self.start.offset(nearest(offset.x) as i64, nearest(offset.y) as i64)
    }

    /// The step from its start to its end, as (x, z) in blocks.
    pub(super) fn run(&self) -> Vec2 {
        step_between(self.start, self.end)
    }

    /// The windings die away at both ends, where reaches meet.
    #[inline]
    pub(super) fn swing_at(&self, share: f32) -> f32 {
        self.swing * (6.0 * share * (1.0 - share)).min(1.0)
    }
}
