//! Chooses the world that the game starts in.

use std::path::Path;

use anyhow::Context;

use crate::cli::WorldArgs;
use crate::core::bad_input::BadInput;
use crate::core::notice::Notice;
use crate::photo::Metadata;
use crate::world::land::Land;
use crate::world::saves::{LastPlayed, Library, Saves, Summary, WorldName};

/// The world that the flags ask for. What the player must be told is added to `notices`.
///
/// A world that was asked for by name or by file must open. One that was only expected, as the last
/// one played or the last with this seed and recipe, gives way to a new one. A picture always gives a
/// new one.
pub fn start(
    flags: &WorldArgs,
    name: Option<&WorldName>,
    notices: &mut Vec<Notice>,
) -> anyhow::Result<Saves> {
    let library = Library::of_user()?;
    notices.extend(library.recover_rescued());
    let last = LastPlayed::read(&library).map_err(|error| notices.push(Notice::trouble(error)));
    let last = last.ok().flatten();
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
        return open(&library, &path, last.as_ref());
    }

    if let Some(picture) = flags.opened_picture() {
        return Ok(Saves::of_picture(library, flags.land()?, picture));
    }
    if let Some(last) = last.as_ref().filter(|_| !is_new && !flags.choose_a_world())
        && let Some(picture) = last.picture()
    {
        let mut saves = Saves::of_picture(library, reopen(picture, last.land(), notices), picture);
        saves.resume(last);
        return Ok(saves);
    }

    let land = (is_new || flags.choose_a_world()).then(|| flags.land()).transpose()?;
    if let Some(path) =
        last.as_ref().filter(|_| land.is_none()).and_then(LastPlayed::unreachable_file)
    {
        notices.push(Notice::trouble(format!(
            "Your last world is not at {}. Once it is back, drop it on the window or use --open.",
            path.display()
        )));
    }
    let expected = match &land {
        _ if is_new => None,
        Some(land) => flags.world_to_continue(land, &library),
        None => match &last {
            Some(last) => last.file(&library),
            None => library.files().into_iter().next().map(|(_, path)| path),
        },
    };
    let last = match expected.map(|path| open(&library, &path, last.as_ref())) {
        Some(Ok(saves)) => return Ok(saves),
        Some(Err(error)) => {
            notices.push(Notice::trouble(format!("{error:#}. This is a new world instead.")));
            None
        }
        None => last.filter(|_| !is_new),
    };
    let land = land.or_else(|| last.as_ref().map(LastPlayed::land));
    let mut saves = Saves::unnamed(library, land.map_or_else(|| flags.land(), Ok)?);
    last.inspect(|last| saves.resume(last));
    Ok(saves)
}

/// `land` with the edits of the picture that it was opened from, if that is still there.
fn reopen(picture: &Path, land: Land, notices: &mut Vec<Notice>) -> Land {
    match Metadata::open(picture) {
        Ok(found) if land.is_from(found.seed, &found.recipe) => {
            return land.with_edits(found.edits.to_edits());
        }
        Ok(_) => {}
        Err(error) => notices.push(Notice::trouble(format!(
            "Cannot open {} again: {error}. This is its land with nothing built.",
            picture.display()
        ))),
    }
    land
}

/// After a crash, the record of the last place played may be later than the world's own.
fn open(library: &Library, path: &Path, last: Option<&LastPlayed>) -> anyhow::Result<Saves> {
    let later = last.filter(|it| it.is_later_state_of(library, path));
    let mut saves = Saves::open(library.clone(), path)?;
    later.inspect(|last| saves.resume(last));
    Ok(saves)
}
