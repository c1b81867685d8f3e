//! An archipelago. Each region draws its islands on an array, which gives every column its
//! distance from the shore; beaches, shallows and hills follow from that distance.
//!
//! ```text
//! noise and falloff → averaged → cut → ponds filled → repaired → beach tiles → distances
//! ```

mod chart;
mod coast;
mod grid;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use blockpath_voxel::{BlockId, ColumnPos, Footprint, Level, REGION_SIDE, RegionPos, Rgb};
pub use chart::{CELL, SIDE, Stages};
use chart::{Chart, OPEN_SEA};
pub use coast::{Corner, Side, Tile};
pub use grid::Grid;
use rand::RngExt;

use crate::cache::Cache;
use crate::curves::{ease, lerp, ramp};
use crate::field::{Field, NoiseField, Style, equalise};
use crate::ground::{BiomeId, Column, Ground};
use crate::recipe::{Recipe, RecipeError};
use crate::seed::{Layer, Seeds, Stage, WorldSeed};
use crate::settings::{child_key, settings};

/// How many bytes of finished arrays are cached.
const CACHED_BYTES: usize = 32 << 20;
/// The top of a beach lies this far above the sea, in blocks.
const BEACH_RISE: f32 = 3.0;
/// The outer edge of the shallows lies this far under the sea, in blocks.
const SHALLOWS_DEPTH: f32 = 6.0;
/// Hills reach their full height this far behind the beach, in blocks.
const HILL_REACH: f32 = 170.0;
/// Slopes steeper than this are bare rock, as rise over run.
const BARE_SLOPE: f32 = 1.5;

const DRIFT: Layer = Layer::named("island_drift");

settings! {
    /// The islands of the `Islands` kind of world.
    pub struct IslandSettings {
        /// Roughly how much is land. At 0.5 each region's array is cut at its mean.
        #[setting(0.0..=1.0, "share")]
        land_share: f32,
        /// How many cores of islands a region has, on average.
        #[setting(1..=12, "islands")]
        islands: u8,
        /// How far the cores decide the land, and not the noise. At 0 it is one great sponge.
        #[setting(0.0..=1.0, "share")]
        falloff: f32,
        /// What fills the array. None is white noise.
        noise: Option<NoiseField>,
        /// How often each cell becomes the average of its eight neighbours.
        #[setting(0..=24, "rounds")]
        smoothing: u32,
        /// How far the land gathers into crowded waters with empty sea between them.
        #[setting(0.0..=1.0, "share")]
        clustering: f32,
        /// How far each array may lie off its region, which hides their rows.
        #[setting(0.0..=1.0, "share")]
        drift: f32,
        /// How wide the beaches are.
        #[setting(4.0..=48.0, "blocks")]
        beach_width: f32,
        /// How wide the shallows are.
        #[setting(8.0..=70.0, "blocks")]
        shallows_width: f32,
        /// How deep the open sea is.
        #[setting(8.0..=120.0, "blocks")]
        sea_depth: f32,
        /// How high the hills of a large island are.
        #[setting(0.0..=400.0, "blocks")]
        hill_height: f32,
        /// The ridges and valleys of the hills.
        hills: NoiseField,
        /// The biome of the open sea.
        sea: String,
        /// The biome of the shallows.
        shallows: String,
        /// The biome of the beaches.
        shore: String,
        /// The biomes behind the beaches, from the driest islands to the wettest.
        inland: Vec<String>,
    }
}

/// The islands of one world.
pub struct Islands {
    recipe: Arc<Recipe>,
    seeds: Seeds,
    /// Where islands crowd.
    plenty: Field,
    hills: Field,
    /// Varies the width of beaches and shallows, and roughens the sea bed.
    ripple: Field,
    patches: Field,
    rainfall: Field,
    /// The biomes of the open sea, the shallows and the shore.
    coastal: [BiomeId; 3],
    inland: Vec<BiomeId>,
    /// The finished arrays, by region and by how coarse they are.
    shores: Cache<(RegionPos, Level), Arc<Grid<f32>>>,
}

/// Checks that the islands' biomes exist, if the recipe makes islands.
pub(crate) fn check(recipe: &Recipe) -> Result<(), RecipeError> {
    let IslandSettings { sea, shallows, shore, inland, .. } = &recipe.islands;
    if inland.is_empty() {
        return Err(RecipeError::new("islands.inland", "it is empty; name at least one biome"));
    }
    let coastal = [("sea", sea), ("shallows", shallows), ("shore", shore)];
    let mut named = coastal.into_iter().chain(inland.iter().map(|name| ("inland", name)));
    named.try_for_each(|(key, name)| recipe.check_biome(&child_key("islands", key), name))
}

