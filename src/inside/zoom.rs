//! Shrinks and grows the player.
//!
//! Perspective has no scale, so a zoom is only a glide of the eye and a change of units. The glide
//! is always in the smaller units: they change before shrinking, and after growing.

use bevy::math::{DVec3, FloatExt, I64Vec3};
use bevy::prelude::*;
use blockpath_voxel::{BlockId, BlockPath, BlockPos};
use blockpath_worldgen::inside::{Nest, Probe};

use super::{SHRINKAGE, outwards};
use crate::camera::{EYE_HEIGHT, Pose};
use crate::land::Land;
use crate::panel::Notice;
use crate::player::{Action, Intent};
use crate::view::View;

/// How long one zoom takes, in seconds.
const GLIDE_TIME: f32 = 1.6;
/// How far off a block can be shrunk into, in blocks.
const REACH: f64 = 96.0;
/// A player who has shrunk looks no further down than this, in degrees.
const LANDING_PITCH: f32 = -18.0;
/// How near the eye of a player who has grown may be to the side of its block.
const ELBOW_ROOM: f64 = 0.35;

/// Asks for a change of size.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Resize {
    /// One level down, into the block in the crosshair.
    Shrink,
    /// Up to this depth.
    GrowTo(usize),
    /// Straight to a fine view inside this block.
    Enter(BlockPath),
}

/// The zoom that is under way.
#[derive(Resource, Default)]
pub struct Zoom(Option<Glide>);

struct Glide {
    nest: Nest,
    /// Where the eye is at the small end, and at the large one.
    eyes: [DVec3; 2],
    /// How far the camera still has to tilt up, in degrees.
    tilt: f32,
    growing: bool,
    /// From 0 to 1.
    progress: f32,
}

impl Zoom {
    /// Where the blocks must stay open while the camera glides.
    pub fn focus(&self) -> Option<DVec3> {
        self.0.as_ref().map(|glide| glide.eyes[0])
    }
}

/// Turns keys into requests. A key that is still held when its zoom ends asks for the next.
pub(super) fn read_keys(
    intent: Res<Intent>,
    zoom: Res<Zoom>,
    land: Res<Land>,
    mut requests: MessageWriter<Resize>,
) {
    let ended = zoom.0.as_ref().filter(|glide| glide.progress == 1.0).map(|glide| glide.growing);
    let asks =
        |action, growing| intent.begins(action) || intent.holds(action) && ended == Some(growing);
    let depth = land.depth() - usize::from(ended == Some(true));
    if asks(Action::Shrink, false) && !intent.holds(Action::Undo) {
        requests.write(Resize::Shrink);
    } else if asks(Action::Grow, true) && depth > 0 {
        requests.write(Resize::GrowTo(depth - 1));
    }
}

/// Ends a glide and starts the next. It changes [`Land`], so it runs before anything reads blocks.
pub(super) fn resize(
    mut requests: MessageReader<Resize>,
    mut zoom: ResMut<Zoom>,
    mut land: ResMut<Land>,
    mut view: ResMut<View>,
    mut notices: MessageWriter<Notice>,
) {
    if let Some(glide) = zoom.0.take_if(|glide| glide.progress == 1.0)
        && glide.growing
        && let Some((parent, eye)) = outwards(&land.edited_nest(), glide.eyes[1]).nth(1)
    {
        (*land, view.pose.eye) = (land.at_depth_of(parent), eye);
    }

    let Some(request) = requests.read().last() else { return };
    let glide = match request {
        Resize::Enter(path) => {
            match land.inside(Some(path)) {
                Ok(inside) => {
                    let Pose { eye, yaw, pitch, .. } = inside.spawn();
                    (*land, view.pose, zoom.0) =
                        (inside, Pose { eye, yaw, pitch, ..view.pose }, None);
                }
                Err(error) => drop(notices.write(Notice::trouble(error))),
            }
            return;
        }
        _ if zoom.0.is_some() => return,
        Resize::Shrink => {
            shrinking(&land, view.pose).map_err(|why| notices.write(Notice::info(why))).ok()
        }
        &Resize::GrowTo(depth) => growing(&land, view.pose.eye, depth),
    };
    if let Some(glide) = glide {
        if glide.nest.depth() != land.depth() {
            *land = land.at_depth_of(glide.nest.clone());
        }
        (view.pose.eye, zoom.0) = (glide.eye(), Some(glide));
    }
}

/// Only inside a block can heights be negative.
pub(super) fn stay_over_bottom(land: Res<Land>, mut view: ResMut<View>) {
    view.pose.eye.y = view.pose.eye.y.max(land.heights().start as f64);
}

pub(super) fn glide(
    time: Res<Time>,
    land: Res<Land>,
    mut zoom: ResMut<Zoom>,
    mut view: ResMut<View>,
) {
    zoom.0.take_if(|glide| land.nest().offset_to(&glide.nest) != Some(I64Vec3::ZERO));
    let Some(glide) = &mut zoom.0 else { return };
    let before = glide.eased();
    glide.progress = (glide.progress + time.delta_secs() / GLIDE_TIME).min(1.0);
    view.pose.eye = glide.eye();
    view.pose.pitch = (view.pose.pitch + glide.tilt * (glide.eased() - before)).min(90.0);
}

fn shrinking(land: &Land, pose: Pose) -> Result<Glide, String> {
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
    Ok(Glide { nest, eyes: [end, start], tilt, growing: false, progress: 0.0 })
}

/// The glide that ends at `depth`. Any levels before the last are jumped.
fn growing(land: &Land, eye: DVec3, depth: usize) -> Option<Glide> {
    let (nest, start) =
        outwards(&land.edited_nest(), eye).find(|(nest, _)| nest.depth() == depth + 1)?;
    let (parent, anchor) = nest.parent()?;
    let corner = I64Vec3::from(anchor).as_dvec3();
    let end = standing(&parent, corner + start / SHRINKAGE + DVec3::Y * EYE_HEIGHT);
    let eyes = [start, (end - corner) * SHRINKAGE];
    Some(Glide { nest, eyes, tilt: 0.0, growing: true, progress: 0.0 })
}

/// The nearest place to `eye` where a player's body has room.
fn standing(nest: &Nest, eye: DVec3) -> DVec3 {
    let feet = BlockPos::containing(eye - DVec3::Y * EYE_HEIGHT);
    let Some(feet) = Probe::new(nest).clear_near(feet, 2) else { return eye };
    let corner = I64Vec3::from(feet).as_dvec3();
    eye.clamp(corner + ELBOW_ROOM, corner + 1.0 - ELBOW_ROOM).with_y(corner.y + EYE_HEIGHT)
}

impl Glide {
    fn eased(&self) -> f32 {
        EaseFunction::SmoothStep.sample_clamped(self.progress)
    }

    /// The distance left changes by the same factor in each moment, which looks like a steady zoom.
    fn eye(&self) -> DVec3 {
        let largeness = if self.growing { self.eased() } else { 1.0 - self.eased() };
        let [small, large] = self.eyes;
        small.lerp(large, f64::inverse_lerp(1.0, SHRINKAGE, SHRINKAGE.powf(largeness.into())))
    }
}
