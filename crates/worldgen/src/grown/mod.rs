//! A world that is grown block by block, below y = 128.
//!
//! ```text
//! bedrock → stone seeds grow → dirt → lava and lakes → springs → saplings → grass and sand, ores
//! ```
//!
//! Noise only says where seeds are sown: in heaps along winding ridges, and in isles that float.

mod growth;
mod height_sample;
mod masks;
mod random;
mod seedbed;
mod settings;
#[cfg(test)]
mod tests;

use blockpath_voxel::rules::{self, Blocks, SOILS};
use blockpath_voxel::{BlockId, ColumnPos, Footprint, Level, Patch, Rgb, Underground, Volume};
use masks::{ColumnMasks, HeightMask, MaskGrid, runs, span, summit};
use rand::RngExt;
use random::stream;
pub use settings::{GrownOre, GrownSettings, GrownTree};

use crate::blocks::block;
use crate::context::Context;
use crate::field::Field;
use crate::ground::{BiomeId, Column, Ground};
use crate::seed::{Layer, Seeds, Stage};

/// Nothing grows at or above this height.
const CEILING: i32 = HeightMask::BITS as i32;
/// Coarser levels than this show the heaps as they are sown, without growing each seed.
const LAST_GROWN_LEVEL: Level = Level(2);
/// How far under a heap's surface a shallow volume keeps its hollows, in blocks.
const SHALLOW_DEPTH: i32 = 20;
const ORES: Layer = Layer::named("grown_ores");

/// The grown land of one world.
pub(crate) struct Grown {
    settings: GrownSettings,
    /// The height of the lakes' surface, in blocks.
    lake_level: i32,
    land: Seeds,
    plants: Seeds,
    underground: Seeds,
    basins: Field,
    heaps: Field,
    isles: Field,
    woods: Field,
    species: Field,
    bedrock: BlockId,
    /// Those of the land and of the lakes.
    biomes: [BiomeId; 2],
    grass_color: Rgb,
    water_color: Rgb,
}

impl Grown {
    pub fn new(context: &Context, settings: &GrownSettings) -> Self {
        let [land, plants, underground] =
            [Stage::Land, Stage::Plants, Stage::Underground].map(|stage| context.seeds(stage));
        let biomes = [&settings.land, &settings.lake].map(|name| context.biome(name));
        Self {
            settings: settings.clone(),
            lake_level: (context.elevations.sea_level as i32)
                .min((0.6 * settings.heap_height) as i32),
            basins: Field::new(&settings.basins, land.field("grown_basins")),
            heaps: Field::new(&settings.heaps, land.field("grown_heaps")),
            isles: Field::new(&settings.isles, land.field("grown_isles")),
            woods: Field::new(&settings.heaps, plants.field("grown_woods")),
            species: Field::new(&settings.basins, plants.field("grown_species")),
            bedrock: block("bedrock"),
            biomes,
            grass_color: context.biomes[biomes[0].index()].grass_color,
            water_color: context.biomes[biomes[1].index()].water_color,
            land,
            plants,
            underground,
        }
    }

    /// The topmost surface of each column, be it an isle's.
    pub fn ground(&self, footprint: Footprint) -> Ground {
        Ground { footprint, columns: self.ground_at(footprint, footprint.cells()) }
    }

    /// Some of the columns of [`Grown::ground`], by their `(x, z)` in the footprint.
    pub fn ground_at(
        &self,
        footprint: Footprint,
        wanted: impl Iterator<Item = (usize, usize)>,
    ) -> Vec<Column> {
        // The rules look at a column's neighbours.
        let grid = self.masks(footprint, |blocks| self.grow_bare(blocks.grown(1)));
        let top = |masks: &ColumnMasks| summit(masks.solid()).max(masks.floor());
        wanted.map(|(x, z)| self.column(&grid, footprint.column(x, z), top)).collect()
    }

