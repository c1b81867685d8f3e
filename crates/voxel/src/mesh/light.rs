//! Sky light and block light, flooded a bounded distance with bit masks.
//!
//! Levels are kept as Gray codes, one bit to a plane, in which each step of a flood flips one bit.
//! A voxel reached at some step is in that step's mask and in all later ones, so xor-ing each mask
//! into its plane leaves every voxel with the code of its own level. Solids are 0.

use fearless_simd::{prelude::*, u8x64};

use super::classify::load;
use super::grid::{self, ALL, EMPTY, Masks, NODE, SIDE};
use crate::volume::Windows;
use crate::{BlockId, Volume};

/// How many columns around a node can light it: seven of reach, and the one that faces look into.
pub const LIGHT_MARGIN: usize = 8;

const WIDE: usize = NODE + 2 * LIGHT_MARGIN;
/// Masks over the node and its whole margin, with a spare row at both ends.
type WideMasks = [u64; WIDE * (WIDE + 2)];
const WIDE_COLUMNS: std::ops::Range<usize> = WIDE..WIDE * (WIDE + 1);
/// The heights that faces look into.
const SEEN: u64 = grid::spread(grid::OWN);

/// For each step of a flood, the plane that flips in a Gray code counting down to 0.
const SKY_STEPS: [usize; 7] = [2, 1, 2, 0, 2, 1, 2];
const BLOCK_LIGHT_STEPS: [Option<usize>; 8] =
    [None, None, None, Some(1), None, Some(0), None, Some(1)];

/// The light in and around one node.
pub struct Light {
    /// The planes of sky light, the highest bit first.
    pub sky: [Masks; 3],
    /// The planes of block light.
    pub block_light: [Masks; 2],
    /// Voxels that are neither solid nor plainly daylit.
    pub shaded: Masks,
    /// Whether any block gives light. If none does, `block_light` is not filled in.
    pub has_emitters: bool,
    /// Whether faces look into any voxel that is not under open sky.
    roofed: bool,
    /// The voxels at or under a solid, in any of the nodes above.
    covered_above: WideMasks,
    clear: WideMasks,
    sky_sources: WideMasks,
    emitters: WideMasks,
    scratch: WideMasks,
}

impl Light {
    pub const DAYLIT: Self = Self {
        sky: [EMPTY; 3],
        block_light: [EMPTY; 2],
        shaded: EMPTY,
        has_emitters: false,
        roofed: false,
        covered_above: [0; _],
        clear: [0; _],
        sky_sources: [0; _],
        emitters: [0; _],
        scratch: [0; _],
    };

    /// Starts again at the top of a stack, in daylight.
    pub fn start_stack(&mut self) {
        self.covered_above.fill(0);
        (self.has_emitters, self.roofed) = (false, false);
    }

    /// Whether any voxel is shaded. If none is, no mask is filled in.
    #[inline(always)]
    pub fn varies(&self) -> bool {
        self.has_emitters | self.roofed
    }

    /// Finds the sources of light around one node, and returns whether there is anything but air.
    /// The nodes of a stack must come from the top down.
    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, volume: &Volume, layer: i32) -> bool {
        let windows = volume.windows(0, layer);
        let mut highest = u8x64::splat(simd, 0);
        let mut from_torch = u8x64::splat(simd, u8::MAX);
        for z in 0..WIDE {
            for x in 0..WIDE {
                let blocks = load(simd, windows.at(x, z));
                self.clear[(z + 1) * WIDE + x] = blocks.simd_lt(BlockId::FIRST_SOLID).to_bitmask();
                highest = highest.max(blocks);
                from_torch = from_torch.min(blocks ^ BlockId::TORCH.0);
            }
        }
        if highest.simd_ne(BlockId::AIR.0).to_bitmask() & ALL == 0 {
            return false;
        }
        let sources = highest.simd_ge(BlockId::FIRST_GLOWING) | from_torch.simd_eq(0);
        self.has_emitters = sources.to_bitmask() & ALL != 0;
        if self.has_emitters {
            self.find_emitters(simd, windows);
        }
        self.find_sky();
        true
    }

    #[inline(always)]
    fn find_emitters<S: Simd>(&mut self, simd: S, windows: Windows) {
        for z in 0..WIDE {
            for x in 0..WIDE {
                let blocks = load(simd, windows.at(x, z));
                let sources =
                    blocks.simd_ge(BlockId::FIRST_GLOWING) | blocks.simd_eq(BlockId::TORCH.0);
                self.emitters[(z + 1) * WIDE + x] = sources.to_bitmask() & ALL;
            }
        }
    }

    #[inline(always)]
    fn find_sky(&mut self) {
        for column in WIDE_COLUMNS {
            let solid = !self.clear[column] & ALL;
            let covered =
                [1, 2, 4, 8, 16, 32].into_iter().fold(solid, |mask, by| mask | mask >> by);
            self.clear[column] &= ALL;
            // What is above the lowest two margins' worth is above the whole of the next window.
            let under_sky = (self.covered_above[column] >> (2 * grid::FLOOR) & 1).wrapping_sub(1);
            self.sky_sources[column] = !covered & ALL & under_sky;
            self.covered_above[column] |= covered;
        }
        let mut any_shade = 0;
        for_each_in_grid(|column, wide| {
            self.shaded[column] = self.clear[wide] & !self.sky_sources[wide];
            any_shade |= self.shaded[column];
        });
        self.roofed = any_shade & SEEN != 0;
    }

    /// Spreads the light from those sources.
    #[inline(always)]
    pub fn flood(&mut self) {
        if self.varies() {
            self.flood_sky();
        }
        if self.has_emitters {
            self.flood_block_light();
        }
    }

    /// Flips what is not yet reached, and so can stop as soon as everything is.
    #[inline(always)]
    fn flood_sky(&mut self) {
        let [high, middle, low] = &mut self.sky;
        // Daylight is 100 in Gray code, and the first step is the sources themselves.
        for_each_in_grid(|column, wide| {
            (high[column], middle[column], low[column]) =
                (self.clear[wide], 0, self.shaded[column]);
        });
        let (mut reached, mut spare) = (&mut self.sky_sources, &mut self.scratch);
        for &plane in &SKY_STEPS[1..] {
            advance(spare, reached, &self.clear);
            (reached, spare) = (spare, reached);
            let (plane, mut any_dark) = (&mut self.sky[plane], 0);
            for_each_in_grid(|column, wide| {
                let dark = self.clear[wide] & !reached[wide];
                plane[column] ^= dark;
                any_dark |= dark;
            });
            if any_dark & SEEN == 0 {
                break;
            }
        }
    }

    #[inline(always)]
    fn flood_block_light(&mut self) {
        self.block_light = [EMPTY; 2];
        let (mut reached, mut spare) = (&mut self.emitters, &mut self.scratch);
        for plane in &BLOCK_LIGHT_STEPS[1..] {
            advance(spare, reached, &self.clear);
            (reached, spare) = (spare, reached);
            if let Some(plane) = plane.map(|plane| &mut self.block_light[plane]) {
                for_each_in_grid(|column, wide| plane[column] ^= reached[wide]);
            }
        }
        for_each_in_grid(|column, wide| self.shaded[column] |= reached[wide]);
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

/// Hands `visit` each column of the grid, as its place in [`Masks`] and in [`WideMasks`].
#[inline(always)]
fn for_each_in_grid(mut visit: impl FnMut(usize, usize)) {
    for z in 0..SIDE {
        for x in 0..SIDE {
            visit(grid::index(x, z), (z + LIGHT_MARGIN) * WIDE + LIGHT_MARGIN - 1 + x);
        }
    }
}
