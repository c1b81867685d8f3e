//! The flags that choose a world.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::bail;
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::recipe::{Change, Presets, Recipe};
use blockpath_worldgen::seed::WorldSeed;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::opened::{Opened, OpenedSave};
use crate::core::bad_input::BadInput;
use crate::io::terminal::note;
use crate::photo::{Metadata, Shot};
use crate::world::land::Land;
use crate::world::saves::{Library, Summary};

/// More threads than this only search each other for work.
const MAX_THREADS_PER_CORE: usize = 4;

/// The flags that every command takes.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct WorldArgs {
    /// A number or any text [default: drawn at random, and shown]
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    pub seed: Option<WorldSeed>,
    /// A preset such as islands, one edition of it such as islands@1, or a file [default: continents]
    #[arg(long, global = true, value_name = "NAME|FILE")]
    pub recipe: Option<PathBuf>,
    /// Changes one setting of the recipe; `blockpath recipe` lists them
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Change>,
    /// Takes the world and the view from a picture or a saved world, with its edits
    #[arg(long, global = true, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Opened::read))]
    pub open: Option<Opened>,
    /// How many threads generate; at most four for each core start [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024).map(worth_starting))]
    pub threads: Option<usize>,
}

fn worth_starting(threads: u16) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    usize::from(threads).min(cores * MAX_THREADS_PER_CORE)
}

impl WorldArgs {
    /// Whether any flag says which world is wanted.
    pub fn choose_a_world(&self) -> bool {
        self.seed.is_some() || self.recipe.is_some() || !self.set.is_empty() || self.open.is_some()
    }

    /// The recipe in force.
    pub fn recipe(&self) -> anyhow::Result<Recipe> {
        match self.metadata().filter(|_| self.opened_save().is_some()) {
            Some(Metadata { seed, recipe, .. }) => {
                self.agree_with(*seed, recipe).map(|()| Recipe::clone(recipe))
            }
            None => self.recipe_or(Presets::built_in(), Presets::default_recipe),
        }
    }

    /// Refuses flags that contradict a saved world, whose edits belong to its seed and recipe.
    pub fn agree_with(&self, seed: WorldSeed, recipe: &Recipe) -> anyhow::Result<()> {
        if let Some(given) = self.given_seed().filter(|&given| given != seed) {
            let advice = "leave that out, or start a world with another name";
            bail!(BadInput(format!("this world has seed {seed}, not {given}; {advice}")));
        }
        if !self.can_mean(recipe, Presets::built_in())? {
            let advice = "leave out --recipe and --set, or start a world with another name";
            bail!(BadInput(format!("this world has another recipe; {advice}")));
        }
        Ok(())
    }

    /// Whether `--recipe` and `--set` leave `recipe` as it is, now or in an older edition.
    fn can_mean(&self, recipe: &Recipe, presets: &Presets) -> anyhow::Result<bool> {
        let meant_in = |presets: &Presets| self.recipe_or(presets, |_| recipe.clone());
        let meant_before = || presets.older().flat_map(|it| meant_in(&it)).any(|it| it == *recipe);
        match meant_in(presets) {
            Ok(meant) => Ok(meant == *recipe || meant_before()),
            Err(error) => meant_before().then_some(true).ok_or(error),
        }
    }

    /// The latest saved world that these flags continue. It is of `land`, which they choose, or it
    /// was built in when they chose an older edition.
    pub fn world_to_continue(&self, land: &Land, library: &Library) -> Option<PathBuf> {
        let is_continued = self.continues(land, Presets::built_in());
        let mut entries = library.entries();
        entries.find(|entry| entry.summary.as_ref().is_ok_and(&is_continued)).map(|it| it.path)
    }

    fn continues(&self, land: &Land, presets: &Presets) -> impl Fn(&Summary) -> bool {
        let older: Vec<_> =
            presets.older().flat_map(|it| self.recipe_or(&it, Presets::default_recipe)).collect();
        move |world| {
            let is_older = world.seed == land.generator.seed() && older.contains(&world.recipe);
            world.is_of(land) || is_older && world.chunks > 0
        }
    }

    fn given_seed(&self) -> Option<WorldSeed> {
        self.seed.or(self.metadata().map(|opened| opened.seed))
    }

    /// The recipe that is named, or else the opened one, or else `usual`, as `--set` changes it.
    fn recipe_or(
        &self,
        presets: &Presets,
        usual: impl FnOnce(&Presets) -> Recipe,
    ) -> anyhow::Result<Recipe> {
        let named = self.recipe.as_ref().map(|name| presets.open(name)).transpose()?;
        let opened = || self.metadata().map(|opened| Recipe::clone(&opened.recipe));
        Ok(named.or_else(opened).unwrap_or_else(|| usual(presets)).with(&self.set)?)
    }

