//! Puts the camera in a walking body.

use bevy::math::DVec3;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::Intent;
use super::body::{Body, Will};
use crate::core::bindings::Action;
use crate::core::preferences::Preferences;
use crate::gameplay::physics::{Surrounds, TICK};
use crate::world::view::View;

/// How the player gets about.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gait {
    /// Freely, through anything.
    #[default]
    Flying,
    /// In a body that has weight.
    Walking,
}

pub(super) struct Walker {
    body: Body,
    /// Where the eye was a tick ago.
    earlier_eye: DVec3,
    /// Where this last put the camera. If it is found elsewhere, something has teleported it.
    shown_eye: DVec3,
    /// The time that has passed since the last tick, in seconds.
    owed: f32,
    /// Whether a jump was asked for since the last tick.
    jump: bool,
}

pub(super) fn switch_gait(intent: Res<Intent>, mut gait: ResMut<Gait>) {
    if intent.begins(Action::Walk) {
        *gait = if *gait == Gait::Flying { Gait::Walking } else { Gait::Flying };
    }
}

pub(super) fn walk(
    time: Res<Time>,
    intent: Res<Intent>,
    gait: Res<Gait>,
    preferences: Res<Preferences>,
    mut view: ResMut<View>,
    mut surrounds: Surrounds,
    mut walker: Local<Option<Walker>>,
) {
    let eye = view.pose.eye;
    walker.take_if(|walker| *gait == Gait::Flying || walker.shown_eye != eye);
    if *gait == Gait::Flying {
        return;
    }
    let walker = walker.get_or_insert_with(|| Walker {
        body: Body::under(eye),
        earlier_eye: eye,
        shown_eye: eye,
        owed: 0.0,
        jump: false,
    });

    let heading = Quat::from_rotation_y(-view.pose.yaw.to_radians()) * intent.travel.with_y(0.0);
    walker.jump |= intent.holds(Action::Up);
    let will = Will {
        heading: heading.normalize_or_zero(),
        jump: walker.jump,
        sneak: intent.holds(Action::Down),
        sprint: intent.holds(Action::Sprint),
        auto_step: preferences.controls.auto_step,
    };
    walker.owed += time.delta_secs();
    while walker.owed >= TICK {
        walker.owed -= TICK;
        walker.earlier_eye = walker.body.eye();
        walker.body.tick(will, &mut surrounds);
        walker.jump = false;
    }
    view.pose.move_to(walker.earlier_eye.lerp(walker.body.eye(), (walker.owed / TICK).into()));
    walker.shown_eye = view.pose.eye;
}
