//! What the floors of tunnels and of caverns share: their plans, and the rock that they hollow.

use std::ops::Range;

use blockpath_voxel::{BlockId, ColumnPos};

use super::limits::LOWEST_CAVE;
use crate::canvas::{Canvas, CanvasColumn};

/// Two fields that give any number of floors a plan of their own, for the price of two.
pub(super) struct Blend {
    pub values: Vec<f32>,
    others: Vec<f32>,
}

impl Blend {
    pub fn new(values: Vec<f32>, others: Vec<f32>) -> Self {
        Self { values, others }
    }

    /// Moves on to the next floor's blend. It is a rotation, so the values keep their spread.
    pub fn turn(&mut self) {
        for (value, other) in self.values.iter_mut().zip(&mut self.others) {
            (*value, *other) = (0.96 * *other - 0.28 * *value, -0.28 * *other - 0.96 * *value);
        }
    }
}

/// The part of a canvas in which deep caves may lie.
pub(super) struct DeepCanvas<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    /// For each column of the volume, the height at which the crust begins.
    pub roofs: Vec<i32>,
    pub lava_level: i32,
}

impl DeepCanvas<'_, '_> {
    pub fn highest_roof(&self) -> f32 {
        self.roofs.iter().copied().max().unwrap_or(0) as f32
    }

    /// The column at this index of the volume's footprint.
    #[inline]
    pub fn column(&mut self, index: usize) -> DeepColumn<'_> {
        let footprint = self.canvas.footprint();
        let (x, z) = (index % footprint.width, index / footprint.width);
        let (place, roof) = (footprint.column(x, z), self.roofs[index]);
        DeepColumn { voxels: self.canvas.column(x, z), place, roof, lava_level: self.lava_level }
    }
}

/// One column of a [`DeepCanvas`].
pub(super) struct DeepColumn<'a> {
    pub voxels: CanvasColumn<'a>,
    pub place: ColumnPos,
    /// The height at which the crust begins.
    pub roof: i32,
    pub lava_level: i32,
}

impl DeepColumn<'_> {
    /// Makes a cave of `heights`, with lava in the part that is low enough.
    #[inline]
    pub fn hollow(&mut self, heights: Range<i32>) {
        let (low, high) = (heights.start.max(LOWEST_CAVE), heights.end.min(self.roof));
        self.voxels.span(low..high.min(self.lava_level)).fill(BlockId::LAVA);
        self.voxels.span(low.max(self.lava_level)..high).fill(BlockId::AIR);
    }
}
