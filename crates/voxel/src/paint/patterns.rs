//! Paints the pixel art of blocks from the patterns and colours in `assets/blocks.ron`.

use crate::{Pattern, Texture};
use glam::{IVec2, Vec2, Vec3, Vec4};

use super::noise::Tiling;

/// Texels along one side of a block.
pub const BLOCK_TEXELS: i32 = 16;
/// Blocks along one side of a texture. Spanning several hides the repetition.
pub const TEXTURE_BLOCKS: i32 = 4;
/// Texels along one side of a texture.
pub const TEXTURE_SIDE: i32 = BLOCK_TEXELS * TEXTURE_BLOCKS;

/// One texel before it has colours.
struct Paint {
    /// How much of the accent colour it takes.
    accent: f32,
    brightness: f32,
    /// For cut-out textures, whether it is there at all; for others, whether climate tints it.
    marked: bool,
}

const HOLE: Paint = Paint { accent: 0.0, brightness: 0.62, marked: false };

fn paint(accent: f32, brightness: f32) -> Paint {
    Paint { accent, brightness, marked: true }
}

/// The linear colours of a texture's first `side` texels each way, row by row.
/// Alpha is [`Paint::marked`].
pub(super) fn texels(
    Texture(pattern, main, accent): Texture,
    noise: Tiling,
    side: i32,
) -> Vec<Vec4> {
    let (main, accent): (Vec3, Vec3) = (main.linear(), accent.linear());
    let texels = (0..side * side).map(|index| {
        let texel = IVec2::new(index % side, index / side);
        let paint = Brush { texel, noise }.paint(pattern);
        let speck = 0.95 + 0.1 * noise.and(99).white(texel);
        (main.lerp(accent, paint.accent) * paint.brightness * speck).extend(paint.marked.into())
    });
    texels.collect()
}

/// Rounds to a few shades, which is what makes a texture look like pixel art.
fn shades(value: f32) -> f32 {
    (value.clamp(0.0, 1.0) * 3.0).round() / 3.0
}

struct Brush {
    texel: IVec2,
    noise: Tiling,
}

impl Brush {
    fn place(&self) -> Vec2 {
        (self.texel.as_vec2() + 0.5) / TEXTURE_SIDE as f32
    }

    /// Smooth noise with this many cells across and down the texture.
    fn smooth(&self, across: i32, down: i32) -> f32 {
        self.noise.and((across * 64 + down) as u32).smooth(self.place(), IVec2::new(across, down))
    }

