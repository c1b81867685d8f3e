//! The light and the haze of this frame, worked out once for the land's shaders and for Bevy's.

use bevy::math::vec3;
use bevy::prelude::*;

use super::daylight::{Daylight, sun_direction};
use super::weather::{SkyClock, Weather};
use crate::camera::Eye;
use crate::layer::Layer;
use crate::origin::FloatingOrigin;
use crate::quality::TerrainSettings;
use crate::streaming::Terrain;

/// The light that the camera throws on what the sky does not reach, whatever the exposure.
pub const HEADLAMP: Vec3 = vec3(0.62, 0.54, 0.43);
/// Haze thins to a third over this many blocks of height.
pub(crate) const HAZE_HEIGHT: u32 = 420;
/// The distance at sea level, in blocks, over which an endless view loses two thirds of its contrast.
const VISIBILITY: f32 = 15_000.0;
/// Blue scatters first, which is what turns far hills blue.
const SCATTERING: Vec3 = vec3(0.72, 0.92, 1.32);
/// What a block of water takes from each colour.
const WATER_EXTINCTION: Vec3 = vec3(0.055, 0.03, 0.026);
/// To a camera that has shrunk, water is clearer.
const SMALL_MURK: f32 = 0.3;

/// Colours are linear, and 1 is about what full sun makes of white.
#[derive(Resource, Clone, Copy, Default)]
pub(crate) struct Lighting {
    pub daylight: Daylight,
    /// Towards the sun.
    pub sun: Vec3,
    /// Towards whichever of sun and moon casts the shadows.
    pub light: Vec3,
    pub exposure: f32,
    pub cloud_cover: f32,
    pub seconds: f32,
    /// The height at which haze is thickest.
    pub sea_level: f32,
    /// The optical depth of one of the world's blocks there.
    pub haze: Vec3,
    /// The same of one unit of position at the camera's height.
    pub haze_at_eye: Vec3,
    /// How much water dims what is in it, beside the usual.
    pub murk: f32,
    /// The optical depth of one unit of water.
    pub water_haze: Vec3,
    /// How far the camera is under water, and the colour of the water round it.
    pub dive: Option<(f32, Vec3)>,
}

pub(super) fn find_lighting(
    (weather, settings): (Res<Weather>, Res<TerrainSettings>),
    (time, clock): (Res<Time>, Res<SkyClock>),
    origin: Res<FloatingOrigin>,
    camera: Single<Eye>,
    terrains: Query<(&Terrain, &Layer)>,
    mut lighting: ResMut<Lighting>,
) {
    let (daylight, eye) = (Daylight::at(weather.hour), camera.position(&origin));
    let world = terrains.iter().next().map(|(terrain, layer)| (terrain.sea_level, *layer));
    let (sea_level, world) = world.unwrap_or_default();
    // A short view needs thicker haze, or its rim would show as a wall.
    let haze = SCATTERING * weather.haze * (1.0 / VISIBILITY + 0.22 / settings.view_radius as f32);
    let altitude = (world.locate(eye).y as f32 - sea_level).max(0.0);
    let murk = if world.scale > 1.0 { SMALL_MURK } else { 1.0 };
    *lighting = Lighting {
        daylight,
        sun: sun_direction(weather.hour),
        light: Daylight::light_direction(weather.hour),
        exposure: daylight.exposure * weather.exposure.exp2(),
        cloud_cover: 0.15 + 0.55 * weather.clouds,
        seconds: clock.start + time.elapsed_secs(),
        sea_level,
        haze,
        haze_at_eye: haze * (0.12 + (-altitude / HAZE_HEIGHT as f32).exp()) / world.scale,
        murk,
        water_haze: WATER_EXTINCTION * murk,
        dive: camera.surroundings.dive.map(|dive| {
            let depth = (dive.surface - eye.y as f32).max(0.01);
            let light = (daylight.ambient + 0.3 * daylight.direct) * (-0.018 * depth).exp();
            (depth, dive.color.linear() * light)
        }),
    };
}
