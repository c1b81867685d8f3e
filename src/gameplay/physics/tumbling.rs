//! Loose blocks that follow a rigid body.
//!
//! The body is an entity of its own, since Rapier moves it in whole ticks while the block is shown
//! between them.

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{
    Ccd, Collider, Damping, Friction, GravityScale, Restitution, RigidBody, RigidBodyDisabled,
    Velocity,
};
use blockpath_terrain::{FloatingOrigin, Position};
use blockpath_voxel::{BlockId, BlockPos};

use super::{FRICTION, GRAVITY, Ground, TICK, TOP_SPEED};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(FixedPreUpdate, feel_surroundings)
        .add_systems(FixedPostUpdate, record_poses)
        .add_systems(
            RunFixedMainLoop,
            interpolate.in_set(RunFixedMainLoopSystems::AfterFixedMainLoop),
        );
}

/// The share of its speed that a block keeps in a bounce.
const BOUNCE: f32 = 0.25;
/// Slower than this, in blocks or radians a second, a block is at rest.
const RESTING_SPEED: f32 = 0.15;
/// How much of a block's weight water and lava leave it.
const SUNKEN_WEIGHT: f32 = 0.3;
/// How they and the air slow its flight and its spin, per second.
const LIQUID_DRAG: Damping = Damping { linear_damping: 3.0, angular_damping: 3.0 };
const AIR_DRAG: Damping =
    Damping { linear_damping: GRAVITY / TOP_SPEED / 2.0, angular_damping: 0.3 };

/// A block that follows a rigid body. Its times stand still while it waits for the ground.
#[derive(Component)]
pub struct Tumbling {
    /// Its middle and its turn, a tick ago and now.
    poses: [(DVec3, Quat); 2],
    /// How long it has tumbled, in seconds.
    pub age: f32,
    /// How long it has lain still, in seconds.
    pub rested: f32,
}

#[derive(Component)]
#[relationship(relationship_target = HasBody)]
#[require(GravityScale, Damping)]
struct BodyOf(Entity);

#[derive(Component)]
#[relationship_target(relationship = BodyOf, linked_spawn)]
struct HasBody(Entity);

impl Tumbling {
    /// The bundle of a block with sides of `size`, and of its body.
    pub fn launch(
        origin: &FloatingOrigin,
        middle: DVec3,
        size: f32,
        velocity: Velocity,
    ) -> impl Bundle + use<> {
        let body = (
            RigidBody::Dynamic,
            Transform::from_translation(origin.translation(middle)),
            velocity,
            Collider::cuboid(size / 2.0, size / 2.0, size / 2.0),
            Friction::coefficient(FRICTION),
            Restitution::coefficient(BOUNCE),
            Ccd::enabled(),
        );
        (
            Self { poses: [(middle, Quat::IDENTITY); 2], age: 0.0, rested: 0.0 },
            Position(middle),
            Transform::from_scale(Vec3::splat(size)),
            HasBody::spawn_one(body),
        )
    }

    /// Where its middle was at the latest tick.
    pub fn middle(&self) -> DVec3 {
        self.poses[1].0
    }
}

/// Holds a body whose ground is not ready, and slows one that is in a liquid.
fn feel_surroundings(
    mut commands: Commands,
    mut ground: Ground,
    blocks: Query<(&Tumbling, &HasBody)>,
    mut bodies: Query<(&mut GravityScale, &mut Damping)>,
) -> Result {
    for (block, &HasBody(body)) in &blocks {
        let at = BlockPos::containing(block.middle());
        if ground.prepare(at) {
            commands.entity(body).remove::<RigidBodyDisabled>();
        } else {
            commands.entity(body).insert(RigidBodyDisabled);
        }
        let sunken = ground.nearby.get(at).is_some_and(BlockId::is_liquid);
        let (mut weight, mut drag) = bodies.get_mut(body)?;
        weight.set_if_neq(GravityScale(if sunken { SUNKEN_WEIGHT } else { 1.0 }));
        drag.set_if_neq(if sunken { LIQUID_DRAG } else { AIR_DRAG });
    }
    Ok(())
}

fn record_poses(
    origin: Res<FloatingOrigin>,
    mut blocks: Query<(&mut Tumbling, &HasBody)>,
    moving: Query<(&Transform, &Velocity), Without<RigidBodyDisabled>>,
) {
    for (mut block, &HasBody(body)) in &mut blocks {
        block.poses[0] = block.poses[1];
        let Ok((transform, velocity)) = moving.get(body) else { continue };
        block.poses[1] = (origin.position(transform.translation), transform.rotation);
        let speed = velocity.linear.length().max(velocity.angular.length());
        block.rested = if speed < RESTING_SPEED { block.rested + TICK } else { 0.0 };
        block.age += TICK;
    }
}

fn interpolate(
    time: Res<Time<Fixed>>,
    mut blocks: Query<(&Tumbling, &mut Position, &mut Transform)>,
) {
    for (Tumbling { poses: [from, to], .. }, mut position, mut transform) in &mut blocks {
        position.0 = from.0.lerp(to.0, time.overstep_fraction_f64());
        transform.rotation = from.1.slerp(to.1, time.overstep_fraction());
    }
}
