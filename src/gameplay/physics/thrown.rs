//! Thrown blocks: rigid bodies that tumble, come to rest, and turn back into blocks.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::{ColliderBuilder, RigidBodyBuilder, RigidBodyHandle};
use blockpath_voxel::{BlockId, BlockPos};

use super::{FRICTION, GRAVITY, Surrounds, TICK, TOP_SPEED};
use crate::core::bindings::Action;
use crate::core::schedule::GameSystems;
use crate::gameplay::building::{Cause, History, Hotbar};
use crate::gameplay::nature::Falling;
use crate::gameplay::player::Intent;
use crate::world::land::Land;
use crate::world::view::View;

/// Along the view and straight up, in blocks a second.
const THROW_SPEED: f32 = 17.0;
const LOB_SPEED: f32 = 3.5;
/// The share of its speed that a block keeps in a bounce.
const BOUNCE: f32 = 0.25;
/// In radians a second.
const SPIN: f32 = 5.0;
/// Slower than this, in blocks or radians a second, a block is at rest.
const RESTING_SPEED: f32 = 0.15;
/// In seconds: how long a block rests before it sets, and how long it may tumble at most.
const SETTING_TIME: f32 = 0.3;
const LONGEST_FLIGHT: f32 = 12.0;
/// The most blocks in the air. One more sets the oldest.
const MOST_THROWN: usize = 32;
/// A block this many blocks from the camera sets where it is, since Rapier could not follow it.
const FARTHEST: f64 = 400.0;
/// How much of a block's weight water and lava leave it, and how they slow it, per second.
const SUNKEN_WEIGHT: f32 = 0.3;
const LIQUID_DRAG: f32 = 3.0;
/// How the air slows a block's flight and its spin, per second.
const AIR_DRAG: f32 = GRAVITY / TOP_SPEED / 2.0;
const SPIN_DRAG: f32 = 0.3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Thrown>().add_systems(
        Update,
        (throw, tumble)
            .chain()
            .after(GameSystems::Input)
            .before(GameSystems::Move)
            .after(super::follow_land),
    );
}

/// The blocks that are in the air.
#[derive(Resource, Default)]
pub struct Thrown {
    blocks: Vec<Tumbling>,
    /// The time that has passed since Rapier's last step, in seconds.
    owed: f32,
}

struct Tumbling {
    block: BlockId,
    cause: Cause,
    body: RigidBodyHandle,
    /// Its middle and its turn, a tick ago and now.
    poses: [(DVec3, Quat); 2],
    age: f32,
    rested: f32,
}

impl Thrown {
    /// The width of a thrown block, a little under one so that it fits down a shaft.
    pub const SIZE: f32 = 0.8;

    /// The kind, middle and turn of each.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockId, DVec3, Quat)> {
        let share = self.owed / TICK;
        self.blocks.iter().map(move |Tumbling { block, poses: [from, to], .. }| {
            (*block, from.0.lerp(to.0, share.into()), from.1.slerp(to.1, share))
        })
    }

    /// Lets every block fall from where it is. Its body stays, so the land must be about to go.
    pub fn give_up(&mut self, falling: &mut Falling) {
        self.blocks.drain(..).for_each(|block| block.drop_into(falling));
    }
}

#[derive(SystemParam)]
struct Thrower<'w> {
    intent: Res<'w, Intent>,
    view: Res<'w, View>,
    hotbar: Res<'w, Hotbar>,
    history: ResMut<'w, History>,
}

fn throw(
    land: Res<Land>,
    mut thrower: Thrower,
    mut surrounds: Surrounds,
    mut thrown: ResMut<Thrown>,
) {
    if land.is_changed() {
        *thrown = Thrown::default();
    }
    let pose = thrower.view.pose;
    let has_room = surrounds.nearby.get(pose.block()).is_some_and(|block| !block.is_firm());
    if !thrower.intent.begins(Action::Throw) || !has_room {
        return;
    }
    let physics = &mut *surrounds.physics;
    let start = (pose.eye - physics.global(Vec3::ZERO)).as_vec3() - Vec3::Y * Thrown::SIZE / 2.0;
    let body = RigidBodyBuilder::dynamic()
        .translation(start)
        .linvel(pose.forward() * THROW_SPEED + Vec3::Y * LOB_SPEED)
        .angvel(pose.rotation() * Vec3::new(-SPIN, SPIN / 3.0, 0.0))
        .ccd_enabled(true);
    let half = Thrown::SIZE / 2.0;
    let collider = ColliderBuilder::cuboid(half, half, half).friction(FRICTION).restitution(BOUNCE);
    thrown.blocks.push(Tumbling {
        block: thrower.hotbar.held(),
        cause: thrower.history.begin(pose.block()),
        body: physics.world.insert(body, collider).0,
        poses: [(physics.global(start), Quat::IDENTITY); 2],
        age: 0.0,
        rested: 0.0,
    });
}

fn tumble(
    time: Res<Time>,
    view: Res<View>,
    history: Res<History>,
    mut surrounds: Surrounds,
    mut thrown: ResMut<Thrown>,
    mut falling: ResMut<Falling>,
) {
    let Thrown { blocks, owed } = &mut *thrown;
    let mut surplus = blocks.len().saturating_sub(MOST_THROWN);
    blocks.retain(|it| {
        let is_far = it.middle().distance(view.pose.eye) > FARTHEST;
        let is_done = it.rested > SETTING_TIME || it.age > LONGEST_FLIGHT;
        let sets = surplus > 0 || is_far || is_done || history.is_undone(it.cause);
        if sets {
            surplus = surplus.saturating_sub(1);
            surrounds.physics.world.remove_body(it.body);
            it.drop_into(&mut falling);
        }
        !sets
    });

    *owed += time.delta_secs();
    while *owed >= TICK {
        *owed -= TICK;
        blocks.iter().for_each(|block| block.before_step(&mut surrounds));
        surrounds.physics.world.step();
        blocks.iter_mut().for_each(|block| block.after_step(&surrounds));
    }
}

impl Tumbling {
    fn middle(&self) -> DVec3 {
        self.poses[1].0
    }

    fn drop_into(&self, falling: &mut Falling) {
        falling.throw_down(self.block, BlockPos::containing(self.middle()), self.cause);
    }

    fn before_step(&self, surrounds: &mut Surrounds) {
        let at = BlockPos::containing(self.middle());
        let ready = surrounds.prepare(at);
        let sunken = surrounds.nearby.get(at).is_some_and(BlockId::is_liquid);
        let body = &mut surrounds.physics.world.bodies[self.body];
        body.set_enabled(ready);
        body.set_gravity_scale(if sunken { SUNKEN_WEIGHT } else { 1.0 }, false);
        body.set_linear_damping(if sunken { LIQUID_DRAG } else { AIR_DRAG });
        body.set_angular_damping(if sunken { LIQUID_DRAG } else { SPIN_DRAG });
    }

    fn after_step(&mut self, surrounds: &Surrounds) {
        let body = &surrounds.physics.world.bodies[self.body];
        self.poses =
            [self.poses[1], (surrounds.physics.global(body.translation()), *body.rotation())];
        if body.is_enabled() {
            let speed = body.linvel().length().max(body.angvel().length());
            self.rested = if speed < RESTING_SPEED { self.rested + TICK } else { 0.0 };
            self.age += TICK;
        }
    }
}
