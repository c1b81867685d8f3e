//! What never changes on the GPU: the textures of blocks, noise, samplers and the indices of quads.

use std::sync::LazyLock;

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::prelude::*;
use bevy::render::render_resource::{Buffer, Sampler, TextureView};
use bevy::render::renderer::{RenderDevice, RenderQueue};
use blockpath_voxel::paint::{self, BlockTextures, NOISE_SIDE, TEXTURE_SIDE};
use blockpath_voxel::{BlockId, BlockKind};
use bytemuck::{Pod, Zeroable};
use rayon::prelude::*;
use wgpu::util::{BufferInitDescriptor, TextureDataOrder};
use wgpu::{BufferUsages, FilterMode, MipmapFilterMode, TextureFormat, TextureUsages};

use super::bindings::texture_descriptor;

/// The length of `blocks` in frame.wgsl: all that a quad's seven bits can name.
const BLOCK_SLOTS: usize = 128;
/// The most quads that one draw can have with 16-bit indices.
pub(super) const QUADS_PER_DRAW: u32 = 1 << 14;

/// Painted once, however many apps a process has.
static PAINTED: LazyLock<Painted> = LazyLock::new(|| {
    let blocks: Vec<_> = BlockId::all().collect();
    let paint_blocks = || blocks.into_par_iter().map(paint_block).unzip();
    let (noise, (mut looks, textures)): (_, (Vec<_>, Vec<_>)) =
        rayon::join(paint::noise, paint_blocks);
    looks.resize(BLOCK_SLOTS, BlockLook::default());
    Painted { noise, looks, textures: textures.concat() }
});

struct Painted {
    noise: Vec<[u8; 4]>,
    looks: Vec<BlockLook>,
    textures: Vec<[u8; 4]>,
}

#[derive(Resource)]
pub(super) struct Textures {
    pub noise: TextureView,
    pub block_looks: Buffer,
    pub block_textures: TextureView,
    pub smooth_sampler: Sampler,
    /// For software, to which blending between texels and mipmaps is too dear.
    pub nearest_sampler: Sampler,
    pub shadow_sampler: Sampler,
    /// Bound in place of the maps that a pass lacks, or is drawing.
    pub no_shadows: TextureView,
    pub quad_indices: Buffer,
}

/// Mirrors `BlockLook` in frame.wgsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct BlockLook {
    /// Its colour from afar.
    color: [f32; 3],
    tint: f32,
    leafy: f32,
    emission: f32,
    padding: [f32; 2],
}

pub(super) fn init_textures(
    mut commands: Commands,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    // Square layers, each followed by all its mipmaps.
    let upload = |label, texels: &[[u8; 4]], side: u32, format| {
        let layers = texels.len() as u32 / ((4 * side * side - 1) / 3);
        let size = UVec3::new(side, side, layers);
        let descriptor = wgpu::TextureDescriptor {
            mip_level_count: side.ilog2() + 1,
            ..texture_descriptor(label, size, format, TextureUsages::COPY_DST)
        };
        let (order, bytes) = (TextureDataOrder::LayerMajor, texels.as_flattened());
        device.create_texture_with_data(&queue, &descriptor, order, bytes).create_view(&default())
    };
    let buffer = |usage, contents: &[u8]| {
        device.create_buffer_with_data(&BufferInitDescriptor { label: None, contents, usage })
    };
    let sampler = |filter, mipmap_filter| {
        device.create_sampler(&wgpu::SamplerDescriptor {
            address_mode_u: wgpu::AddressMode::Repeat,
            address_mode_v: wgpu::AddressMode::Repeat,
            mag_filter: filter,
            min_filter: filter,
            mipmap_filter,
            ..default()
        })
    };
    let corners = |quad: u32| [0, 1, 2, 0, 2, 3].map(|corner| (quad * 4 + corner) as u16);
    let indices: Vec<_> = (0..QUADS_PER_DRAW).map(corners).collect();
    let usage = TextureUsages::RENDER_ATTACHMENT;
    let no_shadows =
        texture_descriptor("no shadows", UVec3::new(1, 1, 2), CORE_3D_DEPTH_FORMAT, usage);
    let Painted { noise, looks, textures } = &*PAINTED;
    commands.insert_resource(Textures {
        noise: upload("noise", noise, NOISE_SIDE as u32, TextureFormat::Rgba8Unorm),
        block_looks: buffer(BufferUsages::UNIFORM, bytemuck::cast_slice(looks)),
        block_textures: upload(
            "blocks",
            textures,
            TEXTURE_SIDE as u32,
            TextureFormat::Rgba8UnormSrgb,
        ),
        smooth_sampler: sampler(FilterMode::Linear, MipmapFilterMode::Linear),
        nearest_sampler: sampler(FilterMode::Nearest, MipmapFilterMode::Nearest),
        shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: FilterMode::Linear,
            min_filter: FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..default()
        }),
        no_shadows: device.create_texture(&no_shadows).create_view(&default()),
        quad_indices: buffer(BufferUsages::INDEX, bytemuck::cast_slice(&indices)),
    });
}

/// A block's look, and its top and side textures one after the other.
fn paint_block(id: BlockId) -> (BlockLook, Vec<[u8; 4]>) {
    let BlockTextures { top, side, mean } = BlockTextures::of(id);
    let look = BlockLook {
        color: mean.into(),
        tint: id.block().tint,
        leafy: (id.kind() == BlockKind::Leaves).into(),
        emission: id.gives_light().into(),
        ..default()
    };
    (look, [top, side].concat())
}
