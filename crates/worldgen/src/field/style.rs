//! One octave of noise, in each style.

use noise::Vector2;
use noise::core::worley::{ReturnType, distance_functions, worley_2d};

use super::Hasher;
use super::perlin::perlin;
use super::simplex::simplex;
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
            Self::Simplex => (simplex(hasher, x, z), 0.0, 0.384),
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
