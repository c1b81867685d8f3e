//! The shaders, and how each pass binds and blends.

use std::cell::RefCell;
use std::collections::HashMap;

use blockpath_voxel::paint::{PICTURE_BLOCKS, PICTURE_SIDE};
use wgpu::{
    BindGroupLayout, BindingType, RenderPipeline, TextureFormat, TextureSampleType,
    TextureViewDimension, VertexAttribute, vertex_attr_array,
};

use super::draw_list::NodeInstance;
use super::gpu::Gpu;
use super::props::PropInstance;
use super::store::ATLAS_SIDE;
use crate::core::quality::Quality;

pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

const SHADERS: [&str; 9] = [
    include_str!("../../assets/shaders/frame.wgsl"),
    include_str!("../../assets/shaders/air.wgsl"),
    include_str!("../../assets/shaders/sky.wgsl"),
    include_str!("../../assets/shaders/quads.wgsl"),
    include_str!("../../assets/shaders/light.wgsl"),
    include_str!("../../assets/shaders/surface.wgsl"),
    include_str!("../../assets/shaders/land.wgsl"),
    include_str!("../../assets/shaders/quick.wgsl"),
    include_str!("../../assets/shaders/water.wgsl"),
];

const NODE_ATTRIBUTES: [VertexAttribute; 3] =
    vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2];
const PROP_ATTRIBUTES: [VertexAttribute; 4] =
    vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x2];

const UNIFORM: BindingType = buffer(wgpu::BufferBindingType::Uniform);
const COLORS: TextureSampleType = TextureSampleType::Float { filterable: true };
const PICTURE: BindingType = texture(COLORS, TextureViewDimension::D2);
const PICTURES: BindingType = texture(COLORS, TextureViewDimension::D2Array);
const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

/// Builds each pipeline the first time that it is needed.
pub(super) struct Pipelines {
    pub frame_layout: BindGroupLayout,
    pub shadow_layout: BindGroupLayout,
    pub mirror_layout: BindGroupLayout,
    page_layout: BindGroupLayout,
    gpu: Gpu,
    module: wgpu::ShaderModule,
    quality: Quality,
    format: TextureFormat,
    built: RefCell<HashMap<(Kind, Conditions), RenderPipeline>>,
}

/// What a pipeline draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Textured,
    Plain,
    /// The depths of leaves and plants, so that each pixel of a forest is shaded once.
    CutOutDepth,
    CutOut,
    Props,
    Sky,
    Water,
    SolidShadow,
    LeafShadow,
}

