//! Squares, distances and bearings on the ground.

use blockpath_voxel::{ColumnPos, Footprint, Level, WORLD_LIMIT};
use glam::Vec2;

/// The footprint that holds every column of `level` within `radius` columns of `middle`.
pub(crate) fn square_round(middle: ColumnPos, level: Level, radius: usize) -> Footprint {
    Footprint::covering(middle, middle, level).grown(radius)
}

/// The column at the corner opposite a footprint's `min`.
pub(crate) fn last_column(footprint: Footprint) -> ColumnPos {
    footprint.column(footprint.width - 1, footprint.depth - 1)
}

/// Every column of a footprint, in the order of [`Footprint::index`].
pub(crate) fn columns(footprint: Footprint) -> impl Iterator<Item = ColumnPos> {
    footprint.cells().map(move |(x, z)| footprint.column(x, z))
}

/// The step from one column to another nearby, as (x, z) in blocks.
pub(crate) fn step_between(from: ColumnPos, to: ColumnPos) -> Vec2 {
    Vec2::new((to.x - from.x) as f32, (to.z - from.z) as f32)
}

pub(crate) fn distance_squared(one: ColumnPos, other: ColumnPos) -> i64 {
    (one.x - other.x).pow(2) + (one.z - other.z).pow(2)
}

pub(crate) fn is_in_world(column: ColumnPos) -> bool {
    column.x.abs().max(column.z.abs()) <= WORLD_LIMIT
}

/// The unit step, as (x, z), for one of `count` bearings that run clockwise from -z.
pub(crate) fn direction(bearing: usize, count: usize) -> Vec2 {
    let (sin, cos) = libm::sincosf(std::f32::consts::TAU * bearing as f32 / count as f32);
    Vec2::new(sin, -cos)
}

/// The same bearing in degrees.
pub(crate) fn yaw(bearing: usize, count: usize) -> f32 {
    360.0 * bearing as f32 / count as f32
}
