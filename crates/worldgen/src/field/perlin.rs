//! Perlin noise without branches, so that a loop over many points vectorises.
//!
//! Three of the six styles and nearly every field use it. It gives what the `noise` crate's
//! `perlin_2d` gives for the same hasher, many times sooner.

use super::Hasher;
use crate::curves::lerp;

/// Adding this rounds away the fraction and leaves the whole number in the low bits.
pub(super) const NO_FRACTION_BITS: f64 = (3_u64 << 51) as f64;

/// The noise at a point measured in lattice cells, from -1 to 1.
#[inline(always)]
pub(super) fn perlin(hasher: &Hasher, x: f64, z: f64) -> f32 {
    let ((cell_x, x), (cell_z, z)) = (split(x), split(z));
    let corner = |east: i64, south: i64| {
        // Two bits of the hash choose one of the four diagonal gradients.
        let hash = hasher.pair(cell_x + east, cell_z + south);
        let flip = |value: f32, bit: u32| f32::from_bits(value.to_bits() ^ (hash >> bit << 31));
        flip(x - east as f32, 24) + flip(z - south as f32, 25)
    };
    let (east, south) = (fade(x), fade(z));
    let west_side = lerp(corner(0, 0), corner(0, 1), south);
    let east_side = lerp(corner(1, 0), corner(1, 1), south);
    (lerp(west_side, east_side, east) * std::f32::consts::SQRT_2).clamp(-1.0, 1.0)
}

/// The lattice cell that holds `at`, and the place within it.
#[inline(always)]
fn split(at: f64) -> (i64, f32) {
    let shifted = (at - 0.5) + NO_FRACTION_BITS;
    let cell = shifted.to_bits().wrapping_sub(NO_FRACTION_BITS.to_bits()) as i64;
    (cell, (at - (shifted - NO_FRACTION_BITS)) as f32)
}

#[inline(always)]
fn fade(at: f32) -> f32 {
    at * at * at * (at * (at * 6.0 - 15.0) + 10.0)
}

#[cfg(test)]
mod tests {
    use noise::core::perlin::perlin_2d;

    use super::*;
    use crate::seed::FieldSeed;

    #[test]
    fn it_equals_the_noise_crates_perlin_near_and_far() {
        let hasher = Hasher::new(FieldSeed(7), 0);
        for origin in [0.0, -3e11, 5e11] {
            for step in -500..500 {
                let (x, z) = (origin + f64::from(step) * 0.125, f64::from(step) * -0.377 - origin);
                let expected = perlin_2d([x, z].into(), &hasher) as f32;
                assert!((perlin(&hasher, x, z) - expected).abs() < 1e-5, "at {x}, {z}");
            }
        }
    }
}
