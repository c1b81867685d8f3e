//! The shape and cover of the land, column by column, before it becomes voxels.

use blockpath_voxel::{BlockId, ColumnLook, Footprint, Level, Rgb};

/// A biome, by its place in the recipe's list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BiomeId(pub u8);

impl BiomeId {
    /// Its place in the recipe's list.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Everything about one column of land.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Column {
    /// The height of the ground's surface in blocks, not rounded.
    pub height: f32,
    /// The height of the water's surface: one more than the top water block's y. 0 where dry.
    pub water: u16,
    /// The highest water surface here or in a neighbouring column, or 0. A dry column is never
    /// rounded to below it.
    pub waterline: u16,
    /// Floating ice: 0 for open water, 1 for a sheet that replaces the top water block, and
    /// more for a berg that stands higher.
    pub ice: u8,
    /// Its biome.
    pub biome: BiomeId,
    /// How steep it is, as rise over run.
    pub slope: f32,
    /// The top ground block.
    pub top: BlockId,
    /// What lies between the top block and the rock. Stone stands for no soil at all.
    pub soil: BlockId,
    /// From 0 (frozen) to 1 (hot), at the height of the ground.
    pub temperature: f32,
    /// From 0 (arid) to 1 (drenched).
    pub rainfall: f32,
    /// The colour of grass.
    pub grass_color: Rgb,
    /// The colour of open water.
    pub water_color: Rgb,
}

impl Column {
    /// The y of the top ground block.
    #[inline]
    pub fn top_y(&self) -> i32 {
        (self.height + 0.5) as i32 - 1
    }

    /// Whether water covers the ground.
    #[inline]
    pub fn is_wet(&self) -> bool {
        self.water > 0
    }

    /// How many voxels of `level` the ground fills: one more than the top ground voxel's y.
    #[inline]
    pub fn ground_voxels(&self, level: Level) -> i32 {
        let rounded = (self.height / level.voxel_height() as f32 + 0.5) as i32;
        if self.is_wet() {
            rounded.min(self.water_voxels(level) - 1)
        } else {
            rounded.max(voxels_holding(self.waterline.max(1), level))
        }
    }

    /// One more than the y of the top water voxel at `level`, or 0 where the column is dry.
    #[inline]
    pub fn water_voxels(&self, level: Level) -> i32 {
        voxels_holding(self.water, level)
    }

    /// What the renderer needs to know. To the eye, ice is ground.
    pub fn look(&self) -> ColumnLook {
        let (ground, water) = match self.ice {
            0 => (self.height, self.water),
            ice => (f32::from(self.water + u16::from(ice) - 1), 0),
        };
        ColumnLook { ground, water, grass_color: self.grass_color, water_color: self.water_color }
    }
}

/// How many voxels of `level` it takes to hold a stack of `blocks`.
#[inline]
fn voxels_holding(blocks: u16, level: Level) -> i32 {
    let height = level.voxel_height() as i32;
    (i32::from(blocks) + height - 1) >> height.trailing_zeros()
}

/// The columns of a footprint.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    /// Where they are.
    pub footprint: Footprint,
    /// In the order of [`Footprint::index`].
    pub columns: Vec<Column>,
}

impl Ground {
    /// Column `(x, z)` of the footprint.
    #[inline]
    pub fn column(&self, x: usize, z: usize) -> &Column {
        &self.columns[self.footprint.index(x, z)]
    }

    /// The columns of `part`, which lies inside this ground, each with its `(x, z)` in `part`.
    pub fn within(&self, part: Footprint) -> impl Iterator<Item = (usize, usize, &Column)> {
        let (left, top) = self.footprint.locate(part.min).expect("the part lies inside the ground");
        part.cells().map(move |(x, z)| (x, z, self.column(left + x, top + z)))
    }
}
