//! What the engine asks of a world generator.

use crate::{Footprint, Rgb, Volume};

/// A source of land: a pure function from place and level of detail to voxels.
pub trait Landscape: Send + Sync {
    /// The voxels over `footprint`. Two footprints of one level agree wherever they overlap.
    fn generate(&self, footprint: Footprint, underground: Underground) -> Patch;
}

/// How much of what lies under the surface is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Underground {
    /// Only what shows from above. Caves close a little way under the ground, or are left out
    /// altogether at coarse levels, and buried voxels may be plain stone.
    Shallow,
    /// Every block exactly, from bedrock up.
    Whole,
}

/// A generated piece of land.
#[derive(Clone, Debug)]
pub struct Patch {
    /// Its voxels.
    pub volume: Volume,
    /// How each column looks, in the order of [`Footprint::index`].
    pub columns: Vec<ColumnLook>,
}

/// What shading needs to know about a column, more finely than its voxels can say.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ColumnLook {
    /// The height of the ground's surface in blocks, before it is rounded to voxels.
    pub ground: f32,
    /// The height of the water's surface in blocks: one more than the top water block's y.
    /// It is 0 where the column is dry.
    pub water: u16,
    /// The colour of grass here. It changes smoothly from column to column.
    pub grass_color: Rgb,
    /// The colour of open water here. It changes smoothly too, and dry columns have one.
    pub water_color: Rgb,
}

impl ColumnLook {
    /// Water looks no deeper than this, in blocks.
    pub const MAX_DEPTH: f32 = 64.0;

    /// How deep its water looks, in blocks.
    #[inline]
    pub fn water_depth(&self) -> f32 {
        (f32::from(self.water) - self.ground).clamp(0.0, Self::MAX_DEPTH)
    }
}
