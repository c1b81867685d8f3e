//! Brings one world's file up to date with its latest state, from any thread.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::contents::Snapshot;
use super::error::SaveError;
use super::file::SaveFile;
use super::library::{Entry, Library};
use super::name::WorldName;
use super::player::SavedPlayer;
use super::rescue::is_rescued;
use super::thumbnail;
use crate::io::exit_hook::shielded;
use crate::io::output;
use crate::world::land::{AirborneBlock, Land};

/// All that changes as a world is played.
#[derive(Clone)]
pub(crate) struct WorldState {
    pub land: Land,
    pub player: SavedPlayer,
    /// A save holds these where they would land.
    pub airborne: Vec<AirborneBlock>,
}

/// What is reason enough to write.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Occasion {
    /// The file lacks an edit, or another program has changed it.
    Edits,
    /// That, or the player has moved.
    Autosave,
    /// The same, as the process ends. The file is checked whole, and gets no new thumbnail.
    Ending,
}

/// How things stand after a save.
pub(super) struct Report {
    pub saved: WorldState,
    pub path: Option<PathBuf>,
    /// The file as a list shows it, if it was written.
    pub entry: Option<Entry>,
    /// What another program did to the file, and what was done about it.
    pub warning: Option<String>,
}

/// The latest state of a world, and its file once it has one.
pub(super) struct Writer {
    /// The picture that the world was opened from, which holds it until it has a file.
    pub picture: Option<PathBuf>,
    latest: Mutex<WorldState>,
    /// Held for the whole of a save. `latest` is read under it, so no save undoes a later one.
    disk: Mutex<Disk>,
}

struct Disk {
    file: Option<SaveFile>,
    saved: WorldState,
    warning: Option<String>,
}

/// A save must still work after another thread has panicked.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl WorldState {
    pub fn has_edits_of(&self, other: &Self) -> bool {
        self.land.edits.is_same(&other.land.edits) && self.airborne == other.airborne
    }

    /// A fault in the generator costs only the parts that need it.
    fn snapshot(&self, occasion: Occasion) -> Snapshot {
        let mut land = self.land.clone();
        let landed = shielded(|| {
            self.airborne.iter().for_each(|block| block.land_in(&mut land));
            land
        });
        let land = landed.unwrap_or_else(|_| self.land.clone());
        let draw = || shielded(|| thumbnail::draw(&land, self.player.block())).ok();
        let thumbnail = (occasion != Occasion::Ending).then(draw).flatten();
        Snapshot { land, player: self.player.clone(), thumbnail }
    }
}

impl Writer {
    /// For a world whose file, if it has one, holds `saved`.
    pub fn new(file: Option<SaveFile>, saved: WorldState, picture: Option<PathBuf>) -> Self {
        let latest = Mutex::new(saved.clone());
        Self { picture, latest, disk: Mutex::new(Disk { file, saved, warning: None }) }
    }

    /// Gives it the state that every later save writes. It never waits for the disk.
    pub fn publish(&self, state: &WorldState) {
        lock(&self.latest).clone_from(state);
    }

    pub fn latest(&self) -> WorldState {
        lock(&self.latest).clone()
    }

    pub fn path(&self) -> Option<PathBuf> {
        lock(&self.disk).path()
    }

    /// Whether ending now would lose any block.
    pub fn has_unsaved_edits(&self) -> bool {
        lock(&self.disk).lacks_edits_of(&self.latest())
    }

    /// Saves if there is need. A world with no file gets one in `library`.
    pub fn save(&self, library: &Library, occasion: Occasion) -> Result<Report, SaveError> {
        let mut disk = lock(&self.disk);
        let state = self.latest();
        if let Some(file) = disk.file.as_mut().filter(|_| occasion == Occasion::Ending) {
            shielded(|| file.verify())?;
        }
        let has_moved = disk.file.is_some() && state.player != disk.saved.player;
        if !disk.lacks_edits_of(&state) && (occasion == Occasion::Edits || !has_moved) {
            return Ok(disk.report(None));
        }
        disk.write(state, occasion, |disk, snapshot| disk.update(library, snapshot))
    }