    pub fn generate(&self, footprint: Footprint, underground: Underground) -> Patch {
        let grid = self.masks(footprint, |blocks| self.grow(blocks));
        let shift = footprint.level.voxel_height().trailing_zeros();
        let voxels = |blocks: i32| (blocks + (1 << shift) - 1) >> shift;
        let mut volume = Volume::new(footprint, 0..voxels(CEILING));
        let mut columns = Vec::with_capacity(footprint.area());
        for (x, z) in footprint.cells() {
            let position = footprint.column(x, z);
            let mut masks = *grid.get(position).expect("the grid covers the footprint");
            if underground == Underground::Shallow || footprint.level > Level::BLOCKS {
                masks.stone |= span(0..masks.floor() - SHALLOW_DEPTH);
            }
            let mut paint = |heights: HeightMask, block| {
                runs(heights)
                    .for_each(|run| volume.fill(x, z, run.start >> shift..voxels(run.end), block));
            };
            let trees = &self.settings.trees;
            if let [Some(trunk), Some(crown)] = masks.species.map(|it| trees.get(usize::from(it))) {
                paint(masks.leaves, crown.leaves);
                paint(masks.log, trunk.log);
            }
            paint(masks.stone, BlockId::STONE);
            paint(span(0..masks.bedrock.into()), self.bedrock);
            paint(HeightMask::from(masks.lava) & !masks.stone, BlockId::LAVA);
            let soil = masks.dirt & !masks.stone;
            paint(soil, SOILS.dirt);
            // Only soil that is open above can change.
            for y in runs(soil & !(masks.solid() >> 1)).map(|run| run.end - 1) {
                paint(1 << y, self.weathered(&grid, position, y));
            }
            paint(masks.water & !masks.stone, BlockId::WATER);
            if footprint.level == Level::BLOCKS {
                self.scatter_ores(position, volume.column_mut(x, z));
            }
            columns.push(self.column(&grid, position, ColumnMasks::floor).look());
        }
        Patch { volume, columns }
    }

    /// The grid that `grow` makes of the blocks of `footprint`, or from afar a sketch.
    fn masks(&self, footprint: Footprint, grow: impl Fn(Footprint) -> MaskGrid) -> MaskGrid {
        if footprint.level <= LAST_GROWN_LEVEL {
            let [width, depth] =
                [footprint.width, footprint.depth].map(|n| ((n - 1) << footprint.level.0) + 1);
            return grow(Footprint::of_blocks(footprint.min, width, depth));
        }
        // The rules look at a column's neighbours.
        let footprint = footprint.grown(1);
        let masks = |((x, z), sample)| self.sketch(footprint.column(x, z), sample);
        MaskGrid {
            footprint,
            columns: footprint.cells().zip(self.height_samples(footprint)).map(masks).collect(),
        }
    }

    /// The block at height `y` once grass and sand have spread.
    fn weathered(&self, grid: &MaskGrid, column: ColumnPos, y: i32) -> BlockId {
        let position = column.at(y.into());
        rules::weather(grid, position).unwrap_or_else(|| grid.block(position))
    }

    fn scatter_ores(&self, column: ColumnPos, blocks: &mut [BlockId]) {
        let mut random = stream(self.underground, ORES, column);
        for &GrownOre { block, share, below } in &self.settings.ores {
            for _ in 0..(share * f32::from(below) + random.random::<f32>()) as usize {
                let there = &mut blocks[usize::from(random.random_range(0..below))];
                *there = if *there == BlockId::STONE { block } else { *there };
            }
        }
    }

    /// The surface of a column, at the height that `surface` picks.
    fn column(
        &self,
        grid: &MaskGrid,
        position: ColumnPos,
        surface: fn(&ColumnMasks) -> i32,
    ) -> Column {
        let masks = grid.get(position).expect("the grid covers the footprint");
        let height = surface(masks);
        let water = runs(masks.water).find(|run| run.start == height).map_or(0, |run| run.end);
        let [land, lake] = self.biomes;
        Column {
            height: height as f32,
            water: water as u16,
            biome: if water == self.lake_level && masks.in_lakeland { lake } else { land },
            top: self.weathered(grid, position, height - 1),
            soil: SOILS.dirt,
            temperature: 0.5,
            rainfall: 0.5,
            grass_color: self.grass_color,
            water_color: self.water_color,
            ..Column::default()
        }
    }
}
