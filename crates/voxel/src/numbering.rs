//! Ways to give one number to a pair of integers.

use crate::RegionPos;

/// The number of a region on the square spiral.
///
/// Ring `k` starts at its top centre with `(2k - 1)²` and runs clockwise:
///
/// ```text
///        x →
///   z    8  1  2
///   ↓    7  0  3
///        6  5  4
/// ```
///
/// It is exact within 2³¹ rings, which is twice as far as the world reaches.
pub fn spiral_number(RegionPos { x, z }: RegionPos) -> u64 {
    let ring = x.abs().max(z.abs());
    let along = match (x, z) {
        (0, 0) => return 0,
        (0.., _) if z == -ring => x,
        _ if x == ring => 2 * ring + z,
        _ if z == ring => 4 * ring - x,
        _ if x == -ring => 6 * ring - z,
        _ => 8 * ring + x,
    };
    (2 * ring as u64 - 1).wrapping_pow(2).wrapping_add(along as u64)
}

/// The region with this number: the inverse of [`spiral_number`].
pub fn spiral_position(number: u64) -> RegionPos {
    if number == 0 {
        return RegionPos::new(0, 0);
    }
    let ring = number.isqrt().div_ceil(2);
    let along = (number - (2 * ring - 1).pow(2)) as i64;
    let ring = ring as i64;
    match (along + ring) / (2 * ring) {
        0 => RegionPos::new(along, -ring),
        1 => RegionPos::new(ring, along - 2 * ring),
        2 => RegionPos::new(4 * ring - along, ring),
        3 => RegionPos::new(-ring, 6 * ring - along),
        _ => RegionPos::new(along - 8 * ring, -ring),
    }
}

/// The number of a pair of positive integers, counted along the diagonals of a triangle.
pub const fn triangle_number(a: u16, b: u16) -> u64 {
    let (a, b) = (a as u64, b as u64);
    (a + b - 1) * (a + b) / 2 - (a - 1)
}

/// The number of the border between two cells with small indices, the same from either side.
pub fn border_number(one: u8, other: u8) -> u64 {
    triangle_number(u16::from(one.min(other)) + 1, u16::from(one.max(other)) + 1)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{REGION_SIDE, WORLD_LIMIT};

    #[test]
    fn the_spiral_follows_a_walk_round_each_ring() {
        let mut number = 0;
        for ring in 1..40 {
            let mut at = RegionPos::new(0, -ring);
            let side = 2 * ring;
            for (x, z, steps) in
                [(1, 0, ring), (0, 1, side), (-1, 0, side), (0, -1, side), (1, 0, ring)]
            {
                for _ in 0..steps {
                    number += 1;
                    assert_eq!((spiral_number(at), spiral_position(number)), (number, at));
                    at = RegionPos::new(at.x + x, at.z + z);
                }
            }
        }
    }

    #[test]
    fn the_spiral_is_exact_at_the_edge_of_the_world() {
        let edge = WORLD_LIMIT / REGION_SIDE;
        let places = [-edge, 1 - edge, -1, 0, 1, edge - 1, edge];
        for region in places.iter().flat_map(|&x| places.map(|z| RegionPos::new(x, z))) {
            assert_eq!(spiral_position(spiral_number(region)), region);
        }
    }

    #[test]
    fn triangle_numbers_match_the_reference_and_never_repeat() {
        let pairs = [(1, 1), (2, 1), (1, 2), (1, 5), (100, 100)];
        assert_eq!(pairs.map(|(a, b)| triangle_number(a, b)), [1, 2, 3, 15, 19801]);
        let borders = (0..=255).flat_map(|a| (0..=255).map(move |b| border_number(a, b)));
        assert_eq!(borders.collect::<BTreeSet<_>>().len(), 256 * 257 / 2);
    }
}
