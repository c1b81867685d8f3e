//! Rapier's world: the ground near each body, and thrown blocks.
//!
//! Rapier counts in `f32`, so its origin follows the camera. The game steps it by hand, because a
//! body must wait for its ground and the origin must move between two steps.

mod ground;
mod thrown;

use bevy::ecs::system::SystemParam;
use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use bevy_rapier3d::rapier::control::{CharacterLength, KinematicCharacterController};
use bevy_rapier3d::rapier::prelude::{Cuboid, PhysicsWorld, Pose, QueryFilter};
use blockpath_voxel::BlockPos;

use self::ground::Ground;
pub use self::thrown::Thrown;
use crate::core::schedule::GameSystems;
use crate::gameplay::building::BlockChanged;
use crate::world::land::{Land, Nearby};
use crate::world::view::View;

/// One step of the simulation, in seconds.
pub const TICK: f32 = 1.0 / 60.0;
/// In blocks a second, each second.
pub const GRAVITY: f32 = 28.0;
/// The fastest fall, in blocks a second.
pub const TOP_SPEED: f32 = 60.0;
/// The gap that a sliding box keeps from what it meets, in blocks.
pub const SKIN: f32 = 0.01;
/// Of the ground and of thrown blocks.
const FRICTION: f32 = 0.8;
/// A cast that starts in touch with something can miss it, so a sliding box is shortened by this
/// many blocks and sent as much further.
const RUN_UP: f32 = 0.05;
/// The origin moves once the camera is this many blocks from it.
const ORIGIN_SLACK: i64 = 64;
/// A body waits unless the ground this many blocks round it is ready: its size and a tick's fall.
const NEEDED_RADIUS: i64 = 4;
/// The ground is asked for this many blocks round a body, so that it seldom waits.
const WANTED_RADIUS: i64 = 12;

/// Keeps the colliders up to date, and moves thrown blocks.
pub fn plugin(app: &mut App) {
    app.init_resource::<Physics>().add_plugins(thrown::plugin).add_systems(
        Update,
        (follow_camera, follow_land).chain().after(GameSystems::Load).before(GameSystems::Move),
    );
}

/// Rapier's world.
#[derive(Resource)]
pub struct Physics {
    world: PhysicsWorld,
    /// The block at whose corner Rapier's origin lies.
    origin: I64Vec3,
    ground: Ground,
}

/// What a body moves among.
#[derive(SystemParam)]
pub struct Surrounds<'w> {
    /// The colliders.
    pub physics: ResMut<'w, Physics>,
    /// The blocks.
    pub nearby: ResMut<'w, Nearby>,
}

impl Default for Physics {
    fn default() -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vec3::NEG_Y * GRAVITY;
        world.integration_parameters.dt = TICK;
        Self { world, origin: I64Vec3::ZERO, ground: Ground::default() }
    }
}

impl Surrounds<'_> {
    /// Asks for the colliders round a body, and tells whether it may move.
    pub fn prepare(&mut self, body: BlockPos) -> bool {
        let ground = &mut self.physics.ground;
        let ready = ground.want(body, NEEDED_RADIUS, &mut self.nearby);
        ground.want(body, WANTED_RADIUS, &mut self.nearby);
        ready
    }
}

impl Physics {
    /// The lowest corner of a block, as Rapier counts.
    pub fn local(&self, block: BlockPos) -> Vec3 {
        (I64Vec3::from(block) - self.origin).as_vec3()
    }

    /// The point of the world that Rapier calls `local`.
    fn global(&self, local: Vec3) -> DVec3 {
        self.origin.as_dvec3() + local.as_dvec3()
    }

    /// Moves a box along one axis, and returns where its middle ends and whether it was stopped.
    pub fn slide(&self, middle: Vec3, half: Vec3, axis: usize, distance: f32) -> (Vec3, bool) {
        if distance == 0.0 {
            return (middle, false);
        }
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            slide: false,
            snap_to_ground: None,
            normal_nudge_factor: 0.0,
            ..default()
        };
        // A little thinner across its way, it clears the floor and the walls that it runs along.
        let along = Vec3::AXES[axis];
        let shape = Cuboid::new(half - along * RUN_UP - (1.0 - along) * 0.8 * SKIN);
        let run_up = RUN_UP.copysign(distance);
        let queries = self.world.query_pipeline_with_filter(QueryFilter::exclude_dynamic());
        let (start, way) = (Pose::from_translation(middle), along * (distance + run_up));
        let mut stopped = false;
        let moved = controller.move_shape(TICK, &queries, &shape, &start, way, |_| stopped = true);
        let distance = if stopped { moved.translation[axis] - run_up } else { distance };
        (middle + along * distance, stopped)
    }

    /// How many colliders the ground has.
    pub fn ground_colliders(&self) -> usize {
        self.world.colliders.len() - self.world.bodies.len()
    }

    /// Whether a collider is being built.
    pub fn is_loading(&self) -> bool {
        self.ground.is_loading()
    }
}

fn follow_camera(view: Res<View>, mut physics: ResMut<Physics>) {
    let Physics { world, origin, ground } = &mut *physics;
    if (I64Vec3::from(view.pose.block()) - *origin).abs().max_element() > ORIGIN_SLACK {
        let moved = I64Vec3::from(view.pose.block().chunk().min_block());
        let shift = (*origin - moved).as_vec3();
        *origin = moved;
        for (_, body) in world.bodies.iter_mut() {
            body.set_translation(body.translation() + shift, true);
        }
        ground.move_origin(world, moved);
    }
}

fn follow_land(
    land: Res<Land>,
    nearby: Res<Nearby>,
    mut changes: MessageReader<BlockChanged>,
    mut physics: ResMut<Physics>,
) {
    if land.is_changed() {
        *physics = Physics { origin: physics.origin, ..default() };
    }
    let Physics { world, origin, ground } = &mut *physics;
    let changes = changes.read().filter(|change| change.before.is_firm() != change.after.is_firm());
    ground.update(world, *origin, &nearby, changes.map(|change| change.at));
}