/// The switches of the same names in frame.wgsl.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Conditions {
    pub diving: bool,
    pub starry: bool,
    pub hollow: bool,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, quality: Quality, format: TextureFormat) -> Self {
        let depths = texture(TextureSampleType::Depth, TextureViewDimension::D2Array);
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        Self {
            frame_layout: layout(gpu, &[UNIFORM, PICTURE, SAMPLER, UNIFORM, PICTURES, SAMPLER]),
            shadow_layout: layout(gpu, &[depths, comparison]),
            mirror_layout: layout(gpu, &[PICTURE]),
            page_layout: page_layout(gpu),
            gpu: gpu.clone(),
            module: shader(gpu),
            quality,
            format,
            built: RefCell::default(),
        }
    }

    pub fn get(&self, kind: Kind, conditions: Conditions) -> RenderPipeline {
        let conditions =
            Conditions { starry: conditions.starry && kind == Kind::Sky, ..conditions };
        let mut built = self.built.borrow_mut();
        built.entry((kind, conditions)).or_insert_with(|| self.build(kind, conditions)).clone()
    }

    fn build(&self, kind: Kind, conditions: Conditions) -> RenderPipeline {
        let (vertex, fragment, groups) = match (kind, self.quality) {
            (Kind::Sky, _) => ("sky_vertex", Some("sky_fragment"), 1),
            (Kind::Water, _) => ("water_vertex", Some("water_fragment"), 4),
            (Kind::SolidShadow, _) if !conditions.hollow => ("shadow_vertex", None, 2),
            (Kind::SolidShadow | Kind::LeafShadow, _) => {
                ("land_vertex", Some("pierced_shadow_fragment"), 2)
            }
            (Kind::CutOutDepth, _) => ("land_vertex", Some("cut_out_depth_fragment"), 2),
            (Kind::Props, Quality::Low) => ("quick_prop_vertex", Some("quick_land_fragment"), 3),
            (Kind::Props, _) => ("prop_vertex", Some("land_fragment"), 3),
            (Kind::Plain, Quality::Low) if !conditions.hollow => {
                ("painted_vertex", Some("painted_fragment"), 3)
            }
            (_, Quality::Low) => ("quick_land_vertex", Some("quick_land_fragment"), 3),
            (_, _) => ("land_vertex", Some("land_fragment"), 3),
        };
        let layouts =
            [&self.frame_layout, &self.page_layout, &self.shadow_layout, &self.mirror_layout];
        let is_shadow = matches!(kind, Kind::SolidShadow | Kind::LeafShadow);
        let switches = [
            ("RICH", self.quality >= Quality::Medium),
            ("FINEST", self.quality == Quality::High),
            ("TEXTURED", kind != Kind::Plain),
            ("CUT_OUT", matches!(kind, Kind::CutOut | Kind::CutOutDepth | Kind::LeafShadow)),
            ("ROOTED", !self.format.is_srgb()),
            ("DIVING", conditions.diving),
            ("STARRY", conditions.starry),
            ("HOLLOW", conditions.hollow),
        ];
        let constants = &switches.map(|(name, on)| (name, f64::from(on)));
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let instances = match kind {
            Kind::Sky => None,
            Kind::Props => Some(instances::<PropInstance>(&PROP_ATTRIBUTES)),
            _ => Some(instances::<NodeInstance>(&NODE_ATTRIBUTES)),
        };
        let color = [Some(wgpu::ColorTargetState {
            format: self.format,
            blend: (kind == Kind::Water).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: if kind == Kind::CutOutDepth {
                wgpu::ColorWrites::empty()
            } else {
                wgpu::ColorWrites::ALL
            },
        })];
        let device = &self.gpu.device;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("{kind:?}")),
            layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &layouts.map(Some)[..groups],
                ..Default::default()
            })),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(vertex),
                compilation_options: options(),
                buffers: instances.as_slice(),
            },
            fragment: fragment.map(|name| wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(name),
                compilation_options: options(),
                targets: if is_shadow { &[] } else { &color },
            }),
            primitive: wgpu::PrimitiveState {
                cull_mode: matches!(kind, Kind::Textured | Kind::Plain | Kind::SolidShadow)
                    .then_some(wgpu::Face::Back),
                ..Default::default()
            },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(kind != Kind::Sky),
                // Depth runs from 1 at the eye to 0 at infinity, where the sky is.
                depth_compare: Some(match kind {
                    Kind::Sky => wgpu::CompareFunction::GreaterEqual,
                    Kind::CutOut if self.quality > Quality::Low => wgpu::CompareFunction::Equal,
                    _ => wgpu::CompareFunction::Greater,
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState {
                count: if is_shadow { 1 } else { self.quality.samples() },
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The layout of a page of the store: its quads and its column maps.
pub(super) fn page_layout(gpu: &Gpu) -> BindGroupLayout {
    layout(gpu, &[buffer(wgpu::BufferBindingType::Storage { read_only: true }), PICTURES])
}

fn shader(gpu: &Gpu) -> wgpu::ShaderModule {
    let shared = [
        ("ATLAS_SIDE", ATLAS_SIDE as f32),
        ("MAP_SIDE", blockpath_voxel::mesh::ColumnMap::SIDE as f32),
        ("PICTURE_BLOCKS", PICTURE_BLOCKS as f32),
        ("PICTURE_SIDE", PICTURE_SIDE as f32),
        ("WATER_DROP", super::Dive::SURFACE_DROP),
    ];
    let shared = shared.map(|(name, value)| format!("const {name} = {value:?};\n"));
    gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("world"),
        source: wgpu::ShaderSource::Wgsl((shared.concat() + &SHADERS.concat()).into()),
    })
}

fn layout(gpu: &Gpu, bindings: &[BindingType]) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
        label: None,
        entries: &entries,
    })
}

const fn instances<T>(attributes: &[VertexAttribute]) -> wgpu::VertexBufferLayout<'_> {
    let step_mode = wgpu::VertexStepMode::Instance;
    wgpu::VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes }
}

const fn buffer(ty: wgpu::BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

const fn texture(
    sample_type: TextureSampleType,
    view_dimension: TextureViewDimension,
) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}
