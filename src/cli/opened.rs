//! The file that `--open` names: a picture or a saved world.

use std::path::PathBuf;

use bevy::math::UVec2;
use blockpath_voxel::edit::Edits;

use crate::photo::{Caption, Shot};
use crate::quality::Quality;
use crate::saves::{SavedWorld, is_world_file};
use crate::view::View;

/// The size of a picture of a saved world, unless another is asked for.
const SIZE: UVec2 = crate::game::WINDOW_SIZE;

/// What `--open` found.
#[derive(Clone, Debug)]
pub struct Opened {
    /// The world, and the camera.
    pub caption: Caption,
    /// The file and its edits, if it is a saved world.
    pub save: Option<(PathBuf, Edits)>,
}

impl Opened {
    /// Reads a saved world if the name ends as one does, and otherwise a picture.
    pub(super) fn read(path: PathBuf) -> anyhow::Result<Self> {
        if !is_world_file(&path) {
            return Ok(Self { caption: Caption::open(&path)?, save: None });
        }
        let SavedWorld { summary, edits } = SavedWorld::read(&path)?;
        let (quality, (pose, weather)) = (Quality::High, Default::default());
        let mut view = View { pose, weather, quality, radius: quality.view_radius() };
        summary.player.place(&mut view);
        let (seed, recipe, generator) = (summary.seed, summary.recipe, summary.generator);
        let caption = Caption {
            seed,
            recipe,
            generator,
            shot: Some(Shot::new(view, SIZE)),
            biome: None,
            inside: summary.player.anchor,
        };
        Ok(Self { caption, save: Some((std::path::absolute(path)?, edits)) })
    }
}
