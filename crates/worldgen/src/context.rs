//! What every stage may know about its world, beside its own settings.

use std::sync::Arc;

use crate::biome::Biome;
use crate::ground::BiomeId;
use crate::seed::{SeedSettings, Seeds, Stage, WorldSeed};
use crate::settings::Named;

/// The seed, the heights and the biomes of one world.
#[derive(Clone)]
pub(crate) struct Context {
    pub seed: WorldSeed,
    pub seeding: SeedSettings,
    pub elevations: Elevations,
    pub biomes: Arc<Named<Biome>>,
}

/// The heights of the sea's surface and of the top of the world, in blocks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Elevations {
    pub sea_level: u32,
    pub top: u32,
}

impl Context {
    /// The seeds of one part of the world.
    pub fn seeds(&self, stage: Stage) -> Seeds {
        Seeds::new(self.seed, &self.seeding, stage)
    }

    /// The biome of a name in a valid recipe.
    pub fn biome(&self, name: &str) -> BiomeId {
        BiomeId(self.biomes.index_of(name).unwrap_or(0) as u8)
    }
}

impl Elevations {
    /// The height from the sea to the top of the world, in blocks.
    #[inline]
    pub fn room(self) -> f32 {
        (self.top - self.sea_level) as f32
    }
}
