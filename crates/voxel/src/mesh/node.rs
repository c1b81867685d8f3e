//! One node of a patch, as the mesher reads it.

use glam::UVec3;

use super::grid::{FLOOR, SIDE};
use crate::volume::Windows;
use crate::{BlockId, ColumnLook, Level, Patch};

/// One node of a patch, and the voxel around it.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    /// The voxels of each column of the grid.
    pub windows: Windows<'a>,
    patch: &'a Patch,
    /// Columns between the patch's edge and the grid's.
    inset: usize,
}

impl<'a> Node<'a> {
    /// The node in the middle of `patch`, this many nodes above the bottom of the world.
    pub fn new(patch: &'a Patch, layer: i32) -> Self {
        let inset = (patch.volume.footprint().width - SIDE) / 2;
        Self { windows: patch.volume.windows(inset, layer), patch, inset }
    }

    #[inline(always)]
    pub fn level(self) -> Level {
        self.patch.volume.footprint().level
    }

    /// The block at a voxel that is counted from the node's lowest corner.
    #[inline(always)]
    pub fn block(self, voxel: UVec3) -> BlockId {
        self.windows.block(voxel.x as usize + 1, (voxel.y + FLOOR) as usize, voxel.z as usize + 1)
    }

    /// How column `(x, z)` of the grid looks.
    #[inline(always)]
    pub fn look(self, x: usize, z: usize) -> &'a ColumnLook {
        &self.patch.columns[self.patch.volume.footprint().index(x + self.inset, z + self.inset)]
    }

    /// How many blocks the water's surface lies under the top of the voxel that holds it.
    #[inline(always)]
    pub fn water_drop(self, voxel: UVec3) -> u8 {
        let surface = self.look(voxel.x as usize + 1, voxel.z as usize + 1).water;
        // Voxel heights are powers of two.
        surface.wrapping_neg() as u8 & (self.level().voxel_height() as u8 - 1)
    }
}
