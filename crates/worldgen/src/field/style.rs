//! One octave of noise, in each style.

use noise::Vector2;
use noise::core::perlin::perlin_2d;
use noise::core::simplex::simplex_2d;
use noise::core::worley::{ReturnType, distance_functions, worley_2d};
use noise::permutationtable::NoiseHasher;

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
        let worley = |kind| worley_2d(hasher, distance_functions::euclidean, kind, point);
        let (value, mean, deviation) = match self {
            Self::Classic => (perlin_2d(point, hasher), 0.0, 0.43),
            Self::Simplex => (simplex_2d(point, hasher).0, 0.0, 0.384),
            Self::Billow => (perlin_2d(point, hasher).abs(), 0.345, 0.255),
            Self::Ridged => (-perlin_2d(point, hasher).abs(), -0.345, 0.255),
            Self::Cellular => (worley(ReturnType::Distance), -0.183, 0.341),
            Self::Voronoi => (worley(ReturnType::Value), 0.0, 0.58),
        };
        (value as f32 - mean) * (1.0 / deviation)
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

impl Hasher {
    /// One of the independent hashers that a seed gives.
    pub fn new(seed: FieldSeed, index: u64) -> Self {
        Self(Self(seed.0).bits([index as i64, seed.0.rotate_left(32) as i64, 0]))
    }

    /// The hash of a lattice point of up to four axes. Its upper bits are the best mixed.
    #[inline(always)]
    pub fn bits(&self, point: impl IntoIterator<Item = i64>) -> u64 {
        const AXES: [u64; 4] = [
            0x9E37_79B9_7F4A_7C15,
            0xC2B2_AE3D_27D4_EB4F,
            0x1656_67B1_9E37_79F9,
            0x27D4_EB2F_1656_67C5,
        ];
        let steps = point.into_iter().zip(AXES).map(|(at, axis)| (at as u64).wrapping_mul(axis));
        let sum = steps.fold(self.0, u64::wrapping_add);
        (sum ^ (sum >> 32)).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    }

    /// A number from 0 up to 1 for a lattice point.
    #[inline(always)]
    pub fn share(&self, x: i64, z: i64) -> f32 {
        (self.bits([x, z]) >> 40) as f32 / (1 << 24) as f32
    }
}

impl NoiseHasher for Hasher {
    /// Eight bits only: Worley noise divides the hash by 255.
    #[inline(always)]
    fn hash(&self, point: &[isize]) -> usize {
        (self.bits(point.iter().map(|&at| at as i64)) >> 56) as usize
    }
}
