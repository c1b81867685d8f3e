//! The flags that choose a world.

use std::path::PathBuf;
use std::sync::Arc;

use blockpath_voxel::ColumnPos;
use blockpath_worldgen::recipe::{Change, Recipe};
use blockpath_worldgen::seed::WorldSeed;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::BadInput;
use super::opened::Opened;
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
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Change>,
    /// Takes the world and the view from a picture, or from a saved world with its edits
    #[arg(long, global = true, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Opened::read))]
    pub open: Option<Opened>,
    /// How many threads generate [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl WorldArgs {
    /// The recipe in force.
    pub fn recipe(&self) -> anyhow::Result<Recipe> {
        let base = self.recipe.as_ref().map(Recipe::open).transpose()?;
        let opened = || self.caption().map(|opened| Recipe::clone(&opened.recipe));
        if let Some(Opened { caption, save: Some(_) }) = &self.open {
            self.agree_with(caption.seed, &caption.recipe)?;
        }
        Ok(base.or_else(opened).unwrap_or_default().with(&self.set)?)
    }

    /// Refuses flags that contradict a saved world, whose edits belong to its seed and recipe.
    pub fn agree_with(&self, seed: WorldSeed, recipe: &Recipe) -> anyhow::Result<()> {
        if let Some(given) =
            self.seed.or(self.caption().map(|it| it.seed)).filter(|&given| given != seed)
        {
            let advice = "leave that out, or start a world with another name";
            Err(BadInput(format!("this world has seed {seed}, not {given}; {advice}")))?;
        }
        let base = self.recipe.as_ref().map(Recipe::open).transpose()?;
        let base = base.as_ref().or(self.caption().map(|it| &*it.recipe)).unwrap_or(recipe);
        if base.with(&self.set)? != *recipe {
            let advice = "leave out --recipe and --set, or start a world with another name";
            Err(BadInput(format!("this world has another recipe; {advice}")))?;
        }
        Ok(())
    }

    /// The world and the camera of the opened file.
    pub fn caption(&self) -> Option<&Caption> {
        self.open.as_ref().map(|opened| &opened.caption)
    }

    /// How the opened picture was taken.
    pub fn opened_shot(&self) -> Option<Shot> {
        self.caption()?.shot
    }

    /// Where in `land` the opened picture was taken, or else 0,0.
    pub fn opened_place(&self, land: &Land) -> anyhow::Result<ColumnPos> {
        let Some(Caption { shot: Some(shot), inside, .. }) = self.caption() else {
            return Ok(ColumnPos::default());
        };
        Ok(shot.view.in_world(&land.inside(inside.as_ref())?).pose.block().column())
    }

    /// The world that the flags choose. With no seed given, one is drawn and shown.
    pub fn land(&self) -> anyhow::Result<Land> {
        let recipe = Arc::new(self.recipe()?);
        self.caption()
            .and_then(Caption::warning)
            .into_iter()
            .for_each(|warning| eprintln!("{warning}"));
        let seed = self.seed.or(self.caption().map(|opened| opened.seed)).unwrap_or_else(|| {
            let seed = Land::random_seed();
            eprintln!("seed: {seed}");
            seed
        });
        let mut land = Land::new(seed, recipe);
        if let Some(Opened { save: Some((_, edits)), .. }) = &self.open {
            land.edits = edits.clone();
        }
        Ok(land)
    }
}
