//! The file that `--open` names: a picture or a saved world.

use std::path::PathBuf;

use blockpath_terrain::Quality;
use blockpath_voxel::edit::Edits;

use super::shot_args::USUAL_SIZE;
use crate::photo::{Metadata, Shot};
use crate::world::saves::{SavedWorld, is_world_file};
use crate::world::view::View;

/// What `--open` found.
#[derive(Clone, Debug)]
pub struct Opened {
    /// Where it is.
    pub path: PathBuf,
    /// The world, and the camera.
    pub metadata: Metadata,
    /// What else there is, if it is a saved world.
    pub save: Option<OpenedSave>,
}

/// A saved world, beside its metadata.
#[derive(Clone, Debug)]
pub struct OpenedSave {
    /// Its file.
    pub path: PathBuf,
    /// Its edited chunks.
    pub edits: Edits,
}

impl Opened {
    /// Reads a saved world if the name ends as one does, and otherwise a picture.
    pub(super) fn read(path: PathBuf) -> anyhow::Result<Self> {
        if !is_world_file(&path) {
            return Ok(Self { metadata: Metadata::open(&path)?, path, save: None });
        }
        let SavedWorld { summary, edits } = SavedWorld::read(&path)?;
        let (quality, (pose, weather)) = (Quality::High, Default::default());
        let mut view = View { pose, weather, quality, radius: quality.view_radius() };
        summary.player.place(&mut view);
        let (seed, recipe, generator) = (summary.seed, summary.recipe, summary.generator);
        let metadata = Metadata {
            seed,
            recipe,
            generator,
            shot: Some(Shot::new(view, USUAL_SIZE)),
            biome: None,
            edits: Default::default(),
            inside: summary.player.anchor,
        };
        Ok(Self {
            metadata,
            save: Some(OpenedSave { path: std::path::absolute(&path)?, edits }),
            path,
        })
    }
}
