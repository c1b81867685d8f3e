//! The generator: a pure function from seed, recipe, place and level of detail to blocks.

use std::sync::Arc;

use blockpath_voxel::{ColumnPos, Footprint, Landscape, Level, Patch, Underground, Volume};

use crate::continents::{CellPos, Continents};
use crate::ground::{BiomeId, Ground};
use crate::grown::Grown;
use crate::islands::Islands;
use crate::plants::Plants;
use crate::recipe::{Kind, Recipe};
use crate::seed::{Seeds, Stage, WorldSeed};
use crate::strata::Strata;
use crate::underground::Depths;

/// One world. It is cheap to make, and any number of threads may share it.
pub struct Generator {
    seed: WorldSeed,
    recipe: Arc<Recipe>,
    continents: Continents,
    islands: Option<Islands>,
    grown: Option<Grown>,
    strata: Strata,
    depths: Depths,
    plants: Plants,
}

impl Generator {
    /// The world of `seed` and `recipe`, which must have passed [`Recipe::validate`].
    pub fn new(seed: WorldSeed, recipe: Arc<Recipe>) -> Self {
        let seeds = |stage| Seeds::new(seed, &recipe.seeds, stage);
        Self {
            seed,
            continents: Continents::new(seed, recipe.clone()),
            islands: (recipe.kind == Kind::Islands).then(|| Islands::new(seed, recipe.clone())),
            grown: (recipe.kind == Kind::Grown).then(|| Grown::new(seed, recipe.clone())),
            strata: Strata::new(seeds(Stage::Land), recipe.clone()),
            depths: Depths::new(seeds(Stage::Underground), &recipe),
            plants: Plants::new(seeds(Stage::Plants), &recipe),
            recipe,
        }
    }

    /// Its seed.
    pub fn seed(&self) -> WorldSeed {
        self.seed
    }

    /// Its recipe.
    pub fn recipe(&self) -> &Arc<Recipe> {
        &self.recipe
    }

    /// The stages behind a `continents` world: its cells, their sites and climates, and the terms
    /// of a column's height.
    pub fn continents(&self) -> &Continents {
        &self.continents
    }

    /// The arrays behind an `islands` world.
    pub fn islands(&self) -> Option<&Islands> {
        self.islands.as_ref()
    }

    /// Its plants, which can also grow a sapling into a tree.
    pub fn plants(&self) -> &Plants {
        &self.plants
    }

    /// The shape and cover of the land, without plants or caves.
    pub fn ground(&self, footprint: Footprint) -> Ground {
        match (&self.islands, &self.grown) {
            (Some(islands), _) => islands.ground(footprint),
            (_, Some(grown)) => grown.ground(footprint),
            _ => self.continents.ground(footprint),
        }
    }

    /// The biome of each column, as [`Generator::ground`] gives it, at a fraction of the cost.
    pub fn biomes(&self, footprint: Footprint) -> Vec<BiomeId> {
        match self.recipe.kind {
            Kind::Continents => self.continents.biomes(footprint),
            _ => self.ground(footprint).columns.iter().map(|column| column.biome).collect(),
        }
    }

    /// The coarsest level at which [`Generator::biomes`] and [`Generator::cells`] give exactly
    /// what level 0 gives for the same columns.
    pub fn exact_biome_level(&self) -> Level {
        match self.recipe.kind {
            Kind::Continents => Level(self.recipe.cells.size.ilog2() as i32),
            _ => Level::BLOCKS,
        }
    }

    /// The cell of each column. Islands and grown land are laid out by region instead.
    pub fn cells(&self, footprint: Footprint) -> Vec<CellPos> {
        let regions: Vec<_> = match (self.recipe.kind, &self.islands) {
            (Kind::Continents, _) => return self.continents.cells(footprint),
            (_, Some(islands)) => islands.survey(footprint).iter().map(|it| it.0).collect(),
            _ => footprint.cells().map(|(x, z)| footprint.column(x, z).region()).collect(),
        };
        regions.into_iter().map(|region| CellPos { x: region.x, z: region.z }).collect()
    }

    /// The biome of one column.
    pub fn biome_at(&self, column: ColumnPos) -> BiomeId {
        self.biomes(Footprint::of_blocks(column, 1, 1))[0]
    }
}

impl Landscape for Generator {
    fn generate(&self, footprint: Footprint, underground: Underground) -> Patch {
        if let Some(grown) = &self.grown {
            return grown.generate(footprint, underground);
        }
        let margin = self.plants.margin(footprint.level).max(Depths::margin(footprint.level));
        let ground = self.ground(footprint.grown(margin));
        let land = Strata::heights(&ground, footprint);
        let floor = Depths::floor(&ground, underground).min(land.start);
        let mut volume = Volume::new(footprint, floor..land.end.max(self.plants.ceiling(&ground)));
        self.strata.lay(&ground, &mut volume);
        let hollows = self.depths.dig(&ground, &mut volume, underground);
        self.plants.grow(&ground, &mut volume, |index| hollows.contains(index));
        let columns = ground.within(footprint).map(|(_, _, column)| column.look()).collect();
        Patch { volume, columns }
    }
}
