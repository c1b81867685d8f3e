//! Decides the passes of a frame, and gives each its batches, targets and bindings.

use std::time::Instant;

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::ecs::system::SystemParam;
use bevy::pbr::{LightEntity, ViewLightEntities, ViewShadowBindings};
use bevy::prelude::*;
use bevy::render::render_resource::{BindGroup, BindGroupEntries, PipelineCache, TextureView};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::texture::{CachedTexture, TextureCache};
use bevy::render::view::{ExtractedView, ViewTarget};
use wgpu::{TextureFormat, TextureUsages};

use super::batches::{Batch, FrameBuffers};
use super::bindings::{frame_layout, texture_descriptor};
use super::culling::PassView;
use super::mirror::{mirror_height, mirrored_view};
use super::pipelines::{Conditions, Pipelines, Target};
use super::planner::{Planner, Readiness, Sight};
use super::scene::{ExtractedScene, Scene};
use super::shadows::{ShadowMap, Shadows};
use super::textures::Textures;
use super::uniforms::Picture;
use super::work::FrameWork;
use crate::quality::Quality;

#[derive(Resource, Default)]
pub(super) struct Frame {
    pub buffers: FrameBuffers,
    pub passes: Option<Passes>,
}

pub(super) struct Passes {
    pub camera: Entity,
    pub shadows: Vec<ShadowPass>,
    pub mirror: Option<MirrorPass>,
    pub land: Vec<Batch>,
    /// For each of the views of Bevy's sun.
    pub shade_meshes: Vec<(Entity, Batch)>,
    pub water: Vec<Batch>,
    /// At `low` the land is drawn here, and copied. Encoding sRGB for every fragment would be a
    /// quarter of a software driver's work, so the shaders do it, most of them for each vertex.
    pub gamma_target: Option<CachedTexture>,
    /// A pass cannot bind what it draws into, so there is one for each kind.
    pub groups: Groups,
}

pub(super) struct ShadowPass {
    pub target: TextureView,
    pub clears: bool,
    pub batches: Vec<Batch>,
}

pub(super) struct MirrorPass {
    pub color: TextureView,
    pub multisampled: Option<TextureView>,
    pub depth: TextureView,
    pub batches: Vec<Batch>,
}

pub(super) struct Groups {
    pub with_no_maps: BindGroup,
    pub with_land_shadows: BindGroup,
    pub with_all: BindGroup,
}

#[derive(SystemParam)]
pub(super) struct Gpu<'w> {
    device: Res<'w, RenderDevice>,
    queue: Res<'w, RenderQueue>,
    pipeline_cache: ResMut<'w, PipelineCache>,
    texture_cache: ResMut<'w, TextureCache>,
    textures: Res<'w, Textures>,
}

/// The shadow maps that Bevy draws its meshes into.
#[derive(SystemParam)]
pub(super) struct MeshShadows<'w, 's> {
    cameras: Query<'w, 's, (&'static ViewLightEntities, &'static ViewShadowBindings)>,
    lights: Query<'w, 's, (&'static LightEntity, &'static ExtractedView)>,
}

pub(super) fn prepare_frame(
    scene: Res<ExtractedScene>,
    views: Query<(&ExtractedView, &Msaa, &ViewTarget)>,
    meshes: MeshShadows,
    mut gpu: Gpu,
    (mut pipelines, mut shadows): (ResMut<Pipelines>, ResMut<Shadows>),
    mut frame: ResMut<Frame>,
    mut work: ResMut<FrameWork>,
) {
    let (start, Frame { buffers, passes }) = (Instant::now(), &mut *frame);
    *passes = None;
    buffers.clear();
    let Some(scene) = &scene.0 else { return };
    // A window that is hidden or being resized has no target, and nothing would be encoded.
    let Ok((camera, msaa, output)) = views.get(scene.camera) else { return };
    let size = UVec2::new(output.main_texture().width(), output.main_texture().height());
    let (quality, sun_views) = (scene.settings.quality, meshes.of(scene));
    let target = Target::new(quality, camera.target_format, msaa.samples());
    let conditions = Conditions {
        diving: scene.lighting.dive.is_some(),
        starry: scene.lighting.daylight.starlight() > 0.0,
        mesh_shadows: !sun_views.is_empty(),
        hollow: false,
    };
    let (pipelines, cache) = (&mut *pipelines, &mut *gpu.pipeline_cache);
    let mut planner = Planner { buffers, pipelines, cache, target, conditions, picture: default() };
    let readiness = planner.request_pipelines(scene);
    let is_compiled = readiness == Readiness::Compiled;
    if readiness == Readiness::Missing || scene.options.exact && !is_compiled {
        return;
    }

    let mut shadow_passes = Vec::new();
    // Shadows are kept, so no stand-in may draw them.
    work.complete = is_compiled
        && shadows.refresh(scene, &gpu.device, |slice, budget| {
            let (target, clears) = (slice.target.clone(), slice.done == 0);
            let (batches, quads) = planner.shadow(slice, budget);
            shadow_passes.push(ShadowPass { target, clears, batches });
            quads
        });
    let picture = Picture {
        pixel_size: size.as_vec2().recip(),
        mirror_height: mirror_height(scene),
        land_shadows: shadows.seen_from(scene.eye),
        mesh_shadows: std::array::from_fn(|at| sun_views.get(at).map_or(default(), |it| it.1)),
    };
    planner.picture = picture;

    let turn = Mat4::from_quat(camera.world_from_view.rotation().inverse());
    let view = PassView::new(camera.clip_from_view * turn);
    let [land, water] = planner.land(scene, view, Sight::Direct);
    let mirrored = picture.mirror_height.filter(|_| !water.is_empty()).map(|height| {
        let [dry, _] = planner.land(scene, mirrored_view(scene, view, height), Sight::Mirrored);
        dry
    });
    let shade = |&(light, map): &(Entity, ShadowMap)| {
        Some((light, planner.shade_meshes(scene, PassView::new(map.clip_from_point))?))
    };
    let shade_meshes = sun_views.iter().filter_map(shade).collect();

    buffers.upload(&gpu.device, &gpu.queue);
    let mirror = mirrored.map(|batches| gpu.mirror_pass(size, target, batches));
    let bind = |land, meshes, mirror| gpu.bind(buffers, quality, [land, meshes], mirror);
    let groups = Groups {
        with_no_maps: bind(None, None, None),
        with_land_shadows: bind(shadows.maps(), None, None),
        with_all: bind(
            shadows.maps(),
            meshes.maps(scene).filter(|_| conditions.mesh_shadows),
            mirror.as_ref().map(|pass| &pass.color),
        ),
    };
    let copied = TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
    *passes = Some(Passes {
        camera: scene.camera,
        shadows: shadow_passes,
        gamma_target: target
            .is_gamma()
            .then(|| gpu.attachment("low land", size, target.format, 1, copied)),
        mirror,
        land,
        shade_meshes,
        water,
        groups,
    });
    work.cpu_time += start.elapsed();
}

