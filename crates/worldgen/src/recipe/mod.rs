//! Recipes: every setting of the generator, and how they are read, checked and written.
//!
//! ```
//! use blockpath_worldgen::recipe::Recipe;
//!
//! let mut recipe = Recipe::from_ron(r#"(base: "alpine", relief: (sea_share: 0.3))"#)?;
//! recipe = recipe.with(&["climate.warmth=0.2".parse()?])?;
//! recipe.rivers.width = 40.0;
//! recipe.validate()?;
//! assert_eq!(Recipe::from_ron(&recipe.to_ron())?, recipe);
//!
//! let refusal = recipe.with(&["height=5000".parse()?]).unwrap_err().to_string();
//! assert_eq!(refusal, "height: `5000` is out of range; allowed: 256 to 1024 blocks");
//! # Ok::<(), blockpath_worldgen::recipe::RecipeError>(())
//! ```

mod biomes;
mod change;
#[cfg(test)]
mod edition_tests;
mod error;
mod file;
mod limits;
mod presets;
mod read;
mod references;
mod syntax;
#[cfg(test)]
mod tests;
mod text;
mod write;

use std::sync::Arc;

pub use change::Change;
pub use error::RecipeError;
pub use limits::{MAX_BYTES, MAX_ITEMS, MAX_NESTING};
pub use presets::Presets;
pub use write::one_line;

use crate::biome::Biome;
use crate::context::{Context, Elevations};
use crate::continents::{
    CellSettings, ClimateSettings, DetailSettings, ReliefSettings, RiverSettings,
};
use crate::grown::GrownSettings;
use crate::inside::Inside;
use crate::islands::IslandSettings;
use crate::plants::PlantSettings;
use crate::seed::{SeedSettings, WorldSeed};
pub use crate::settings::MAX_NAME;
use crate::settings::{Entry, Named, Setting, choice, settings};
use crate::underground::UndergroundSettings;

/// The version of the recipe format. A file gives its own as `format`.
pub const FORMAT: u32 = 1;

choice! {
    /// The way in which land is made.
    pub enum Kind {
        /// Continents and oceans, with ranges, rivers and every biome.
        Continents,
        /// An archipelago, with beaches all round each island.
        Islands,
        /// Stone that grows from seeds, with lava, springs and trees.
        Grown,
    }
}

settings! {
    /// Every setting of the generator. With a seed, it fixes every block of a world.
    pub struct Recipe {
        /// The way in which land is made.
        kind: Kind,
        /// The height of the world. The tallest peaks come close to it.
        #[setting(256..=1024, "blocks", main)]
        height: u32,
        /// The height of the sea's surface.
        #[setting(16..=192, "blocks", main)]
        sea_level: u32,
        /// The lie of the land: seas, plateaus and mountains.
        relief: ReliefSettings,
        /// The cells that biomes are made of and rivers run between.
        cells: CellSettings,
        /// The weather, which chooses the biomes.
        climate: ClimateSettings,
        /// Rivers, lakes and waterfalls.
        rivers: RiverSettings,
        /// The patterns from which each biome makes its own landforms.
        detail: DetailSettings,
        /// Every biome: where it lies, and the shape and cover of its land.
        biomes: Named<Biome>,
        /// Trees, bushes, rocks and flowers, and where they grow.
        plants: PlantSettings,
        /// Caves, rock and ores.
        underground: UndergroundSettings,
        /// What each kind of block holds for a player who shrinks into it.
        insides: Named<Inside>,
        /// How the seed reaches each part of the world.
        seeds: SeedSettings,
        /// What shapes the land when the kind is Islands.
        islands: IslandSettings,
        /// What shapes the land when the kind is Grown.
        grown: GrownSettings,
    }
}

impl Recipe {
    /// Every setting as RON, under its help and range, for a file to edit or share.
    pub fn to_commented_ron(&self) -> String {
        let (preset, _) = self.nearest_preset();
        let settings = write::commented(Entry::root(&mut self.clone()));
        format!(
            "// A Blockpath recipe, based on {preset}. Open it with `--recipe FILE`.\n\
             // It gives every setting, so later editions leave its land as it is.\n\
             (\n    // The version of the recipe format.\n    format: {FORMAT},\n{settings})\n"
        )
    }

    /// Every setting on one line, for pictures and saves. It names no base, so it means the same
    /// whatever becomes of the presets. [`Recipe::from_ron`] reads it.
    pub fn to_ron(&self) -> String {
        let settings = one_line(&mut self.clone().value());
        settings.replacen('(', &format!("(format: {FORMAT}, "), 1)
    }

    /// What every stage of the world of `seed` may know.
    pub(crate) fn context(&self, seed: WorldSeed) -> Context {
        Context {
            seed,
            seeding: self.seeds.clone(),
            elevations: Elevations { sea_level: self.sea_level, top: self.height },
            biomes: Arc::new(self.biomes.clone()),
        }
    }

    /// Checks each setting against its declaration, and then against the others. Any recipe that
    /// passes can be generated.
    pub fn validate(&self) -> Result<(), RecipeError> {
        limits::check(&mut self.clone())?;
        references::check(self)
    }
}
