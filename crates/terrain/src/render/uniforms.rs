//! What the shaders know about one layer in one pass.

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::render::render_resource::ShaderType;

use super::culling::PassView;
use super::scene::{Scene, SceneLayer};
use super::shadows::{CASCADES, ShadowMap};
use crate::quality::Quality;
use crate::sky::HEADLAMP;

/// The most maps that Bevy gives a light.
pub(super) const MESH_CASCADES: usize = bevy::pbr::MAX_CASCADES_PER_LIGHT;
/// Every repeating pattern's period divides this, so the eye's position is sent modulo it.
const MAP_PERIOD: f64 = 32768.0;

/// What the passes of one picture share.
#[derive(Clone, Copy, Default)]
pub(super) struct Picture {
    /// One over its size. Quads overlap by a share of a pixel, and in shadow maps by nothing.
    pub pixel_size: Vec2,
    pub mirror_height: Option<f32>,
    pub land_shadows: [ShadowMap; CASCADES],
    pub mesh_shadows: [ShadowMap; MESH_CASCADES],
}

/// Mirrors `ShadowMap` in frame.wgsl.
#[derive(Clone, Copy, ShaderType)]
struct ShadowUniform {
    clip_from_point: Mat4,
    /// A texel in blocks, or 0 if the map is unused, and as a share of the map.
    texel: f32,
    texel_share: f32,
    array_layer: u32,
}

/// Mirrors `Frame` in frame.wgsl.
#[derive(Clone, Copy, ShaderType)]
pub(super) struct FrameUniform {
    clip_from_point: Mat4,
    ray_from_clip: Mat4,
    land_shadows: [ShadowUniform; CASCADES],
    mesh_shadows: [ShadowUniform; MESH_CASCADES],
    eye: Vec3,
    seconds: f32,
    sun: Vec3,
    exposure: f32,
    light: Vec3,
    /// The size of one of the layer's blocks in the camera's units.
    scale: f32,
    light_color: Vec3,
    view_radius: f32,
    zenith: Vec3,
    starlight: f32,
    horizon: Vec3,
    sea_level: f32,
    sun_glow: Vec3,
    /// Negative when nothing is mirrored.
    mirror_height: f32,
    ambient: Vec3,
    plant_reach: f32,
    dive_color: Vec3,
    /// 0 when the eye is in air.
    dive_depth: f32,
    /// Optical depth per block at sea level.
    haze: Vec3,
    /// How much of the unrounded ground's shape replaces that of far voxels.
    smoothing: f32,
    water_haze: Vec3,
    murk: f32,
    headlamp: Vec3,
    cloud_cover: f32,
    /// The eye among the world's own blocks, whose clouds shade every layer.
    world_eye: Vec3,
    /// The size of one of the layer's blocks in the world's.
    world_scale: f32,
    hole_min: Vec3,
    /// 1 while the eye is above the ground, and 0 under it.
    outdoors: f32,
    hole_max: Vec3,
    /// The fourth is 0 for a picture in perspective.
    parallel_sight: Vec4,
    pixel_size: Vec2,
}

impl FrameUniform {
    pub fn new(scene: &Scene, layer: &SceneLayer, view: PassView, picture: &Picture) -> Self {
        let (placement, world) = (layer.placement, scene.world().placement);
        let (lighting, daylight) = (scene.lighting, scene.lighting.daylight);
        let (quality, eye) = (scene.settings.quality, placement.locate(scene.eye + view.shift));
        let [hole_min, hole_max] =
            placement.hole.unwrap_or_default().map(|it| (it - eye).as_vec3());
        let wrap = |eye: DVec3| eye.rem_euclid(DVec3::splat(MAP_PERIOD)).with_y(eye.y).as_vec3();
        // The insides of blocks are too small for haze, and have no ground to smooth.
        let is_world = f32::from(placement.scale == world.scale);
        let camera_from_point = Mat4::from_translation(view.shift.as_vec3())
            * Mat4::from_scale(Vec3::splat(placement.scale));
        let shadow = |map: ShadowMap| ShadowUniform {
            clip_from_point: map.clip_from_point * camera_from_point,
            texel: map.texel / placement.scale,
            texel_share: 1.0 / map.side.max(1) as f32,
            array_layer: map.array_layer,
        };
        let (dive_depth, dive_color) = lighting.dive.unwrap_or_default();
        Self {
            clip_from_point: view.clip_from(layer),
            ray_from_clip: view.ray_from_clip,
            land_shadows: picture.land_shadows.map(shadow),
            mesh_shadows: picture.mesh_shadows.map(shadow),
            eye: wrap(eye),
            seconds: lighting.seconds,
            sun: lighting.sun,
            exposure: lighting.exposure,
            light: lighting.light,
            scale: placement.scale,
            light_color: daylight.direct,
            view_radius: scene.settings.view_radius as f32 * world.scale / placement.scale,
            zenith: daylight.zenith,
            starlight: daylight.starlight(),
            horizon: daylight.horizon,
            sea_level: lighting.sea_level,
            sun_glow: daylight.sun_glow,
            mirror_height: picture
                .mirror_height
                .filter(|_| placement.hole.is_none())
                .unwrap_or(-1.0),
            ambient: daylight.ambient,
            plant_reach: quality.plant_reach(),
            dive_color,
            dive_depth,
            haze: lighting.haze * is_world,
            smoothing: is_world * if quality == Quality::Low { 0.7 } else { 0.93 },
            water_haze: lighting.water_haze,
            murk: lighting.murk,
            headlamp: HEADLAMP,
            cloud_cover: lighting.cloud_cover,
            world_eye: wrap(world.locate(scene.eye + view.shift)),
            world_scale: placement.scale / world.scale,
            hole_min,
            outdoors: (!scene.underground).into(),
            hole_max,
            parallel_sight: scene.parallel_sight.map_or(Vec4::ZERO, |sight| sight.extend(1.0)),
            pixel_size: picture.pixel_size,
        }
    }
}
