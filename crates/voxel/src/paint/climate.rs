//! What a column's climate does to the colours of its blocks. The shaders do the same.

use glam::Vec3;

use crate::Rgb;

/// The grass colour that the textures of blocks are painted for.
const PLAIN_GRASS: Rgb = Rgb([104, 152, 62]);
/// What deep water makes of a column's water colour.
const DEEP_FACTOR: Vec3 = Vec3::new(0.3, 0.42, 0.56);
/// What shallow water makes of it, and adds.
const SHALLOW_FACTOR: Vec3 = Vec3::new(0.9, 1.45, 1.1);
const SHALLOW_GLOW: Vec3 = Vec3::new(0.01, 0.05, 0.03);
/// How fast the one gives way to the other, for each block of depth.
const DARKENING: f32 = 0.11;

/// The factor on the linear colour of a block whose [`tint`](crate::Block::tint) is `strength`,
/// where the grass has this colour.
#[inline]
pub fn climate_tint(grass: Rgb, strength: f32) -> Vec3 {
    let ratio = channels(grass) / channels(PLAIN_GRASS);
    Vec3::ONE.lerp(ratio * ratio, strength)
}

/// The linear colour of water that is `depth` blocks deep, in a column with this water colour.
#[inline]
pub fn water_shade(water: Rgb, depth: f32) -> Vec3 {
    let own = channels(water) * channels(water);
    (own * DEEP_FACTOR).lerp(own * SHALLOW_FACTOR + SHALLOW_GLOW, (-depth * DARKENING).exp())
}

#[inline]
fn channels(color: Rgb) -> Vec3 {
    Vec3::from(color.0.map(f32::from)) / 255.0
}
