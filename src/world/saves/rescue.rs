//! Where a world goes when the game must end and its own disk refuses it, and its way back.

use std::path::{Path, PathBuf};

use blockpath_worldgen::seed::WorldSeed;

use super::error::SaveError;
use super::file::SaveFile;
use super::library::Library;
use super::name::WorldName;
use crate::core::notice::Notice;

/// Linux keeps this folder in memory.
const SHARED_MEMORY: &str = "/dev/shm";

impl Library {
    /// The folders to try in turn. The last are in memory, and so on no disk that can be full.
    pub fn rescue_folders(&self) -> Vec<Self> {
        // Libraries share these places, and a seed is the hash of a text that no release changes.
        let own = self.0.to_string_lossy().parse().map_or(0, |WorldSeed(hash)| hash);
        let runtime = directories::BaseDirs::new().and_then(|it| it.runtime_dir().map(Into::into));
        let places = [Some(std::env::temp_dir()), runtime, Some(PathBuf::from(SHARED_MEMORY))];
        let folders = places.into_iter().flatten().filter(|place| place.is_dir());
        let folders = folders.map(|place| place.join(format!("blockpath-rescue-{own:016x}")));
        folders.filter(|folder| !folder.is_symlink()).map(Self).collect()
    }

    /// This library, and then its rescue folders.
    pub(super) fn and_rescue_folders(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::once(self.clone()).chain(self.rescue_folders())
    }

    /// Moves in the worlds that an earlier ending left in its rescue folders, and tells of each.
    pub fn recover_rescued(&self) -> Vec<Notice> {
        let rescued = self.rescue_folders().into_iter().flat_map(|it| it.files().into_iter().rev());
        let tell = |(_, path): (_, PathBuf)| match self.move_in(&path) {
            Ok(name) => Some(Notice::info(format!(
                "The edits that could not be saved last time are back, in “{name}”."
            ))),
            Err(SaveError::InUse) => None,
            Err(error) => Some(Notice::trouble(format!(
                "A rescued world is still in {}, which a restart may empty: {error}",
                path.display()
            ))),
        };
        let notices = rescued.filter_map(tell).collect();
        self.rescue_folders().iter().for_each(|it| _ = std::fs::remove_dir(&it.0));
        notices
    }

    fn move_in(&self, path: &Path) -> Result<WorldName, SaveError> {
        let (_lock, world) = SaveFile::open(path)?;
        let name = WorldName::of_file(path);
        let name = format!("{name} (rescued)").parse().unwrap_or(name);
        let copy = self.add(&name, &world.into())?;
        std::fs::remove_file(path)?;
        Ok(WorldName::of_file(copy.path()))
    }
}
