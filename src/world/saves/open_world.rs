//! A world that is being played, and when it is saved.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use anyhow::Context;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{IoTaskPool, Task, block_on};

use super::error::SaveError;
use super::file::SaveFile;
use super::library::{Entry, Library};
use super::name::WorldName;
use super::player::SavedPlayer;
use super::writer::{Occasion, Report, WorldState, Writer};
use crate::world::land::{AirborneBlock, Land};

/// In seconds: the least between two saves of edits, which is also that between looks at the file.
const EDIT_PERIOD: f32 = 1.0;
/// In seconds: between tries after a failure, and between saves while the player only moves.
const RETRY_PERIOD: f32 = 3.0;
const MOVE_PERIOD: f32 = 20.0;

/// A world in memory, and its file once it has one.
pub(crate) struct OpenWorld {
    /// As it was at the end of the last frame.
    pub land: Land,
    pub player: SavedPlayer,
    pub airborne: Vec<AirborneBlock>,
    pub path: Option<PathBuf>,
    /// Why the latest save failed.
    pub trouble: Option<String>,
    /// What the player has yet to be told about its file.
    pub warning: Option<String>,
    writer: Arc<Writer>,
    /// What the file holds.
    saved: WorldState,
    saving: Option<Task<Result<Report, SaveError>>>,
    /// The seconds since a save last began, and since the file was last looked at.
    since_save: f32,
    since_look: f32,
}

impl OpenWorld {
    /// A world that gets a file at its first edit.
    pub fn unnamed(land: Land, player: SavedPlayer) -> Self {
        let saved = land.unedited();
        Self { land, ..Self::new(None, saved, player, None) }
    }

    /// A world that comes with a picture's edits, and gets a file at the first one more.
    pub fn of_picture(land: Land, player: SavedPlayer, picture: &Path) -> Self {
        Self::new(None, land, player, Some(std::path::absolute(picture).unwrap_or(picture.into())))
    }

    /// Whether it is a picture's world, in which nothing more has been built.
    pub fn is_only_a_picture(&self) -> bool {
        self.writer.picture.is_some() && self.path.is_none() && self.is_saved()
    }

    /// The world in a file.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let (file, world) =
            SaveFile::open(path).with_context(|| format!("cannot open {}", path.display()))?;
        let land = world.land().inside(world.summary.player.anchor.as_ref())?;
        Ok(Self::new(Some(file), land, world.summary.player, None))
    }

    /// A world that has nothing to save yet.
    fn new(
        file: Option<SaveFile>,
        land: Land,
        player: SavedPlayer,
        picture: Option<PathBuf>,
    ) -> Self {
        let saved = WorldState { land: land.clone(), player: player.clone(), airborne: Vec::new() };
        Self {
            land,
            player,
            airborne: Vec::new(),
            path: file.as_ref().map(|file| file.path().to_owned()),
            trouble: None,
            warning: None,
            writer: Arc::new(Writer::new(file, saved.clone(), picture)),
            saved,
            saving: None,
            since_save: EDIT_PERIOD,
            since_look: 0.0,
        }
    }

    pub fn name(&self) -> Option<WorldName> {
        self.path.as_deref().map(WorldName::of_file)
    }

    /// Whether the file lacks nothing. A world that was only looked at needs no file.
    pub fn is_saved(&self) -> bool {
        let has_moved = self.path.is_some() && self.player != self.saved.player;
        let is_idle = self.saving.is_none() && self.trouble.is_none();
        is_idle && self.state().has_edits_of(&self.saved) && !has_moved
    }

    /// Whether ending now would lose any block.
    pub fn has_unsaved_edits(&self) -> bool {
        self.published().has_unsaved_edits()
    }

    /// What can save it as it is now, with no help from the game, for as long as it is open.
    pub(super) fn writer(&self) -> Weak<Writer> {
        Arc::downgrade(self.published())
    }

    /// Lets time pass, starts a save when one is due, and returns the outcome of one that ends.
    pub fn autosave(&mut self, seconds: f32, library: &Library) -> Option<anyhow::Result<Entry>> {
        (self.since_save, self.since_look) = (self.since_save + seconds, self.since_look + seconds);
        let period = match self.trouble {
            Some(_) => RETRY_PERIOD,
            None if self.state().has_edits_of(&self.saved) => MOVE_PERIOD,
            None => EDIT_PERIOD,
        };
        if self.since_save >= period && !self.is_saved() {
            self.start_saving(library);
        } else if self.since_look >= EDIT_PERIOD && self.path.is_some() && self.trouble.is_none() {
            self.start(library, Occasion::Edits);
        }
        let outcome = check_ready(self.saving.as_mut()?)?;
        self.saving = None;
        self.finish(outcome).transpose()
    }

    /// Starts a save, unless one is under way or there is nothing to keep.
    pub fn start_saving(&mut self, library: &Library) {
        if self.saving.is_none() && (self.path.is_some() || !self.is_saved()) {
            self.start(library, Occasion::Autosave);
            self.since_save = 0.0;
        }
    }

    /// Saves at once, if there is need.
    pub fn save_now(&mut self, library: &Library) -> anyhow::Result<()> {
        self.wait();
        self.finish(self.published().save(library, Occasion::Autosave)).map(drop)
    }

    /// Saves at once to a new file in `library`, under `name` or else its own.
    pub fn save_as(&mut self, library: &Library, name: Option<WorldName>) -> anyhow::Result<()> {
        self.wait();
        self.finish(self.published().save_as(library, name, Occasion::Autosave)).map(drop)
    }

    /// Moves its file.
    pub fn rename(&mut self, path: &Path) -> Result<(), SaveError> {
        if self.writer.with_file(|file| file.rename(path)).transpose()?.is_some() {
            self.path = Some(path.to_owned());
        }
        Ok(())
    }

    /// Waits for a save that is under way.
    pub fn wait(&mut self) {
        if let Some(task) = self.saving.take() {
            _ = self.finish(block_on(task));
        }
    }

    fn state(&self) -> WorldState {
        let (land, player) = (self.land.clone(), self.player.clone());
        WorldState { land, player, airborne: self.airborne.clone() }
    }

    fn published(&self) -> &Arc<Writer> {
        self.writer.publish(&self.state());
        &self.writer
    }

    fn start(&mut self, library: &Library, occasion: Occasion) {
        if self.saving.is_none() {
            let (writer, library) = (self.published().clone(), library.clone());
            let task = IoTaskPool::get().spawn(async move { writer.save(&library, occasion) });
            (self.saving, self.since_look) = (Some(task), 0.0);
        }
    }

    fn finish(&mut self, outcome: Result<Report, SaveError>) -> anyhow::Result<Option<Entry>> {
        self.trouble = outcome.as_ref().err().map(SaveError::to_string);
        let report = outcome.with_context(|| cannot_save(self.path.as_deref()))?;
        (self.saved, self.path) = (report.saved, report.path);
        self.warning = report.warning.or(self.warning.take());
        Ok(report.entry)
    }
}

/// How the message of a failed save begins.
pub(super) fn cannot_save(path: Option<&Path>) -> String {
    let name = path.map(|path| format!("“{}”", WorldName::of_file(path)));
    format!("cannot save {}", name.as_deref().unwrap_or("this world"))
}
