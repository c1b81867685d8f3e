//! The way that the eye takes from one size to the next.
//!
//! Perspective has no scale, so a zoom is only a glide of the eye and a change of units. The glide
//! is always in the smaller units: they change before shrinking, and after growing.

use bevy::math::{DVec3, FloatExt, I64Vec3};
use bevy::prelude::{Curve, EaseFunction, Vec2};
use blockpath_voxel::{BlockId, BlockPos};
use blockpath_worldgen::nest::{Nest, Probe};

use crate::core::camera::{EYE_HEIGHT, Pose};
use crate::world::land::{Land, SHRINKAGE, outwards};

/// How long one glide takes, in seconds.
const GLIDE_TIME: f32 = 1.6;
/// How far off a block can be shrunk into, in blocks.
const REACH: f64 = 96.0;
/// A player who has shrunk looks no further down than this, in degrees.
const LANDING_PITCH: f32 = -18.0;
/// How near the eye of a player who has grown may be to the side of its block.
const ELBOW_ROOM: f64 = 0.35;

pub(super) struct Glide {
    /// The smaller of the two depths.
    pub nest: Nest,
    /// Where the eye is at the small end, and at the large one.
    pub eyes: [DVec3; 2],
    pub growing: bool,
    /// How far the camera tilts up on the way, in degrees.
    tilt: f32,
    /// From 0 to 1.
    progress: f32,
}

impl Glide {
    /// The glide into the block in the crosshair.
    pub fn shrinking(land: &Land, pose: Pose) -> Result<Self, String> {
        let (outer, way) = (land.edited_nest(), pose.forward().as_dvec3());
        let mut probe = Probe::new(&outer);
        // Under water, the aim is at what is in it.
        let medium = if probe.block(pose.block()).is_wet() { BlockId::WATER } else { BlockId::AIR };
        let (block, distance) = probe
            .hit(pose.eye, way, REACH, |block| block != medium && block != BlockId::AIR)
            .ok_or_else(|| format!("Aim at a block within {REACH} blocks to shrink into it."))?;
        let nest = outer.enter(block).map_err(|error| error.to_string())?;
        let start = (pose.eye - I64Vec3::from(block).as_dvec3()) * SHRINKAGE;
        let end = standing(&nest, Probe::new(&nest).landing(start, way, distance * SHRINKAGE));
        let tilt = (LANDING_PITCH - pose.pitch).max(0.0);
        Ok(Self { nest, eyes: [end, start], tilt, growing: false, progress: 0.0 })
    }

    /// The glide that ends at `depth`. Any levels before the last are jumped.
    pub fn growing(land: &Land, eye: DVec3, depth: usize) -> Option<Self> {
        let (nest, start) =
            outwards(&land.edited_nest(), eye).find(|(nest, _)| nest.depth() == depth + 1)?;
        let (parent, anchor) = nest.parent()?;
        let corner = I64Vec3::from(anchor).as_dvec3();
        let end = standing(&parent, corner + start / SHRINKAGE + DVec3::Y * EYE_HEIGHT);
        let eyes = [start, (end - corner) * SHRINKAGE];
        Some(Self { nest, eyes, tilt: 0.0, growing: true, progress: 0.0 })
    }

    pub fn has_ended(&self) -> bool {
        self.progress == 1.0
    }

    /// Moves on, and takes the camera along.
    pub fn advance(&mut self, seconds: f32, pose: &mut Pose) {
        let before = self.eased();
        self.progress = (self.progress + seconds / GLIDE_TIME).min(1.0);
        pose.eye = self.eye();
        pose.turn(Vec2::Y * self.tilt * (self.eased() - before));
    }

    fn eased(&self) -> f32 {
        EaseFunction::SmoothStep.sample_clamped(self.progress)
    }

    /// The distance left changes by the same factor in each moment, which looks like a steady zoom.
    pub fn eye(&self) -> DVec3 {
        let largeness = if self.growing { self.eased() } else { 1.0 - self.eased() };
        let [small, large] = self.eyes;
        small.lerp(large, f64::inverse_lerp(1.0, SHRINKAGE, SHRINKAGE.powf(largeness.into())))
    }
}

/// The nearest place to `eye` where a player's body has room.
fn standing(nest: &Nest, eye: DVec3) -> DVec3 {
    let feet = BlockPos::containing(eye - DVec3::Y * EYE_HEIGHT);
    let Some(feet) = Probe::new(nest).clear_near(feet, 2) else { return eye };
    let corner = I64Vec3::from(feet).as_dvec3();
    eye.clamp(corner + ELBOW_ROOM, corner + 1.0 - ELBOW_ROOM).with_y(corner.y + EYE_HEIGHT)
}
