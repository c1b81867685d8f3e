//! Everything that a picture shows.

use std::sync::Arc;

use bevy::math::{DVec3, Vec3};
use blockpath_voxel::Rgb;
use blockpath_voxel::stream::Drawn;
use serde::{Deserialize, Serialize};

use super::{GpuStack, Hour, Props};
use crate::core::camera::Pose;

/// The time of day and the state of the air.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Weather {
    /// Sets the sun and the colours of the sky.
    pub hour: Hour,
    /// How thick the haze is, as a multiple of the usual.
    pub haze: f32,
    /// How much brighter than usual the picture is, in stops.
    pub exposure: f32,
    /// How cloudy it is, from 0 to 1.
    pub clouds: f32,
}

impl Default for Weather {
    fn default() -> Self {
        Self { hour: Hour::default(), haze: 1.0, exposure: 0.0, clouds: 0.45 }
    }
}

/// The water around a camera that is under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dive {
    /// The height of its surface, in blocks.
    pub surface: f32,
    /// Its colour.
    pub color: Rgb,
}

impl Dive {
    /// How far under the top of its block the surface of water is drawn.
    pub const SURFACE_DROP: f32 = 0.125;
}

/// The stacks to draw.
pub type Stacks = Arc<[Drawn<Arc<GpuStack>>]>;

/// Land at one scale, with its own origin.
#[derive(Clone)]
pub struct Layer {
    /// Its stacks.
    pub stacks: Stacks,
    /// Where the camera is among them.
    pub eye: DVec3,
    /// The size of one of its blocks, in the camera's units.
    pub scale: f32,
    /// The lowest and highest corner of the box that a finer layer draws instead.
    pub hole: Option<[DVec3; 2]>,
}

/// Everything that a picture shows.
#[derive(Clone)]
pub struct Scene {
    /// The land, from the camera's own scale outwards. The last is the world itself.
    pub layers: Vec<Layer>,
    /// What is drawn besides the land.
    pub props: Props,
    /// Whether the camera is under the ground.
    pub underground: bool,
    /// The camera.
    pub pose: Pose,
    /// The water that the camera is in.
    pub dive: Option<Dive>,
    /// The light and the air.
    pub weather: Weather,
    /// How far the land reaches, in blocks. The haze closes there.
    pub view_radius: f32,
    /// The height at which haze is thickest.
    pub sea_level: f32,
    /// The clock that moves waves, leaves and clouds.
    pub seconds: f32,
    /// A plain colour to show instead of the sky.
    pub backdrop: Option<Rgb>,
    /// For a picture with no perspective, the line along which every point is seen, as long as the
    /// distance that they seem to have. The eye is then only the point that others are measured from.
    pub parallel_sight: Option<Vec3>,
}

impl Scene {
    /// The height of the water that fills most of the view, which is the one that mirrors the
    /// land. It is in the first layer.
    pub(super) fn mirror_height(&self) -> Option<f32> {
        let (Layer { stacks, eye, .. }, forward) = (self.layers.first()?, self.pose.forward());
        let mut areas = std::collections::BTreeMap::new();
        for Drawn { key, content, .. } in stacks.iter() {
            let Some((surface, share)) = content.water else { continue };
            let width = key.width() as f64;
            let middle = DVec3::new(width / 2.0, f64::from(surface), width / 2.0);
            let centre = (key.min_corner_from(*eye) + middle).as_vec3();
            let distance = centre.length().max(width as f32 / 2.0);
            // Water seen at a glancing angle is small on screen but mirrors the most.
            let in_view = (forward.dot(centre / distance) + 0.2).max(0.0).powi(2);
            let slant = (centre.dot(Vec3::NEG_Y) / distance).clamp(0.0, 0.3);
            *areas.entry(surface).or_insert(0.0) +=
                share * in_view * slant * (width as f32 / distance).powi(2);
        }
        let largest = areas.into_iter().max_by(|first, second| first.1.total_cmp(&second.1));
        let (surface, area) = largest?;
        (area > 1e-4 && self.dive.is_none() && self.parallel_sight.is_none())
            .then_some(f32::from(surface) - Dive::SURFACE_DROP)
    }
}
