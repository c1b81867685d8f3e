//! What covers the ground: grass, sand, bare rock, snow, reefs and ice.

use std::sync::Arc;

use blockpath_voxel::{BlockId, Footprint, Level};

use super::climate::ClimateModel;
use super::draft::Draft;
use super::landform::Patterns;
use crate::biome::{Biome, Cover};
use crate::blocks::FROST;
use crate::context::{Context, Elevations};
use crate::curves::{lerp, ramp};
use crate::field::equalise;
use crate::ground::Column;
use crate::settings::Named;
use crate::strata::Strata;

/// Soil slides off slopes steeper than this, as rise over run.
const SOIL_SLOPE: f32 = 1.15;
/// Snow slides off slopes steeper than this.
const SNOW_SLOPE: f32 = 1.05;
/// Snow lies where it is colder than this.
const SNOW_TEMPERATURE: f32 = 0.05;
/// The coarsest level that shows patches.
const PATCH_LEVEL: Level = Level(4);
/// Reefs grow between these depths, in blocks.
const REEF_DEPTHS: (f32, f32) = (3.0, 22.0);
/// The greatest height of a reef, in blocks.
const REEF_HEIGHT: f32 = 4.0;
/// The greatest height of an iceberg, in blocks.
const BERG_HEIGHT: f32 = 26.0;

/// The cover of one world's ground.
pub(super) struct Surface {
    climate: Arc<ClimateModel>,
    biomes: Arc<Named<Biome>>,
    elevations: Elevations,
    strata: Strata,
}

impl Surface {
    pub fn new(context: &Context, climate: &Arc<ClimateModel>) -> Self {
        Self {
            climate: Arc::clone(climate),
            biomes: Arc::clone(&context.biomes),
            elevations: context.elevations,
            strata: Strata::new(context),
        }
    }

    /// Covers some columns of `footprint`. `drafts` and `patterns` have a margin of one column.
    pub fn cover(
        &self,
        footprint: Footprint,
        wanted: impl Iterator<Item = (usize, usize)>,
        drafts: &[Draft],
        patterns: &Patterns,
    ) -> Vec<Column> {
        let row = footprint.width + 2;
        let run = 2.0 * footprint.level.stride() as f32;
        // Coarse columns average out the crags, so the same mountain measures less steep.
        let crags = 1.0 + 0.03 * (footprint.level.0 * footprint.level.0).min(49) as f32;
        let mut columns = Vec::with_capacity(footprint.area());
        for (x, z) in wanted {
            let index = (z + 1) * row + x + 1;
            let around = [index - 1, index + 1, index - row, index + row].map(|at| &drafts[at]);
            let fall = [around[1].height - around[0].height, around[3].height - around[2].height];
            let slope = (fall[0] * fall[0] + fall[1] * fall[1]).sqrt() / run;
            let draft = &drafts[index];
            let mut column = hold_water(draft, around);
            column.slope = slope;
            let warmth = draft.sea_temperature
                - self.climate.chill(column.height - self.elevations.sea_level as f32);
            column.temperature = warmth.clamp(0.0, 1.0);
            let noise = CoverNoise {
                patch: patterns.patches[index],
                bump: patterns.bumps[index],
                hill: patterns.hills[index],
                is_near: footprint.level <= PATCH_LEVEL,
            };
            let cover = &self.biomes[draft.biome.index()].cover;
            (column.top, column.soil) = (cover.top, cover.soil);
            if column.is_wet() {
                cover_bed(&mut column, draft, cover, noise);
            } else {
                self.cover_land(&mut column, draft, cover, noise, slope * crags, warmth);
            }
            columns.push(column);
        }
        columns
    }

