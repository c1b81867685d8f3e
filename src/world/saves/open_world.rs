//! A world that is being played, and its autosaves.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use anyhow::Context;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task, block_on};
use blockpath_voxel::edit::Edits;

use super::{Entry, Library, SaveError, SaveFile, SavedPlayer, Snapshot, WorldName, thumbnail};
use crate::world::land::Land;

/// The seconds from an edit to its save, and how long that waits at most for falling blocks.
const EDIT_DELAY: f32 = 1.0;
const LONGEST_DELAY: f32 = 3.0;
/// The seconds between saves while the player only moves.
const MOVE_DELAY: f32 = 20.0;

/// How a save ends.
type Outcome = Result<Entry, SaveError>;

/// A world in memory, and its file once it has one.
pub(crate) struct OpenWorld {
    /// As it was at the end of the last frame.
    pub land: Land,
    pub player: SavedPlayer,
    pub path: Option<PathBuf>,
    /// Why the latest save failed.
    pub trouble: Option<String>,
    file: Arc<Mutex<Option<SaveFile>>>,
    /// What the file holds.
    saved: Progress,
    saving: Option<Saving>,
    /// The seconds for which the edits have differed from the last that were sent to the file.
    since_edit: f32,
    /// The seconds since a save last began.
    since_save: f32,
}

/// All that changes as a world is played.
struct Progress {
    edits: Edits,
    player: SavedPlayer,
}

/// A save that is under way.
struct Saving {
    task: Task<Outcome>,
    sent: Progress,
}

impl OpenWorld {
    /// A world that gets a file at its first edit.
    pub fn unnamed(land: Land, player: SavedPlayer) -> Self {
        let saved = Progress { edits: Edits::default(), player: player.clone() };
        let (path, trouble, file, saving, since_edit, since_save) = Default::default();
        Self { land, player, path, trouble, file, saved, saving, since_edit, since_save }
    }

    /// The world in a file.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let (file, world) =
            SaveFile::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        let land = world.land().inside(world.summary.player.anchor.as_ref())?;
        let mut opened = Self::unnamed(land, world.summary.player);
        (opened.path, opened.saved.edits) = (Some(path.to_owned()), world.edits);
        opened.file = Arc::new(Mutex::new(Some(file)));
        Ok(opened)
    }

    pub fn name(&self) -> Option<WorldName> {
        self.path.as_deref().map(WorldName::of_file)
    }

    /// Whether the file lacks nothing. A world that was only looked at needs no file.
    pub fn is_saved(&self) -> bool {
        let has_moved = self.path.is_some() && self.player != self.saved.player;
        self.saving.is_none() && self.land.edits.is_same(&self.saved.edits) && !has_moved
    }

    /// Lets time pass, starts a save when one is due, and returns the outcome of one that ends.
    pub fn autosave(
        &mut self,
        seconds: f32,
        at_rest: bool,
        library: &Library,
    ) -> Option<anyhow::Result<Entry>> {
        let sent = self.saving.as_ref().map_or(&self.saved, |saving| &saving.sent);
        let is_edited = !self.land.edits.is_same(&sent.edits);
        self.since_edit = if is_edited { self.since_edit + seconds } else { 0.0 };
        self.since_save += seconds;
        let delay = if at_rest && self.trouble.is_none() { EDIT_DELAY } else { LONGEST_DELAY };
        if self.since_edit >= delay || self.since_save >= MOVE_DELAY {
            self.start_saving(library);
        }
        let outcome = check_ready(&mut self.saving.as_mut()?.task)?;
        let Saving { sent, .. } = self.saving.take()?;
        Some(self.finish(outcome, sent))
    }

    /// Starts a save, unless one is under way or none is needed.
    pub fn start_saving(&mut self, library: &Library) {
        if self.saving.is_none() && !self.is_saved() {
            let work = self.save(library, None);
            let task = IoTaskPool::get().spawn(async { work() });
            self.saving = Some(Saving { task, sent: self.progress() });
            (self.since_edit, self.since_save) = (0.0, 0.0);
        }
    }

    /// Saves at once: under `name` if it has no file yet, and otherwise only if that is needed.
    pub fn save_now(&mut self, library: &Library, name: Option<WorldName>) -> anyhow::Result<()> {
        if let Some(Saving { task, sent }) = self.saving.take() {
            _ = self.finish(block_on(task), sent);
        }
        if !self.is_saved() || name.is_some() {
            self.finish(self.save(library, name)(), self.progress())?;
        }
        Ok(())
    }

    /// Makes it the world that a plain start continues, although others were written after it.
    pub fn mark_as_latest(&self) {
        let open = |path| std::fs::File::options().write(true).open(path).ok();
        if let Some(file) = self.path.as_ref().and_then(open) {
            _ = file.set_modified(SystemTime::now());
        }
    }

    /// Moves its file.
    pub fn rename(&mut self, path: &Path) -> Result<(), SaveError> {
        if let Some(file) = &mut *self.file.lock().unwrap() {
            file.rename(path)?;
            self.path = Some(path.to_owned());
        }
        Ok(())
    }

    fn progress(&self) -> Progress {
        Progress { edits: self.land.edits.clone(), player: self.player.clone() }
    }

    /// The work of one save, for any thread.
    fn save(&self, library: &Library, name: Option<WorldName>) -> impl FnOnce() -> Outcome + use<> {
        let (land, player) = (self.land.clone(), self.player.clone());
        let (file, library) = (self.file.clone(), library.clone());
        let after_seed =
            || format!("Seed {}", land.generator.seed()).parse().expect("it is a name");
        let name = name.or(self.name()).unwrap_or_else(after_seed);
        move || {
            let picture = thumbnail::draw(&land, player.block());
            let snapshot = Snapshot { land, player, thumbnail: Some(picture) };
            let mut file = file.lock().unwrap();
            let resave = |file: &mut SaveFile| file.save(&snapshot).map(|()| file.path().into());
            let path = match file.as_mut().map(resave) {
                Some(Err(SaveError::File(error))) if error.kind() != ErrorKind::NotFound => {
                    Err(error)?
                }
                Some(Ok(path)) => path,
                // It has no file, or that is gone, damaged or someone else's now.
                _ => file.insert(library.add(&name, &snapshot)?).path().to_owned(),
            };
            Ok(Entry { path, played: SystemTime::now(), summary: Ok(snapshot.into()) })
        }
    }

    fn finish(&mut self, outcome: Outcome, sent: Progress) -> anyhow::Result<Entry> {
        self.trouble = outcome.as_ref().err().map(SaveError::to_string);
        let name = || self.name().map_or("this world".to_owned(), |name| format!("“{name}”"));
        let entry = outcome.with_context(|| format!("cannot save {}", name()))?;
        (self.saved, self.path) = (sent, Some(entry.path.clone()));
        Ok(entry)
    }
}
