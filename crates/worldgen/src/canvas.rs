//! Painting into a volume by world position.

use std::ops::Range;

use blockpath_voxel::{BlockId, ChunkPos, ColumnPos, Footprint, Volume};

use crate::ground::{Column, Ground};

/// A volume and the ground round it. It takes world positions and drops what falls outside, so a
/// tree or a vein is painted the same way by every volume that it reaches.
pub(crate) struct Canvas<'a> {
    pub ground: &'a Ground,
    pub volume: &'a mut Volume,
    /// Where the volume's first column lies in the ground's footprint.
    corner: (usize, usize),
}

/// One column of a [`Canvas`].
pub(crate) struct CanvasColumn<'a> {
    pub ground: &'a Column,
    /// Its place in arrays over the ground's footprint.
    pub index: usize,
    bottom: i32,
    voxels: &'a mut [BlockId],
}

impl<'a> Canvas<'a> {
    /// A canvas over `volume`, which `ground` covers.
    pub fn new(ground: &'a Ground, volume: &'a mut Volume) -> Self {
        let corner = ground.footprint.locate(volume.footprint().min);
        Self { ground, volume, corner: corner.expect("the ground covers the volume") }
    }

    pub fn footprint(&self) -> Footprint {
        self.volume.footprint()
    }

    /// The column at a position of the world, if the volume has it.
    #[inline]
    pub fn at(&mut self, position: ColumnPos) -> Option<CanvasColumn<'_>> {
        let (x, z) = self.footprint().locate(position)?;
        Some(self.column(x, z))
    }

    /// The place of the volume's column `(x, z)` in arrays over the ground's footprint.
    #[inline(always)]
    pub fn index(&self, x: usize, z: usize) -> usize {
        (self.corner.1 + z) * self.ground.footprint.width + self.corner.0 + x
    }

    /// Column `(x, z)` of the volume.
    #[inline(always)]
    pub fn column(&mut self, x: usize, z: usize) -> CanvasColumn<'_> {
        let index = self.index(x, z);
        let bottom = self.volume.heights().start;
        let voxels = self.volume.column_mut(x, z);
        CanvasColumn { ground: &self.ground.columns[index], index, bottom, voxels }
    }
}

impl CanvasColumn<'_> {
    /// The voxels at those of `heights` that the volume has.
    #[inline]
    pub fn span(&mut self, heights: Range<i32>) -> &mut [BlockId] {
        let clip = |y: i32| (y - self.bottom).clamp(0, self.voxels.len() as i32) as usize;
        let (start, end) = (clip(heights.start), clip(heights.end));
        &mut self.voxels[start.min(end)..end]
    }

    /// The voxel at height `y`, if the volume has it.
    #[inline]
    pub fn voxel(&mut self, y: i32) -> Option<&mut BlockId> {
        self.voxels.get_mut(usize::try_from(y - self.bottom).ok()?)
    }

    /// Sets those voxels at `heights` that `gives_way` accepts.
    #[inline]
    pub fn paint(
        &mut self,
        heights: Range<i32>,
        block: BlockId,
        gives_way: impl Fn(BlockId) -> bool,
    ) {
        for voxel in self.span(heights) {
            *voxel = if gives_way(*voxel) { block } else { *voxel };
        }
    }
}

/// The lowest chunk of each stack that `footprint` touches, in an order that all footprints share.
pub(crate) fn chunks_under(footprint: Footprint) -> impl Iterator<Item = ChunkPos> {
    let first = footprint.min.at(0).chunk();
    let last = footprint.column(footprint.width, footprint.depth).offset(-1, -1).at(0).chunk();
    (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| ChunkPos::new(x, 0, z)))
}
