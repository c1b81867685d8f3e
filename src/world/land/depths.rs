//! How the depths inside blocks lie within one another.

use bevy::math::{DVec3, I64Vec3};
use blockpath_voxel::CHUNK_SIDE;
use blockpath_worldgen::nest::Nest;

/// How many times smaller each depth is than the one above.
pub const SHRINKAGE: f64 = CHUNK_SIDE as f64;

/// A point in its own nest, and then in each nest above it.
pub fn outwards(nest: &Nest, point: DVec3) -> impl Iterator<Item = (Nest, DVec3)> + use<> {
    std::iter::successors(Some((nest.clone(), point)), |(nest, point)| {
        let (parent, anchor) = nest.parent()?;
        Some((parent, I64Vec3::from(anchor).as_dvec3() + point / SHRINKAGE))
    })
}
