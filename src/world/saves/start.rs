//! Chooses the world that the game starts in.

use anyhow::Context;

use super::{Library, Saves, Summary, WorldName};
use crate::cli::WorldArgs;
use crate::core::bad_input::BadInput;

/// The world that the flags ask for, and what to tell the player if it had to be passed over.
///
/// A world that was asked for by name or by file must open. One that was only expected, as the last
/// one played or the last with this seed and recipe, gives way to a new one.
pub fn start(
    flags: &WorldArgs,
    name: Option<&WorldName>,
) -> anyhow::Result<(Saves, Option<String>)> {
    let library = Library::of_user()?;
    let named = name.map(|name| library.path_of(name));
    let opened = flags.opened_save().map(|save| save.path.clone());
    if named.is_some() && opened.is_some() {
        return Err(
            BadInput("--world and --open each choose a saved world; give one".to_owned()).into()
        );
    }
    let is_new = named.as_ref().is_some_and(|path| !path.exists());
    if let Some(path) = named.or(opened).filter(|_| !is_new) {
        // A refusal must leave the file alone, so it is only read at first.
        let summary =
            Summary::read(&path).with_context(|| format!("cannot open {}", path.display()))?;
        flags.agree_with(summary.seed, &summary.recipe)?;
        return Ok((Saves::open(library, &path)?, None));
    }

    let land = (is_new || flags.choose_a_world()).then(|| flags.land()).transpose()?;
    let expected = match &land {
        _ if is_new => None,
        Some(land) => library.entries().find(|entry| entry.is_of(land)).map(|entry| entry.path),
        None => library.files().into_iter().next().map(|(_, path)| path),
    };
    let trouble = match expected.map(|path| Saves::open(library.clone(), &path)).transpose() {
        Ok(Some(saves)) => return Ok((saves, None)),
        Ok(None) => None,
        Err(error) => Some(format!("{error:#}. This is a new world instead.")),
    };
    Ok((Saves::unnamed(library, land.map_or_else(|| flags.land(), Ok)?), trouble))
}
