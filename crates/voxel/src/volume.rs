//! A box of voxels, stored column by column.

use std::ops::Range;

use crate::{BlockId, BlockPos, CHUNK_SIDE, Footprint};

/// Voxels stored above and below the outermost nodes, so that meshing and lighting read a node and
/// its surroundings in place.
pub(crate) const VERTICAL_MARGIN: i32 = 8;

/// Voxels that the mesher reads from a column at once: a node, both margins, and spare lanes.
pub(crate) const WINDOW: usize = 64;

/// The voxels over a [`Footprint`], between two heights.
///
/// Everything below is stone and everything above is air, at no cost, which is what makes uniform
/// chunks free. A column is contiguous, so filling a layer of soil is one `fill`.
#[derive(Clone, Debug)]
pub struct Volume {
    footprint: Footprint,
    heights: Range<i32>,
    stored: Range<i32>,
    voxels: Vec<BlockId>,
}

impl Volume {
    /// A volume that is air at `heights`, which count voxels of the footprint's level.
    pub fn new(footprint: Footprint, heights: Range<i32>) -> Self {
        let side = CHUNK_SIDE as i32;
        // One voxel more each way: the faces that close the range belong to the voxels outside it.
        let first_node = (heights.start - 1).max(0) / side;
        let end_node = heights.end / side + 1;
        let stored = first_node * side - VERTICAL_MARGIN..end_node * side + VERTICAL_MARGIN;
        let mut column = vec![BlockId::AIR; stored.len()];
        column[..(heights.start - stored.start) as usize].fill(BlockId::STONE);
        let mut voxels = Vec::with_capacity(column.len() * footprint.area() + WINDOW);
        (0..footprint.area()).for_each(|_| voxels.extend_from_slice(&column));
        voxels.extend([BlockId::AIR; WINDOW]);
        Self { footprint, heights, stored, voxels }
    }

    /// A copy that can be written at `heights`. What lay outside them turns to stone or air.
    pub fn resized(&self, heights: Range<i32>) -> Self {
        let mut resized = Self::new(self.footprint, heights.clone());
        let start = heights.start.max(self.heights.start);
        let kept = start..heights.end.min(self.heights.end);
        for (x, z) in self.footprint.cells() {
            resized.fill(x, z, heights.start..start, BlockId::STONE);
            if !kept.is_empty() {
                let span = resized.span(x, z, kept.clone());
                resized.voxels[span].copy_from_slice(&self.voxels[self.span(x, z, kept.clone())]);
            }
        }
        resized
    }

    /// The columns that it covers.
    pub fn footprint(&self) -> Footprint {
        self.footprint
    }

    /// The heights that can be written, in voxels.
    #[inline]
    pub fn heights(&self) -> Range<i32> {
        self.heights.clone()
    }

    /// One column from the bottom up. Element 0 is at `heights().start`.
    #[inline]
    pub fn column(&self, x: usize, z: usize) -> &[BlockId] {
        &self.voxels[self.span(x, z, self.heights())]
    }

    /// One column from the bottom up, to write. Element 0 is at `heights().start`.
    #[inline]
    pub fn column_mut(&mut self, x: usize, z: usize) -> &mut [BlockId] {
        let span = self.span(x, z, self.heights());
        &mut self.voxels[span]
    }

    /// Sets the voxels of one column at `heights`, dropping those outside the volume.
    #[inline]
    pub fn fill(&mut self, x: usize, z: usize, heights: Range<i32>, block: BlockId) {
        let clipped = heights.start.max(self.heights.start)..heights.end.min(self.heights.end);
        if !clipped.is_empty() {
            let span = self.span(x, z, clipped);
            self.voxels[span].fill(block);
        }
    }

    /// The voxel at height `y` of column `(x, z)`.
    #[inline]
    pub fn voxel(&self, x: usize, y: i32, z: usize) -> BlockId {
        match usize::try_from(y - self.heights.start) {
            Ok(index) => self.column(x, z).get(index).copied().unwrap_or(BlockId::AIR),
            Err(_) => BlockId::STONE,
        }
    }

    /// The voxel that holds a block of the world, if the footprint covers it.
    pub fn block(&self, position: BlockPos) -> Option<BlockId> {
        let (x, z) = self.footprint.locate(position.column())?;
        let y = position.y.div_euclid(self.footprint.level.voxel_height());
        Some(self.voxel(x, y.clamp(-1, self.heights.end.into()) as i32, z))
    }

    /// The layers of nodes that can have faces, counted from the bottom of the world.
    pub fn layers(&self) -> Range<i32> {
        let layer = |y: i32| y / CHUNK_SIDE as i32;
        layer(self.stored.start + VERTICAL_MARGIN)..layer(self.stored.end - VERTICAL_MARGIN)
    }

    /// The columns from `(inset, inset)` on, as seen by one layer of nodes.
    pub(crate) fn windows(&self, inset: usize, layer: i32) -> Windows<'_> {
        let bottom = layer * CHUNK_SIDE as i32 - VERTICAL_MARGIN;
        let numbers =
            bytemuck::cast_slice(&self.voxels[self.span(inset, inset, bottom..bottom).start..]);
        Windows {
            numbers,
            along_x: self.stored.len(),
            along_z: self.stored.len() * self.footprint.width,
        }
    }

    #[inline(always)]
    fn span(&self, x: usize, z: usize, heights: Range<i32>) -> Range<usize> {
        let base = self.footprint.index(x, z) * self.stored.len();
        let offset = |y: i32| base + (y - self.stored.start) as usize;
        offset(heights.start)..offset(heights.end)
    }
}

/// The part of each column of a volume that one layer of nodes reads.
#[derive(Clone, Copy)]
pub(crate) struct Windows<'a> {
    numbers: &'a [u8],
    along_x: usize,
    along_z: usize,
}

impl<'a> Windows<'a> {
    /// The block numbers of a column, from the margin under the layer upwards, and one to spare.
    #[inline(always)]
    pub fn at(self, x: usize, z: usize) -> &'a [u8; WINDOW + 1] {
        let start = x * self.along_x + z * self.along_z;
        self.numbers[start..].first_chunk().expect("the volume is padded")
    }

    /// The block at place `y` in the window of column `(x, z)`.
    #[inline(always)]
    pub fn block(self, x: usize, y: usize, z: usize) -> BlockId {
        BlockId(self.numbers[x * self.along_x + z * self.along_z + y])
    }
}
