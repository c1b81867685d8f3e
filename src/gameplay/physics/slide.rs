//! Moves a character's box through the ground's colliders.
//!
//! Rapier's `KinematicCharacterController` makes one move a tick, and loses speed at the joints
//! between colliders. A walker needs a move for each axis, and must try a step or look over an edge
//! before it goes, so it casts its box itself.

use bevy::prelude::*;
use bevy_rapier3d::prelude::{Collider, QueryFilter, RapierContext, ShapeCastOptions};

/// The gap that a sliding box keeps from what it meets, in blocks.
pub const SKIN: f32 = 0.01;
/// A cast that starts in touch with something can miss it, so a sliding box is shortened by this
/// many blocks and sent as much further.
const RUN_UP: f32 = 0.05;

/// Moves a box along one axis, and returns where its middle ends and whether it was stopped.
pub fn slide(
    rapier: &RapierContext,
    middle: Vec3,
    half: Vec3,
    axis: usize,
    distance: f32,
) -> (Vec3, bool) {
    if distance == 0.0 {
        return (middle, false);
    }
    // A little thinner across its way, it clears the floor and the walls that it runs along.
    let along = Vec3::AXES[axis];
    let half = half - along * RUN_UP - (1.0 - along) * 0.8 * SKIN;
    let shape = Collider::cuboid(half.x, half.y, half.z);
    let options = ShapeCastOptions {
        max_time_of_impact: distance.abs() + RUN_UP,
        target_distance: SKIN,
        stop_at_penetration: false,
        compute_impact_geometry_on_penetration: true,
    };
    let (way, ground) = (along * distance.signum(), QueryFilter::exclude_dynamic());
    match rapier.cast_shape(middle, Quat::IDENTITY, way, &*shape.raw, options, ground) {
        Some((_, hit)) => (middle + way * (hit.time_of_impact - RUN_UP), true),
        None => (middle + along * distance, false),
    }
}
