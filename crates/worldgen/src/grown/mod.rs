//! A world that is grown block by block, below y = 128.
//!
//! ```text
//! bedrock → stone seeds grow → dirt → lava and lakes → springs → saplings → grass and sand, ores
//! ```
//!
//! Noise only says where seeds are sown: in heaps along winding ridges, and in isles that float.

mod growth;
mod plot;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::Arc;

use blockpath_voxel::rules::{self, Blocks, SOILS};
use blockpath_voxel::{BlockId, ColumnPos, Footprint, Level, Patch, Underground, Volume};
use growth::{STONE_CEILING, stream};
use plot::{DIRT_DEPTH, Heights, LAVA_LEVEL, Plot, Stack, runs, span, summit};
use rand::RngExt;

use crate::curves::{ease, lerp};
use crate::field::{Field, NoiseField, equalise, quantile};
use crate::ground::{BiomeId, Column, Ground};
use crate::recipe::{Recipe, RecipeError};
use crate::seed::{Layer, Seeds, Stage, WorldSeed};
use crate::settings::settings;

/// Nothing grows at or above this height.
pub const CEILING: i32 = Heights::BITS as i32;
const MAX_STEPS: u8 = 9;
/// Coarser levels than this show the heaps as they are sown, without growing each seed.
const LAST_GROWN_LEVEL: Level = Level(2);
/// The height round which isles float, in blocks.
const ISLE_HEIGHT: f32 = 92.0;
/// How far under a heap's surface a shallow volume keeps its hollows, in blocks.
const SHALLOW_DEPTH: i32 = 20;
const ORES: Layer = Layer::named("grown_ores");
const CANOPY: Layer = Layer::named("grown_canopy");

settings! {
    /// The `Grown` kind of world. Its lakes lie at the sea level, if the heaps can hold them.
    pub struct GrownSettings {
        /// How often each seed of stone grows into the six blocks that touch it.
        #[setting(1..=MAX_STEPS, "steps")]
        steps: u8,
        /// How high the seeds are heaped.
        #[setting(16.0..=80.0, "blocks")]
        heap_height: f32,
        /// How many of the topmost seeds land well above the rest.
        #[setting(0.0..=1.0, "share")]
        strays: f32,
        /// How much of the sky has floating isles.
        #[setting(0.0..=0.5, "share")]
        isle_share: f32,
        /// How many hollows have a spring.
        #[setting(0.0..=1.0, "share")]
        springs: f32,
        /// How much of the land is wooded.
        #[setting(0.0..=1.0, "share")]
        woods: f32,
        /// Lakes lie where this field is high, bare bedrock where it is low, and ridges between.
        basins: NoiseField,
        /// The summits of the heaps.
        heaps: NoiseField,
        /// The outline of the floating isles.
        isles: NoiseField,
        /// The ores that stone may turn into.
        ores: Vec<GrownOre>,
        /// The trees that saplings grow into.
        trees: Vec<GrownTree>,
        /// The biome of the land.
        land: String,
        /// The biome of the lakes.
        lake: String,
    }

    /// An ore of the grown world.
    pub struct GrownOre {
        /// Its block.
        block: BlockId,
        /// How much of the stone turns into it.
        #[setting(0.0..=0.02, "share")]
        share: f32,
        /// It lies below this height.
        #[setting(1..=128, "blocks")]
        below: u8,
    }

    /// A tree of the grown world.
    pub struct GrownTree {
        /// The block of its trunk.
        log: BlockId,
        /// The block of its crown.
        leaves: BlockId,
    }
}

/// Where seeds and saplings are sown over one column.
struct Lie {
    /// The height of the heap. Below 0 there is none.
    heap: f32,
    isle: Range<f32>,
    in_lakeland: bool,
    /// The chance of a sapling.
    woods: f32,
    species: u8,
}

impl Lie {
    fn has_isle(&self) -> bool {
        self.isle.end - self.isle.start >= 2.0
    }
}

/// The grown land of one world.
pub(crate) struct Grown {
    recipe: Arc<Recipe>,
    land: Seeds,
    plants: Seeds,
    underground: Seeds,
    basins: Field,
    heaps: Field,
    isles: Field,
    woods: Field,
    species: Field,
    bedrock: BlockId,
}

