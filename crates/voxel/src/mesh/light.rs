//! Sky light and block light, flooded a bounded distance with bit masks.

use fearless_simd::Simd;

use super::classify::at_least;
use super::grid::{self, ALL, EMPTY, Masks, NODE, SIDE};
use crate::{BlockId, Volume};

/// How many columns around a node can light it: seven of reach, and the one that faces look into.
pub const LIGHT_MARGIN: usize = 8;

const WIDE: usize = NODE + 2 * LIGHT_MARGIN;
/// Masks over the node and its whole margin, with a spare row at both ends.
type WideMasks = [u64; WIDE * (WIDE + 2)];
const WIDE_COLUMNS: std::ops::Range<usize> = WIDE..WIDE * (WIDE + 1);

/// For each step of a flood, the bit that flips in a Gray code counting down to 0.
///
/// A voxel reached at some step is in that step's mask and in all later ones, so xor-ing each mask
/// into its bit leaves every voxel with the Gray code of its own level.
const SKY_STEPS: [usize; 7] = [0, 1, 0, 2, 0, 1, 0];
const GLOW_STEPS: [Option<usize>; 8] = [None, None, None, Some(3), None, Some(4), None, Some(3)];

/// The light in and around one node.
pub struct Light {
    /// Gray codes, one bit to a plane: three of sky light, then two of glow. Solids are 0.
    pub planes: [Masks; 5],
    /// Voxels that are neither solid nor plainly daylit.
    pub shaded: Masks,
    /// Voxels with any light at all.
    pub lit: Masks,
    /// Whether any voxel is shaded. If none is, the masks are not filled in.
    pub varies: bool,
    /// All ones for columns with nothing solid above the node.
    under_sky: WideMasks,
    clear: WideMasks,
    sky: WideMasks,
    glow: WideMasks,
    scratch: WideMasks,
}

impl Light {
    pub const DAYLIT: Self = Self {
        planes: [EMPTY; 5],
        shaded: EMPTY,
        lit: EMPTY,
        varies: false,
        under_sky: [0; _],
        clear: [0; _],
        sky: [0; _],
        glow: [0; _],
        scratch: [0; _],
    };

    /// Starts again at the top of a stack, in daylight.
    pub fn start_stack(&mut self) {
        self.under_sky.fill(u64::MAX);
        self.varies = false;
    }

    /// Finds the sources of light around one node. The nodes of a stack must come from the top down.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, volume: &Volume, layer: i32) {
        let windows = volume.windows(0, layer);
        for z in 0..WIDE {
            for x in 0..WIDE {
                let (column, window) = ((z + 1) * WIDE + x, windows.at(x, z));
                let torches = at_least(simd, window, BlockId::TORCH.0)
                    & !at_least(simd, window, BlockId::FIRST_SEA_PLANT);
                self.clear[column] = !at_least(simd, window, BlockId::FIRST_SOLID);
                self.glow[column] = at_least(simd, window, BlockId::FIRST_GLOWING) | torches;
            }
        }
        let mut any_shade = 0;
        for column in WIDE_COLUMNS {
            let solid = !self.clear[column] & ALL;
            let covered =
                [1, 2, 4, 8, 16, 32].into_iter().fold(solid, |mask, by| mask | mask >> by);
            self.clear[column] &= ALL;
            self.glow[column] &= ALL;
            self.sky[column] = !covered & ALL & self.under_sky[column];
            // What is above the lowest two margins' worth is above the whole of the next window.
            self.under_sky[column] &= (covered >> (2 * grid::FLOOR) & 1).wrapping_sub(1);
            any_shade |= self.clear[column] & !self.sky[column] | self.glow[column];
        }
        self.varies = any_shade != 0;
    }

    /// Spreads the light from those sources.
    #[inline(always)]
    pub fn flood(&mut self) {
        if !self.varies {
            return;
        }
        self.planes = [EMPTY; 5];
        let sky_steps = SKY_STEPS.map(Some);
        for (sources, steps) in [(&mut self.sky, &sky_steps[..]), (&mut self.glow, &GLOW_STEPS)] {
            if sources.iter().fold(0, |any, mask| any | mask) == 0 {
                continue;
            }
            let (mut reached, mut spare) = (sources, &mut self.scratch);
            for (step, plane) in steps.iter().enumerate() {
                if step > 0 {
                    advance(spare, reached, &self.clear);
                    (reached, spare) = (spare, reached);
                }
                if let Some(plane) = *plane {
                    flip(&mut self.planes[plane], reached);
                }
            }
        }
        self.shaded = EMPTY;
        flip(&mut self.shaded, &self.clear);
        for column in grid::COLUMNS {
            let [low, middle, high, faint, bright] = self.planes.each_ref().map(|p| p[column]);
            self.shaded[column] &= low | middle | !high | faint | bright;
            self.lit[column] = low | middle | high | faint | bright;
        }
    }

    /// The sky light and the glow of one voxel.
    #[inline(always)]
    pub fn at(&self, column: usize, bit: u32) -> (u8, u8) {
        let [low, middle, high, faint, bright] =
            self.planes.each_ref().map(|plane| (plane[column] >> bit) as u8 & 1);
        (high << 2 | (high ^ middle) << 1 | (high ^ middle ^ low), bright << 1 | (bright ^ faint))
    }
}

/// Moves light one voxel further through what is clear.
///
/// Rows wrap into each other at their ends, which is further from the node than light reaches.
#[inline(always)]
fn advance(reached: &mut WideMasks, previous: &WideMasks, clear: &WideMasks) {
    for column in WIDE_COLUMNS {
        let beside = previous[column - 1] | previous[column + 1];
        let across = previous[column - WIDE] | previous[column + WIDE];
        reached[column] = (grid::spread(previous[column]) | beside | across) & clear[column];
    }
}

/// Xors the middle of `wide` into `plane`.
#[inline(always)]
fn flip(plane: &mut Masks, wide: &WideMasks) {
    for z in 0..SIDE {
        let row = &wide[(z + LIGHT_MARGIN) * WIDE + LIGHT_MARGIN - 1..][..SIDE];
        for (mask, reached) in plane[grid::index(0, z)..][..SIDE].iter_mut().zip(row) {
            *mask ^= reached;
        }
    }
}
