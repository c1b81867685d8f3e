//! Shrinking into blocks and growing back, and what a small player sees.

mod glide;
mod openings;
mod zoom;

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use blockpath_voxel::{BlockPath, CHUNK_SIDE};
use blockpath_worldgen::inside::Nest;

pub use self::openings::{Openings, radii};
pub use self::zoom::{Resize, Zoom};
use crate::core::modes::is_photographing;
use crate::core::schedule::{GameSystems, LandChangeSystems};

/// Changes the player's size on request.
pub(super) fn plugin(app: &mut App) {
    let zoom = (zoom::glide, zoom::read_keys).chain().run_if(not(is_photographing));
    app.init_resource::<Zoom>()
        .add_message::<Resize>()
        .add_systems(
            PreUpdate,
            (zoom::end_glide, zoom::plan, zoom::follow_plan)
                .chain()
                .in_set(LandChangeSystems::Zoom),
        )
        .add_systems(Update, (zoom, zoom::stay_over_bottom).chain().in_set(GameSystems::Zoom));
}

/// How many times smaller each depth is than the one above.
pub const SHRINKAGE: f64 = CHUNK_SIDE as f64;

/// Reads the path of a block that can be gone into.
pub fn block_path(text: &str) -> Result<BlockPath, String> {
    let path = text.parse::<BlockPath>().map_err(|error| error.to_string())?;
    Nest::check(&path).map(|_| path).map_err(|error| error.to_string())
}

/// A point in its own nest, and then in each nest above it.
pub fn outwards(nest: &Nest, point: DVec3) -> impl Iterator<Item = (Nest, DVec3)> + use<> {
    std::iter::successors(Some((nest.clone(), point)), |(nest, point)| {
        let (parent, anchor) = nest.parent()?;
        Some((parent, I64Vec3::from(anchor).as_dvec3() + point / SHRINKAGE))
    })
}
