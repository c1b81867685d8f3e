//! Gullies that run downhill and branch, without simulating any water.
//!
//! A height field is refined one level at a time. At each level, stripes are cut into it along
//! the way that it falls. The next, finer stripes run down the sides of those, so they branch
//! off them as real gullies do. Crests and valley floors are sharpened on the way.

use blockpath_voxel::{Footprint, Level};

use crate::curves::wave;
use crate::field::Hasher;
use crate::grid::{Grid, coarser};
use crate::seed::FieldSeed;

/// The distance from one gully to the next, in columns of the level that cuts them.
const SPACING: f32 = 5.0;
/// Stripes start afresh every 2ⁿ columns, so that they can follow a slope that turns.
const PATCH_BITS: i64 = 3;
const PATCH: i64 = 1 << PATCH_BITS;
/// Steeper slopes than this, as rise over run, get no deeper gullies.
const FULL_SLOPE: f32 = 0.6;
/// How much of the rounding that refinement gives a crest is taken back.
const SHARPENING: f32 = 0.22;

/// Erodes a height field that is measured in blocks.
pub(super) struct Erosion {
    hasher: Hasher,
    strength: f32,
    /// The level of the largest gullies.
    coarsest: Level,
    /// The level of the smallest.
    finest: Level,
}

impl Erosion {
    pub fn new(seed: FieldSeed, strength: f32, coarsest: Level, finest: Level) -> Self {
        Self { hasher: Hasher::new(seed, 0), strength, coarsest, finest }
    }

    /// The eroded heights over `footprint`. `source` is asked at the coarsest level or above.
    pub fn apply(&self, footprint: Footprint, source: &impl Fn(Footprint) -> Grid) -> Grid {
        if footprint.level > self.coarsest {
            return source(footprint);
        }
        if footprint.level < self.finest {
            return self.apply(coarser(footprint), source).refined(footprint);
        }
        let wider = footprint.grown(1);
        let heights = if footprint.level == self.coarsest {
            source(wider)
        } else {
            self.apply(coarser(wider), source).refined(wider)
        };
        if heights.values.iter().all(|&height| height == 0.0) {
            return Grid::zeros(footprint);
        }
        self.cut(&heights, footprint)
    }

    /// Cuts one level's gullies into `heights`, which has a margin of one column.
    fn cut(&self, heights: &Grid, footprint: Footprint) -> Grid {
        let Footprint { level, min, width, depth } = footprint;
        let stride = level.stride() as f32;
        let (first_x, first_z) = (min.x >> level.0, min.z >> level.0);
        let across: Vec<f32> = (0..width as i64)
            .map(|x| ((first_x + x) % PATCH + PATCH) % PATCH)
            .map(|x| x as f32)
            .collect();
        let mut phases = [(); 4].map(|()| vec![0.0; width]);
        let mut values = Vec::with_capacity(footprint.area());
        for z in 0..depth {
            let row_z = first_z + z as i64;
            let down = row_z.rem_euclid(PATCH) as f32;
            if z == 0 || down == 0.0 {
                self.find_phases(&mut phases, level, first_x, row_z >> PATCH_BITS);
            }
            let row = |x: usize, z: usize| &heights.values[z * (width + 2) + x..][..width];
            let [north, south] = [row(1, z), row(1, z + 2)];
            let [west, here, east] = [row(0, z + 1), row(1, z + 1), row(2, z + 1)];
            let [a, b, c, d] = phases.each_ref().map(|phases| &phases[..width]);
            let across = &across[..width];
            values.extend((0..width).map(|x| {
                let fall = [east[x] - west[x], south[x] - north[x]];
                let drop = (fall[0] * fall[0] + fall[1] * fall[1]).sqrt();
                let turns = 1.0 / (SPACING * drop + f32::EPSILON);
                let frequency = [-fall[1] * turns, fall[0] * turns];
                let stripe = stripes(frequency, [across[x], down], [a[x], b[x], c[x], d[x]]);
                let bulge = 4.0 * here[x] - (north[x] + south[x] + west[x] + east[x]);
                let steepness = (0.5 * drop).min(FULL_SLOPE * stride);
                let crest = bulge.abs() / (bulge.abs() + drop + f32::EPSILON);
                here[x] + self.strength * (steepness * stripe + SHARPENING * crest * bulge)
            }));
        }
        Grid { footprint, values }
    }

    /// For each column of a row, the phases of the stripes at the four corners of its patch.
    fn find_phases(&self, phases: &mut [Vec<f32>; 4], level: Level, first_x: i64, patch_z: i64) {
        for (corner, phases) in (0..).zip(phases) {
            // Sixteen rows of patches share no phase with another level's.
            let row = ((patch_z + corner / 2) << 4) + i64::from(level.0);
            for (x, phase) in (first_x..).zip(phases) {
                *phase = self.hasher.share((x >> PATCH_BITS) + corner % 2, row);
            }
        }
    }
}

/// Stripes from -1 to 1 at a place in a patch, blended from those of its corners.
#[inline(always)]
fn stripes(frequency: [f32; 2], place: [f32; 2], phases: [f32; 4]) -> f32 {
    let side = PATCH as f32;
    let [east, south] = place.map(|at| at / side).map(|at| at * at * (3.0 - 2.0 * at));
    let (west, north) = (1.0 - east, 1.0 - south);
    let weights = [west * north, east * north, west * south, east * south];
    let turns = frequency[0] * place[0] + frequency[1] * place[1];
    let [step_x, step_z] = frequency.map(|frequency| frequency * side);
    let turns = [turns, turns - step_x, turns - step_z, turns - step_x - step_z];
    let (mut sine, mut cosine) = (0.0, 0.0);
    for corner in 0..4 {
        sine += weights[corner] * wave(turns[corner] + phases[corner]);
        cosine += weights[corner] * wave(turns[corner] + phases[corner] + 0.25);
    }
    // Corners that are out of step cancel; this restores most of the depth.
    sine / (sine * sine + cosine * cosine + 0.1).sqrt()
}