/// Checks that the grown world's biomes exist.
pub(crate) fn check(recipe: &Recipe) -> Result<(), RecipeError> {
    recipe.check_biome("grown.land", &recipe.grown.land)?;
    recipe.check_biome("grown.lake", &recipe.grown.lake)
}

impl Grown {
    pub fn new(seed: WorldSeed, recipe: Arc<Recipe>) -> Self {
        let [land, plants, underground] = [Stage::Land, Stage::Plants, Stage::Underground]
            .map(|stage| Seeds::new(seed, &recipe.seeds, stage));
        let settings = &recipe.grown;
        Self {
            basins: Field::new(&settings.basins, land.field("grown_basins")),
            heaps: Field::new(&settings.heaps, land.field("grown_heaps")),
            isles: Field::new(&settings.isles, land.field("grown_isles")),
            woods: Field::new(&settings.heaps, plants.field("grown_woods")),
            species: Field::new(&settings.basins, plants.field("grown_species")),
            bedrock: BlockId::named("bedrock").expect("the block list has bedrock"),
            land,
            plants,
            underground,
            recipe,
        }
    }

    /// The topmost surface of each column, be it an isle's.
    pub fn ground(&self, footprint: Footprint) -> Ground {
        let plot = self.plot(footprint);
        let top = |stack: &Stack| summit(stack.solid()).max(stack.floor());
        let column = |(x, z)| self.column(&plot, footprint.column(x, z), top);
        Ground { footprint, columns: footprint.cells().map(column).collect() }
    }

    pub fn generate(&self, footprint: Footprint, underground: Underground) -> Patch {
        let plot = self.plot(footprint);
        let shift = footprint.level.voxel_height().trailing_zeros();
        let voxels = |blocks: i32| (blocks + (1 << shift) - 1) >> shift;
        let mut volume = Volume::new(footprint, 0..voxels(CEILING));
        let mut columns = Vec::with_capacity(footprint.area());
        for (x, z) in footprint.cells() {
            let position = footprint.column(x, z);
            let mut stack = *plot.get(position).expect("the plot covers the footprint");
            if underground == Underground::Shallow || footprint.level > Level::BLOCKS {
                stack.stone |= span(0..stack.floor() - SHALLOW_DEPTH);
            }
            let mut paint = |heights: Heights, block| {
                runs(heights)
                    .for_each(|run| volume.fill(x, z, run.start >> shift..voxels(run.end), block));
            };
            let trees = &self.recipe.grown.trees;
            if let [Some(trunk), Some(crown)] = stack.species.map(|it| trees.get(usize::from(it))) {
                paint(stack.leaves, crown.leaves);
                paint(stack.log, trunk.log);
            }
            paint(stack.stone, BlockId::STONE);
            paint(span(0..stack.bedrock.into()), self.bedrock);
            paint(Heights::from(stack.lava) & !stack.stone, BlockId::LAVA);
            let soil = stack.dirt & !stack.stone;
            paint(soil, SOILS.dirt);
            // Only soil that is open above can change.
            for y in runs(soil & !(stack.solid() >> 1)).map(|run| run.end - 1) {
                paint(1 << y, self.weathered(&plot, position, y));
            }
            paint(stack.water & !stack.stone, BlockId::WATER);
            if footprint.level == Level::BLOCKS {
                self.scatter_ores(position, volume.column_mut(x, z));
            }
            columns.push(self.column(&plot, position, Stack::floor).look());
        }
        Patch { volume, columns }
    }

    fn plot(&self, footprint: Footprint) -> Plot {
        if footprint.level <= LAST_GROWN_LEVEL {
            let [width, depth] =
                [footprint.width, footprint.depth].map(|n| ((n - 1) << footprint.level.0) + 1);
            return self.grow(Footprint::of_blocks(footprint.min, width, depth));
        }
        // The rules look at a column's neighbours.
        let footprint = footprint.grown(1);
        let stack = |((x, z), lie)| self.sketch(footprint.column(x, z), lie);
        Plot { footprint, stacks: footprint.cells().zip(self.lie(footprint)).map(stack).collect() }
    }

