//! What the shaders know about one pass.

use bevy::math::{DVec3, Mat4, UVec2, Vec3};
use bytemuck::{Pod, Zeroable};

use super::daylight::Daylight;
use super::shadows::{CASCADES, Shadows};
use super::{Layer, Scene, sun_direction};
use crate::core::quality::Quality;

/// Every repeating pattern's period divides this, so the eye's position is sent modulo it.
const MAP_PERIOD: f64 = 32768.0;
/// The distance at sea level, in blocks, over which an endless view loses two thirds of its contrast.
const VISIBILITY: f32 = 15_000.0;
/// To a player who has shrunk, water is clearer.
const SMALL_MURK: f32 = 0.3;

/// A camera as one pass sees it.
#[derive(Clone, Copy)]
pub(super) struct PassView {
    /// From the scene's camera to this pass's eye.
    pub shift: DVec3,
    /// From points measured from the eye to clip space, with depth 1 nearest.
    pub clip_from_point: Mat4,
    /// From clip space at depth 1 to a direction.
    pub ray_from_clip: Mat4,
}

impl PassView {
    /// The pass's eye among the blocks of a layer.
    pub fn eye_in(self, layer: &Layer) -> DVec3 {
        layer.eye + self.shift / f64::from(layer.scale)
    }

    /// From points of a layer, measured from that eye, to clip space.
    pub fn clip_from(self, layer: &Layer) -> Mat4 {
        self.clip_from_point * Mat4::from_scale(Vec3::splat(layer.scale))
    }
}

/// What every pass of one picture shares.
#[derive(Clone, Copy)]
pub(super) struct Picture<'a> {
    pub scene: &'a Scene,
    pub size: UVec2,
    pub quality: Quality,
    pub mirror_height: Option<f32>,
}

/// Mirrors `Frame` in frame.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct FrameUniform {
    clip_from_point: [f32; 16],
    ray_from_clip: [f32; 16],
    shadow_from_point: [[f32; 16]; CASCADES],
    /// A texel in blocks (0 if the map is unused), and a texel in the map.
    shadow_texel: [[f32; 4]; CASCADES],
    eye: [f32; 3],
    seconds: f32,
    sun: [f32; 3],
    exposure: f32,
    light: [f32; 3],
    /// Optical depth per block at sea level.
    haze: f32,
    light_color: [f32; 3],
    view_radius: f32,
    zenith: [f32; 3],
    starlight: f32,
    horizon: [f32; 3],
    sea_level: f32,
    sun_glow: [f32; 3],
    /// Negative when nothing is mirrored.
    mirror_height: f32,
    ambient: [f32; 3],
    plant_reach: f32,
    dive_color: [f32; 3],
    /// 0 when the eye is in air.
    dive_depth: f32,
    /// One over the size of the target.
    pixel_size: [f32; 2],
    /// How much of the unrounded ground's shape replaces that of far voxels.
    smoothing: f32,
    cloud_cover: f32,
    hole_min: [f32; 4],
    hole_max: [f32; 4],
    /// The fourth is 0 for a picture in perspective.
    parallel_sight: [f32; 4],
    /// The eye among the world's own blocks, whose clouds shade every layer.
    world_eye: [f32; 3],
    /// The size of one of the layer's blocks in the world's, and in the camera's units.
    world_scale: f32,
    scale: f32,
    /// 1 while the eye is above the ground, and 0 under it.
    outdoors: f32,
    /// How much water dims what is in it, beside the usual.
    murk: f32,
    padding: f32,
}

impl FrameUniform {
    pub fn new(picture: Picture, view: PassView, layer: &Layer, shadows: &Shadows) -> Self {
        let Picture { scene, size, quality, mirror_height } = picture;
        let eye = view.eye_in(layer);
        let [hole_min, hole_max] = layer
            .hole
            .unwrap_or_default()
            .map(|corner| (corner - eye).as_vec3().extend(0.0).into());
        let weather = scene.weather;
        let daylight = Daylight::at(weather.hour);
        let wrap = |eye: DVec3| eye.rem_euclid(DVec3::splat(MAP_PERIOD)).with_y(eye.y).as_vec3();
        // The insides of blocks are too small for haze, and have no ground to smooth.
        let world = scene.layers.last().unwrap_or(layer);
        let is_world = f32::from(layer.scale == world.scale);
        let cascades = shadows.seen_from(scene.pose.eye + view.shift, layer.scale);
        Self {
            clip_from_point: view.clip_from(layer).to_cols_array(),
            ray_from_clip: view.ray_from_clip.to_cols_array(),
            shadow_from_point: cascades.map(|(matrix, _)| matrix.to_cols_array()),
            shadow_texel: cascades.map(|(_, texel)| texel),
            eye: wrap(eye).into(),
            seconds: scene.seconds,
            sun: sun_direction(weather.hour).into(),
            exposure: daylight.exposure * weather.exposure.exp2(),
            light: Daylight::light_direction(weather.hour).into(),
            // A short view needs thicker haze, or its rim would show as a wall.
            haze: is_world * weather.haze * (1.0 / VISIBILITY + 0.22 / scene.view_radius),
            light_color: daylight.direct.into(),
            view_radius: scene.view_radius * world.scale / layer.scale,
            zenith: daylight.zenith.into(),
            starlight: daylight.starlight(),
            horizon: daylight.horizon.into(),
            sea_level: scene.sea_level,
            sun_glow: daylight.sun_glow.into(),
            mirror_height: mirror_height.filter(|_| layer.hole.is_none()).unwrap_or(-1.0),
            ambient: daylight.ambient.into(),
            plant_reach: quality.plant_reach(),
            dive_color: scene.dive.map_or([0.0; 3], |dive| dive.color.linear().into()),
            dive_depth: scene
                .dive
                .map_or(0.0, |dive| (dive.surface - scene.pose.eye.y as f32).max(0.01)),
            pixel_size: size.as_vec2().recip().into(),
            smoothing: is_world * if quality == Quality::Low { 0.7 } else { 0.93 },
            cloud_cover: 0.15 + 0.55 * weather.clouds,
            hole_min,
            hole_max,
            world_eye: wrap(view.eye_in(world)).into(),
            world_scale: layer.scale / world.scale,
            scale: layer.scale,
            outdoors: (!scene.underground).into(),
            murk: if world.scale > 1.0 { SMALL_MURK } else { 1.0 },
            padding: 0.0,
            parallel_sight: scene.parallel_sight.map_or([0.0; 4], |sight| sight.extend(1.0).into()),
        }
    }
}
