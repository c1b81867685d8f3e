//! Turns a node's voxels into bit masks, a whole column per instruction.

use fearless_simd::{prelude::*, u8x32, u8x64};

use super::grid::{self, EMPTY, FLOOR, Masks, NODE, OwnMasks, SIDE, X, Z};
use super::node::Node;
use super::quad::Face;
use super::{MeshStyle, Occlusion};
use crate::volume::WINDOW;
use crate::{BlockId, Level};

/// Under this many blocks of water, the far view cannot see the sea bed.
const HIDDEN_DEPTH: f32 = 28.0;
/// The finest level that leaves such a sea bed out. A diver sees no further than the finer ones.
const HIDES_SEA_BED: Level = Level(2);

/// What each voxel of a node is.
pub struct Classes {
    /// Solids and leaves.
    pub cube: Masks,
    /// Solids.
    solid: Masks,
    /// Voxels that hide the face of a solid beside them.
    pub hiding: Masks,
    /// Water and what grows in it.
    wet: Masks,
    /// Plants, wet or dry.
    pub plant: OwnMasks,
    /// Voxels that look the same as the next along x, y and z.
    pub same: [OwnMasks; 3],
}

/// The first [`WINDOW`] block numbers of a column.
#[inline(always)]
pub fn load<S: Simd>(simd: S, window: &[u8]) -> u8x64<S> {
    u8x64::from_slice(simd, &window[..WINDOW])
}

impl Classes {
    pub const EMPTY: Self = Self {
        cube: EMPTY,
        solid: EMPTY,
        hiding: EMPTY,
        wet: EMPTY,
        plant: [0; _],
        same: [[0; _]; 3],
    };

    #[inline(always)]
    pub fn read<S: Simd>(&mut self, simd: S, node: Node, style: MeshStyle) {
        // Sea plants count as water. So do air and land plants, which have no faces to merge.
        let water = u8x32::splat(simd, BlockId::FIRST_WATER);
        let mut northern = [water; SIDE];
        for z in 0..SIDE {
            let mut west = water;
            for (x, north) in northern.iter_mut().enumerate() {
                let window = node.windows.at(x, z);
                let (column, blocks) = (grid::index(x, z), load(simd, window));
                let (cube, solid) =
                    (blocks.simd_ge(BlockId::FIRST_LEAVES), blocks.simd_ge(BlockId::FIRST_SOLID));
                self.cube[column] = cube.to_bitmask();
                self.solid[column] = solid.to_bitmask();
                self.wet[column] = (blocks.simd_ge(BlockId::FIRST_SEA_PLANT) & !cube).to_bitmask();

                let own = u8x32::from_slice(simd, &window[FLOOR as usize..][..NODE]);
                let above = u8x32::from_slice(simd, &window[FLOOR as usize + 1..][..NODE]);
                self.plant[column] =
                    (own - 1).simd_lt(BlockId::FIRST_WATER - 1).to_bitmask() as u32;
                let look = own.max(water);
                self.same[0][column - X] = look.simd_eq(west).to_bitmask() as u32;
                self.same[1][column] = look.simd_eq(above.max(water)).to_bitmask() as u32;
                self.same[2][column - Z] = look.simd_eq(*north).to_bitmask() as u32;
                (west, *north) = (look, look);
            }
        }
        self.hiding = if style.cut_out_leaves { self.solid } else { self.cube };
        if node.level() > Level::BLOCKS {
            self.read_coarse_water(node);
        }
    }

    /// A coarse voxel can hold water of several heights, and often covers a bed that nobody sees.
    fn read_coarse_water(&mut self, node: Node) {
        for z in 0..SIDE {
            for x in 0..SIDE {
                let column = grid::index(x, z);
                let wet = self.wet[column];
                if wet == 0 {
                    continue;
                }
                let here = node.look(x, z);
                if node.look((x + 1).min(SIDE - 1), z).water != here.water {
                    self.same[0][column] &= !grid::own(wet);
                }
                if node.look(x, (z + 1).min(SIDE - 1)).water != here.water {
                    self.same[2][column] &= !grid::own(wet);
                }
                let depth = f32::from(here.water) - here.ground;
                if node.level() >= HIDES_SEA_BED && depth > HIDDEN_DEPTH {
                    // The top voxel is only partly full, so the shore beside it still shows.
                    self.hiding[column] |= wet & wet >> 1;
                }
            }
        }
    }

    /// The voxels that darken the corners beside them.
    #[inline(always)]
    pub fn occluders(&self, occlusion: Occlusion) -> &Masks {
        match occlusion {
            Occlusion::Off => &EMPTY,
            Occlusion::Solids => &self.solid,
            Occlusion::Cubes => &self.cube,
        }
    }

    /// Whether the node shows nothing, being empty or else buried on every side.
    #[inline(always)]
    pub fn is_blank(&self) -> bool {
        let (mut filled, mut open) = (0, 0);
        for column in grid::COLUMNS {
            filled |= grid::own(self.cube[column] | self.wet[column]) | self.plant[column];
            open |= !self.hiding[column];
        }
        filled == 0 || open & grid::spread(grid::OWN) == 0
    }

    /// The voxels of `column` that show a face.
    #[inline(always)]
    pub fn faces(&self, column: usize, face: Face) -> u64 {
        let in_front = |masks: &Masks| grid::behind(masks[grid::ahead(column, face)], face);
        let (cube, hiding) = (self.cube[column], self.hiding[column]);
        let solids = cube & hiding;
        let leaves = cube & !hiding & !in_front(&self.cube);
        let water = self.wet[column] & !in_front(&self.wet);
        (solids | leaves | water) & !in_front(&self.hiding)
    }
}
