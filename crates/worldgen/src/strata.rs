//! Turns ground into voxels: rock, soil, the top block, water and ice.

use std::ops::Range;

use blockpath_voxel::{BlockId, Footprint, Level, MAX_HEIGHT, Volume};

use crate::biome::Biome;
use crate::blocks::FROST;
use crate::context::Context;
use crate::curves::lerp;
use crate::field::Hasher;
use crate::ground::{Column, Ground};
use crate::seed::Stage;

/// The deepest soil, in blocks.
const SOIL_DEPTH: f32 = 3.0;
/// How far a biome's own rock reaches under level ground, in blocks. Stone lies below.
const ROCK_DEPTH: f32 = 6.0;
/// The thinnest and the thickest band of rock, in blocks.
const BAND_THICKNESS: Range<f32> = 2.0..8.0;

/// The layers of a world's ground.
pub(crate) struct Strata {
    /// The rock of each biome at every height. Empty where that is plain stone.
    bands: Vec<Vec<BlockId>>,
}

impl Strata {
    pub fn new(context: &Context) -> Self {
        let hasher = Hasher::new(context.seeds(Stage::Land).field("bands"), 0);
        Self { bands: context.biomes.values().map(|biome| bands(biome, hasher)).collect() }
    }

    /// The rock that shows where `column` has no soil.
    #[inline]
    pub fn outcrop(&self, column: &Column) -> BlockId {
        let bands = &self.bands[column.biome.index()];
        bands.get(column.top_y() as usize).copied().unwrap_or(BlockId::STONE)
    }

    /// The voxel heights between which the ground, water and ice of `footprint` have surfaces.
    pub fn heights(ground: &Ground, footprint: Footprint) -> Range<i32> {
        let level = footprint.level;
        let (mut low, mut high) = (i32::MAX, 0);
        for (_, _, column) in ground.within(footprint) {
            let top = column.ground_voxels(level);
            low = low.min(top - 1 - rock_depth(column, level));
            high = high.max(top).max(column.water_voxels(level) + berg_height(column, level));
        }
        low.max(0)..high
    }

    /// Fills `volume`, which `ground` covers.
    pub fn lay(&self, ground: &Ground, volume: &mut Volume) {
        let (footprint, bottom) = (volume.footprint(), volume.heights().start);
        let level = footprint.level;
        let voxel_height = level.voxel_height() as i32;
        for (x, z, column) in ground.within(footprint) {
            let top = column.ground_voxels(level) - 1;
            volume.fill(x, z, bottom..top, BlockId::STONE);
            let bands = &self.bands[column.biome.index()];
            if !bands.is_empty() {
                let voxels = volume.column_mut(x, z);
                for y in (top - rock_depth(column, level)).max(bottom)..top {
                    voxels[(y - bottom) as usize] = bands[(y * voxel_height) as usize];
                }
            }
            if column.soil != BlockId::STONE {
                let depth = (SOIL_DEPTH + 0.9 - 1.5 * column.slope).max(1.0) as i32 / voxel_height;
                volume.fill(x, z, top - depth..top, column.soil);
            }
            volume.fill(x, z, top..top + 1, column.top);
            if column.is_wet() {
                self.flood(volume, x, z, column);
            }
        }
    }

    fn flood(&self, volume: &mut Volume, x: usize, z: usize, column: &Column) {
        let level = volume.footprint().level;
        let (bed, surface) = (column.ground_voxels(level), column.water_voxels(level));
        volume.fill(x, z, bed..surface, BlockId::WATER);
        if column.ice > 0 {
            let rise = berg_height(column, level);
            volume.fill(x, z, (surface - 1 - rise).max(bed)..surface + rise, FROST.berg);
            let cap = if column.ice > 1 { FROST.snow } else { FROST.sheet };
            volume.fill(x, z, surface + rise - 1..surface + rise, cap);
        }
    }
}

/// How many voxels of a biome's rock lie under the top one: enough to face any cliff.
fn rock_depth(column: &Column, level: Level) -> i32 {
    let blocks = ROCK_DEPTH + 2.0 * column.slope * level.stride() as f32;
    (blocks / level.voxel_height() as f32) as i32
}

/// How many voxels of ice stand above the water.
fn berg_height(column: &Column, level: Level) -> i32 {
    i32::from(column.ice.saturating_sub(1)) >> level.voxel_height().trailing_zeros()
}

/// A biome's rock at every height, in bands of uneven thickness.
fn bands(biome: &Biome, hasher: Hasher) -> Vec<BlockId> {
    let rocks = &biome.cover.rock;
    if rocks.iter().all(|&rock| rock == BlockId::STONE) {
        return Vec::new();
    }
    let chance = |band| hasher.share(band as i64, 0);
    banded(rocks, BAND_THICKNESS, chance).take(MAX_HEIGHT as usize).collect()
}

/// `rocks` over and over from the bottom up. `chance` gives each band's share of `thickness`.
pub(crate) fn banded(
    rocks: &[BlockId],
    thickness: Range<f32>,
    chance: impl Fn(u64) -> f32,
) -> impl Iterator<Item = BlockId> {
    rocks.iter().cycle().zip(0..).flat_map(move |(&rock, band)| {
        std::iter::repeat_n(rock, lerp(thickness.start, thickness.end, chance(band)) as usize)
    })
}
