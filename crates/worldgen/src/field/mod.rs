//! Noise fields: endless smooth functions of position, made of octaves.
//!
//! ```
//! use blockpath_voxel::{ColumnPos, Footprint};
//! use blockpath_worldgen::field::{Field, NoiseField, Style};
//! use blockpath_worldgen::seed::FieldSeed;
//!
//! let style = Style::Ridged;
//! let ridges = NoiseField { style, scale: 300.0, octaves: 4, persistence: 0.5, lacunarity: 2.0 };
//! let field = Field::new(&ridges, FieldSeed(1));
//!
//! let footprint = Footprint::of_blocks(ColumnPos::new(1 << 39, 0), 64, 64);
//! let values = field.sample(footprint);
//! assert_eq!(values[footprint.index(5, 9)], field.at(footprint.column(5, 9)));
//! ```

mod hash;
mod perlin;
mod simplex;
mod style;
mod value_noise;

use blockpath_voxel::{ColumnPos, Footprint, Level};

pub(crate) use self::hash::{Hasher, hash, share};
pub use self::style::Style;
pub(crate) use self::value_noise::ValueNoise;
use crate::curves::soft_clip;
use crate::raster::{Raster, coarser};
use crate::seed::FieldSeed;
use crate::settings::settings;
use crate::simd::vectorised;

/// The standard deviation of every field, whatever its style and octaves. The mean is 0.
pub const DEVIATION: f32 = 0.4;

/// Octaves finer than this are left out, in blocks: they would be static.
const FINEST_SCALE: f64 = 2.0;
/// How many columns the widest vectors hold.
const LANES: usize = 8;

settings! {
    /// A field of noise.
    pub struct NoiseField {
        /// Its character.
        style: Style,
        /// The size of its largest features.
        #[setting(4.0..=32768.0, "blocks")]
        scale: f32,
        /// How many layers of ever finer detail it has.
        #[setting(1..=10, "layers")]
        octaves: u32,
        /// How strong each layer is beside the one before.
        #[setting(0.0..=0.9, "times")]
        persistence: f32,
        /// How much finer each layer is than the one before.
        #[setting(1.5..=4.0, "times")]
        lacunarity: f32,
    }
}

impl NoiseField {
    /// The same field with features `factor` times as large.
    pub fn scaled(&self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..self.clone() }
    }
}

/// A seeded noise field. Its values lie mostly between -1 and 1.
#[derive(Clone, Debug)]
pub struct Field {
    style: Style,
    /// From coarse to fine.
    octaves: Vec<Octave>,
}

#[derive(Clone, Debug)]
struct Octave {
    hasher: Hasher,
    /// Lattice cells per block, as the cosine and sine parts of a rotation.
    frequency: [f64; 2],
    shift: [f64; 2],
    amplitude: f32,
    /// The level on whose columns it is sampled. Finer levels interpolate.
    level: Level,
}

impl Field {
    /// The field that `settings` describe.
    pub fn new(settings: &NoiseField, seed: FieldSeed) -> Self {
        let (mut scale, mut amplitude) = (f64::from(settings.scale).max(FINEST_SCALE), 1.0);
        // Each octave is turned further, so that no two lattices line up.
        let (mut cos, mut sin) = (12.0 / 13.0, 5.0 / 13.0);
        let mut octaves = Vec::with_capacity(settings.octaves as usize);
        while octaves.len() < settings.octaves as usize && scale >= FINEST_SCALE {
            let hasher = Hasher::new(seed, octaves.len() as u64);
            let spacing = (scale / settings.style.samples_per_cell()) as u64;
            octaves.push(Octave {
                hasher,
                frequency: [cos / scale, sin / scale],
                shift: [0, 1].map(|axis| hasher.share(axis, i64::MAX).into()),
                amplitude,
                level: Level(spacing.max(1).ilog2() as i32),
            });
            scale /= f64::from(settings.lacunarity);
            amplitude *= settings.persistence;
            (cos, sin) = (0.8 * cos - 0.6 * sin, 0.6 * cos + 0.8 * sin);
        }
        let variance: f32 = octaves.iter().map(|octave| octave.amplitude * octave.amplitude).sum();
        for octave in &mut octaves {
            octave.amplitude *= DEVIATION / variance.sqrt();
        }
        Self { style: settings.style, octaves }
    }

    /// The value at every column, less the octaves that are too fine for the footprint's level.
    pub fn sample(&self, footprint: Footprint) -> Vec<f32> {
        // An octave is kept until its features are under two columns wide, and the first always.
        let shows = |octave: &&Octave| octave.level.0 + 1 >= footprint.level.0;
        let count = self.octaves.iter().take_while(shows).count().max(1);
        self.sum(footprint, &self.octaves[..count]).values
    }

    /// The value at every column with all its octaves: the same at any level as [`Field::at`].
    pub fn sample_exactly(&self, footprint: Footprint) -> Vec<f32> {
        self.sum(footprint, &self.octaves).values
    }

