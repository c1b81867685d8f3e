//! Beaches, shallows and hills, from each column's distance to the shore.

use blockpath_voxel::{BlockId, Footprint, Rgb};

use super::Islands;
use super::archipelago::OPEN_SEA;
use crate::curves::{lerp, ramp, smoothstep};
use crate::field::equalise;
use crate::ground::{BiomeId, Column, Ground};

/// The top of a beach lies this far above the sea, in blocks.
const BEACH_RISE: f32 = 3.0;
/// The outer edge of the shallows lies this far under the sea, in blocks.
const SHALLOWS_DEPTH: f32 = 6.0;
/// Hills reach their full height this far behind the beach, in blocks.
const HILL_REACH: f32 = 170.0;
/// Slopes steeper than this are bare rock, as rise over run.
const BARE_SLOPE: f32 = 1.5;

impl Islands {
    /// The columns of a footprint.
    pub(crate) fn ground(&self, footprint: Footprint) -> Ground {
        let around = footprint.grown(1);
        let (inland, ripple) = (self.shore_distances(around), self.ripple.sample(around));
        let hills = self.hills.sample(around);
        let heights: Vec<_> =
            (0..around.area()).map(|i| self.height(inland[i].1, ripple[i], hills[i])).collect();
        let (patches, rainfall) = (self.patches.sample(footprint), self.rainfall.sample(footprint));
        let run = 2.0 * footprint.level.stride() as f32;
        let column = |(index, (x, z)): (usize, (usize, usize))| {
            let here = around.index(x + 1, z + 1);
            let [east, south] = [1, around.width].map(|to| heights[here + to] - heights[here - to]);
            let bare = Column {
                height: heights[here],
                slope: (east * east + south * south).sqrt() / run,
                rainfall: equalise(rainfall[index]),
                ..Column::default()
            };
            self.cover(bare, inland[here].1 / widening(ripple[here]), equalise(patches[index]))
        };
        Ground { footprint, columns: footprint.cells().enumerate().map(column).collect() }
    }

    /// The height of the ground, `inland` blocks from the shore.
    fn height(&self, inland: f32, ripple: f32, hills: f32) -> f32 {
        let settings = &self.settings;
        let (sea, top) = (self.elevations.sea_level as f32, self.elevations.top as f32);
        let across = inland / widening(ripple);
        if inland < 0.0 {
            let shelf = ramp(0.0, settings.shallows_width, -across);
            let drop = smoothstep(settings.shallows_width * widening(ripple), OPEN_SEA, -inland);
            let depth = lerp(SHALLOWS_DEPTH * shelf, settings.sea_depth, drop);
            return (sea - depth * (1.0 + 0.12 * ripple)).max(4.0);
        }
        let beach = BEACH_RISE * ramp(0.0, settings.beach_width, across);
        let behind =
            ((across - settings.beach_width).max(0.0) * widening(ripple) / HILL_REACH).min(1.3);
        // Hills start gently, so that they never overhang the beach as a cliff.
        let swell = behind * behind / (behind + 0.18);
        let rise =
            settings.hill_height.min(0.5 * (top - sea)) * swell * (0.62 + 0.5 * hills).max(0.05);
        (sea + beach + rise).min(top - 1.0)
    }

    /// Gives a column its water, biome and cover. `across` is its distance inland, in blocks of a
    /// coast of the usual width.
    fn cover(&self, mut column: Column, across: f32, patch: f32) -> Column {
        let (settings, biomes) = (&self.settings, &self.biomes);
        let [sea, shallows, shore] = self.coastal;
        let sea_level = self.elevations.sea_level as u16;
        let last = self.inland.len() - 1;
        let wetness = column.rainfall * self.inland.len() as f32;
        let is_wet = column.top_y() + 1 < sea_level.into();
        column.biome = match across {
            _ if is_wet && across < -settings.shallows_width => sea,
            _ if is_wet => shallows,
            _ if across < settings.beach_width => shore,
            _ => self.inland[(wetness as usize).min(last)],
        };
        column.water = if is_wet { sea_level } else { 0 };
        column.waterline = sea_level;
        let biome = |id: BiomeId| &biomes[id.index()];
        column.temperature = 0.8 - 0.3 * ramp(0.0, 400.0, column.height - f32::from(sea_level));

        let between = (wetness - 0.5).max(0.0);
        let [drier, wetter] =
            [0, 1].map(|next| biome(self.inland[(between as usize + next).min(last)]));
        let share = between - between as usize as f32;
        column.grass_color = blend(drier.grass_color, wetter.grass_color, share);
        let offshore =
            smoothstep(0.6 * settings.shallows_width, 1.6 * settings.shallows_width, -across);
        column.water_color = blend(biome(shallows).water_color, biome(sea).water_color, offshore);

        let cover = &biome(column.biome).cover;
        (column.top, column.soil) = (cover.top, cover.soil);
        if column.slope > BARE_SLOPE && column.biome != shore && !is_wet {
            (column.top, column.soil) = (BlockId::STONE, BlockId::STONE);
        } else if is_wet && across > -0.3 * settings.shallows_width {
            // The beach runs on under the water.
            column.top = biome(shore).cover.top;
        } else if patch < cover.patch_share && !cover.patches.is_empty() {
            let kind = (patch / cover.patch_share * cover.patches.len() as f32) as usize;
            column.top = cover.patches[kind % cover.patches.len()];
        }
        column
    }
}

/// How many times as wide as usual the beach and the shallows are.
fn widening(ripple: f32) -> f32 {
    (1.0 + 0.35 * ripple).clamp(0.6, 1.4)
}

fn blend(from: Rgb, to: Rgb, share: f32) -> Rgb {
    Rgb(std::array::from_fn(|i| (lerp(from.0[i].into(), to.0[i].into(), share) + 0.5) as u8))
}
