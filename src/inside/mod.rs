//! Shrinking into blocks and growing back, and what a small player sees.

mod openings;

use bevy::math::{DVec3, I64Vec3};
use blockpath_voxel::{BlockPath, CHUNK_SIDE};
use blockpath_worldgen::inside::Nest;

pub use self::openings::{Openings, radii};

/// How many times smaller each depth is than the one above.
const SHRINKAGE: f64 = CHUNK_SIDE as f64;

/// Reads the path of a block that can be gone into.
pub fn block_path(text: &str) -> Result<BlockPath, String> {
    let path = text.parse::<BlockPath>().map_err(|error| error.to_string())?;
    Nest::check(&path).map(|_| path).map_err(|error| error.to_string())
}

/// A point in its own nest, and then in each nest above it.
fn outwards(nest: &Nest, point: DVec3) -> impl Iterator<Item = (Nest, DVec3)> + use<> {
    std::iter::successors(Some((nest.clone(), point)), |(nest, point)| {
        let (parent, anchor) = nest.parent()?;
        Some((parent, I64Vec3::from(anchor).as_dvec3() + point / SHRINKAGE))
    })
}
