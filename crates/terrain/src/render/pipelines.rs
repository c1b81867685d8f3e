//! The shader and the state of each kind of draw.

use bevy::asset::load_embedded_asset;
use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{
    CachedRenderPipelineId, FragmentState, PipelineCache, RenderPipeline, RenderPipelineDescriptor,
    VertexState,
};
use bevy::shader::ShaderDefVal;
use blockpath_voxel::mesh::ColumnMap;
use blockpath_voxel::paint::{TEXTURE_BLOCKS, TEXTURE_SIDE};
use wgpu::{CompareFunction, TextureFormat, VertexFormat};

use super::arena::ATLAS_SIDE;
use super::bindings::{frame_layout, page_layout};
use super::shadows::CASCADES;
use super::uniforms::MESH_CASCADES;
use crate::camera::Dive;
use crate::quality::Quality;
use crate::sky::HAZE_HEIGHT;

/// What a pipeline draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Textured,
    Plain,
    /// The depths of leaves and plants, so that each pixel of a forest is shaded once.
    CutOutDepth,
    CutOut,
    Sky,
    Water,
    SolidShadow,
    LeafShadow,
    /// The land's shadows, into one of Bevy's maps.
    ShadeMeshes,
}

/// What a picture is drawn into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Target {
    pub quality: Quality,
    pub format: TextureFormat,
    pub samples: u32,
}

/// The shaders' switches of the same names. Software would pay for both sides of a branch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Conditions {
    pub diving: bool,
    pub starry: bool,
    pub hollow: bool,
    pub mesh_shadows: bool,
}

/// Queues each pipeline the first time that it is needed.
#[derive(Resource)]
pub(super) struct Pipelines {
    land: Handle<Shader>,
    land_low: Handle<Shader>,
    sky: Handle<Shader>,
    water: Handle<Shader>,
    shade_meshes: Handle<Shader>,
    queued: HashMap<(Kind, Target, Conditions), CachedRenderPipelineId>,
    /// One of each kind that has compiled, to draw with while another does.
    stand_ins: HashMap<(Kind, Target), RenderPipeline>,
}

pub(super) fn init_pipelines(mut commands: Commands, assets: Res<AssetServer>) {
    let assets = assets.as_ref();
    commands.insert_resource(Pipelines {
        land: load_embedded_asset!(assets, "shaders/land.wgsl"),
        land_low: load_embedded_asset!(assets, "shaders/land_low.wgsl"),
        sky: load_embedded_asset!(assets, "shaders/sky.wgsl"),
        water: load_embedded_asset!(assets, "shaders/water.wgsl"),
        shade_meshes: load_embedded_asset!(assets, "shaders/shade_meshes.wgsl"),
        queued: default(),
        stand_ins: default(),
    });
}

impl Target {
    /// For a camera's format and samples.
    pub fn new(quality: Quality, format: TextureFormat, samples: u32) -> Self {
        let is_plain =
            (quality, format, samples) == (Quality::Low, TextureFormat::Rgba8UnormSrgb, 1);
        Self { quality, format: if is_plain { TextureFormat::Rgba8Unorm } else { format }, samples }
    }

    /// Whether the shaders tonemap and encode sRGB themselves.
    pub fn is_gamma(self) -> bool {
        (self.quality, self.format, self.samples) == (Quality::Low, TextureFormat::Rgba8Unorm, 1)
    }
}

impl Kind {
    /// Those that every picture needs.
    pub fn all_at(quality: Quality) -> &'static [Self] {
        use Kind::*;
        const ALL: &[Kind] =
            &[Sky, Plain, Textured, Water, CutOut, CutOutDepth, SolidShadow, LeafShadow];
        if quality == Quality::Low { &ALL[..5] } else { ALL }
    }

    fn is_shadow(self) -> bool {
        matches!(self, Self::SolidShadow | Self::LeafShadow | Self::ShadeMeshes)
    }

    fn is_full_screen(self) -> bool {
        matches!(self, Self::Sky | Self::ShadeMeshes)
    }
}

impl Pipelines {
    /// The pipeline, or until that has compiled, a stand-in if there is one.
    pub fn get(
        &mut self,
        cache: &PipelineCache,
        kind: Kind,
        target: Target,
        conditions: Conditions,
    ) -> Result<RenderPipeline, Option<RenderPipeline>> {
        let is_shaded = !kind.is_shadow() && kind != Kind::CutOutDepth;
        let conditions = Conditions {
            diving: conditions.diving && is_shaded,
            starry: conditions.starry && kind == Kind::Sky,
            hollow: conditions.hollow && !kind.is_full_screen(),
            mesh_shadows: conditions.mesh_shadows && is_shaded && kind != Kind::Sky,
        };
        let key = (kind, target, conditions);
        let id = self.queued.get(&key).copied().unwrap_or_else(|| {
            let id = cache.queue_render_pipeline(self.describe(kind, target, conditions));
            *self.queued.entry(key).or_insert(id)
        });
        let Some(pipeline) = cache.get_render_pipeline(id) else {
            return Err(self.stand_ins.get(&(kind, target)).cloned());
        };
        self.stand_ins.insert((kind, target), pipeline.clone());
        Ok(pipeline.clone())
    }

