//! Paints the game's textures: the pixel art of blocks, and noise for clouds and waves.

mod climate;
mod noise;
mod patterns;

use glam::{Vec2, Vec3, Vec4};

pub use self::climate::{climate_tint, water_shade};
use self::noise::Tiling;
pub use self::patterns::{BLOCK_TEXELS, TEXTURE_BLOCKS, TEXTURE_SIDE};
use crate::mesh::Face;
use crate::{BlockId, BlockKind, Rgb, Texture};

/// Texels along one side of [`noise`].
pub const NOISE_SIDE: usize = 512;

/// The textures of one block, in sRGB. Each is square, repeats, and is followed by its mipmaps.
///
/// In a texture with holes, alpha says what is there. In others, it says what climate tints.
pub struct BlockTextures {
    /// On its top and bottom.
    pub top: Vec<[u8; 4]>,
    /// On its sides.
    pub side: Vec<[u8; 4]>,
    /// Its colour from afar, in linear light.
    pub mean: Vec3,
}

impl BlockTextures {
    /// Paints them.
    pub fn of(id: BlockId) -> Self {
        let block = id.block();
        // Leaves close up with distance, to match the solid ones of the coarse levels.
        let thickening = match block.kind {
            BlockKind::Leaves => 1.3,
            BlockKind::Plant | BlockKind::SeaPlant => 1.2,
            _ => 1.0,
        };
        let paint = |texture| {
            let texels = patterns::texels(texture, grain_of(id), TEXTURE_SIDE);
            with_mipmaps(texels, TEXTURE_SIDE as usize, thickening)
        };
        let top = paint(block.texture);
        let side = block.side.map_or_else(|| top.clone(), paint);
        // Grass is seen from above, and a trunk from the side.
        let seen = if block.tint > 0.0 { &top } else { &side };
        let mean = seen[seen.len() - 1].truncate();
        Self {
            top: top.iter().map(encode).collect(),
            side: side.iter().map(encode).collect(),
            mean,
        }
    }
}

/// One face of one block, [`BLOCK_TEXELS`] each way. Its alpha says only what is there.
pub fn face(id: BlockId, face: Face) -> Vec<[u8; 4]> {
    let texture = id.block().side.filter(|_| !face.is_level()).unwrap_or(id.block().texture);
    let texels = patterns::texels(texture, grain_of(id), BLOCK_TEXELS).into_iter();
    texels.map(|texel| encode(&if id.is_opaque() { texel.with_w(1.0) } else { texel })).collect()
}

/// The mean linear colour of one block's worth of one of its textures. Holes count for nothing.
pub fn mean_color(id: BlockId, texture: Texture) -> Vec3 {
    let texels = patterns::texels(texture, grain_of(id), BLOCK_TEXELS);
    let shown = texels.iter().filter(|texel| id.is_opaque() || texel.w > 0.0);
    let sum: Vec4 = shown.map(|texel| texel.with_w(1.0)).sum();
    sum.truncate() / sum.w.max(1.0)
}

fn grain_of(id: BlockId) -> Tiling {
    id.block().name.bytes().fold(Tiling(0), |noise, letter| noise.and(letter.into()))
}

fn encode(texel: &Vec4) -> [u8; 4] {
    let Rgb([red, green, blue]) = Rgb::from_linear(texel.truncate());
    [red, green, blue, byte(texel.w)]
}

/// A square that repeats, with its mipmaps: clouds, mottling, and the two slopes of waves.
pub fn noise() -> Vec<[u8; 4]> {
    let stretch = |value: f32, contrast: f32| 0.5 + (value - 0.5) * contrast;
    let texel = |index: usize| {
        let place =
            Vec2::new((index % NOISE_SIDE) as f32, (index / NOISE_SIDE) as f32) / NOISE_SIDE as f32;
        Vec4::new(
            stretch(Tiling(1).fractal(place, 12, 6, 0.6), 1.55),
            stretch(Tiling(2).fractal(place, 8, 6, 0.9), 1.6),
            stretch(Tiling(3).fractal(place, 40, 3, 0.7), 1.4),
            stretch(Tiling(4).fractal(place, 44, 3, 0.7), 1.4),
        )
    };
    let texels = with_mipmaps((0..NOISE_SIDE * NOISE_SIDE).map(texel).collect(), NOISE_SIDE, 1.0);
    texels.iter().map(|texel| texel.to_array().map(byte)).collect()
}

fn byte(unit: f32) -> u8 {
    (unit * 255.0 + 0.5) as u8
}

/// Appends each half-size texture down to one texel, multiplying alpha by `thickening` each time.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_face_is_a_corner_of_its_texture() {
        let texels = BLOCK_TEXELS as usize;
        let colors =
            |row: &[[u8; 4]]| Vec::from_iter(row[..texels].iter().map(|it| it[..3].to_vec()));
        for id in BlockId::all() {
            let BlockTextures { top, side, .. } = BlockTextures::of(id);
            for (whole, way) in [(top, Face::Up), (side, Face::East)] {
                let rows = whole.chunks(TEXTURE_SIDE as usize).take(texels);
                assert!(rows.map(colors).eq(face(id, way).chunks(texels).map(colors)), "{id:?}");
            }
        }
    }
}
