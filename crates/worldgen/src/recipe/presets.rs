//! The recipes that come with the game, in every edition.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, OnceLock};

use super::{Change, Recipe, RecipeError, text};
use crate::names::{excerpt, find_name};

/// The name and text of files in `assets/recipes`.
macro_rules! files {
    ($($name:literal),+ $(,)?) => {
        &[$(($name, include_str!(concat!("../../../../assets/recipes/", $name, ".ron")))),+]
    };
}

/// Every edition of every preset. The first is of the default one. A released file never changes.
pub(super) const FILES: &[(&str, &str)] =
    files!["continents@1", "alpine@1", "canyons@1", "islands@1", "grown@1"];

/// One edition of a preset.
#[derive(Debug)]
struct Preset {
    /// Such as `continents@1`.
    full_name: &'static str,
    /// Such as `continents`.
    name: &'static str,
    edition: u32,
    text: &'static str,
    parsed: OnceLock<Result<Recipe, RecipeError>>,
}

/// A set of presets, which gives names such as `continents` and `continents@1` their meaning.
#[derive(Clone, Debug)]
pub struct Presets {
    all: Vec<Arc<Preset>>,
    /// A bare name means its newest edition up to this one.
    edition: u32,
}

impl Presets {
    /// Those that come with the game.
    pub fn built_in() -> &'static Self {
        static BUILT_IN: LazyLock<Presets> = LazyLock::new(|| {
            let none = Presets { all: Vec::new(), edition: 0 };
            FILES.iter().fold(none, |presets, (name, text)| presets.with(name, text))
        });
        &BUILT_IN
    }

    /// These and one more, whose `base`, if it has one, names an edition.
    ///
    /// # Panics
    ///
    /// If `full_name` is not of the form `continents@2`.
    pub fn with(mut self, full_name: &'static str, text: &'static str) -> Self {
        let parts = full_name.split_once('@').and_then(|(name, n)| Some((name, n.parse().ok()?)));
        let (name, edition) = parts.expect("a preset is named NAME@EDITION");
        self.all.push(Arc::new(Preset { full_name, name, edition, text, parsed: OnceLock::new() }));
        Self { edition: self.edition.max(edition), ..self }
    }

    /// The same presets with bare names meaning what they did in each older edition, newest first.
    pub fn older(&self) -> impl Iterator<Item = Self> {
        let editions: BTreeSet<_> = self.all.iter().map(|preset| preset.edition).collect();
        let older = editions.into_iter().rev().filter(|&edition| edition < self.edition);
        older.map(|edition| Self { edition, ..self.clone() })
    }

    /// The bare names. The first is the default.
    pub fn names(&self) -> Vec<&'static str> {
        let mut seen = BTreeSet::new();
        let known = self.all.iter().filter(|preset| preset.edition <= self.edition);
        known.map(|preset| preset.name).filter(|&name| seen.insert(name)).collect()
    }

    /// The name of every edition of every preset, such as `continents@1`.
    pub fn full_names(&self) -> impl Iterator<Item = &'static str> {
        self.all.iter().map(|preset| preset.full_name)
    }

    /// The bare name for a preset's newest edition, and the full name for any other.
    pub fn short_name(&self, name: &str) -> Result<&'static str, RecipeError> {
        let preset = self.find(name)?;
        let is_newest = self.find(preset.name).is_ok_and(|it| it.edition == preset.edition);
        Ok(if is_newest { preset.name } else { preset.full_name })
    }

    /// The recipe that a bare or full name means.
    pub fn recipe(&self, name: &str) -> Result<Recipe, RecipeError> {
        let preset = self.find(name)?;
        let recipe = preset.parsed.get_or_init(|| self.parse(preset.text)).clone();
        recipe.map_err(|error| RecipeError { file: Some(preset.full_name.to_owned()), ..error })
    }

    /// The recipe that is in force when none is named.
    pub fn default_recipe(&self) -> Recipe {
        self.recipe(self.all[0].name).expect("the embedded presets are valid")
    }

    /// Reads a recipe from RON. It gives either every setting, or one of these as its `base`.
    pub fn parse(&self, text: &str) -> Result<Recipe, RecipeError> {
        text::parse(text, |base| self.recipe(base))
    }

    /// The full name of the preset that differs least from `recipe`, and the changes that turn it
    /// into that. Of equally near editions it is the newest.
    pub fn nearest(&self, recipe: &Recipe) -> (&'static str, Vec<Change>) {
        let mut presets: Vec<_> = self.all.iter().collect();
        presets.sort_by_key(|preset| Reverse(preset.edition));
        let recipes =
            presets.iter().filter_map(|it| Some((it.full_name, self.recipe(it.full_name).ok()?)));
        // Comparing is far quicker than listing changes, and most worlds are plain presets.
        if let Some((name, _)) = recipes.clone().find(|(_, preset)| preset == recipe) {
            return (name, Vec::new());
        }
        recipes
            .map(|(name, preset)| (name, recipe.changes_from(&preset)))
            .min_by_key(|(_, changes)| changes.len())
            .expect("the embedded presets are valid")
    }

    fn find(&self, wanted: &str) -> Result<&Preset, RecipeError> {
        let refuse = |problem| RecipeError::new("", problem);
        let (name, edition) = wanted.split_once('@').map_or((wanted, None), |(a, b)| (a, Some(b)));
        let names = self.names();
        let name = names[find_name("preset", name, &names).map_err(refuse)?];
        let editions = self.all.iter().map(Arc::as_ref).filter(|preset| preset.name == name);
        let is_meant = |preset: &&Preset| match edition {
            Some(edition) => edition.trim().parse() == Ok(preset.edition),
            None => preset.edition <= self.edition,
        };
        editions.clone().filter(is_meant).max_by_key(|preset| preset.edition).ok_or_else(|| {
            let edition = edition.unwrap_or_default().trim();
            let is_later = edition.parse().is_ok_and(|edition: u32| edition > self.edition);
            let advice = if is_later { ", so it may need a newer Blockpath" } else { "" };
            let allowed: Vec<_> = editions.map(|preset| preset.full_name).collect();
            refuse(format!(
                "{name} has no edition `{}`{advice}; allowed: {}, or {name} for the newest",
                excerpt(edition),
                allowed.join(", ")
            ))
        })
    }
}

impl Default for Recipe {
    /// The newest edition of the first preset.
    fn default() -> Self {
        Presets::built_in().default_recipe()
    }
}

impl Recipe {
    /// The bare names of the recipes that come with the game. The first is the default.
    pub fn preset_names() -> impl ExactSizeIterator<Item = &'static str> + Clone {
        Presets::built_in().names().into_iter()
    }

    /// A recipe that comes with the game: `continents@1`, or `continents` for its newest edition.
    pub fn preset(name: &str) -> Result<Self, RecipeError> {
        Presets::built_in().recipe(name)
    }

    /// Reads a recipe from RON. It gives either every setting, or a `base` and what differs.
    pub fn from_ron(text: &str) -> Result<Self, RecipeError> {
        Presets::built_in().parse(text)
    }

    /// The full name of the preset that differs least from this recipe, and the changes that turn
    /// it into this one.
    pub fn nearest_preset(&self) -> (&'static str, Vec<Change>) {
        Presets::built_in().nearest(self)
    }
}
