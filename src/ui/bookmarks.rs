//! Favourite worlds and waypoints, kept from one start to the next.
//!
//! Each has a file of its own. A damaged file so costs no other, and is left as it is: a later
//! release may have written it.

use std::path::{Path, PathBuf};

use anyhow::Context;
use bevy::prelude::*;
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::seed::WorldSeed;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::lab::Blueprint;
use crate::core::camera::Pose;
use crate::core::notice::Notice;
use crate::core::schedule::GameSystems;
use crate::core::settings_file::folders;
use crate::io::ron_file;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Bookmarks>().add_systems(Update, report_trouble.before(GameSystems::Load));
}

/// Favourite worlds and waypoints.
#[derive(Resource)]
pub struct Bookmarks {
    pub(super) favourites: BookmarkFolder<Favourite>,
    pub(super) waypoints: BookmarkFolder<Waypoint>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Favourite {
    /// The seed as it was typed.
    pub name: String,
    pub world: Blueprint,
    pub pose: Pose,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Waypoint {
    pub name: String,
    pub seed: WorldSeed,
    pub column: ColumnPos,
}

/// The things in one folder, oldest first.
pub(super) struct BookmarkFolder<T> {
    folder: PathBuf,
    items: Vec<(PathBuf, T)>,
    trouble: Vec<anyhow::Error>,
}

impl Bookmarks {
    /// Those that are kept under `folder`.
    pub fn open(folder: &Path) -> Self {
        Self {
            favourites: BookmarkFolder::open(folder.join("favourites")),
            waypoints: BookmarkFolder::open(folder.join("waypoints")),
        }
    }
}

impl Default for Bookmarks {
    fn default() -> Self {
        Self::open(&folders().map(|it| it.data_dir().to_owned()).unwrap_or_default())
    }
}

impl<T: Serialize + DeserializeOwned> BookmarkFolder<T> {
    fn open(folder: PathBuf) -> Self {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| entry.path()).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "ron"));
        paths.sort();
        let mut opened = Self { folder, items: Vec::new(), trouble: Vec::new() };
        for path in paths {
            match ron_file::read(&path) {
                Ok(item) => opened.items.push((path, item)),
                Err(error) => opened.trouble.push(error),
            }
        }
        opened
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.items.iter().map(|(_, item)| item)
    }

    pub fn add(&mut self, item: T) {
        let (now, chance) = (jiff::Timestamp::now().as_millisecond(), rand::random::<u32>());
        self.items.push((self.folder.join(format!("{now}-{chance:08x}.ron")), item));
        self.change(self.items.len() - 1, |_| {});
    }

    pub fn change(&mut self, index: usize, change: impl FnOnce(&mut T)) {
        let (path, item) = &mut self.items[index];
        change(item);
        self.trouble.extend(ron_file::write(path, item).err());
    }

    pub fn remove(&mut self, index: usize) {
        let (path, _) = self.items.remove(index);
        let removed = std::fs::remove_file(&path);
        self.trouble.extend(removed.context(format!("cannot remove {}", path.display())).err());
    }
}

fn report_trouble(mut bookmarks: ResMut<Bookmarks>, mut notices: MessageWriter<Notice>) {
    let Bookmarks { favourites, waypoints } = &mut *bookmarks;
    let trouble = favourites.trouble.drain(..).chain(waypoints.trouble.drain(..));
    notices.write_batch(trouble.map(Notice::trouble));
}
