//! Copies everything that the camera shows into the render world.

use std::sync::Arc;
use std::time::Instant;

use bevy::ecs::entity::EntityHashMap;
use bevy::math::{DVec3, Vec3A};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::sync_world::RenderEntity;
use blockpath_voxel::stream::Drawn;

use super::arena::{GpuStack, Uploaded};
use super::work::FrameWork;
use crate::camera::{Eye, TerrainCamera};
use crate::layer::{DrawnStacks, Layer};
use crate::origin::FloatingOrigin;
use crate::quality::TerrainSettings;
use crate::sky::{Lighting, Sun};
use crate::stack::StackHandle;
use crate::streaming::{Focus, Terrain};

/// Land counts as still changing until this share of it has loaded.
const SETTLED_SHARE: f32 = 0.95;

/// `None` while there is nothing to draw.
#[derive(Resource, Default)]
pub(super) struct ExtractedScene(pub Option<Arc<Scene>>);

pub(super) struct Scene {
    /// The land, from the camera's own scale outwards. The last is the world itself.
    pub layers: Vec<SceneLayer>,
    /// The render world's entities. Without `PbrPlugin` it has no sun.
    pub camera: Entity,
    pub sun: Option<Entity>,
    /// The camera's position, and the translation that stands for it.
    pub eye: DVec3,
    pub translation: Vec3,
    /// Where the land was loaded towards. Unlike the camera, it is the same for each tile of a picture.
    pub forward: Vec3,
    pub options: TerrainCamera,
    pub underground: bool,
    pub has_sky: bool,
    /// For a picture with no perspective, the line along which every point is seen, as long as the
    /// distance that they seem to have. The eye is then only the point that others are measured from.
    pub parallel_sight: Option<Vec3>,
    /// Whether much of the land is still to load, or about to be replaced.
    pub is_changing: bool,
    pub settings: TerrainSettings,
    pub lighting: Lighting,
}

#[derive(Clone)]
pub(super) struct SceneLayer {
    pub placement: Layer,
    /// Each list is the same allocation for as long as it is the same.
    pub seen: Arc<[SceneStack]>,
    pub mirrored: Arc<[SceneStack]>,
}

/// It holds what it takes to cull a stack, so that those out of view are never fetched.
pub(super) struct SceneStack {
    pub translation: Vec3A,
    /// In the layer's blocks.
    pub voxel_size: Vec3A,
    pub top: f32,
    pub water: Option<(u16, f32)>,
    /// See [`Drawn::seams`].
    pub seams: [bool; 4],
    pub entity: Entity,
    pub gpu: Arc<GpuStack>,
}

impl Scene {
    pub fn world(&self) -> &SceneLayer {
        self.layers.last().expect("a scene has a layer")
    }
}

type Stacks<'w, 's> = Query<'w, 's, (&'static GlobalTransform, &'static Uploaded)>;
type Layers<'w, 's> = Query<'w, 's, (Entity, Ref<'static, Layer>, Ref<'static, DrawnStacks>)>;
type Cameras<'w, 's> = Query<'w, 's, (RenderEntity, &'static Camera, Eye)>;
type Terrains<'w, 's> = Query<'w, 's, (&'static Terrain, &'static Focus)>;
type Conditions<'w> = (Res<'w, FloatingOrigin>, Res<'w, TerrainSettings>, Res<'w, Lighting>);

pub(super) fn extract_scene(
    land: Extract<(Layers, Stacks, Terrains)>,
    cameras: Extract<Cameras>,
    suns: Extract<Query<RenderEntity, With<Sun>>>,
    conditions: Extract<Conditions>,
    mut known: Local<EntityHashMap<SceneLayer>>,
    mut extracted: ResMut<ExtractedScene>,
    mut work: ResMut<FrameWork>,
) {
    let (start, (layers, stacks, terrains)) = (Instant::now(), &*land);
    let (origin, settings, lighting) = &*conditions;
    extracted.0 = None;
    let Ok((camera, output, eye)) = cameras.single() else {
        return known.clear();
    };
    let translation = eye.transform.translation;

    let before = std::mem::take(&mut *known);
    for (entity, placement, drawn) in layers {
        let is_current = !(origin.is_changed() || placement.is_changed() || drawn.is_changed());
        let layer = before.get(&entity).filter(|_| is_current).cloned().unwrap_or_else(|| {
            let list = |drawn| list_stacks(drawn, stacks, translation.into());
            let seen = list(&drawn.seen);
            let mirrored = drawn.mirrored.as_deref().map_or_else(|| seen.clone(), list);
            SceneLayer { placement: *placement, seen, mirrored }
        });
        known.insert(entity, layer);
    }
    drop(before);
    let mut layers: Vec<_> = known.values().cloned().collect();
    layers.sort_by(|first, second| first.placement.scale.total_cmp(&second.placement.scale));

    let forward = *eye.transform.forward();
    let loaded_towards = terrains.iter().find_map(|(_, focus)| focus.0);
    extracted.0 = (output.is_active && !eye.options.hidden && !layers.is_empty()).then(|| {
        Arc::new(Scene {
            layers,
            camera,
            sun: suns.single().ok(),
            eye: eye.position(origin),
            translation,
            forward: loaded_towards.map_or(forward, |viewpoint| viewpoint.forward.as_vec3()),
            options: *eye.options,
            underground: eye.surroundings.underground,
            has_sky: !matches!(output.clear_color, ClearColorConfig::Custom(_)),
            parallel_sight: matches!(eye.projection, Projection::Orthographic(_))
                .then(|| forward * eye.options.apparent_distance.max(1.0)),
            is_changing: terrains.iter().any(|(it, _)| it.progress().share() < SETTLED_SHARE),
            settings: **settings,
            lighting: **lighting,
        })
    });
    work.cpu_time += start.elapsed();
}

/// Near to far spares hidden pixels; by page within a level makes for few draw calls.
fn list_stacks(drawn: &[Drawn<StackHandle>], stacks: &Stacks, eye: Vec3A) -> Arc<[SceneStack]> {
    let mut found = Vec::with_capacity(drawn.len());
    let mut order = Vec::with_capacity(drawn.len());
    for drawn in drawn {
        let Ok((transform, uploaded)) = stacks.get(drawn.content.entity()) else { continue };
        let half = Vec3A::splat(drawn.key.width() as f32 / 2.0);
        let distance =
            (transform.affine().transform_point3a(half) - eye).with_y(0.0).length_squared();
        // The bits of a positive float sort as it does.
        let rank = (drawn.key.level.0 as u64) << 56 | (uploaded.page as u64) << 32;
        order.push((rank | u64::from(distance.to_bits()), found.len()));
        found.push((drawn, transform.translation_vec3a(), uploaded));
    }
    order.sort_unstable();
    let place = |(_, index): (u64, usize)| {
        let (drawn, translation, &Uploaded { ref gpu, top, water, .. }) = found[index];
        let (voxel_size, entity) = (drawn.key.voxel_size().as_vec3a(), drawn.content.entity());
        SceneStack {
            translation,
            voxel_size,
            top,
            water,
            seams: drawn.seams,
            entity,
            gpu: gpu.clone(),
        }
    };
    order.into_iter().map(place).collect()
}
