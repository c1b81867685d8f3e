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

    /// Lights one node. The nodes of a stack must come from the top down.
    #[inline(always)]
    pub fn flood<S: Simd>(&mut self, simd: S, volume: &Volume, layer: i32) {
        let (mut any_shade, mut any_glow, mut any_sky) = (0, 0, 0);
        for z in 0..WIDE {
            for x in 0..WIDE {
                let (column, window) = ((z + 1) * WIDE + x, volume.window(x, layer, z));
                let solid = at_least(simd, window, BlockId::FIRST_SOLID) & ALL;
                let above_all_solids = ALL << (u64::BITS - solid.leading_zeros()) & ALL;
                let sky = above_all_solids & self.under_sky[column];
                let torches = at_least(simd, window, BlockId::TORCH.0)
                    & !at_least(simd, window, BlockId::FIRST_SEA_PLANT);
                let glow = (at_least(simd, window, BlockId::FIRST_GLOWING) | torches) & ALL;
                if solid >> (2 * grid::FLOOR) != 0 {
                    self.under_sky[column] = 0;
                }
                (self.clear[column], self.sky[column], self.glow[column]) =
                    (!solid & ALL, sky, glow);
                any_shade |= !solid & ALL & !sky;
                any_glow |= glow;
                any_sky |= sky;
            }
        }
        self.varies = any_shade | any_glow != 0;
        if !self.varies {
            return;
        }

        self.planes = [EMPTY; 5];
        if any_sky != 0 {
            for (step, plane) in SKY_STEPS.into_iter().enumerate() {
                if step > 0 {
                    advance(&mut self.sky, &mut self.scratch, &self.clear);
                }
                flip(&mut self.planes[plane], &self.sky);
            }
        }
        if any_glow != 0 {
            for plane in &GLOW_STEPS[1..] {
                advance(&mut self.glow, &mut self.scratch, &self.clear);
                if let Some(plane) = *plane {
                    flip(&mut self.planes[plane], &self.glow);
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
fn advance(reached: &mut WideMasks, previous: &mut WideMasks, clear: &WideMasks) {
    *previous = *reached;
    for column in WIDE..WIDE * (WIDE + 1) {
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