impl Islands {
    /// The islands of a seed and a valid recipe.
    pub fn new(seed: WorldSeed, recipe: Arc<Recipe>) -> Self {
        let settings = &recipe.islands;
        let [land, climate] =
            [Stage::Land, Stage::Climate].map(|it| Seeds::new(seed, &recipe.seeds, it));
        let field = |seeds: Seeds, name, scale, octaves| {
            let (style, persistence, lacunarity) = (Style::Classic, 0.45, 2.0);
            Field::new(
                &NoiseField { style, scale, octaves, persistence, lacunarity },
                seeds.field(name),
            )
        };
        let biome = |name: &String| BiomeId(recipe.biomes.index_of(name).unwrap_or(0) as u8);
        Self {
            seeds: land,
            plenty: field(land, "island_plenty", 6000.0, 2),
            hills: Field::new(&settings.hills, land.field("island_hills")),
            ripple: field(land, "island_ripple", 90.0, 4),
            patches: field(climate, "island_patches", 26.0, 2),
            rainfall: field(climate, "island_rainfall", 1500.0, 5),
            coastal: [&settings.sea, &settings.shallows, &settings.shore].map(biome),
            inland: settings.inland.iter().map(biome).collect(),
            shores: Cache::with_costs(CACHED_BYTES, |&(_, level)| {
                chart::side_at(level).pow(2) * size_of::<f32>()
            }),
            recipe,
        }
    }

    /// The array of a region after each stage.
    pub fn stages(&self, region: RegionPos) -> Stages {
        self.chart(region).stages()
    }

    /// The column at which the first cell of a region's array lies.
    pub fn corner(&self, region: RegionPos) -> ColumnPos {
        let mut stream = self.seeds.region(region).stream(DRIFT);
        let reach = self.recipe.islands.drift * (REGION_SIDE - 1) as f32;
        let [x, z] = [(); 2].map(|()| (stream.random::<f32>() * reach) as i64);
        region.min_column().offset(x, z)
    }

    /// For each column, the region whose islands are nearest, and its distance inland in blocks.
    /// In the open sea it is the column's own region.
    pub fn survey(&self, footprint: Footprint) -> Vec<(RegionPos, f32)> {
        // From afar, a cell of the array need not be much finer than a column.
        let level = Level(if footprint.level.0 <= 4 { 0 } else { (footprint.level.0 - 3).min(4) });
        let cells_per_block = 1.0 / (CELL * level.stride() as f32);
        let own = |(x, z)| (footprint.column(x, z).region(), -OPEN_SEA);
        let mut nearest: Vec<_> = footprint.cells().map(own).collect();
        // An array drifts by less than a region, and only towards +x and +z.
        let regions = |first: i64, count: usize| {
            let own = (0..count as i64)
                .map(|i| (first + (i << footprint.level.0)).div_euclid(REGION_SIDE));
            own.flat_map(|region| [region - 1, region]).collect::<BTreeSet<_>>()
        };
        let covered = |corner: i64, first: i64, count: usize| {
            let cut = |at: i64| ((at - first - 1) >> footprint.level.0) + 1;
            let [start, end] =
                [corner, corner + REGION_SIDE].map(|at| cut(at).clamp(0, count as i64));
            start as usize..end as usize
        };
        let Footprint { min, width, depth, .. } = footprint;
        let (across, down) = (regions(min.x, width), regions(min.z, depth));
        for region in down.iter().flat_map(|&z| across.iter().map(move |&x| RegionPos::new(x, z))) {
            let corner = self.corner(region);
            let (columns, rows) =
                (covered(corner.x, min.x, width), covered(corner.z, min.z, depth));
            if columns.is_empty() || rows.is_empty() {
                continue;
            }
            let draw = || Arc::new(self.chart(region).shore(level));
            let shore = self.shores.get_or_make((region, level), draw);
            for (x, z) in rows.flat_map(|z| columns.clone().map(move |x| (x, z))) {
                let column = footprint.column(x, z);
                let place = [column.x - corner.x, column.z - corner.z]
                    .map(|it| it as f32 * cells_per_block);
                let (inland, nearest) = (shore.blend(place), &mut nearest[footprint.index(x, z)]);
                if inland > nearest.1 {
                    *nearest = (region, inland);
                }
            }
        }
        nearest
    }

    /// The columns of a footprint.
    pub fn ground(&self, footprint: Footprint) -> Ground {
        let around = footprint.grown(1);
        let (inland, ripple) = (self.survey(around), self.ripple.sample(around));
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
            self.dress(bare, inland[here].1 / widening(ripple[here]), equalise(patches[index]))
        };
        Ground { footprint, columns: footprint.cells().enumerate().map(column).collect() }
    }

    fn chart(&self, region: RegionPos) -> Chart<'_> {
        let settings = &self.recipe.islands;
        let plenty = 2.0 * equalise(self.plenty.roughly_at(region.min_column(), usize::MAX));
        let land_share = settings.land_share * lerp(1.0, plenty, settings.clustering);
        Chart { settings, seed: self.seeds.region(region), land_share }
    }

    /// The height of the ground, `inland` blocks from the shore.
    fn height(&self, inland: f32, ripple: f32, hills: f32) -> f32 {
        let settings = &self.recipe.islands;
        let (sea, top) = (self.recipe.sea_level as f32, self.recipe.height as f32);
        let across = inland / widening(ripple);
        if inland < 0.0 {
            let shelf = ramp(0.0, settings.shallows_width, -across);
            let drop = ease(settings.shallows_width * widening(ripple), OPEN_SEA, -inland);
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
    fn dress(&self, mut column: Column, across: f32, patch: f32) -> Column {
        let (settings, biomes) = (&self.recipe.islands, &self.recipe.biomes);
        let [sea, shallows, shore] = self.coastal;
        let sea_level = self.recipe.sea_level as u16;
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
        let offshore = ease(0.6 * settings.shallows_width, 1.6 * settings.shallows_width, -across);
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