    /// The value at one column, exactly as level 0 samples it. Footprints are far cheaper.
    pub fn at(&self, column: ColumnPos) -> f32 {
        self.sample_exactly(Footprint::of_blocks(column, 1, 1))[0]
    }

    /// A quick estimate of [`Field::at`] from its first few octaves.
    pub(crate) fn roughly_at(&self, column: ColumnPos, octaves: usize) -> f32 {
        let (x, z) = (column.x as f64, column.z as f64);
        self.octaves.iter().take(octaves).map(|octave| octave.value(self.style, x, z)).sum()
    }

    /// [`Field::roughly_at`] for many columns at once, which is far cheaper.
    pub(crate) fn roughly_over(&self, points: &Points, octaves: usize) -> Vec<f32> {
        let mut values = Vec::new();
        self.add(&self.octaves[..octaves.min(self.octaves.len())], points, &mut values);
        values
    }

    fn sum(&self, footprint: Footprint, octaves: &[Octave]) -> Raster {
        let (smooth, sampled) =
            octaves.split_at(octaves.partition_point(|octave| octave.level > footprint.level));
        let mut raster = match smooth {
            [] => Raster::zeros(footprint),
            _ => self.sum(coarser(footprint), smooth).refined(footprint),
        };
        if !sampled.is_empty() {
            self.add(sampled, &Points::of(footprint), &mut raster.values);
        }
        raster
    }

    fn add(&self, octaves: &[Octave], points: &Points, values: &mut Vec<f32>) {
        values.resize(points.x.len(), 0.0);
        for octave in octaves {
            // With the style fixed, the loop vectorises, unless it is Worley noise.
            vectorised!(match self.style {
                Style::Classic => octave.add_to(values, points, Style::Classic),
                Style::Simplex => octave.add_to(values, points, Style::Simplex),
                Style::Billow => octave.add_to(values, points, Style::Billow),
                Style::Ridged => octave.add_to(values, points, Style::Ridged),
                style => octave.add_to(values, points, style),
            });
        }
        values.truncate(points.count);
    }
}

/// Columns in the form that noise takes them.
pub(crate) struct Points {
    count: usize,
    x: Vec<f64>,
    z: Vec<f64>,
}

impl Points {
    /// Pads them to whole vectors: a few columns too many cost less than a few left over.
    fn new(mut x: Vec<f64>, mut z: Vec<f64>) -> Self {
        let count = x.len();
        x.resize(count.next_multiple_of(LANES), 0.0);
        z.resize(x.len(), 0.0);
        Self { count, x, z }
    }

    pub fn of(footprint: Footprint) -> Self {
        let [mut x, mut z] = [(); 2].map(|()| Vec::with_capacity(footprint.area() + LANES));
        x.extend((0..footprint.width).map(|x| footprint.column(x, 0).x as f64));
        (1..footprint.depth).for_each(|_| x.extend_from_within(..footprint.width));
        for row in 0..footprint.depth {
            z.resize(z.len() + footprint.width, footprint.column(0, row).z as f64);
        }
        Self::new(x, z)
    }
}

impl FromIterator<ColumnPos> for Points {
    fn from_iter<I: IntoIterator<Item = ColumnPos>>(columns: I) -> Self {
        let (x, z) = columns.into_iter().map(|at| (at.x as f64, at.z as f64)).unzip();
        Self::new(x, z)
    }
}

impl Octave {
    #[inline(always)]
    fn value(&self, style: Style, x: f64, z: f64) -> f32 {
        let ([cos, sin], [shift_x, shift_z]) = (self.frequency, self.shift);
        let (x, z) = (x * cos - z * sin + shift_x, x * sin + z * cos + shift_z);
        self.amplitude * style.noise(&self.hasher, x, z)
    }

    #[inline(always)]
    fn add_to(&self, values: &mut [f32], points: &Points, style: Style) {
        for ((value, &x), &z) in values.iter_mut().zip(&points.x).zip(&points.z) {
            *value += self.value(style, x, z);
        }
    }
}

/// The share of a field that lies below `value`, which spreads its values evenly from 0 to 1.
#[inline]
pub fn equalise(value: f32) -> f32 {
    // Close to the normal distribution's integral, with the shorter tails that noise has.
    let score = value / DEVIATION;
    0.5 + 0.5 * soft_clip(score * (0.76 + 0.16 * score * score))
}

/// The value that `share` of a field lies below: the inverse of [`equalise`].
pub fn quantile(share: f32) -> f32 {
    // Beyond any value that a field reaches, so shares of 0 and 1 mean none and all.
    let (mut low, mut high) = (-3.0, 3.0);
    for _ in 0..16 {
        let middle = 0.5 * (low + high);
        *(if equalise(middle) < share { &mut low } else { &mut high }) = middle;
    }
    low
}
