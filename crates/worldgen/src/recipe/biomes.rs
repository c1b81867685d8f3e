//! Biomes by name.

use super::{Kind, Recipe, RecipeError};
use crate::ground::BiomeId;
use crate::names::find_name;

impl Recipe {
    /// The biome with this name, however it is capitalised, spaced or hyphenated.
    pub fn biome_named(&self, name: &str) -> Result<BiomeId, RecipeError> {
        let index = find_name("biome", name, self.biomes.names());
        index.map(|index| BiomeId(index as u8)).map_err(|problem| RecipeError::new("", problem))
    }

    /// The biomes that its kind of world can have, in order.
    pub fn biomes_in_use(&self) -> Vec<BiomeId> {
        let (islands, grown) = (&self.islands, &self.grown);
        let is_used = |name: &str| match self.kind {
            Kind::Continents => true,
            Kind::Islands => {
                let coastal = [&islands.sea, &islands.shallows, &islands.shore];
                coastal.into_iter().chain(&islands.inland).any(|used| used == name)
            }
            Kind::Grown => grown.land == name || grown.lake == name,
        };
        let used = (0..).zip(self.biomes.names()).filter(|(_, name)| is_used(name));
        used.map(|(index, _)| BiomeId(index)).collect()
    }
}
