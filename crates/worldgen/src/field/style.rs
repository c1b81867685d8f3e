//! One octave of noise, in each style.

use noise::Vector2;
use noise::core::simplex::simplex_2d;
use noise::core::worley::{ReturnType, distance_functions, worley_2d};
use noise::permutationtable::NoiseHasher;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::perlin::perlin;
use crate::seed::FieldSeed;
use crate::settings::choice;

choice! {
    /// The character of a noise field.
    pub enum Style {
        /// Perlin's rolling noise.
        Classic,
        /// Rounder blobs on a lattice of triangles.
        Simplex,
        /// Puffy mounds with creases between them.
        Billow,
        /// Sharp crests with wide hollows between them.
        Ridged,
        /// Bowls around scattered points.
        Cellular,
        /// Flat tiles, each at its own height.
        Voronoi,
    }
}

impl Style {
    /// The noise at a point measured in lattice cells, with a mean of 0 and a deviation of 1.
    #[inline(always)]
    pub(super) fn noise(self, hasher: &Hasher, x: f64, z: f64) -> f32 {
        let point = Vector2::new(x, z);
        let worley = |kind| worley_2d(hasher, distance_functions::euclidean, kind, point) as f32;
        let (value, mean, deviation) = match self {
            Self::Classic => (perlin(hasher, x, z), 0.0, 0.43),
            Self::Simplex => (simplex_2d(point, hasher).0 as f32, 0.0, 0.384),
            Self::Billow => (perlin(hasher, x, z).abs(), 0.345, 0.255),
            Self::Ridged => (-perlin(hasher, x, z).abs(), -0.345, 0.255),
            Self::Cellular => (worley(ReturnType::Distance), -0.183, 0.341),
            Self::Voronoi => (worley(ReturnType::Value), 0.0, 0.58),
        };
        (value - mean) * (1.0 / deviation)
    }

    /// How many samples across a lattice cell show this style. Creases and edges need more.
    pub(super) fn samples_per_cell(self) -> f64 {
        match self {
            Self::Classic => 3.0,
            Self::Simplex | Self::Billow | Self::Ridged => 6.0,
            Self::Cellular | Self::Voronoi => 12.0,
        }
    }
}

/// Hashes lattice points with a whole 64-bit seed. The `noise` crate's own table takes 32 bits
/// and repeats every 256 cells.
#[derive(Clone, Copy, Debug)]
pub struct Hasher(u64);

/// Odd numbers that spread each axis of a lattice over all 64 bits.
const AXES: [u64; 4] =
    [0x9E37_79B9_7F4A_7C15, 0xC2B2_AE3D_27D4_EB4F, 0x1656_67B1_9E37_79F9, 0x27D4_EB2F_1656_67C5];

impl Hasher {
    /// One of the independent hashers that a seed gives.
    pub fn new(seed: FieldSeed, index: u64) -> Self {
        Self(xxh3_64_with_seed(&index.to_le_bytes(), seed.0))
    }

    /// The hash of a lattice point of up to four axes.
    #[inline(always)]
    pub fn bits(&self, point: impl IntoIterator<Item = i64>) -> u32 {
        let steps = point.into_iter().zip(AXES).map(|(at, axis)| (at as u64).wrapping_mul(axis));
        scramble(steps.fold(self.0, u64::wrapping_add))
    }

    /// [`Hasher::bits`] for two axes, in a form that vectorises.
    #[inline(always)]
    pub(super) fn pair(&self, x: i64, z: i64) -> u32 {
        let steps = (x as u64).wrapping_mul(AXES[0]).wrapping_add((z as u64).wrapping_mul(AXES[1]));
        scramble(self.0.wrapping_add(steps))
    }

    /// A number from 0 up to 1 for a lattice point.
    #[inline(always)]
    pub fn share(&self, x: i64, z: i64) -> f32 {
        (self.pair(x, z) >> 8) as f32 / (1 << 24) as f32
    }
}

#[inline(always)]
fn scramble(sum: u64) -> u32 {
    let folded = ((sum ^ (sum >> 32)) as u32).wrapping_mul(0x7FEB_352D);
    (folded ^ (folded >> 15)).wrapping_mul(0x846C_A68B)
}

impl NoiseHasher for Hasher {
    /// Eight bits only: Worley noise divides the hash by 255.
    #[inline(always)]
    fn hash(&self, point: &[isize]) -> usize {
        (self.bits(point.iter().map(|&at| at as i64)) >> 24) as usize
    }
}
