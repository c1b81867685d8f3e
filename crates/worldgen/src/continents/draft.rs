//! Columns on their way from the landform, through the rivers, to their cover.

use blockpath_voxel::Rgb;

use crate::ground::BiomeId;

/// A column whose height is known and whose cover is not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Draft {
    pub height: f32,
    /// The height of the water's surface, or 0. It counts only where the ground is lower.
    pub water: u16,
    /// 1 in a river or lake and on its shore, falling to 0 a little way from it.
    pub riverside: f32,
    /// How far its slopes are cut into ledges, from 0 to 1.
    pub terraces: f32,
    pub is_sea: bool,
    pub biome: BiomeId,
    pub sea_temperature: f32,
    pub rainfall: f32,
    pub ice_share: f32,
    pub grass_color: Rgb,
    pub water_color: Rgb,
}

impl Draft {
    /// The height of the water's surface, or 0 where the ground is not under it.
    #[inline]
    pub fn water(&self) -> u16 {
        if self.height + 0.5 < f32::from(self.water) { self.water } else { 0 }
    }
}
