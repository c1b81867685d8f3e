//! The camera that the land is drawn for, and what each quality puts on it.

use bevy::anti_alias::smaa::Smaa;
use bevy::camera::{CameraMainTextureUsages, CameraUpdateSystems, Hdr};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::query::QueryData;
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::render::render_resource::TextureUsages;
use bevy::render::view::{ColorGrading, ColorGradingGlobal, ColorGradingSection};
use blockpath_voxel::Rgb;

use crate::origin::{FloatingOrigin, Position};
use crate::quality::{Quality, TerrainSettings};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, equip_camera.before(CameraUpdateSystems));
}

/// Marks the one camera that the land is loaded round and drawn for. It must have no parent,
/// and no viewport.
///
/// The sky is drawn behind the land, unless the [`Camera`] has a clear colour of its own.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Camera3d, Surroundings)]
pub struct TerrainCamera {
    /// Draws no land, as when a menu covers it.
    pub hidden: bool,
    /// For a photograph: no shadow may lag, and nothing is drawn until all of it can be.
    /// [`FrameWork::complete`](crate::FrameWork::complete) tells when it was.
    pub exact: bool,
    /// How far off everything seems to an orthographic camera, in blocks. It sets haze and detail.
    pub apparent_distance: f32,
}

/// What a camera is in. The app keeps it up to date, since only it can read single blocks.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Surroundings {
    /// Whether it is under the ground.
    pub underground: bool,
    /// The water over it.
    pub dive: Option<Dive>,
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

/// Where the camera is and what it is in.
#[derive(QueryData)]
pub(crate) struct Eye {
    pub options: &'static TerrainCamera,
    pub surroundings: &'static Surroundings,
    pub projection: &'static Projection,
    pub transform: &'static Transform,
    position: Option<&'static Position>,
}

impl EyeItem<'_, '_> {
    pub fn position(&self, origin: &FloatingOrigin) -> DVec3 {
        self.position.map_or_else(|| origin.position(self.transform.translation), |exact| exact.0)
    }
}

/// It acts only when the quality changes, so an app may then choose otherwise.
fn equip_camera(
    mut commands: Commands,
    settings: Res<TerrainSettings>,
    camera: Single<Entity, With<TerrainCamera>>,
    mut equipped: Local<Option<(Entity, Quality)>>,
) {
    let wanted = Some((*camera, settings.quality));
    if std::mem::replace(&mut *equipped, wanted) == wanted {
        return;
    }
    let mut camera = commands.entity(*camera);
    // At `low` the land is copied into the camera's texture.
    let usages = CameraMainTextureUsages::default().with(TextureUsages::COPY_DST);
    camera.insert(usages).remove::<(Hdr, Smaa)>();
    let hdr = (Hdr, Tonemapping::Reinhard, film_curve(), DebandDither::Enabled);
    // Without HDR, Bevy's materials grade nothing. This curve is the nearest to the land's.
    let plain = (Tonemapping::KhronosPbrNeutral, ColorGrading::default(), DebandDither::Disabled);
    match settings.quality {
        Quality::Low => camera.insert((plain, Msaa::Off)),
        Quality::Medium => camera.insert((hdr, Msaa::Off, Smaa::default())),
        Quality::High => camera.insert((hdr, Msaa::Sample4)),
    };
}

/// A power before Reinhard's curve keeps shadows and midtones as they are, under a long shoulder.
/// Each channel rolls off by itself, which is what turns a bright sunset from red to gold.
fn film_curve() -> ColorGrading {
    let section = ColorGradingSection { gamma: 1.0 / 1.4, lift: 0.005, ..default() };
    ColorGrading::with_identical_sections(
        ColorGradingGlobal { exposure: 1.32, ..default() },
        section,
    )
}
