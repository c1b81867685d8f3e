//! The walking body: a box that slides among Rapier's colliders, one tick at a time.

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use bevy_rapier3d::prelude::RapierContext;
use blockpath_terrain::FloatingOrigin;
use blockpath_voxel::{BlockId, BlockPos};

use crate::core::camera::EYE_HEIGHT;
use crate::gameplay::physics::{GRAVITY, Ground, SKIN, TICK, TOP_SPEED, slide};
use crate::world::land::Nearby;

/// Half of the body's size, in blocks.
const HALF: Vec3 = Vec3::new(0.3, 0.9, 0.3);
// Speeds are in blocks a second.
const WALK_SPEED: f32 = 4.5;
const SPRINT_SPEED: f32 = 7.5;
const SNEAK_SPEED: f32 = 1.5;
const SWIM_SPEED: f32 = 3.0;
const SINK_SPEED: f32 = 0.8;
/// Enough to rise a block and a quarter.
const JUMP_SPEED: f32 = 8.6;
// How quickly the velocity follows the steering, per second.
const GROUND_GRIP: f32 = 16.0;
const AIR_GRIP: f32 = 4.0;
const LIQUID_GRIP: f32 = 6.0;
/// How quickly the eye catches up after a step or a crouch, per second.
const EYE_PACE: f32 = 14.0;
/// In blocks: the highest step, the deepest drop that a sneak takes, and the crouch of the eye.
const STEP: f32 = 1.0;
const SNEAK_DROP: f32 = 0.5;
const CROUCH: f32 = 0.25;
/// Liquid this far above the feet carries the body, in blocks.
const SWIM_DEPTH: f32 = 0.9;

/// What the player asks of the body.
#[derive(Component, Clone, Copy, Default)]
pub(super) struct Steering {
    /// A level unit vector, or zero.
    pub heading: Vec3,
    pub jump: bool,
    pub sneak: bool,
    pub sprint: bool,
    pub auto_step: bool,
    /// Whether a tick has acted on it.
    pub is_obeyed: bool,
}

#[derive(Component)]
pub(super) struct Body {
    /// The block that the feet are in.
    block: BlockPos,
    /// Where they are in it.
    within: Vec3,
    velocity: Vec3,
    grounded: bool,
    against_wall: bool,
    /// How far the eye is below its usual height, in blocks.
    stoop: f32,
}

/// Whether a body that stands with its eye at `eye` reaches into `block`.
pub fn overlaps(eye: DVec3, block: BlockPos) -> bool {
    Body::under(eye).blocks().any(|own| own == block)
}

impl Body {
    pub fn under(eye: DVec3) -> Self {
        let feet = eye - DVec3::Y * EYE_HEIGHT;
        Self {
            block: BlockPos::containing(feet),
            within: (feet - feet.floor()).as_vec3(),
            velocity: Vec3::ZERO,
            grounded: false,
            against_wall: false,
            stoop: 0.0,
        }
    }

    pub fn eye(&self) -> DVec3 {
        let eye = self.within.as_dvec3() + DVec3::Y * (EYE_HEIGHT - f64::from(self.stoop));
        I64Vec3::from(self.block).as_dvec3() + eye
    }

    /// Moves on by one [`TICK`], or waits if the ground round it is not loaded.
    pub fn tick(
        &mut self,
        steering: Steering,
        ground: &mut Ground,
        rapier: &RapierContext,
        origin: &FloatingOrigin,
    ) {
        self.climb_out_of_blocks(&ground.nearby);
        if !ground.prepare(self.block) {
            return;
        }
        let swimming = self.accelerate(steering, &ground.nearby);
        self.travel(steering, rapier, origin);
        let crouch = if steering.sneak && !swimming { CROUCH } else { 0.0 };
        self.stoop.smooth_nudge(&crouch, EYE_PACE, TICK);
    }

