//! The folder of saved worlds.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::contents::{Snapshot, Summary};
use super::error::SaveError;
use super::file::SaveFile;
use super::name::{WorldName, is_world_file};
use crate::core::settings_file::folders;
use crate::world::land::Land;

/// A folder of saved worlds. It is made with the first of them.
#[derive(Clone, Debug)]
pub struct Library(pub PathBuf);

/// One file of a library.
#[derive(Clone, Debug)]
pub struct Entry {
    /// Where it is.
    pub path: PathBuf,
    /// When it was last played.
    pub played: SystemTime,
    /// What it holds, or why that cannot be read.
    pub summary: Result<Summary, String>,
}

impl Entry {
    /// Whether it is a world with this land's seed and recipe.
    pub fn is_of(&self, land: &Land) -> bool {
        self.summary.as_ref().is_ok_and(|summary| summary.is_of(land))
    }
}

impl Library {
    /// The one in this platform's data folder.
    pub fn of_user() -> anyhow::Result<Self> {
        Ok(Self(folders()?.data_dir().join("worlds")))
    }

    /// The file of a world, whether or not it exists.
    pub fn path_of(&self, name: &WorldName) -> PathBuf {
        self.0.join(name.file_name())
    }

    /// The files of its worlds and when each was last played, the latest first.
    pub fn files(&self) -> Vec<(SystemTime, PathBuf)> {
        let paths = std::fs::read_dir(&self.0).into_iter().flatten().flatten().map(|it| it.path());
        let worlds = paths.filter(|path| is_world_file(path));
        let played = |path: &Path| path.metadata().and_then(|it| it.modified()).ok();
        let mut files: Vec<_> = worlds.filter_map(|path| Some((played(&path)?, path))).collect();
        files.sort_by(|a, b| b.cmp(a));
        files
    }

    /// Reads its worlds one by one, the latest first.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + use<> {
        self.files().into_iter().map(|(played, path)| Entry {
            summary: Summary::read(&path).map_err(|error| error.to_string()),
            path,
            played,
        })
    }

    /// Saves a new world as `name`, with a number after it if that is taken.
    pub fn add(&self, name: &WorldName, snapshot: &Snapshot) -> Result<SaveFile, SaveError> {
        let paths = name.and_numbered().map(|name| self.path_of(&name));
        let mut attempts =
            paths.filter(|path| !path.exists()).map(|path| SaveFile::create(&path, snapshot));
        let lost_race = |attempt: &_| matches!(attempt, Err(SaveError::File(it)) if it.kind() == ErrorKind::AlreadyExists);
        attempts.find(|attempt| !lost_race(attempt)).expect("there is no last number")
    }
}
