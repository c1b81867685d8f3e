//! The shaders, and how each pass binds and blends.

use wgpu::{
    BindGroupLayout, BindingType, RenderPipeline, TextureFormat, TextureSampleType,
    TextureViewDimension,
};

use super::draw_list::NodeInstance;
use super::gpu::Gpu;
use super::patterns::{PICTURE_BLOCKS, PICTURE_SIDE};
use super::store::ATLAS_SIDE;
use crate::quality::Quality;

pub(super) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

const SHADERS: [&str; 7] = [
    include_str!("../../assets/shaders/frame.wgsl"),
    include_str!("../../assets/shaders/air.wgsl"),
    include_str!("../../assets/shaders/sky.wgsl"),
    include_str!("../../assets/shaders/quads.wgsl"),
    include_str!("../../assets/shaders/light.wgsl"),
    include_str!("../../assets/shaders/land.wgsl"),
    include_str!("../../assets/shaders/water.wgsl"),
];

const UNIFORM: BindingType = buffer(wgpu::BufferBindingType::Uniform);
const COLORS: TextureSampleType = TextureSampleType::Float { filterable: true };
const PICTURE: BindingType = texture(COLORS, TextureViewDimension::D2);
const PICTURES: BindingType = texture(COLORS, TextureViewDimension::D2Array);
const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(super) struct Pipelines {
    pub frame_layout: BindGroupLayout,
    pub shadow_layout: BindGroupLayout,
    pub mirror_layout: BindGroupLayout,
    pub textured: RenderPipeline,
    pub plain: RenderPipeline,
    pub cut_out: RenderPipeline,
    pub sky: RenderPipeline,
    pub water: RenderPipeline,
    pub solid_shadow: RenderPipeline,
    pub leaf_shadow: RenderPipeline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Textured,
    Plain,
    CutOut,
    Sky,
    Water,
    SolidShadow,
    LeafShadow,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, quality: Quality, format: TextureFormat) -> Self {
        let frame_layout = layout(gpu, &[UNIFORM, PICTURE, SAMPLER, UNIFORM, PICTURES, SAMPLER]);
        let depths = texture(TextureSampleType::Depth, TextureViewDimension::D2Array);
        let shadow_layout =
            layout(gpu, &[depths, BindingType::Sampler(wgpu::SamplerBindingType::Comparison)]);
        let mirror_layout = layout(gpu, &[PICTURE]);
        let builder = Builder {
            gpu,
            module: shader(gpu),
            groups: [
                Some(&frame_layout),
                Some(&page_layout(gpu)),
                Some(&shadow_layout),
                Some(&mirror_layout),
            ],
            quality,
            format,
        };
        Self {
            textured: builder.build(Kind::Textured),
            plain: builder.build(Kind::Plain),
            cut_out: builder.build(Kind::CutOut),
            sky: builder.build(Kind::Sky),
            water: builder.build(Kind::Water),
            solid_shadow: builder.build(Kind::SolidShadow),
            leaf_shadow: builder.build(Kind::LeafShadow),
            frame_layout,
            shadow_layout,
            mirror_layout,
        }
    }
}

struct Builder<'a> {
    gpu: &'a Gpu,
    module: wgpu::ShaderModule,
    groups: [Option<&'a BindGroupLayout>; 4],
    quality: Quality,
    format: TextureFormat,
}

impl Builder<'_> {
    fn build(&self, kind: Kind) -> RenderPipeline {
        let (vertex, fragment, groups) = match kind {
            Kind::Textured | Kind::Plain | Kind::CutOut => {
                ("land_vertex", Some("land_fragment"), 3)
            }
            Kind::Sky => ("sky_vertex", Some("sky_fragment"), 1),
            Kind::Water => ("water_vertex", Some("water_fragment"), 4),
            Kind::SolidShadow => ("shadow_vertex", None, 2),
            Kind::LeafShadow => ("land_vertex", Some("leaf_shadow_fragment"), 2),
        };
        let is_shadow = matches!(kind, Kind::SolidShadow | Kind::LeafShadow);
        let switches = [
            ("RICH", self.quality >= Quality::Medium),
            ("FINEST", self.quality == Quality::High),
            ("TEXTURED", kind != Kind::Plain),
            ("CUT_OUT", matches!(kind, Kind::CutOut | Kind::LeafShadow)),
        ];
        let constants = &switches.map(|(name, on)| (name, f64::from(on)));
        let options = || wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let nodes = [wgpu::VertexBufferLayout {
            array_stride: size_of::<NodeInstance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2],
        }];
        let color = [Some(wgpu::ColorTargetState {
            format: self.format,
            blend: (kind == Kind::Water).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            write_mask: wgpu::ColorWrites::ALL,
        })];
        let device = &self.gpu.device;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(&format!("{kind:?}")),
            layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &self.groups[..groups],
                ..Default::default()
            })),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(vertex),
                compilation_options: options(),
                buffers: if kind == Kind::Sky { &[] } else { &nodes },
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

const fn buffer(ty: wgpu::BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}

const fn texture(
    sample_type: TextureSampleType,
    view_dimension: TextureViewDimension,
) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}
