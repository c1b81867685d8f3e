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
const FOLDER_PREFIX: &str = "blockpath-rescue-";

impl Library {
    /// The folders to try in turn. The last are in memory, and so on no disk that can be full.
    pub fn rescue_folders(&self) -> Vec<Self> {
        // Libraries share these places, and a seed is the hash of a text that no release changes.
        let own = self.0.to_string_lossy().parse().map_or(0, |WorldSeed(hash)| hash);
        let runtime = directories::BaseDirs::new().and_then(|it| it.runtime_dir().map(Into::into));
        let places = [Some(std::env::temp_dir()), runtime, Some(PathBuf::from(SHARED_MEMORY))];
        let folders = places.into_iter().flatten().filter(|place| place.is_dir());
        let folders = folders.map(|place| place.join(format!("{FOLDER_PREFIX}{own:016x}")));
        let is_free = |folder: &Path| folder.symlink_metadata().is_err();
        folders.filter(|folder| is_free(folder) || is_private(folder)).map(Self).collect()
    }

    /// This library, and then its rescue folders.
    pub(super) fn and_rescue_folders(&self) -> impl Iterator<Item = Self> + use<> {
        std::iter::once(self.clone()).chain(self.rescue_folders())
    }

    /// The same, each rescue folder being made as it is reached.
    pub(super) fn and_new_rescue_folders(&self) -> impl Iterator<Item = Self> + use<> {
        let is_made = |Self(folder): &Self| {
            let builder = &mut std::fs::DirBuilder::new();
            #[cfg(unix)]
            std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
            _ = builder.create(folder);
            is_private(folder)
        };
        std::iter::once(self.clone()).chain(self.rescue_folders().into_iter().filter(is_made))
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

/// Whether a file lies in a rescue folder, which may not outlast a restart.
pub(super) fn is_rescued(file: &Path) -> bool {
    let folder = file.parent().and_then(Path::file_name).and_then(|name| name.to_str());
    folder.is_some_and(|name| name.starts_with(FOLDER_PREFIX))
}

/// Every user shares these places, and anyone could have made a folder of this name there.
fn is_private(folder: &Path) -> bool {
    let Ok(found) = folder.symlink_metadata() else { return false };
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        if found.uid() != rustix::process::geteuid().as_raw() || found.mode() & 0o077 != 0 {
            return false;
        }
    }
    found.is_dir()
}
