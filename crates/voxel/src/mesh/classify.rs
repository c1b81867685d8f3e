//! Turns a node's voxels into bit masks, a whole column per instruction.

use fearless_simd::{prelude::*, u8x64};

use super::grid::{self, EMPTY, Masks, SIDE, X, Z};
use super::{MeshStyle, Occlusion};
use crate::volume::WINDOW;
use crate::{BlockId, Patch};

/// Under this many blocks of water, the far view cannot see the sea bed.
const HIDDEN_DEPTH: f32 = 28.0;
/// The finest level that leaves such a sea bed out. A diver sees no further than the finer ones.
const HIDES_SEA_BED: i32 = 2;

/// What each voxel of a node is.
pub struct Classes {
    /// Solids and leaves.
    pub cube: Masks,
    /// Voxels that hide the face of a solid beside them.
    pub hiding: Masks,
    /// Voxels that darken the corners beside them.
    pub occluding: Masks,
    /// Water and what grows in it.
    pub wet: Masks,
    /// Plants, wet or dry.
    pub plant: Masks,
    /// Voxels that look the same as the next along x, y and z.
    pub same: [Masks; 3],
}

/// The voxels of a column whose block number is at least `first`.
#[inline(always)]
pub fn at_least<S: Simd>(simd: S, window: &[u8], first: u8) -> u64 {
    load(simd, window).simd_ge(u8x64::splat(simd, first)).to_bitmask()
}

#[inline(always)]
fn load<S: Simd>(simd: S, window: &[u8]) -> u8x64<S> {
    u8x64::from_slice(simd, &window[..WINDOW])
}

impl Classes {
    pub const EMPTY: Self = Self {
        cube: EMPTY,
        hiding: EMPTY,
        occluding: EMPTY,
        wet: EMPTY,
        plant: EMPTY,
        same: [EMPTY; 3],
    };

    /// Reads one node of `patch`, whose grid begins `inset` columns in from the patch's edge.
    #[inline(always)]
    pub fn read<S: Simd>(
        &mut self,
        simd: S,
        patch: &Patch,
        inset: usize,
        layer: i32,
        style: MeshStyle,
    ) {
        let footprint = patch.volume.footprint();
        let first_hiding =
            if style.cut_out_leaves { BlockId::FIRST_SOLID } else { BlockId::FIRST_LEAVES };
        let first_occluding = match style.occlusion {
            Occlusion::Off => u8::MAX,
            Occlusion::Solids => BlockId::FIRST_SOLID,
            Occlusion::Cubes => BlockId::FIRST_LEAVES,
        };
        // Sea plants count as water. So do air and land plants, which have no faces to merge.
        let water = u8x64::splat(simd, BlockId::FIRST_WATER);
        let windows = patch.volume.windows(inset, layer);
        for z in 0..SIDE {
            let mut west = water;
            for x in 0..SIDE {
                let (column, window) = (grid::index(x, z), windows.at(x, z));
                let cube = at_least(simd, window, BlockId::FIRST_LEAVES);
                self.cube[column] = cube;
                self.hiding[column] = at_least(simd, window, first_hiding);
                self.occluding[column] = at_least(simd, window, first_occluding);
                self.wet[column] = at_least(simd, window, BlockId::FIRST_SEA_PLANT) & !cube;
                self.plant[column] =
                    at_least(simd, window, 1) & !at_least(simd, window, BlockId::FIRST_WATER);

                let look = load(simd, window).max(water);
                let above = load(simd, &window[1..]).max(water);
                let north = load(simd, windows.at(x, z.saturating_sub(1))).max(water);
                self.same[0][column - X] = look.simd_eq(west).to_bitmask();
                self.same[1][column] = look.simd_eq(above).to_bitmask();
                self.same[2][column - Z] = look.simd_eq(north).to_bitmask();
                west = look;
            }
        }
        if footprint.level.0 > 0 {
            self.read_coarse_water(patch, inset);
        }
    }

    /// A coarse voxel can hold water of several heights, and often covers a bed that nobody sees.
    fn read_coarse_water(&mut self, patch: &Patch, inset: usize) {
        let footprint = patch.volume.footprint();
        let look = |x: usize, z: usize| &patch.columns[footprint.index(x + inset, z + inset)];
        for z in 0..SIDE {
            for x in 0..SIDE {
                let column = grid::index(x, z);
                let wet = self.wet[column];
                if wet == 0 {
                    continue;
                }
                let here = look(x, z);
                if look((x + 1).min(SIDE - 1), z).water != here.water {
                    self.same[0][column] &= !wet;
                }
                if look(x, (z + 1).min(SIDE - 1)).water != here.water {
                    self.same[2][column] &= !wet;
                }
                let depth = f32::from(here.water) - here.ground;
                if footprint.level.0 >= HIDES_SEA_BED && depth > HIDDEN_DEPTH {
                    // The top voxel is only partly full, so the shore beside it still shows.
                    self.hiding[column] |= wet & wet >> 1;
                }
            }
        }
    }

    /// Whether the node and its surroundings are solid throughout, so that it shows no face.
    #[inline(always)]
    pub fn is_buried(&self) -> bool {
        let everywhere = self.hiding[grid::COLUMNS].iter().fold(u64::MAX, |all, mask| all & mask);
        !everywhere & grid::spread(grid::OWN) == 0
    }

    /// The voxels of `column` that show a face, given how to fetch the masks in front of them.
    #[inline(always)]
    pub fn faces(&self, column: usize, in_front: impl Fn(&Masks) -> u64) -> u64 {
        let (cube, hiding) = (self.cube[column], self.hiding[column]);
        let solids = cube & hiding;
        let leaves = cube & !hiding & !in_front(&self.cube);
        let water = self.wet[column] & !in_front(&self.wet);
        (solids | leaves | water) & !in_front(&self.hiding) & grid::OWN_VOXELS[column]
    }
}
