//! Puts the camera in a walking body.

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{PhysicsSet, ReadRapierContext};
use blockpath_terrain::FloatingOrigin;

use super::Intent;
use super::body::{Body, Steering};
use crate::core::bindings::Action;
use crate::core::modes::is_photographing;
use crate::core::preferences::Preferences;
use crate::core::schedule::GameSystems;
use crate::gameplay::physics::Ground;
use crate::world::player::Gait;
use crate::world::view::View;

pub(super) fn plugin(app: &mut App) {
    // Once Rapier has stepped, its colliders are up to date with the blocks and the origin.
    let tick = tick_body.after(PhysicsSet::Writeback).run_if(not(is_photographing));
    let show = move_camera.after(GameSystems::Physics).before(GameSystems::Zoom);
    app.add_systems(FixedUpdate, tick).add_systems(Update, show.run_if(not(is_photographing)));
}

/// Carries the camera smoothly between a body's ticks.
#[derive(Component)]
pub(super) struct Eye {
    /// Where it was a tick ago.
    earlier: DVec3,
    /// Where this last put the camera. If it is found elsewhere, something has teleported it.
    shown: DVec3,
}

pub(super) fn switch_gait(intent: Res<Intent>, mut gait: Single<&mut Gait>) {
    if intent.begins(Action::Walk) {
        **gait = if **gait == Gait::Flying { Gait::Walking } else { Gait::Flying };
    }
}

/// The player has a body only while walking, and a fresh one after each teleport.
pub(super) fn fit_body(
    mut commands: Commands,
    view: Res<View>,
    player: Single<(Entity, &Gait, Option<&Eye>)>,
) {
    let ((player, gait, eye), camera) = (*player, view.pose.eye);
    match gait {
        Gait::Walking if eye.is_none_or(|eye| eye.shown != camera) => {
            let eye = Eye { earlier: camera, shown: camera };
            commands.entity(player).insert((Body::under(camera), Steering::default(), eye));
        }
        Gait::Flying if eye.is_some() => {
            commands.entity(player).remove::<(Body, Steering, Eye)>();
        }
        _ => {}
    }
}

pub(super) fn steer(
    intent: Res<Intent>,
    preferences: Res<Preferences>,
    view: Res<View>,
    mut steering: Single<&mut Steering>,
) {
    let heading = Quat::from_rotation_y(-view.pose.yaw.to_radians()) * intent.travel.with_y(0.0);
    // A tap in a frame that has no tick is kept for the next.
    let jump = intent.holds(Action::Up) || steering.jump && !steering.is_obeyed;
    **steering = Steering {
        heading: heading.normalize_or_zero(),
        jump,
        sneak: intent.holds(Action::Down),
        sprint: intent.holds(Action::Sprint),
        auto_step: preferences.controls.auto_step,
        is_obeyed: false,
    };
}

fn tick_body(
    rapier: ReadRapierContext,
    origin: Res<FloatingOrigin>,
    mut ground: Ground,
    player: Single<(&mut Body, &mut Steering, &mut Eye)>,
) -> Result {
    let (mut body, mut steering, mut eye) = player.into_inner();
    eye.earlier = body.eye();
    body.tick(*steering, &mut ground, &rapier.single()?, &origin);
    steering.is_obeyed = true;
    Ok(())
}

fn move_camera(time: Res<Time<Fixed>>, mut view: ResMut<View>, player: Single<(&Body, &mut Eye)>) {
    let (body, mut eye) = player.into_inner();
    view.pose.move_to(eye.earlier.lerp(body.eye(), time.overstep_fraction_f64()));
    eye.shown = view.pose.eye;
}
