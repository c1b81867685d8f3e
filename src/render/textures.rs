//! The textures that never change: block pictures and noise, with their mipmaps.

use bevy::color::{ColorToComponents, ColorToPacked, LinearRgba, Srgba};
use bevy::math::{UVec2, Vec2, Vec3, Vec4};
use blockpath_voxel::{BlockId, BlockKind, Rgb};
use bytemuck::{Pod, Zeroable};
use image::RgbaImage;
use rayon::prelude::*;
use wgpu::util::{DeviceExt, TextureDataOrder};
use wgpu::{FilterMode, MipmapFilterMode, TextureFormat};

use super::gpu::{Gpu, TextureShape, whole};
use super::noise::Tiling;
use super::patterns::{self, BLOCK, PICTURE_SIDE};
use crate::quality::Quality;

const NOISE_SIDE: usize = 512;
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
    /// The mean of its top picture.
    color: [f32; 3],
    tint: f32,
    leafy: f32,
    glow: f32,
    spare: [f32; 2],
}

pub(super) fn linear(Rgb(color): Rgb) -> Vec3 {
    LinearRgba::from(Srgba::from_u8_array_no_alpha(color)).to_vec3()
}

impl Textures {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let blocks: Vec<_> = BlockId::all().collect();
        let (mut looks, pictures): (Vec<_>, Vec<_>) =
            blocks.into_par_iter().map(paint_block).unzip();
        looks.resize(BLOCK_SLOTS, BlockLook::default());
        let noise = with_mipmaps(noise(), NOISE_SIDE, 1.0);
        let noise: Vec<_> =
            noise.iter().map(|texel| LinearRgba::from_vec4(*texel).to_u8_array()).collect();

        let sampler = |filter, mipmap_filter, anisotropy_clamp| {
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: wgpu::AddressMode::Repeat,
                address_mode_v: wgpu::AddressMode::Repeat,
                mag_filter: filter,
                min_filter: filter,
                mipmap_filter,
                anisotropy_clamp,
                ..Default::default()
            })
        };
        let (smooth_sampler, picture_sampler) = match quality {
            Quality::Low => (
                sampler(FilterMode::Linear, MipmapFilterMode::Nearest, 1),
                sampler(FilterMode::Nearest, MipmapFilterMode::Nearest, 1),
            ),
            _ => (
                sampler(FilterMode::Linear, MipmapFilterMode::Linear, 1),
                sampler(FilterMode::Linear, MipmapFilterMode::Linear, 1),
            ),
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
            smooth_sampler,
            picture_sampler,
        }
    }
}

/// One side of a block, as a picture of 16 by 16 pixels.
pub fn block_icon(id: BlockId) -> RgbaImage {
    let (_, texels) = paint_block(id);
    let side = &texels[texels.len() / 2..];
    let has_holes = !id.is_opaque();
    RgbaImage::from_fn(BLOCK as u32, BLOCK as u32, |x, y| {
        let [red, green, blue, alpha] = side[(y * PICTURE_SIDE as u32 + x) as usize];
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

/// A block's look, and the sRGB texels of its top and side pictures.
fn paint_block(id: BlockId) -> (BlockLook, Vec<[u8; 4]>) {
    let block = id.block();
    // Leaves close up with distance, to match the solid ones of the coarse levels.
    let thickening = match block.kind {
        BlockKind::Leaves => 1.3,
        BlockKind::Plant | BlockKind::SeaPlant => 1.2,
        _ => 1.0,
    };
    let noise = block.name.bytes().fold(Tiling(0), |noise, letter| noise.and(letter.into()));
    let paint = |texture| {
        with_mipmaps(patterns::picture(texture, noise), PICTURE_SIDE as usize, thickening)
    };
    let top = paint(block.texture);
    let side = block.side.map_or_else(|| top.clone(), paint);
    let look = BlockLook {
        color: top[top.len() - 1].truncate().into(),
        tint: block.tint,
        leafy: (block.kind == BlockKind::Leaves).into(),
        glow: id.gives_light().into(),
        ..Default::default()
    };
    let encode = |texel: &Vec4| Srgba::from(LinearRgba::from_vec4(*texel)).to_u8_array();
    (look, top.iter().chain(&side).map(encode).collect())
}

/// Appends each half-size picture down to one texel, multiplying alpha by `thickening` each time.
fn with_mipmaps(mut texels: Vec<Vec4>, mut side: usize, thickening: f32) -> Vec<Vec4> {
    while side > 1 {
        let (start, half) = (texels.len() - side * side, side / 2);
        for index in 0..half * half {
            let corner = start + index / half * 2 * side + index % half * 2;
            let mean =
                [0, 1, side, side + 1].map(|step| texels[corner + step]).iter().sum::<Vec4>() / 4.0;
            texels.push(mean.with_w((mean.w * thickening).min(1.0)));
        }
        side = half;
    }
    texels
}

/// Clouds, mottling, and the two slopes of waves.
fn noise() -> Vec<Vec4> {
    let place = |index: usize| {
        Vec2::new((index % NOISE_SIDE) as f32, (index / NOISE_SIDE) as f32) / NOISE_SIDE as f32
    };
    let stretch = |value: f32, contrast: f32| 0.5 + (value - 0.5) * contrast;
    let texel = |place: Vec2| {
        Vec4::new(
            stretch(Tiling(1).fractal(place, 14, 5, 0.66), 1.6),
            stretch(Tiling(2).fractal(place, 8, 6, 0.9), 1.6),
            stretch(Tiling(3).fractal(place, 40, 3, 0.7), 1.4),
            stretch(Tiling(4).fractal(place, 44, 3, 0.7), 1.4),
        )
    };
    (0..NOISE_SIDE * NOISE_SIDE).into_par_iter().map(|index| texel(place(index))).collect()
}