    /// Saves to a new file in `library`, which is the world's own from then on.
    pub fn save_as(
        &self,
        library: &Library,
        name: Option<WorldName>,
        occasion: Occasion,
    ) -> Result<Report, SaveError> {
        let mut disk = lock(&self.disk);
        disk.write(self.latest(), occasion, |disk, snapshot| disk.add(library, name, snapshot))
    }

    /// Does something to its file, if it has one.
    pub fn with_file<T>(&self, action: impl FnOnce(&mut SaveFile) -> T) -> Option<T> {
        lock(&self.disk).file.as_mut().map(action)
    }
}

impl Disk {
    fn path(&self) -> Option<PathBuf> {
        self.file.as_ref().map(|file| file.path().to_owned())
    }

    fn lacks_edits_of(&self, state: &WorldState) -> bool {
        !state.has_edits_of(&self.saved) || self.file.as_ref().is_some_and(|it| !it.is_intact())
    }

    fn write(
        &mut self,
        state: WorldState,
        occasion: Occasion,
        write: impl FnOnce(&mut Self, &Snapshot) -> Result<(), SaveError>,
    ) -> Result<Report, SaveError> {
        let snapshot = state.snapshot(occasion);
        shielded(|| write(self, &snapshot))??;
        self.saved = state;
        let entry = |path| Entry { path, played: SystemTime::now(), summary: Ok(snapshot.into()) };
        Ok(self.report(self.path().map(entry)))
    }

    fn report(&mut self, entry: Option<Entry>) -> Report {
        Report { saved: self.saved.clone(), path: self.path(), entry, warning: self.warning.take() }
    }

    fn add(
        &mut self,
        library: &Library,
        name: Option<WorldName>,
        snapshot: &Snapshot,
    ) -> Result<(), SaveError> {
        let name = name.or_else(|| self.path().as_deref().map(WorldName::of_file));
        let name = name.unwrap_or_else(|| WorldName::after_seed(snapshot.land.generator.seed()));
        let left = self.path();
        self.file = Some(library.add(&name, snapshot)?);
        // Otherwise the next start would bring it back as a second world.
        _ = left.filter(|path| is_rescued(path)).map(std::fs::remove_file);
        Ok(())
    }

    /// Saves to the world's file, whatever has become of that.
    fn update(&mut self, library: &Library, snapshot: &Snapshot) -> Result<(), SaveError> {
        let Some(file) = &mut self.file else { return self.add(library, None, snapshot) };
        let path = file.path().to_owned();
        let fate = match file.save(snapshot) {
            Ok(()) => return Ok(()),
            Err(SaveError::File(error)) if error.kind() != ErrorKind::NotFound => Err(error)?,
            Err(SaveError::File(_)) => "removed".to_owned(),
            Err(SaveError::Damaged(_)) => clear_away(&path),
            Err(_) => "replaced by a different world, which is kept".to_owned(),
        };
        // A folder that is gone may be a disk that was taken out.
        if path.parent().is_some_and(Path::is_dir) && !path.exists() {
            file.recreate(snapshot)?;
        } else {
            self.add(library, None, snapshot)?;
        }
        let (old, new) = (WorldName::of_file(&path), self.path().unwrap_or(path));
        self.warning = Some(format!(
            "The file of “{old}” was {fate}. All that you built is saved as “{}”.",
            WorldName::of_file(&new)
        ));
        Ok(())
    }
}

/// Frees the name of a damaged file, and says what became of it.
fn clear_away(path: &Path) -> String {
    // Even an empty one may be the start of a world that is still being copied in.
    output::set_aside(path).map_or("damaged".to_owned(), |kept| {
        format!("damaged, and is kept as {}", kept.file_name().unwrap_or_default().display())
    })
}
