//! Gives the frame's light to Bevy's own sun, ambient light, exposure and fog.

use std::f32::consts::PI;

use bevy::camera::Exposure;
use bevy::light::{
    CascadeShadowConfig, CascadeShadowConfigBuilder, DirectionalLightShadowMap, NotShadowCaster,
    NotShadowReceiver,
};
use bevy::prelude::*;

use super::lighting::Lighting;
use crate::camera::TerrainCamera;
use crate::quality::{Quality, TerrainSettings};

/// Bevy's materials give back this share of ambient light: its fit to a rough surface's response.
const AMBIENT_SHARE: f32 = 0.45;

/// The sun by day and the moon by night. The hour sets its direction and its colour.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(DirectionalLight)]
pub struct Sun;

/// Meshes that cast or take shadows.
type Shadowed = (With<Mesh3d>, Or<(Without<NotShadowCaster>, Without<NotShadowReceiver>)>);

pub(super) fn spawn_sun(mut commands: Commands) {
    commands.spawn((Name::new("sun"), Sun));
}

/// Candelas a square metre for a light of 1. Bevy's lamps and exposure then keep their usual values.
fn nits() -> f32 {
    Exposure::default().exposure().recip()
}

fn color(linear: Vec3) -> Color {
    LinearRgba::from_vec3(linear).into()
}

pub(super) fn move_sun(
    lighting: Res<Lighting>,
    settings: Res<TerrainSettings>,
    meshes: Query<(), Shadowed>,
    sun: Single<(&mut DirectionalLight, &mut Transform, &mut CascadeShadowConfig), With<Sun>>,
    mut shadow_map: ResMut<DirectionalLightShadowMap>,
) {
    let (mut light, mut transform, mut cascades) = sun.into_inner();
    *transform = Transform::default().looking_to(-lighting.light, Vec3::Y);
    (light.color, light.illuminance) = (color(lighting.daylight.direct), PI * nits());
    // The land has maps of its own, so Bevy's cost nothing until a mesh needs them.
    light.shadow_maps_enabled = settings.quality > Quality::Low && !meshes.is_empty();
    if settings.is_changed() {
        let (size, num_cascades, maximum_distance) =
            if settings.quality == Quality::High { (2048, 4, 1200.0) } else { (1024, 3, 400.0) };
        shadow_map.size = size;
        *cascades =
            CascadeShadowConfigBuilder { num_cascades, maximum_distance, ..default() }.into();
    }
}

pub(super) fn light_meshes(
    mut commands: Commands,
    lighting: Res<Lighting>,
    camera: Single<Entity, With<TerrainCamera>>,
) {
    let Lighting { daylight, exposure, .. } = *lighting;
    // A mean over the sky above and the sunlit ground below.
    let ambient = 0.8 * daylight.ambient + 0.08 * daylight.direct;
    let (air, extinction, glow) = match lighting.dive {
        Some((_, water)) => (0.85 * water, lighting.water_haze, Vec3::ZERO),
        None => {
            (daylight.horizon + 0.07 * daylight.sun_glow, lighting.haze_at_eye, daylight.sun_glow)
        }
    };
    // Bevy multiplies the glow by the light's own colour.
    let glow = glow / (PI * daylight.direct.max(Vec3::splat(0.05)));
    commands.entity(*camera).insert((
        Exposure { ev100: Exposure::default().ev100 - exposure.log2() },
        AmbientLight { color: color(ambient), brightness: nits() / AMBIENT_SHARE, ..default() },
        DistanceFog {
            color: color(air * exposure),
            directional_light_color: color(glow),
            directional_light_exponent: 3.0,
            falloff: FogFalloff::Atmospheric { extinction, inscattering: extinction },
        },
    ));
}
