//! The generator: a pure function from seed, recipe, place and level of detail to blocks.

use std::sync::Arc;

use blockpath_voxel::{ColumnPos, Footprint, Landscape, Patch, Underground, Volume};

use crate::continents::Continents;
use crate::ground::{BiomeId, Ground};
use crate::recipe::Recipe;
use crate::seed::{Seeds, Stage, WorldSeed};
use crate::strata::Strata;

/// One world. It is cheap to make, and any number of threads may share it.
pub struct Generator {
    seed: WorldSeed,
    recipe: Arc<Recipe>,
    continents: Continents,
    strata: Strata,
}

impl Generator {
    /// The world of `seed` and `recipe`, which must have passed [`Recipe::validate`].
    pub fn new(seed: WorldSeed, recipe: Arc<Recipe>) -> Self {
        let seeds = |stage| Seeds::new(seed, &recipe.seeds, stage);
        Self {
            seed,
            continents: Continents::new(seed, recipe.clone()),
            strata: Strata::new(seeds(Stage::Land), recipe.clone()),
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

    /// The shape and cover of the land, without plants or caves.
    pub fn ground(&self, footprint: Footprint) -> Ground {
        self.continents.ground(footprint)
    }

    /// The biome of each column, as [`Generator::ground`] gives it, at a fraction of the cost.
    pub fn biomes(&self, footprint: Footprint) -> Vec<BiomeId> {
        self.continents.biomes(footprint)
    }

    /// The biome of one column.
    pub fn biome_at(&self, column: ColumnPos) -> BiomeId {
        self.biomes(Footprint::of_blocks(column, 1, 1))[0]
    }
}

impl Landscape for Generator {
    fn generate(&self, footprint: Footprint, underground: Underground) -> Patch {
        let ground = self.ground(footprint);
        let mut heights = Strata::heights(&ground, footprint);
        if underground == Underground::Whole {
            heights.start = 0;
        }
        let mut volume = Volume::new(footprint, heights);
        self.strata.lay(&ground, &mut volume);
        let columns = ground.within(footprint).map(|(_, _, column)| column.look()).collect();
        Patch { volume, columns }
    }
}
