//! Whatever stands on the ground: trees, bushes, rocks, flowers and seaweed.
//!
//! ```text
//! species ─ forms ─ sketch ─ models ─┐
//! flora ─ stands ────────────────────┼─ trees    levels 0 to 2: each plant in its place
//!                                    ├─ canopy   coarser levels: the same cover, height and colour
//!                                    └─ herbs    level 0
//! ```

mod canopy;
mod forms;
mod herbs;
mod model;
mod settings;
mod sketch;
mod stand;
mod trees;

use blockpath_voxel::{BlockId, Level, Volume};

use self::model::{LAST_MODEL_LEVEL, SpeciesModels, USUAL_SIZE};
pub use self::settings::{Flora, Form, Growth, Habitat, Herb, PlantSettings, Species};
use self::stand::{Soils, Stand};
use self::trees::MOST_LIFT;
use crate::blocks::block;
use crate::canvas::Canvas;
use crate::context::Context;
use crate::ground::Ground;
use crate::seed::{Seeds, Stage};

/// The size of a drift of flowers beside that of a grove.
const DRIFT_SCALE: f32 = 0.2;

/// One of the lists of a [`Flora`].
#[derive(Clone, Copy, PartialEq, Eq)]
enum Storey {
    Trees,
    Shrubs,
    Herbs,
}

/// The plants of one world.
pub struct Plants {
    seeds: Seeds,
    models: Vec<SpeciesModels>,
    herbs: Vec<Herb>,
    /// For each biome, the stands of each [`Storey`].
    flora: Vec<[Vec<Stand>; 3]>,
    /// For each biome, how many blocks its tallest plant takes above the ground.
    headroom: Vec<i32>,
    /// How far the widest plant reaches from its root, in blocks.
    reach: usize,
    soils: Soils,
    sea_level: f32,
    /// In blocks above the sea.
    tree_line: f32,
    world_height: i32,
    grass: BlockId,
    dirt: BlockId,
}

impl Plants {
    pub(crate) fn new(context: &Context, settings: &PlantSettings) -> Self {
        let (seeds, elevations) = (context.seeds(Stage::Plants), context.elevations);
        let species_models = |(name, species)| SpeciesModels::new(species, seeds.field(name));
        let models: Vec<_> = settings.species.iter().map(species_models).collect();
        let herbs: Vec<_> = settings.herbs.iter().map(|(_, herb)| herb.clone()).collect();
        let flora_of = |(biome, _)| settings.flora.get(biome).map(|it| stands(it, settings, seeds));
        let flora: Vec<_> =
            context.biomes.iter().map(|it| flora_of(it).unwrap_or_default()).collect();
        let headroom = |[trees, shrubs, low]: &[Vec<Stand>; 3]| {
            let tall = trees.iter().chain(shrubs).map(|it| models[it.plant].species.top());
            let low = low.iter().map(|it| herbs[it.plant].height as i32);
            tall.map(|top| top + MOST_LIFT).chain(low).max().unwrap_or(0)
        };
        let reach = models.iter().map(|it| it.species.reach() as usize).max().unwrap_or(0);
        Self {
            seeds,
            headroom: flora.iter().map(headroom).collect(),
            models,
            herbs,
            flora,
            reach,
            soils: Soils::new(),
            sea_level: elevations.sea_level as f32,
            tree_line: settings.tree_line * elevations.room(),
            world_height: elevations.top as i32,
            grass: block("grass"),
            dirt: block("dirt"),
        }
    }

    /// How many columns of ground [`Plants::grow`] needs round a volume of `level`.
    pub(crate) fn margin(&self, level: Level) -> usize {
        let stride = level.stride() as usize;
        if level <= LAST_MODEL_LEVEL { (self.reach + stride / 2) / stride } else { 0 }
    }

    /// The height in voxels that no plant rooted in `ground` reaches.
    pub(crate) fn ceiling(&self, ground: &Ground) -> i32 {
        let tops = ground.columns.iter().map(|it| it.top_y() + self.headroom[it.biome.index()]);
        let voxel_height = ground.footprint.level.voxel_height() as i32;
        // A dry column may be rounded up to the water beside it, and a model to whole voxels.
        tops.max().unwrap_or(0) / voxel_height + 3
    }

    /// Grows everything over `volume`, whose land is laid. `ground` covers it with a margin, and
    /// `is_hollow` tells by a column's index there whether a cave may have taken its top.
    pub(crate) fn grow(
        &self,
        ground: &Ground,
        volume: &mut Volume,
        is_hollow: impl Fn(usize) -> bool,
    ) {
        let level = ground.footprint.level;
        let canvas = &mut Canvas::new(ground, volume);
        if level > LAST_MODEL_LEVEL {
            return self.spread_canopy(canvas);
        }
        self.grow_storey(Storey::Trees, canvas, &is_hollow);
        if level < LAST_MODEL_LEVEL {
            self.grow_storey(Storey::Shrubs, canvas, &is_hollow);
        }
        if level == Level::BLOCKS {
            self.sow_herbs(canvas);
        }
    }
}

/// The stands of each [`Storey`] of one biome.
fn stands(flora: &Flora, settings: &PlantSettings, seeds: Seeds) -> [Vec<Stand>; 3] {
    let woody = |density: f32| {
        move |name: &str| {
            let plant = settings.species.index_of(name)?;
            let (species, seed) = (&settings.species[plant], seeds.field(name));
            let (habitat, depth, grove_size) =
                (species.habitat, USUAL_SIZE * species.height, settings.grove_size);
            Some(Stand { plant, habitat, depth, density, range: 1.0, seed, grove_size })
        }
    };
    let herb = |name: &str| {
        let plant = settings.herbs.index_of(name)?;
        let (habitat, seed) = (settings.herbs[plant].habitat, seeds.field(name));
        let (density, grove_size) = (settings.undergrowth, DRIFT_SCALE * settings.grove_size);
        Some(Stand { plant, habitat, depth: 1.0, density, range: 1.0, seed, grove_size })
    };
    [
        Stand::list(&flora.trees, woody(settings.trees)),
        Stand::list(&flora.shrubs, woody(settings.undergrowth)),
        Stand::list(&flora.herbs, herb),
    ]
}
