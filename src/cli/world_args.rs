//! The flags that choose a world.

use std::path::PathBuf;
use std::sync::Arc;

use blockpath_worldgen::recipe::{Change, Recipe};
use blockpath_worldgen::seed::WorldSeed;
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::land::Land;
use crate::photo::{Caption, Shot};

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
    /// Takes the world and the view from a picture; other flags override them
    #[arg(long, global = true, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(|path| Caption::open(&path)))]
    pub open: Option<Caption>,
    /// How many threads generate [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl WorldArgs {
    /// The recipe in force.
    pub fn recipe(&self) -> anyhow::Result<Recipe> {
        let base = self.recipe.as_ref().map(Recipe::open).transpose()?;
        let opened = || self.open.as_ref().map(|opened| Recipe::clone(&opened.recipe));
        Ok(base.or_else(opened).unwrap_or_default().with(&self.set)?)
    }

    /// How the opened picture was taken.
    pub fn opened_shot(&self) -> Option<Shot> {
        self.open.as_ref()?.shot
    }

    /// The world that the flags choose. With no seed given, one is drawn and shown.
    pub fn land(&self) -> anyhow::Result<Land> {
        let recipe = Arc::new(self.recipe()?);
        self.open.iter().filter_map(Caption::warning).for_each(|warning| eprintln!("{warning}"));
        let seed =
            self.seed.or(self.open.as_ref().map(|opened| opened.seed)).unwrap_or_else(|| {
                let seed = Land::random_seed();
                eprintln!("seed: {seed}");
                seed
            });
        Ok(Land::new(seed, recipe))
    }
}