    /// Returns whether it swims.
    fn accelerate(&mut self, steering: Steering, nearby: &Nearby) -> bool {
        let is_liquid_at =
            |height| nearby.get(self.block_at(Vec3::Y * height)).is_some_and(BlockId::is_liquid);
        let (wading, swimming, submerged) =
            (is_liquid_at(0.0), is_liquid_at(SWIM_DEPTH), is_liquid_at(2.0 * HALF.y));
        let (speed, grip) = match steering {
            Steering { sprint: true, .. } if swimming => (WALK_SPEED, LIQUID_GRIP),
            _ if swimming => (SWIM_SPEED, LIQUID_GRIP),
            Steering { sneak: true, .. } => (SNEAK_SPEED, GROUND_GRIP),
            Steering { sprint, .. } => (
                if sprint { SPRINT_SPEED } else { WALK_SPEED },
                if self.grounded { GROUND_GRIP } else { AIR_GRIP },
            ),
        };
        let mut rise = self.velocity.y;
        let hauls_out =
            wading && !submerged && self.against_wall && (steering.jump || steering.auto_step);
        if hauls_out || self.grounded && steering.jump && !swimming {
            rise = JUMP_SPEED;
        } else if swimming {
            let stroke = if steering.jump {
                SWIM_SPEED
            } else if steering.sneak {
                -SWIM_SPEED
            } else {
                -SINK_SPEED
            };
            rise.smooth_nudge(&stroke, LIQUID_GRIP, TICK);
        } else {
            rise = (rise - GRAVITY * TICK).max(-TOP_SPEED);
        }
        self.velocity.smooth_nudge(&(steering.heading * speed), grip, TICK);
        self.velocity.y = rise;
        swimming
    }

    /// Moves along one axis at a time. Pressed into the ground while it walks, the box
    /// would catch on the joints between colliders and lose speed.
    fn travel(&mut self, steering: Steering, rapier: &RapierContext, origin: &FloatingOrigin) {
        let corner = origin.translation(I64Vec3::from(self.block).as_dvec3());
        let start = corner + self.within + Vec3::Y * HALF.y;
        let slide = |from: Vec3, axis, distance| slide(rapier, from, HALF, axis, distance);

        let (mut middle, stopped) = slide(start, 1, self.velocity.y * TICK);
        self.grounded = stopped && self.velocity.y < 0.0;
        if stopped {
            self.velocity.y = 0.0;
        }
        self.against_wall = false;
        for axis in [0, 2] {
            let distance = self.velocity[axis] * TICK;
            let (mut next, mut stopped) = slide(middle, axis, distance);
            if stopped && self.grounded && steering.auto_step && !steering.sneak {
                let (raised, _) = slide(middle, 1, STEP + SKIN);
                if let (over, false) = slide(raised, axis, distance) {
                    (next, stopped) = (slide(over, 1, -STEP).0, false);
                    self.stoop += next.y - middle.y;
                }
            }
            self.against_wall |= stopped && steering.heading[axis] * distance > 0.0;
            if self.grounded && steering.sneak && !slide(next, 1, -SNEAK_DROP).1 {
                (next, stopped) = (middle, true);
            }
            if stopped {
                self.velocity[axis] = 0.0;
            }
            middle = next;
        }
        self.block = self.block_at(middle - start);
        let within = self.within + (middle - start);
        self.within = within - within.floor();
    }

    /// After a flight, a teleport or a new seed, finds the first room at or above the feet.
    fn climb_out_of_blocks(&mut self, nearby: &Nearby) {
        let is_stuck =
            |body: &Self| body.blocks().any(|at| nearby.get(at).is_some_and(BlockId::is_firm));
        let middle = Vec3::new(0.5, SKIN, 0.5);
        while is_stuck(self) {
            let lifted = Self {
                block: self.block.offset(0, 1, 0),
                within: self.within.with_y(SKIN),
                ..*self
            };
            if self.within == middle || self.within.y > 0.5 && !is_stuck(&lifted) {
                *self = lifted;
            } else {
                self.within = middle;
            }
            self.velocity = Vec3::ZERO;
        }
    }

    /// The block at `offset` from the feet.
    fn block_at(&self, offset: Vec3) -> BlockPos {
        (I64Vec3::from(self.block) + (self.within + offset).floor().as_i64vec3()).into()
    }

    /// The blocks that it reaches into.
    fn blocks(&self) -> impl Iterator<Item = BlockPos> + use<> {
        let [first, last] = [-HALF, HALF].map(|half| self.block_at(Vec3::Y * HALF.y + half));
        let columns = (first.x..=last.x).flat_map(move |x| (first.z..=last.z).map(move |z| (x, z)));
        columns.flat_map(move |(x, z)| (first.y..=last.y).map(move |y| BlockPos::new(x, y, z)))
    }
}