    /// Blocks until each one that has been asked for has compiled.
    pub fn wait_for_all(&self, cache: &mut PipelineCache) {
        self.queued.values().for_each(|&id| cache.block_on_render_pipeline(id));
    }

    fn describe(
        &self,
        kind: Kind,
        target: Target,
        conditions: Conditions,
    ) -> RenderPipelineDescriptor {
        let is_low = target.quality == Quality::Low;
        let (shader, vertex, fragment) = match kind {
            Kind::Sky => (&self.sky, "vertex", Some("fragment")),
            Kind::Water => (&self.water, "vertex", Some("fragment")),
            Kind::ShadeMeshes => (&self.shade_meshes, "vertex", Some("fragment")),
            Kind::SolidShadow if !conditions.hollow => (&self.land, "shadow_vertex", None),
            Kind::SolidShadow | Kind::LeafShadow => (&self.land, "vertex", Some("shadow_fragment")),
            Kind::CutOutDepth => (&self.land, "vertex", Some("depth_fragment")),
            Kind::Plain if is_low && !conditions.hollow => {
                (&self.land_low, "plain_vertex", Some("plain_fragment"))
            }
            _ if is_low => (&self.land_low, "vertex", Some("fragment")),
            _ => (&self.land, "vertex", Some("fragment")),
        };
        let shader_defs = shader_defs(kind, target, conditions);
        let color = wgpu::ColorTargetState {
            format: target.format,
            blend: (kind == Kind::Water).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: match kind {
                Kind::CutOutDepth => wgpu::ColorWrites::empty(),
                _ => wgpu::ColorWrites::ALL,
            },
        };
        let node = [VertexFormat::Float32x3, VertexFormat::Float32x3, VertexFormat::Float32x2];
        let node = VertexBufferLayout::from_vertex_formats(wgpu::VertexStepMode::Instance, node);
        let (layout, buffers) = match kind.is_full_screen() {
            true => (vec![frame_layout()], vec![]),
            false => (vec![frame_layout(), page_layout()], vec![node]),
        };
        RenderPipelineDescriptor {
            label: Some(format!("terrain {kind:?}").into()),
            layout,
            vertex: VertexState {
                shader: shader.clone(),
                shader_defs: shader_defs.clone(),
                entry_point: Some(vertex.into()),
                buffers,
            },
            fragment: fragment.map(|name| FragmentState {
                shader: shader.clone(),
                shader_defs,
                entry_point: Some(name.into()),
                targets: if kind.is_shadow() { vec![] } else { vec![Some(color)] },
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: matches!(kind, Kind::Textured | Kind::Plain | Kind::SolidShadow)
                    .then_some(wgpu::Face::Back),
                ..default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(kind != Kind::Sky),
                // Depth runs from 1 at the eye to 0 at infinity, where the sky is.
                depth_compare: Some(match kind {
                    Kind::Sky => CompareFunction::GreaterEqual,
                    Kind::CutOut if !is_low => CompareFunction::Equal,
                    _ => CompareFunction::Greater,
                }),
                stencil: default(),
                bias: default(),
            }),
            multisample: wgpu::MultisampleState {
                count: if kind.is_shadow() { 1 } else { target.samples },
                ..default()
            },
            ..default()
        }
    }
}

fn shader_defs(kind: Kind, target: Target, conditions: Conditions) -> Vec<ShaderDefVal> {
    let switches = [
        ("GAMMA_TARGET", target.is_gamma()),
        ("MEDIUM_AND_UP", target.quality >= Quality::Medium),
        ("HIGH", target.quality == Quality::High),
        ("TEXTURED", kind != Kind::Plain),
        ("CUT_OUT", matches!(kind, Kind::CutOut | Kind::CutOutDepth | Kind::LeafShadow)),
        ("DIVING", conditions.diving),
        ("STARRY", conditions.starry),
        ("HOLLOW", conditions.hollow),
        ("MESH_SHADOWS", conditions.mesh_shadows),
    ];
    let numbers = [
        ("ATLAS_SIDE", ATLAS_SIDE),
        ("MAP_SIDE", ColumnMap::SIDE as u32),
        ("TEXTURE_BLOCKS", TEXTURE_BLOCKS as u32),
        ("TEXTURE_SIDE", TEXTURE_SIDE as u32),
        ("WATER_DROPS_PER_BLOCK", Dive::SURFACE_DROP.recip() as u32),
        ("HAZE_HEIGHT", HAZE_HEIGHT),
        ("CASCADES", CASCADES as u32),
        ("MESH_CASCADES", MESH_CASCADES as u32),
    ];
    let switches = switches.map(|(name, on)| ShaderDefVal::Bool(name.into(), on));
    let numbers = numbers.map(|(name, value)| ShaderDefVal::UInt(name.into(), value));
    switches.into_iter().chain(numbers).collect()
}
