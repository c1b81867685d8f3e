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

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use blockpath_voxel::{BlockId, ColumnPos, Footprint, Level, REGION_SIDE, RegionPos, Rgb};
pub use chart::{CELL, SIDE, Stages};
use chart::{Chart, OPEN_SEA};
pub use coast::{Corner, Side, Tile};
pub use grid::Grid;

use crate::curves::{ease, lerp, ramp};
use crate::field::{Field, NoiseField, Style, equalise};
use crate::ground::{BiomeId, Column, Ground};
use crate::recipe::{Recipe, RecipeError};
use crate::seed::{Seeds, Stage, WorldSeed};
use crate::settings::{child_key, settings};

/// How many cells of finished arrays are kept: about 32 MB of them.
const CACHED_CELLS: usize = 8 << 20;
/// The top of a beach lies this far above the sea, in blocks.
const BEACH_RISE: f32 = 3.0;
/// The outer edge of the shallows lies this far under the sea, in blocks.
const SHALLOWS_DEPTH: f32 = 6.0;
/// Hills reach their full height this far behind the beach, in blocks.
const HILL_REACH: f32 = 170.0;
/// Slopes steeper than this are bare rock, as rise over run.
const BARE_SLOPE: f32 = 1.5;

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
        /// How far the arrays are pushed about, which hides their rows.
        #[setting(0.0..=800.0, "blocks")]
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

/// The key of a finished array: its region, and how coarse it is.
type ShoreKey = (RegionPos, Level);
type Shore = Arc<OnceLock<Grid<f32>>>;

/// The islands of one world.
pub struct Islands {
    recipe: Arc<Recipe>,
    seeds: Seeds,
    drift: [Field; 2],
    hills: Field,
    /// Varies the width of beaches and shallows, and roughens the sea bed.
    ripple: Field,
    patches: Field,
    rainfall: Field,
    /// The biomes of the open sea, the shallows and the shore.
    coastal: [BiomeId; 3],
    inland: Vec<BiomeId>,
    /// The finished arrays, and how many cells they hold.
    shores: Mutex<(BTreeMap<ShoreKey, Shore>, usize)>,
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
            drift: ["island_drift_x", "island_drift_z"].map(|name| field(land, name, 2600.0, 2)),
            hills: Field::new(&settings.hills, land.field("island_hills")),
            ripple: field(land, "island_ripple", 90.0, 4),
            patches: field(climate, "island_patches", 14.0, 2),
            rainfall: field(climate, "island_rainfall", 1500.0, 5),
            coastal: [&settings.sea, &settings.shallows, &settings.shore].map(biome),
            inland: settings.inland.iter().map(biome).collect(),
            shores: Mutex::default(),
            recipe,
        }
    }

    /// The array of a region after each stage.
    pub fn stages(&self, region: RegionPos) -> Stages {
        self.chart(region).stages()
    }

    /// The region whose array a column is drawn from, and its place there in cells.
    pub fn locate(&self, column: ColumnPos) -> (RegionPos, [f32; 2]) {
        self.places(Footprint::of_blocks(column, 1, 1)).next().expect("there is one column")
    }

    /// For each column, the same as [`Islands::locate`].
    pub fn places(&self, footprint: Footprint) -> impl Iterator<Item = (RegionPos, [f32; 2])> {
        let [push_x, push_z] = self.drift.each_ref().map(|field| field.sample_exactly(footprint));
        let pushed = |along: i64, push: f32| {
            let push = push * self.recipe.islands.drift;
            let whole = along + push as i64;
            let fraction = push - push as i64 as f32;
            (
                whole.div_euclid(REGION_SIDE),
                (whole.rem_euclid(REGION_SIDE) as f32 + fraction) / CELL,
            )
        };
        footprint.cells().zip(push_x.into_iter().zip(push_z)).map(move |((x, z), push)| {
            let column = footprint.column(x, z);
            let (x, z) = (pushed(column.x, push.0), pushed(column.z, push.1));
            (RegionPos::new(x.0, z.0), [x.1, z.1])
        })
    }

    /// The columns of a footprint.
    pub fn ground(&self, footprint: Footprint) -> Ground {
        let around = footprint.grown(1);
        let (inland, ripple) = (self.distances(around), self.ripple.sample(around));
        let hills = self.hills.sample(around);
        let heights: Vec<_> =
            (0..around.area()).map(|i| self.height(inland[i], ripple[i], hills[i])).collect();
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
            self.dress(bare, inland[here] / widening(ripple[here]), equalise(patches[index]))
        };
        Ground { footprint, columns: footprint.cells().enumerate().map(column).collect() }
    }

    /// Each column's distance inland, in blocks.
    fn distances(&self, footprint: Footprint) -> Vec<f32> {
        // From afar, a cell of the array need not be much finer than a column.
        let level = Level(if footprint.level.0 <= 4 { 0 } else { (footprint.level.0 - 3).min(4) });
        let cells = 1.0 / level.stride() as f32;
        let mut last: Option<(RegionPos, Shore)> = None;
        let distance = |(region, [x, z]): (RegionPos, [f32; 2])| {
            last.take_if(|(other, _)| *other != region);
            let (_, shore) = last.get_or_insert_with(|| (region, self.shore((region, level))));
            shore.get_or_init(|| self.chart(region).shore(level)).blend(x * cells, z * cells)
        };
        self.places(footprint).map(distance).collect()
    }

    fn shore(&self, key: ShoreKey) -> Shore {
        let (shores, cells) = &mut *self.shores.lock().unwrap_or_else(PoisonError::into_inner);
        if *cells > CACHED_CELLS {
            (*shores, *cells) = Default::default();
        }
        Arc::clone(shores.entry(key).or_insert_with(|| {
            *cells += (SIDE >> key.1.0).pow(2);
            Shore::default()
        }))
    }

    fn chart(&self, region: RegionPos) -> Chart<'_> {
        Chart { settings: &self.recipe.islands, seed: self.seeds.region(region) }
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
            let kind = (column.rainfall * 997.0) as usize / 3;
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