    /// The opened file, if it is a saved world.
    pub fn opened_save(&self) -> Option<&OpenedSave> {
        self.open.as_ref()?.save.as_ref()
    }

    /// The opened file, if it is a picture.
    pub fn opened_picture(&self) -> Option<&Path> {
        self.open.as_ref().filter(|it| it.save.is_none()).map(|it| it.path.as_path())
    }

    /// The world and the camera of the opened file.
    pub fn metadata(&self) -> Option<&Metadata> {
        self.open.as_ref().map(|opened| &opened.metadata)
    }

    /// How the opened picture was taken.
    pub fn opened_shot(&self) -> Option<Shot> {
        self.metadata()?.shot
    }

    /// The column that is `given`, or else the one where the opened file's camera is, or else 0,0.
    pub fn place(&self, given: Option<ColumnPos>, land: &Land) -> anyhow::Result<ColumnPos> {
        match (given, self.metadata()) {
            (None, Some(Metadata { shot: Some(shot), inside, .. })) => {
                Ok(shot.view.in_world(&land.inside(inside.as_ref())?).pose.block().column())
            }
            _ => Ok(given.unwrap_or_default()),
        }
    }

    /// The world that the flags choose. With no seed given, one is drawn and shown.
    pub fn land(&self) -> anyhow::Result<Land> {
        let recipe = Arc::new(self.recipe()?);
        if let Some(warning) = self.metadata().and_then(Metadata::warning) {
            note(warning);
        }
        let seed = self.given_seed().unwrap_or_else(|| {
            let seed = Land::random_seed();
            note(format_args!("seed: {seed}"));
            seed
        });
        let mut land = Land::new(seed, recipe);
        if let Some(save) = self.opened_save() {
            land.edits = save.edits.clone();
        } else if let Some(picture) = self.metadata().filter(|it| !it.edits.is_empty()) {
            // An edited chunk holds the land round the edit too.
            match land.is_from(picture.seed, &picture.recipe) {
                true => land.edits = picture.edits.to_edits(),
                false => {
                    note("The picture's edits belong to its seed and recipe, and are left out.")
                }
            }
        }
        Ok(land)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::saves::Snapshot;

    fn later_presets() -> Presets {
        (Presets::built_in().clone())
            .with("continents@90", r#"(base: "continents@1", sea_level: 70)"#)
            .with("islands@90", r#"(base: "continents@90", kind: Islands)"#)
    }

    fn flags(recipe: Option<&str>) -> WorldArgs {
        let set = vec!["height=300".parse().unwrap()];
        WorldArgs { recipe: recipe.map(PathBuf::from), set, ..Default::default() }
    }

    #[test]
    fn flags_with_no_edition_also_mean_what_they_did_in_older_ones() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("mine.ron");
        std::fs::write(&file, "(base: islands)").unwrap();
        let presets = later_presets();
        for (named, released, is_meant) in [
            (None, "continents@1", true),
            (Some("islands"), "islands@1", true),
            (file.to_str(), "islands@1", true),
            (Some("islands@90"), "islands@1", false),
            (Some("continents"), "islands@1", false),
        ] {
            let (flags, released) = (flags(named), Recipe::preset(released).unwrap());
            let stored = released.with(&flags.set).unwrap();
            let newest = flags.recipe_or(&presets, Presets::default_recipe).unwrap();
            let land = Land::new(WorldSeed(1), newest.clone().into());
            let continues = |seed, recipe: &Recipe, chunks| {
                let land_then = Land::new(WorldSeed(seed), recipe.clone().into());
                let then =
                    Snapshot { land: land_then, player: Default::default(), thumbnail: None };
                flags.continues(&land, &presets)(&Summary { chunks, ..then.into() })
            };
            assert_eq!(continues(1, &stored, 1), is_meant, "{named:?}");
            assert!(continues(1, &newest, 0), "{named:?}");
            assert!(
                !continues(1, &stored, 0),
                "a world with no edits gives way to the new edition"
            );
            assert!(!continues(2, &stored, 1) && !continues(1, &released, 1), "{named:?}");
            assert_eq!(flags.can_mean(&stored, &presets).unwrap(), is_meant, "{named:?}");
            assert!(!flags.can_mean(&released, &presets).unwrap(), "{named:?}");
        }
    }
}
