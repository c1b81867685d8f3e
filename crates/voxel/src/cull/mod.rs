//! Finds the faces that cannot be seen, for a renderer that pays for each quad that it is sent.
//!
//! [`CullData`] splits a stack into small boxes of faces and pillars of solid ground. The
//! pillars of all stacks make a [`Horizon`], which tells whether a box lies behind a hill.

mod cull_data;
mod horizon;
#[cfg(test)]
mod tests;

use glam::Vec3A;

pub use self::cull_data::{Cluster, CullData};
pub use self::horizon::Horizon;

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// Its lowest corner.
    pub min: Vec3A,
    /// Its highest corner.
    pub max: Vec3A,
}

impl Bounds {
    /// A box in voxels, scaled by the size of one and counted from `corner`.
    #[must_use]
    pub fn placed(self, corner: Vec3A, voxel_size: Vec3A) -> Self {
        Self { min: corner + self.min * voxel_size, max: corner + self.max * voxel_size }
    }

    /// How far its furthest point lies along `direction`.
    #[inline]
    pub fn reach(self, direction: Vec3A) -> f32 {
        (direction * self.min).max(direction * self.max).element_sum()
    }
}