impl MeshShadows<'_, '_> {
    fn maps(&self, scene: &Scene) -> Option<&TextureView> {
        Some(&self.cameras.get(scene.camera).ok()?.1.directional_light_depth_texture_view)
    }

    /// The sun's cascades, nearest first, each with the entity of its view.
    fn of(&self, scene: &Scene) -> Vec<(Entity, ShadowMap)> {
        let Ok((views, _)) = self.cameras.get(scene.camera) else { return Vec::new() };
        let cascades = views.lights.iter().filter_map(|&entity| match self.lights.get(entity) {
            Ok((&LightEntity::Directional { light_entity, .. }, view)) => {
                Some((entity, light_entity, view))
            }
            _ => None,
        });
        // The cascades of all lights fill the array in this order.
        let of_sun = (0..).zip(cascades).filter(|(_, (_, light, _))| Some(*light) == scene.sun);
        let describe = |(array_layer, (entity, _, view)): (u32, (Entity, _, &ExtractedView))| {
            let clip_from_point = view.clip_from_world? * Mat4::from_translation(scene.translation);
            let side = view.viewport.z;
            let texel = 2.0 / (view.clip_from_view.x_axis.x * side as f32);
            Some((entity, ShadowMap { clip_from_point, texel, side, array_layer }))
        };
        of_sun.filter_map(describe).collect()
    }
}

impl Gpu<'_> {
    fn mirror_pass(&mut self, size: UVec2, target: Target, batches: Vec<Batch>) -> MirrorPass {
        // Ripples blur the mirror anyway.
        let (size, Target { format, samples, .. }) = ((size + 1) / 2, target);
        let mut attachment = |format, samples| {
            self.attachment("mirror", size, format, samples, TextureUsages::empty()).default_view
        };
        MirrorPass {
            color: attachment(format, 1),
            multisampled: (samples > 1).then(|| attachment(format, samples)),
            depth: attachment(CORE_3D_DEPTH_FORMAT, samples),
            batches,
        }
    }

    fn attachment(
        &mut self,
        label: &'static str,
        size: UVec2,
        format: TextureFormat,
        sample_count: u32,
        usage: TextureUsages,
    ) -> CachedTexture {
        let usage = usage | TextureUsages::RENDER_ATTACHMENT;
        let plain = texture_descriptor(label, size.extend(1), format, usage);
        self.texture_cache.get(&self.device, wgpu::TextureDescriptor { sample_count, ..plain })
    }

    fn bind(
        &self,
        buffers: &FrameBuffers,
        quality: Quality,
        shadows: [Option<&TextureView>; 2],
        mirror: Option<&TextureView>,
    ) -> BindGroup {
        let textures = &*self.textures;
        let [land_shadows, mesh_shadows] = shadows.map(|maps| maps.unwrap_or(&textures.no_shadows));
        let entries = BindGroupEntries::sequential((
            buffers.uniforms.binding().expect("every picture has a uniform"),
            &textures.noise,
            &textures.smooth_sampler,
            textures.block_looks.as_entire_binding(),
            &textures.block_textures,
            if quality == Quality::Low {
                &textures.nearest_sampler
            } else {
                &textures.smooth_sampler
            },
            land_shadows,
            mesh_shadows,
            &textures.shadow_sampler,
            mirror.unwrap_or(&textures.noise),
        ));
        let layout = self.pipeline_cache.get_bind_group_layout(&frame_layout());
        self.device.create_bind_group("terrain frame", &layout, &entries)
    }
}