    fn lie(&self, footprint: Footprint) -> Vec<Lie> {
        let settings = &self.recipe.grown;
        let [basins, heaps, isles, woods, species] =
            [&self.basins, &self.heaps, &self.isles, &self.woods, &self.species]
                .map(|field| field.sample(footprint));
        let (isle_rim, tree_count) = (quantile(1.0 - settings.isle_share), settings.trees.len());
        let lake = self.lake_level() as f32;
        let lie = |i: usize| {
            let ridge = lerp(lake + 4.0, settings.heap_height, equalise(heaps[i]));
            let in_lakeland = basins[i] > 0.0;
            let floor = if in_lakeland { 0.3 * lake } else { -12.0 };
            let lowland =
                if in_lakeland { ease(0.03, 0.4, basins[i]) } else { ease(0.1, 0.7, -basins[i]) };
            let bulk = (isles[i] - isle_rim).clamp(0.0, 0.4);
            let deck = ISLE_HEIGHT + 8.0 * basins[i].clamp(-1.0, 1.0);
            Lie {
                heap: lerp(ridge, floor, lowland),
                isle: (deck - 55.0 * bulk).max(ridge.min(deck - 1.0) + 0.5).min(deck)
                    ..deck + 14.0 * bulk,
                in_lakeland,
                woods: ease(-0.15, 0.15, settings.woods * 1.3 - 0.15 - equalise(woods[i]))
                    .max(0.05 * settings.woods),
                species: ((equalise(species[i]) * tree_count as f32) as usize)
                    .min(tree_count.max(1) - 1) as u8,
            }
        };
        (0..footprint.area()).map(lie).collect()
    }

    /// What a column comes to on average, for views too distant to show single seeds.
    fn sketch(&self, column: ColumnPos, lie: Lie) -> Stack {
        // The surface of grown stone lies about this far beyond where its seeds were sown.
        let growth = i32::from(self.recipe.grown.steps) / 4;
        let heap = if lie.heap > 0.0 { lie.heap as i32 + growth } else { 0 };
        let mut stone = span(0..heap.max(1));
        if lie.has_isle() {
            stone |= span(lie.isle.start as i32..(lie.isle.end as i32 + growth).min(STONE_CEILING));
        }
        let Lie { in_lakeland, species, .. } = lie;
        let mut stack = Stack {
            stone,
            bedrock: 1,
            crest: heap as u8,
            species: [species; 2],
            in_lakeland,
            ..Stack::default()
        };
        stack.cover(self.lake_level());
        let top = summit(stack.solid());
        let is_wooded = stream(self.plants, CANOPY, column).random::<f32>() < 0.5 * lie.woods;
        if is_wooded && top > summit(stack.water).max(LAVA_LEVEL) {
            stack.leaves = span(top..top + 2 * DIRT_DEPTH);
        }
        stack
    }

    fn lake_level(&self) -> i32 {
        (self.recipe.sea_level as i32).min((0.6 * self.recipe.grown.heap_height) as i32)
    }

    /// The block at height `y` once grass and sand have spread.
    fn weathered(&self, plot: &Plot, column: ColumnPos, y: i32) -> BlockId {
        let position = column.at(y.into());
        rules::weather(plot, position).unwrap_or_else(|| plot.block(position))
    }

    fn scatter_ores(&self, column: ColumnPos, blocks: &mut [BlockId]) {
        let mut random = stream(self.underground, ORES, column);
        for &GrownOre { block, share, below } in &self.recipe.grown.ores {
            for _ in 0..(share * f32::from(below) + random.random::<f32>()) as usize {
                let there = &mut blocks[usize::from(random.random_range(0..below))];
                *there = if *there == BlockId::STONE { block } else { *there };
            }
        }
    }

    /// The surface of a column, at the height that `surface` picks.
    fn column(&self, plot: &Plot, position: ColumnPos, surface: fn(&Stack) -> i32) -> Column {
        let stack = plot.get(position).expect("the plot covers the footprint");
        let height = surface(stack);
        let water = runs(stack.water).find(|run| run.start == height).map_or(0, |run| run.end);
        let (settings, biomes) = (&self.recipe.grown, &self.recipe.biomes);
        let [land, lake] =
            [&settings.land, &settings.lake].map(|name| biomes.index_of(name).unwrap_or(0));
        Column {
            height: height as f32,
            water: water as u16,
            biome: BiomeId(
                if water == self.lake_level() && stack.in_lakeland { lake } else { land } as u8,
            ),
            top: self.weathered(plot, position, height - 1),
            soil: SOILS.dirt,
            temperature: 0.5,
            rainfall: 0.5,
            grass_color: biomes[land].grass_color,
            water_color: biomes[lake].water_color,
            ..Column::default()
        }
    }
}
