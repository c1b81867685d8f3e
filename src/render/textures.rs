//! The textures that never change: block pictures and noise, with their mipmaps.

use bevy::math::UVec2;
use blockpath_voxel::paint::{self, BLOCK_TEXELS, BlockPictures, NOISE_SIDE, PICTURE_SIDE};
use blockpath_voxel::{BlockId, BlockKind};
use bytemuck::{Pod, Zeroable};
use image::RgbaImage;
use rayon::prelude::*;
use wgpu::util::{DeviceExt, TextureDataOrder};
use wgpu::{FilterMode, MipmapFilterMode, TextureFormat};

use super::gpu::{Gpu, TextureShape, whole};
use crate::core::quality::Quality;

/// The length of `blocks` in surface.wgsl: all that a quad's seven bits can name.
const BLOCK_SLOTS: usize = 128;

pub(super) struct Textures {
    pub noise: wgpu::TextureView,
    pub smooth_sampler: wgpu::Sampler,
    pub blocks: wgpu::Buffer,
    pub pictures: wgpu::TextureView,
    pub picture_sampler: wgpu::Sampler,
}

/// Mirrors `BlockLook` in surface.wgsl.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct BlockLook {
    /// Its colour from afar.
    color: [f32; 3],
    tint: f32,
    leafy: f32,
    glow: f32,
    spare: [f32; 2],
}

impl Textures {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let blocks: Vec<_> = BlockId::all().collect();
        let paint_blocks = || blocks.into_par_iter().map(paint_block).unzip();
        let (noise, (mut looks, pictures)): (_, (Vec<_>, Vec<_>)) =
            rayon::join(paint::noise, paint_blocks);
        looks.resize(BLOCK_SLOTS, BlockLook::default());

        // Blending between texels and mipmaps is too dear for software.
        let (picture_filter, mipmap_filter) = match quality {
            Quality::Low => (FilterMode::Nearest, MipmapFilterMode::Nearest),
            _ => (FilterMode::Linear, MipmapFilterMode::Linear),
        };
        let sampler = |filter| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: filter,
                min_filter: filter,
                mipmap_filter,
                ..Default::default()
            })
        };
        Self {
            noise: upload(gpu, &noise, NOISE_SIDE as u32, TextureFormat::Rgba8Unorm),
            pictures: upload(
                gpu,
                &pictures.concat(),
                PICTURE_SIDE as u32,
                TextureFormat::Rgba8UnormSrgb,
            ),
            blocks: gpu.buffer(wgpu::BufferUsages::UNIFORM, &looks),
            smooth_sampler: sampler(FilterMode::Linear),
            picture_sampler: sampler(picture_filter),
        }
    }
}

/// One side of a block, as a picture of 16 by 16 pixels.
pub fn block_icon(id: BlockId) -> RgbaImage {
    let side = paint::icon(id);
    let has_holes = !id.is_opaque();
    RgbaImage::from_fn(BLOCK_TEXELS as u32, BLOCK_TEXELS as u32, |x, y| {
        let [red, green, blue, alpha] = side[(y * BLOCK_TEXELS as u32 + x) as usize];
        [red, green, blue, if has_holes { alpha } else { 255 }].into()
    })
}

/// Uploads square layers, each followed by all its mipmaps.
fn upload(gpu: &Gpu, texels: &[[u8; 4]], side: u32, format: TextureFormat) -> wgpu::TextureView {
    let per_layer = (4 * side * side - 1) / 3;
    let shape = TextureShape {
        layers: texels.len() as u32 / per_layer,
        mip_levels: side.ilog2() + 1,
        ..TextureShape::new(UVec2::splat(side), format, wgpu::TextureUsages::COPY_DST)
    };
    let (descriptor, order) = (shape.descriptor("painted"), TextureDataOrder::LayerMajor);
    whole(&gpu.device.create_texture_with_data(
        &gpu.queue,
        &descriptor,
        order,
        texels.as_flattened(),
    ))
}

/// A block's look, and its top and side pictures one after the other.
fn paint_block(id: BlockId) -> (BlockLook, Vec<[u8; 4]>) {
    let BlockPictures { top, side, mean } = BlockPictures::of(id);
    let look = BlockLook {
        color: mean.into(),
        tint: id.block().tint,
        leafy: (id.kind() == BlockKind::Leaves).into(),
        glow: id.gives_light().into(),
        ..Default::default()
    };
    (look, [top, side].concat())
}
