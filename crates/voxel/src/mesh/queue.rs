//! Visits the set bits of a node's masks with next to no branches.
//!
//! Which columns have faces, and how many, is too ragged for the processor to guess, and each wrong
//! guess costs more than making a quad.

use fearless_simd::{mask16x32, prelude::*, u16x32};
use glam::UVec3;

use super::grid::{self, NODE, OwnMasks};

/// One of the node's own columns.
#[derive(Clone, Copy)]
pub struct Column(u16);

impl Column {
    /// Where it is in an array of masks.
    #[inline(always)]
    pub fn index(self) -> usize {
        let UVec3 { x, z, .. } = self.voxel(0);
        grid::index(x as usize + 1, z as usize + 1)
    }

    /// Its voxel at height `y`, counted from the node's lowest corner.
    #[inline(always)]
    pub fn voxel(self, y: u32) -> UVec3 {
        const SIDE: u32 = NODE as u32;
        UVec3::new(u32::from(self.0) % SIDE, y % SIDE, u32::from(self.0) / SIDE % SIDE)
    }
}

/// Room for a list of columns.
pub struct Queue([u16; NODE * NODE]);

impl Queue {
    pub const EMPTY: Self = Self([0; _]);

    /// The columns of `masks` with any bit set, in order.
    #[inline(always)]
    pub fn columns<S: Simd>(
        &mut self,
        simd: S,
        masks: &OwnMasks,
    ) -> impl Iterator<Item = Column> + use<'_, S> {
        let count = self.fill(simd, masks);
        self.0[..count].iter().copied().map(Column)
    }

    /// Clears every bit of `masks`, and hands `visit` its column and height.
    #[inline(always)]
    pub fn drain<S: Simd>(
        &mut self,
        simd: S,
        masks: &mut OwnMasks,
        mut visit: impl FnMut(Column, u32),
    ) {
        let mut count = self.fill(simd, masks);
        // Each round takes the lowest bit of every column, and keeps the columns that have more.
        while count > 0 {
            for place in 0..std::mem::take(&mut count) {
                let column = Column(self.0[place % self.0.len()]);
                let mask = &mut masks[column.index()];
                let y = mask.trailing_zeros();
                *mask &= mask.wrapping_sub(1);
                self.0[count % self.0.len()] = column.0;
                count += usize::from(*mask != 0);
                visit(column, y);
            }
        }
    }

    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, masks: &OwnMasks) -> usize {
        let (mut row, mut count) = (u16x32::from_fn(simd, |x| x as u16), 0);
        for z in 1..NODE + 1 {
            let filled = grid::row_having(simd, masks, grid::index(1, z), u32::MAX);
            row.compress(mask16x32::from_bitmask(simd, filled.into()))
                .store_slice(&mut self.0[count..][..NODE]);
            count += filled.count_ones() as usize;
            row += NODE as u16;
        }
        count
    }
}
