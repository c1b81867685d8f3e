//! Gullies that run downhill and branch, without simulating any water.
//!
//! A height field is refined one level at a time. At each level, stripes are cut into it along
//! the way that it falls. The next, finer stripes run down the sides of those, so they branch
//! off them as real gullies do. Crests and valley floors are sharpened on the way.

use blockpath_voxel::{Footprint, Level};

use crate::curves::{lerp, smoothstep, wave};
use crate::field::Hasher;
use crate::raster::{Raster, coarser};
use crate::seed::FieldSeed;
use crate::simd::vectorised;

/// The distance from one gully to the next, in columns of the level that cuts them.
const SPACING: f32 = 5.0;
/// Stripes start afresh every 2ⁿ columns, so that they can follow a slope that turns.
const PATCH_BITS: i64 = 3;
const PATCH: i64 = 1 << PATCH_BITS;
/// Steeper slopes than this, as rise over run, get no deeper gullies.
const FULL_SLOPE: f32 = 0.8;
/// How much of the rounding that refinement gives a crest is taken back.
const SHARPENING: f32 = 0.5;
/// How much shallower the gullies of each finer level are, for their size.
const FADING: f32 = 0.2;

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
    pub fn apply(&self, footprint: Footprint, source: &impl Fn(Footprint) -> Raster) -> Raster {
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
            return Raster::zeros(footprint);
        }
        self.cut(&heights, footprint)
    }

    /// Cuts one level's gullies into `heights`, which has a margin of one column.
    fn cut(&self, heights: &Raster, footprint: Footprint) -> Raster {
        let Footprint { level, width, depth, .. } = footprint;
        // The rows and their margins are taken as one long run, which vectorises better.
        let row = width + 2;
        let count = depth * row - 2;
        let mut run = vec![0.0; count];
        let patches = self.patches(footprint, row);
        let finer = (self.coarsest.0 - level.0) as f32;
        let gullies = Gullies {
            depth: self.strength / (1.0 + FADING * finer),
            sharpening: self.strength * SHARPENING,
            full_drop: 2.0 * FULL_SLOPE * level.stride() as f32,
        };
        vectorised!(gullies.cut(&mut run, &heights.values, row, &patches));
        let mut values = Vec::with_capacity(footprint.area());
        run.chunks(row).for_each(|row| values.extend_from_slice(&row[..width]));
        Raster { footprint, values }
    }

    /// For rows of `row` columns: each column's x and z within its patch, and the phases of the
    /// stripes at the four corners of that patch.
    fn patches(&self, footprint: Footprint, row: usize) -> [Vec<f32>; 6] {
        let level = footprint.level.0;
        let (first_x, first_z) = (footprint.min.x >> level, footprint.min.z >> level);
        let mut parts = [(); 6].map(|()| Vec::with_capacity(row * footprint.depth));
        let [across, down, phases @ ..] = &mut parts;
        let xs = first_x..first_x + row as i64;
        for z in first_z..first_z + footprint.depth as i64 {
            down.resize(down.len() + row, (z & (PATCH - 1)) as f32);
            if z == first_z {
                across.extend(xs.clone().map(|x| (x & (PATCH - 1)) as f32));
            } else {
                across.extend_from_within(..row);
            }
            for (corner, phases) in (0..).zip(phases.iter_mut()) {
                if z == first_z || z & (PATCH - 1) == 0 {
                    // The level rides in the low bits, so that each has phases of its own.
                    let key = (((z >> PATCH_BITS) + corner / 2) << 4) + i64::from(level);
                    phases.extend(
                        xs.clone().map(|x| self.hasher.share((x >> PATCH_BITS) + corner % 2, key)),
                    );
                } else {
                    phases.extend_from_within(phases.len() - row..);
                }
            }
        }
        parts
    }
}

/// The gullies of one level.
struct Gullies {
    /// Their depth, for each block that the land falls from one column to the next.
    depth: f32,
    sharpening: f32,
    /// The fall over two columns at which they reach their full depth, in blocks.
    full_drop: f32,
}

impl Gullies {
    #[inline(always)]
    fn cut(&self, eroded: &mut [f32], heights: &[f32], row: usize, patches: &[Vec<f32>; 6]) {
        let count = eroded.len();
        let from = |start: usize| &heights[start..start + count];
        let (north, south) = (from(1), from(2 * row + 1));
        let (west, here, east) = (from(row), from(row + 1), from(row + 2));
        let part = |index: usize| &patches[index][..count];
        let (across, down, phases) = (part(0), part(1), [part(2), part(3), part(4), part(5)]);
        for at in 0..count {
            let fall = [east[at] - west[at], south[at] - north[at]];
            let drop = (fall[0] * fall[0] + fall[1] * fall[1]).sqrt();
            let turns = 1.0 / (SPACING * drop + f32::EPSILON);
            let phases = [phases[0][at], phases[1][at], phases[2][at], phases[3][at]];
            let stripe =
                stripes([-fall[1] * turns, fall[0] * turns], [across[at], down[at]], phases);
            // On a crest or a valley floor the stripes give way to sharpening.
            let bulge = 4.0 * here[at] - (north[at] + south[at] + west[at] + east[at]);
            let crest = bulge * bulge / (bulge * bulge + drop * drop + f32::EPSILON);
            let gully = 0.5 * self.depth * drop.min(self.full_drop) * stripe;
            let edge = self.sharpening * bulge.min(0.5 * self.full_drop).max(-0.5 * self.full_drop);
            eroded[at] = here[at] + lerp(gully, edge, crest);
        }
    }
}

/// Stripes from -1 to 1 at a place in a patch, blended from those of its corners.
#[inline(always)]
fn stripes(frequency: [f32; 2], place: [f32; 2], phases: [f32; 4]) -> f32 {
    let side = PATCH as f32;
    let [east, south] = [smoothstep(0.0, side, place[0]), smoothstep(0.0, side, place[1])];
    let (west, north) = (1.0 - east, 1.0 - south);
    let weights = [west * north, east * north, west * south, east * south];
    let turns = frequency[0] * place[0] + frequency[1] * place[1];
    let [step_x, step_z] = [frequency[0] * side, frequency[1] * side];
    let turns = [turns, turns - step_x, turns - step_z, turns - step_x - step_z];
    let (mut sine, mut cosine) = (0.0, 0.0);
    for corner in 0..4 {
        sine += weights[corner] * wave(turns[corner] + phases[corner]);
        cosine += weights[corner] * wave(turns[corner] + phases[corner] + 0.25);
    }
    // Corners that are out of step cancel; this restores most of the depth.
    sine / (sine * sine + cosine * cosine + 0.1).sqrt()
}
