//! Chance that depends only on a seed and a place.

use blockpath_voxel::ColumnPos;
use noise::permutationtable::NoiseHasher;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::seed::{FieldSeed, scramble};

/// Hashes lattice points with a whole 64-bit seed. The `noise` crate's own table takes 32 bits
/// and repeats every 256 cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hasher(u64);

/// Odd numbers that spread each axis of a lattice over all 64 bits.
const AXES: [u64; 2] = [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F];

impl Hasher {
    /// One of the independent hashers that a seed gives.
    pub fn new(seed: FieldSeed, index: u64) -> Self {
        Self(xxh3_64_with_seed(&index.to_le_bytes(), seed.0))
    }

    /// The same hashes, counted from another lattice point.
    #[inline(always)]
    pub(super) fn moved(&self, x: i64, z: i64) -> Self {
        Self(self.0.wrapping_add(spread(x, z)))
    }

    /// The hash of a lattice point.
    #[inline(always)]
    pub(super) fn pair(&self, x: i64, z: i64) -> u32 {
        let sum = self.moved(x, z).0;
        let folded = ((sum ^ (sum >> 32)) as u32).wrapping_mul(0x7FEB_352D);
        (folded ^ (folded >> 15)).wrapping_mul(0x846C_A68B)
    }

    /// A number from 0 up to 1 for a lattice point.
    #[inline(always)]
    pub fn share(&self, x: i64, z: i64) -> f32 {
        (self.pair(x, z) >> 8) as f32 / (1 << 24) as f32
    }
}

#[inline(always)]
fn spread(x: i64, z: i64) -> u64 {
    (x as u64).wrapping_mul(AXES[0]).wrapping_add((z as u64).wrapping_mul(AXES[1]))
}

impl NoiseHasher for Hasher {
    /// Eight bits only: Worley noise divides the hash by 255.
    #[inline(always)]
    fn hash(&self, point: &[isize]) -> usize {
        (self.pair(point[0] as i64, point[1] as i64) >> 24) as usize
    }
}

/// Random bits for a place.
#[inline]
pub(crate) fn hash(seed: u64, place: ColumnPos) -> u64 {
    scramble(seed ^ spread(place.x, place.z))
}

/// The lowest 16 of some random bits, as a number from 0 up to 1.
#[inline]
pub(crate) fn share(bits: u64) -> f32 {
    f32::from(bits as u16) / 65536.0
}
