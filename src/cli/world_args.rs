//! The flags that choose a world.

use std::path::PathBuf;
use std::sync::Arc;

use blockpath_worldgen::recipe::{Change, Recipe};
use blockpath_worldgen::seed::WorldSeed;

use crate::land::Land;

/// The flags that every command takes.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct WorldArgs {
    /// A number or any text [default: drawn at random, and shown]
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<WorldSeed>,
    /// The name of a preset, or a recipe file [default: continents]
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub recipe: Option<PathBuf>,
    /// Changes one setting of the recipe; `blockpath recipe` lists them
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    pub set: Vec<Change>,
    /// How many threads generate [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl WorldArgs {
    /// The recipe in force.
    pub fn recipe(&self) -> anyhow::Result<Recipe> {
        let base = self.recipe.as_ref().map(Recipe::open).transpose()?;
        Ok(base.unwrap_or_default().with(&self.set)?)
    }

    /// The world that the flags choose. With no seed given, one is drawn and shown.
    pub fn land(&self) -> anyhow::Result<Land> {
        let recipe = Arc::new(self.recipe()?);
        let seed = self.seed.unwrap_or_else(|| {
            let seed = Land::random_seed();
            eprintln!("seed: {seed}");
            seed
        });
        Ok(Land::new(seed, recipe))
    }
}