    #[inline]
    fn cover_land(
        &self,
        column: &mut Column,
        draft: &Draft,
        cover: &Cover,
        noise: CoverNoise,
        slope: f32,
        warmth: f32,
    ) {
        let slope = slope + 0.12 * noise.bump;
        let frost = SNOW_TEMPERATURE - warmth + 0.035 * noise.patch + 0.01 * noise.bump;
        // Just under the snow line, little grows on any slope.
        let height = column.height - self.elevations.sea_level as f32;
        let exposure =
            ramp(-0.16, 0.0, frost).max(ramp(0.5, 0.75, height / self.elevations.room()));
        if slope > SOIL_SLOPE * lerp(1.0, 0.4, exposure) {
            (column.top, column.soil) = (self.strata.outcrop(column), BlockId::STONE);
        } else if draft.riverside + 0.4 * noise.patch > 0.7 {
            (column.top, column.soil) = (cover.shore, cover.shore);
        } else if let Some(patch) = noise.patch_of(cover) {
            column.top = patch;
        }
        if frost > 0.0 && slope < SNOW_SLOPE + frost.min(0.15) {
            column.top = FROST.snow;
            // Deep snow is white in every step of a slope as well.
            if frost > 0.02 {
                column.soil = FROST.snow;
            }
        }
    }
}

/// The noise that breaks up a column's cover.
#[derive(Clone, Copy)]
struct CoverNoise {
    patch: f32,
    bump: f32,
    hill: f32,
    /// Whether the columns are close enough together for patches to show as more than specks.
    is_near: bool,
}

impl CoverNoise {
    /// The block of the patch that lies here, if one does.
    #[inline]
    fn patch_of(self, cover: &Cover) -> Option<BlockId> {
        if !self.is_near || equalise(self.patch) >= cover.patch_share {
            return None;
        }
        cover.patches.get((equalise(self.bump) * cover.patches.len() as f32) as usize).copied()
    }
}

/// The column of a draft, fitted to its neighbours so that no water stands against air: a bank
/// rises to the water beside it, and the lip of a waterfall is water down to the pool below.
#[inline]
fn hold_water(draft: &Draft, around: [&Draft; 4]) -> Column {
    let (water, beside) = (draft.water(), around.map(Draft::water));
    let waterline = beside.into_iter().fold(water, u16::max);
    let height = if water == 0 {
        draft.height.max(f32::from(waterline) - 0.49)
    } else {
        let lowest = beside.into_iter().filter(|&it| it > 0).fold(water, u16::min);
        draft.height.min(f32::from(lowest))
    };
    Column {
        height,
        water,
        waterline,
        biome: draft.biome,
        rainfall: draft.rainfall,
        grass_color: draft.grass_color,
        water_color: draft.water_color,
        ..Column::default()
    }
}

/// Covers the bed of a sea, river or lake, and freezes the sea above it.
#[inline]
fn cover_bed(column: &mut Column, draft: &Draft, cover: &Cover, noise: CoverNoise) {
    let depth = f32::from(column.water) - column.height;
    if !draft.is_sea {
        (column.top, column.soil) = (cover.shore, cover.shore);
        return;
    }
    if depth < REEF_DEPTHS.0 {
        (column.top, column.soil) = (cover.shore, cover.shore);
    } else if depth < REEF_DEPTHS.1 + 6.0 * noise.bump
        && let Some(patch) = noise.patch_of(cover)
    {
        (column.top, column.soil) = (patch, patch);
        let inside = 1.0 - equalise(noise.patch) / cover.patch_share;
        column.height += (REEF_HEIGHT * inside.sqrt()).min(depth - 2.0);
    }
    let floe = lerp(noise.hill, equalise(noise.patch), if noise.is_near { 0.45 } else { 0.2 });
    // Ice is fast to the shore, and breaks into floes further out.
    if floe > 1.0 - draft.ice_share * lerp(1.7, 0.8, ramp(2.0, 16.0, depth)) {
        let berg = ramp(0.62, 1.25, noise.patch + 0.12 * noise.bump) * ramp(6.0, 20.0, depth);
        column.ice = 1 + (BERG_HEIGHT * berg.sqrt() * ramp(0.0, 0.4, draft.ice_share)) as u8;
    }
}
