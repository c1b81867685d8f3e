//! Flies the camera.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use super::{Gait, Intent};
use crate::world::view::View;

/// How much one notch of the wheel multiplies the speed by.
const SPEED_STEP: f32 = 1.3;
/// The time that most of a change of velocity takes, in seconds.
const EASING: f32 = 0.12;
/// Slower than this, in blocks a second, the camera stops, so that the view comes to rest.
pub const CREEP: f32 = 0.01;

/// How fast the player flies, in blocks a second.
#[derive(Component, Clone, Copy, Debug)]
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

/// In blocks a second.
#[derive(Component, Default)]
pub(super) struct FlightVelocity(Vec3);

pub(super) fn turn(intent: Res<Intent>, mut view: ResMut<View>) {
    view.pose.turn(intent.turn);
}

pub(super) fn fly(
    time: Res<Time>,
    intent: Res<Intent>,
    mut view: ResMut<View>,
    player: Single<(&Gait, &mut FlightSpeed, &mut FlightVelocity)>,
) {
    let (gait, mut speed, mut velocity) = player.into_inner();
    let velocity = &mut velocity.0;
    if *gait == Gait::Walking {
        *velocity = Vec3::ZERO;
        return;
    }
    let (slowest, fastest) = FlightSpeed::RANGE.into_inner();
    speed.0 = (speed.0 * SPEED_STEP.powf(intent.scroll)).clamp(slowest, fastest);

    let wanted = view.pose.heading(intent.travel) * speed.0;
    velocity.smooth_nudge(&wanted, 1.0 / EASING, time.delta_secs());
    if velocity.length() < CREEP {
        *velocity = Vec3::ZERO;
    }
    let eye = view.pose.eye + (*velocity * time.delta_secs()).as_dvec3();
    view.pose.move_to(eye);
}
