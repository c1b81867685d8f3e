//! Checks what the ranges of single settings cannot: that what one group names, another has.

use super::{Kind, Recipe, RecipeError};
use crate::biome::Zone;
use crate::grown::GrownSettings;
use crate::islands::IslandSettings;
use crate::plants::PlantSettings;
use crate::settings::{Named, child_key};

pub(super) fn check(recipe: &Recipe) -> Result<(), RecipeError> {
    if !recipe.biomes.values().any(|biome| biome.zone == Zone::Land) {
        return Err(RecipeError::new("biomes", "at least one biome must have the zone Land"));
    }
    check_flora(recipe)?;
    match recipe.kind {
        Kind::Continents => Ok(()),
        Kind::Islands => check_islands(recipe),
        Kind::Grown => check_grown(recipe),
    }
}

fn check_flora(recipe: &Recipe) -> Result<(), RecipeError> {
    let PlantSettings { species, herbs, flora, .. } = &recipe.plants;
    check_rows("plants.flora", flora, "biome", &recipe.biomes)?;
    for (biome, flora) in flora.iter() {
        let key = |list| format!("plants.flora.{biome}.{list}");
        check_rows(&key("trees"), &flora.trees, "species", species)?;
        check_rows(&key("shrubs"), &flora.shrubs, "species", species)?;
        check_rows(&key("herbs"), &flora.herbs, "herb", herbs)?;
    }
    Ok(())
}

fn check_islands(recipe: &Recipe) -> Result<(), RecipeError> {
    let IslandSettings { sea, shallows, shore, inland, .. } = &recipe.islands;
    if inland.is_empty() {
        return Err(RecipeError::new("islands.inland", "it is empty; name at least one biome"));
    }
    let coastal = [("sea", sea), ("shallows", shallows), ("shore", shore)];
    let mut named = coastal.into_iter().chain(inland.iter().map(|name| ("inland", name)));
    named.try_for_each(|(key, name)| check_biome(recipe, &child_key("islands", key), name))
}

fn check_grown(recipe: &Recipe) -> Result<(), RecipeError> {
    let GrownSettings { land, lake, .. } = &recipe.grown;
    check_biome(recipe, "grown.land", land)?;
    check_biome(recipe, "grown.lake", lake)
}

/// Checks that the setting at `key` names a biome exactly.
fn check_biome(recipe: &Recipe, key: &str, name: &str) -> Result<(), RecipeError> {
    let unknown = || RecipeError::unknown(key, "biome", name, recipe.biomes.names());
    recipe.biomes.get(name).map(drop).ok_or_else(unknown)
}

/// Checks that each row of the table at `key` is named after a `known` one, which is a `what`.
fn check_rows<U, K>(
    key: &str,
    used: &Named<U>,
    what: &str,
    known: &Named<K>,
) -> Result<(), RecipeError> {
    used.names().find(|name| known.get(name).is_none()).map_or(Ok(()), |name| {
        Err(RecipeError::unknown(format!("{key}.{name}"), what, name, known.names()))
    })
}