    fn paint(&self, pattern: Pattern) -> Paint {
        let speck = self.noise.white(self.texel);
        let in_block = self.texel % BLOCK_TEXELS;
        let mottle = || shades(self.smooth(10, 14) + 0.6 * self.smooth(24, 32) - 0.35);
        match pattern {
            Pattern::Grain => paint(shades(0.75 * speck + 0.6 * self.smooth(16, 16) - 0.25), 1.02),
            Pattern::Mottle => paint(mottle(), 1.0),
            Pattern::Layers => paint(shades(1.2 * self.smooth(3, 24) + 0.3 * speck - 0.3), 1.0),
            Pattern::Bark => paint(shades(1.5 * self.smooth(32, 6) + 0.25 * speck - 0.4), 1.0),
            Pattern::Dashes => paint((self.smooth(14, 64) > 0.8).into(), 1.0 - 0.12 * mottle()),
            Pattern::Pebbles => {
                let (offset, own) = self.noise.nearest(self.place(), 14);
                paint(shades(offset.length() * 1.3 - 0.25), 0.9 + 0.25 * own - 0.2 * offset.y)
            }
            Pattern::Ore => match self.noise.nearest(self.place(), 11) {
                (offset, own) if offset.length() < 0.2 + 0.2 * own => paint(1.0, 1.0 - offset.y),
                _ => paint(0.0, 1.0 - 0.3 * mottle()),
            },
            Pattern::Fringe => {
                let length =
                    5.0 + 4.0 * self.noise.and(1).white(self.texel / IVec2::new(1, BLOCK_TEXELS));
                match length - in_block.y as f32 {
                    0.0.. => paint(1.0, 0.8 + 0.2 * shades(speck)),
                    -1.0..0.0 => Paint { brightness: 0.6, ..HOLE },
                    _ => Paint { brightness: 0.7 + 0.35 * shades(speck), ..HOLE },
                }
            }
            Pattern::Rings => match (in_block.as_vec2() - 7.5).abs() {
                offset if offset.max_element() > 7.0 => paint(1.0, 1.0),
                offset => {
                    paint(0.0, 1.0 - 0.25 * ((offset.length() * 0.5 + speck * 0.2) % 1.0).round())
                }
            },
            Pattern::Planks => self.courses(IVec2::new(BLOCK_TEXELS, 4), 0.3 * self.smooth(6, 64)),
            Pattern::Bricks => self.courses(IVec2::new(8, 4), 0.15 * speck),
            Pattern::Torch => match (in_block.as_vec2() - Vec2::new(7.5, 5.0)).abs() {
                flame if flame.x + 0.6 * flame.y < 2.4 => paint(1.0, 1.3 - 0.2 * flame.length()),
                stick if stick.x < 1.0 && in_block.y > 7 => paint(0.0, 0.8 + 0.3 * speck),
                _ => HOLE,
            },
            Pattern::Foliage => match self.noise.nearest(self.place(), 18) {
                (offset, _) if offset.length() > 0.58 => HOLE,
                (offset, own) => paint(shades(own - 0.6 * offset.y), 1.02 - 0.35 * offset.length()),
            },
            Pattern::Blades => self.stems(9, 4.0..15.0, |_, _| false),
            Pattern::Flower => self.stems(3, 6.0..13.0, |_, from_tip| from_tip.length() < 1.9),
            Pattern::Mushroom => self.stems(2, 3.0..8.0, |_, from_tip| {
                from_tip.y > -0.8 && (from_tip * Vec2::new(1.0, 1.4)).length() < 3.2
            }),
            Pattern::Fronds => self.stems(4, 8.0..15.0, |up, from_stem| {
                let leaflet = (up - from_stem.x.abs()).rem_euclid(3.0) < 1.2;
                leaflet && up > 2.0 && from_stem.x.abs() < (-from_stem.y * 0.45).min(2.8)
            }),
        }
    }

    /// Staggered rows of pieces, with joints in the accent colour.
    fn courses(&self, piece: IVec2, grain: f32) -> Paint {
        let staggered =
            (self.texel + IVec2::X * (self.texel.y / piece.y) * piece.x / 2) % TEXTURE_SIDE;
        let is_joint = (staggered % piece).min_element() == 0;
        paint(is_joint.into(), 0.78 + 0.2 * self.noise.and(2).white(staggered / piece) + grain)
    }

    /// Leaning stems, different in each block. `is_accent` gets a texel's height and its offset
    /// across from the stem and up from the tip.
    fn stems(
        &self,
        count: u32,
        heights: std::ops::Range<f32>,
        is_accent: fn(f32, Vec2) -> bool,
    ) -> Paint {
        let in_block = self.texel % BLOCK_TEXELS;
        let (across, up) = (in_block.x as f32 - 7.5, (BLOCK_TEXELS - 1 - in_block.y) as f32);
        let mut found = Paint { brightness: 1.0, ..HOLE };
        for stem in 0..count {
            let [place, height, lean] = [1, 2, 3]
                .map(|part| self.noise.and(stem * 4 + part).white(self.texel / BLOCK_TEXELS));
            let root = ((stem as f32 + place) / count as f32 - 0.5) * 9.0;
            let height = heights.start + (heights.end - heights.start) * height;
            let bend = (root * 0.5 + (lean - 0.5) * 2.0) * (up.min(height) / 14.0).powi(2);
            let offset = Vec2::new(across - root - bend, up - height);
            if is_accent(up, offset) {
                return paint(1.0, 0.85 + 0.3 * self.noise.white(self.texel));
            } else if offset.x.abs() < 0.55 && offset.y < 0.0 {
                found = paint(0.0, 0.8 + 0.25 * lean + 0.35 * up / 15.0);
            }
        }
        found
    }
}
