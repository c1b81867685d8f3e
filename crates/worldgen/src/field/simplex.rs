//! Simplex noise without branches, so that a loop over many points vectorises.
//!
//! It gives the very bits that the `noise` crate's `simplex_2d` gives for the same hasher, which
//! stored worlds depend on. So the order of the arithmetic is fixed.

use std::f64::consts::FRAC_1_SQRT_2;

use super::hash::Hasher;
use super::perlin::NO_FRACTION_BITS;

const SQRT_3: f64 = 1.732_050_807_568_877_2;
/// Shears the lattice of triangles into one of squares, and back.
const SKEW: f64 = (SQRT_3 - 1.0) / 2.0;
const UNSKEW: f64 = (1.0 - 1.0 / SQRT_3) / 2.0;

/// The noise at a point measured in lattice cells.
#[inline(always)]
pub(super) fn simplex(hasher: &Hasher, x: f64, z: f64) -> f32 {
    let skew = (x + z) * SKEW;
    let ((cell_x, left), (cell_z, top)) = (cell(x + skew), cell(z + skew));
    let unskew = (left + top) * UNSKEW;
    let (x, z) = (x - (left - unskew), z - (top - unskew));
    let first = hasher.moved(cell_x, cell_z);
    let (middle, east, south) =
        if x > z { (first.moved(1, 0), 1.0, 0.0) } else { (first.moved(0, 1), 0.0, 1.0) };
    let sum = corner(first, x, z)
        + corner(middle, x - east + UNSKEW, z - south + UNSKEW)
        + corner(first.moved(1, 1), x - 1.0 + 2.0 * UNSKEW, z - 1.0 + 2.0 * UNSKEW);
    sum as f32
}

/// The lattice cell that holds `at`, as an integer and as a float. A whole number that is not
/// positive counts to the cell below it.
#[inline(always)]
fn cell(at: f64) -> (i64, f64) {
    let nearest = (at + NO_FRACTION_BITS) - NO_FRACTION_BITS;
    let is_over = (nearest > at) | ((nearest == at) & (at <= 0.0));
    let cell = nearest - if is_over { 1.0 } else { 0.0 };
    ((cell + NO_FRACTION_BITS).to_bits().wrapping_sub(NO_FRACTION_BITS.to_bits()) as i64, cell)
}

/// What the lattice point at the origin of `hasher` adds at `(x, z)` from it.
#[inline(always)]
fn corner(hasher: Hasher, x: f64, z: f64) -> f64 {
    // Three bits of the hash choose one of eight gradients, along an axis or a diagonal.
    let bits = u64::from(hasher.pair(0, 0) >> 24);
    let flip = |value: f64, bit: u32| f64::from_bits(value.to_bits() ^ (bits >> bit << 63));
    let straight = flip(if bits & 2 == 0 { x } else { z }, 0);
    let diagonal = flip(x * FRAC_1_SQRT_2, 0) + flip(z * FRAC_1_SQRT_2, 1);
    let nearness = 1.0 - (x * x + z * z) * 2.0;
    let squared = if nearness > 0.0 { nearness * nearness } else { 0.0 };
    (2.0 * squared + squared * squared) * if bits & 4 == 0 { straight } else { diagonal }
}

#[cfg(test)]
mod tests {
    use noise::core::simplex::simplex_2d;

    use super::*;
    use crate::seed::FieldSeed;

    #[test]
    fn it_equals_the_noise_crates_simplex_exactly_near_and_far() {
        let hasher = Hasher::new(FieldSeed(7), 0);
        for origin in [0.0, 1e5, -3e11, 5e11] {
            for step in (-20_000..20_000).map(f64::from) {
                // The second point is not skewed, so it meets the borders of cells.
                for [x, z] in [[step * 0.013, step * -0.377], [step * 0.25, step * -0.25]] {
                    let (x, z) = (origin + x, z - origin);
                    let expected = simplex_2d([x, z].into(), &hasher).0 as f32;
                    assert_eq!(simplex(&hasher, x, z), expected, "at {x}, {z}");
                }
            }
        }
    }
}
