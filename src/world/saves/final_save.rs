//! The save that every ending makes. It needs neither the game's thread nor its ECS world.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, Weak};

use super::file::SaveFile;
use super::last_played::LastPlayed;
use super::library::Library;
use super::open_world::cannot_save;
use super::rescue::is_rescued;
use super::writer::{Occasion, Report, Writer, lock};
use crate::io::terminal::note;

const MAKE_ROOM: &str =
    "Make room and start the game before you log out, and it is moved to your other worlds.";

/// Saves every open world as it was at the end of the last frame, from any thread.
pub struct FinalSave {
    library: Library,
    /// The one that is being played comes last.
    worlds: Mutex<Vec<Weak<Writer>>>,
    /// What a start would now return to.
    recorded: Mutex<Option<LastPlayed>>,
    /// What has been printed. One ending can set off several saves, which take turns by this lock.
    printed: Mutex<HashSet<String>>,
    is_discarding: AtomicBool,
    has_failed: AtomicBool,
}

impl FinalSave {
    pub(super) fn new(library: Library) -> Self {
        let (worlds, recorded, printed, is_discarding, has_failed) = Default::default();
        Self { library, worlds, recorded, printed, is_discarding, has_failed }
    }

    pub(super) fn watch(&self, worlds: Vec<Weak<Writer>>) {
        *lock(&self.worlds) = worlds;
    }

    /// Gives up whatever cannot be saved to its own file.
    pub(super) fn discard_unsaved(&self) {
        self.is_discarding.store(true, Ordering::SeqCst);
    }

    /// Whether any world is still open.
    pub fn has_worlds(&self) -> bool {
        lock(&self.worlds).iter().any(|world| world.strong_count() > 0)
    }

    /// Whether every run so far has put each edit in its world's own file.
    pub fn went_well(&self) -> bool {
        !self.has_failed.load(Ordering::SeqCst)
    }

    /// Saves, and prints where a world is if its own file refused it.
    pub fn run(&self) {
        let mut printed = lock(&self.printed);
        let worlds = Vec::from_iter(lock(&self.worlds).iter().filter_map(Weak::upgrade));
        for world in &worlds {
            let outcome = self.save(world);
            self.has_failed.fetch_or(outcome.is_err(), Ordering::SeqCst);
            if let Some(text) = outcome.unwrap_or_else(Some).filter(|it| printed.insert(it.clone()))
            {
                note(text);
            }
        }
        if let Some(current) = worlds.last() {
            // `--seed` continues the latest file of that seed, which a copy would otherwise be.
            current.with_file(SaveFile::touch);
            self.record_place(Occasion::Ending);
        }
    }

    /// Gives what there is to print, either way.
    fn save(&self, world: &Writer) -> Result<Option<String>, String> {
        if world.path().is_some_and(|path| is_rescued(&path)) {
            _ = world.save_as(&self.library, None, Occasion::Ending);
        }
        let error = match world.save(&self.library, Occasion::Ending) {
            Ok(Report { path: Some(path), .. }) if is_rescued(&path) => {
                return Ok(Some(format!("Your world is in {}. {MAKE_ROOM}", path.display())));
            }
            Ok(report) => return Ok(report.warning),
            Err(error) => error,
        };
        if !world.has_unsaved_edits() || self.is_discarding.load(Ordering::SeqCst) {
            return Ok(None);
        }
        let failure = format!("{}: {error}", cannot_save(world.path().as_deref()));
        let mut folders = self.library.and_new_rescue_folders();
        let rescued = folders.find_map(|it| world.save_as(&it, None, Occasion::Ending).ok()?.path);
        Err(match rescued {
            Some(path) if path.starts_with(&self.library.0) => {
                format!("{failure}. It is in {} instead.", path.display())
            }
            Some(path) => format!("{failure}. It is in {} instead. {MAKE_ROOM}", path.display()),
            None => format!("{failure}. Its last autosave is unharmed."),
        })
    }

    /// Writes down what is being played, if that has changed.
    pub(super) fn record_place(&self, occasion: Occasion) {
        let mut recorded = lock(&self.recorded);
        let Some(world) = lock(&self.worlds).last().and_then(Weak::upgrade) else { return };
        let (path, state) = (world.path(), world.latest());
        let picture = world.picture.clone().filter(|_| path.is_none());
        drop(world);
        let place = LastPlayed::new(&self.library, path.as_deref(), &state.land, state.player)
            .in_picture(picture);
        // A failure shows when there are edits to save, and the next call tries again.
        let is_written = match occasion {
            Occasion::Ending => {
                recorded.as_ref() == Some(&place) || place.write_anywhere(&self.library)
            }
            _ if recorded.as_ref().is_some_and(|it| it.has_place_of(&place)) => return,
            _ => place.write(&self.library).is_ok(),
        };
        *recorded = is_written.then_some(place);
    }
}
