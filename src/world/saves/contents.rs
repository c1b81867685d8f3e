//! What goes into a world's file, and what comes out of it.

use std::sync::Arc;

use blockpath_voxel::edit::Edits;
use blockpath_worldgen::GENERATOR_VERSION;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

use super::player::SavedPlayer;
use crate::world::land::Land;

/// All of a saved world but its chunks.
#[derive(Clone, Debug)]
pub struct Summary {
    /// Its seed.
    pub seed: WorldSeed,
    /// Its recipe.
    pub recipe: Arc<Recipe>,
    /// The version of the generator that it was made with.
    pub generator: u32,
    /// The player and the hour.
    pub player: SavedPlayer,
    /// How many chunks are edited.
    pub chunks: u64,
    /// A PNG picture, or nothing.
    pub thumbnail: Vec<u8>,
}

/// What a file holds.
#[derive(Clone, Debug)]
pub struct SavedWorld {
    /// All but its chunks.
    pub summary: Summary,
    /// Its chunks.
    pub edits: Edits,
}

/// A world at one moment, to be saved.
#[derive(Clone)]
pub struct Snapshot {
    /// The seed, the recipe and the edits.
    pub land: Land,
    /// The player and the hour.
    pub player: SavedPlayer,
    /// A new PNG picture of it, if there is one.
    pub thumbnail: Option<Vec<u8>>,
}

impl Summary {
    /// Whether it has this land's seed and recipe.
    pub fn is_of(&self, land: &Land) -> bool {
        land.is_from(self.seed, &self.recipe)
    }
}

impl From<Snapshot> for Summary {
    fn from(Snapshot { land, player, thumbnail }: Snapshot) -> Self {
        Self {
            seed: land.generator.seed(),
            recipe: land.generator.recipe().clone(),
            generator: GENERATOR_VERSION,
            player,
            chunks: land.edits.len() as u64,
            thumbnail: thumbnail.unwrap_or_default(),
        }
    }
}

impl From<SavedWorld> for Snapshot {
    fn from(world: SavedWorld) -> Self {
        let (land, summary) = (world.land(), world.summary);
        Self { land, player: summary.player, thumbnail: Some(summary.thumbnail) }
    }
}

impl SavedWorld {
    /// Its land, with its edits.
    pub fn land(&self) -> Land {
        let mut land = Land::new(self.summary.seed, self.summary.recipe.clone());
        land.edits = self.edits.clone();
        land
    }
}
