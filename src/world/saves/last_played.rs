//! The seed, recipe and place that were last played, whether or not anything was built there.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;
use serde::{Deserialize, Serialize};

use super::library::Library;
use super::player::SavedPlayer;
use super::rescue::is_rescued;
use crate::io::ron_file;
use crate::world::land::Land;

const FILE_NAME: &str = "last-played.ron";

/// Where a start with no flags returns to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LastPlayed {
    /// The world's file, if it had one. A relative path counts from the library.
    #[serde(default)]
    world: Option<PathBuf>,
    /// Or else the picture that it was opened from.
    #[serde(default)]
    picture: Option<PathBuf>,
    seed: WorldSeed,
    #[serde(with = "recipe_text")]
    recipe: Arc<Recipe>,
    pub(super) player: SavedPlayer,
    /// When it was written, once it has been read.
    #[serde(skip)]
    written: Option<SystemTime>,
}

impl LastPlayed {
    pub(super) fn new(
        library: &Library,
        file: Option<&Path>,
        land: &Land,
        player: SavedPlayer,
    ) -> Self {
        let world = file.map(|path| path.strip_prefix(&library.0).unwrap_or(path));
        // RON holds only Unicode. The seed and the recipe find any other file in the library.
        let world = world.filter(|path| path.to_str().is_some()).map(Path::to_owned);
        let (seed, recipe) = (land.generator.seed(), land.generator.recipe().clone());
        Self { world, picture: None, seed, recipe, player, written: None }
    }

    pub(super) fn in_picture(self, picture: Option<PathBuf>) -> Self {
        Self { picture: picture.filter(|path| path.to_str().is_some()), ..self }
    }

    /// The picture that its world was opened from, if nothing more was built there.
    pub fn picture(&self) -> Option<&Path> {
        self.picture.as_deref()
    }

    /// The latest that `library` or its rescue folders hold. A damaged file is set aside.
    pub fn read(library: &Library) -> anyhow::Result<Option<Self>> {
        let paths = library.and_rescue_folders().map(|folder| folder.0.join(FILE_NAME));
        let mut files = Vec::from_iter(paths.filter_map(|path| Some((modified(&path)?, path))));
        files.sort();
        let Some((written, path)) = files.pop() else { return Ok(None) };
        for (_, outdated) in files.iter().filter(|(_, path)| !path.starts_with(&library.0)) {
            _ = std::fs::remove_file(outdated);
        }
        let found = ron_file::read_or_set_aside(&path, |it: &Self| it.player.check())?;
        Ok(found.map(|it| Self { written: Some(written), ..it }))
    }

    pub(super) fn write(&self, folder: &Library) -> anyhow::Result<()> {
        ron_file::write(&folder.0.join(FILE_NAME), self)
    }

    /// For an ending, which gets no second chance. Tells whether any folder took it.
    pub(super) fn write_anywhere(&self, library: &Library) -> bool {
        self.write(library).is_ok() || {
            // On a full disk the outdated record makes room for this one.
            _ = std::fs::remove_file(library.0.join(FILE_NAME));
            library.and_new_rescue_folders().any(|folder| self.write(&folder).is_ok())
        }
    }

    /// Its world's file, if that lay outside the library and is not there now.
    pub fn unreachable_file(&self) -> Option<&Path> {
        self.world
            .as_deref()
            .filter(|path| path.is_absolute() && !is_rescued(path) && !path.exists())
    }

    /// Its land, with no edits.
    pub fn land(&self) -> Land {
        Land::new(self.seed, self.recipe.clone())
    }

    /// Its world's file, or else the latest in `library` with its seed and recipe.
    pub fn file(&self, library: &Library) -> Option<PathBuf> {
        let own = self.world.as_ref().map(|path| library.0.join(path)).filter(|it| it.exists());
        own.or_else(|| {
            let land = self.land();
            library.entries().find(|entry| entry.is_of(&land)).map(|entry| entry.path)
        })
    }

    /// Whether it knows the player's place better than a world's file does.
    pub fn is_later_state_of(&self, library: &Library, file: &Path) -> bool {
        self.world.as_ref().is_some_and(|own| library.0.join(own) == file)
            && self.written >= modified(file)
    }

    /// Whether it has this land's seed and recipe.
    pub(super) fn is_of(&self, land: &Land) -> bool {
        land.is_from(self.seed, &self.recipe)
    }

    /// Whether the two differ in nothing but the time of day, which may never stand still.
    pub(super) fn has_place_of(&self, other: &Self) -> bool {
        let player = SavedPlayer { hour: self.player.hour, ..other.player.clone() };
        *self == Self { player, ..other.clone() }
    }
}

fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|it| it.modified()).ok()
}

/// A recipe is kept as its own text, so that reading it also checks it.
mod recipe_text {
    use serde::de::Error;
    use serde::{Deserializer, Serializer};

    use super::*;

    pub fn serialize<S: Serializer>(recipe: &Arc<Recipe>, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&recipe.to_ron())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<Recipe>, D::Error> {
        Recipe::from_ron(&String::deserialize(from)?).map(Arc::new).map_err(D::Error::custom)
    }
}
