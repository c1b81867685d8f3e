//! Flies the camera.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::Intent;
use crate::view::View;

/// How much one notch of the wheel multiplies the speed by.
const SPEED_STEP: f32 = 1.3;
/// The time that most of a change of velocity takes, in seconds.
const EASING: f32 = 0.12;

/// How fast the player flies, in blocks a second.
#[derive(Resource, Clone, Copy, Debug)]
pub struct FlightSpeed(pub f32);

impl FlightSpeed {
    /// From a stroll to crossing a continent in seconds.
    pub const RANGE: RangeInclusive<f32> = 2.0..=2000.0;
}

impl Default for FlightSpeed {
    fn default() -> Self {
        Self(30.0)
    }
}

pub(super) fn turn(intent: Res<Intent>, mut view: ResMut<View>) {
    view.pose.yaw = (view.pose.yaw + intent.turn.x).rem_euclid(360.0);
    view.pose.pitch = (view.pose.pitch + intent.turn.y).clamp(-90.0, 90.0);
}

pub(super) fn fly(
    time: Res<Time>,
    intent: Res<Intent>,
    mut speed: ResMut<FlightSpeed>,
    mut view: ResMut<View>,
    mut velocity: Local<Vec3>,
) {
    let (slowest, fastest) = FlightSpeed::RANGE.into_inner();
    speed.0 = (speed.0 * SPEED_STEP.powf(intent.scroll)).clamp(slowest, fastest);

    let heading = view.pose.rotation() * intent.travel.with_y(0.0) + Vec3::Y * intent.travel.y;
    velocity.smooth_nudge(
        &(heading.normalize_or_zero() * speed.0),
        1.0 / EASING,
        time.delta_secs(),
    );
    if velocity.length() < 0.01 {
        *velocity = Vec3::ZERO;
    }
    let eye = view.pose.eye + (*velocity * time.delta_secs()).as_dvec3();
    view.pose.move_to(eye);
}
