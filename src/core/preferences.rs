//! The player's choices that are remembered from one start to the next.

use std::path::PathBuf;

use anyhow::Context;
use bevy::input::common_conditions::input_pressed;
use bevy::prelude::*;
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use crate::core::controls::Controls;
use crate::core::quality::Quality;
use crate::io::ron_file;

/// Writes [`Preferences`] whenever they come to differ from those on disk.
pub fn plugin(app: &mut App) {
    // A dragged slider would otherwise wait for the disk in every frame.
    let is_due = not(input_pressed(MouseButton::Left)).and_then(resource_changed::<Preferences>);
    app.add_systems(Last, save_changes.run_if(is_due));
}

/// The player's choices that are remembered from one start to the next.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The quality, once the player has chosen one. Until then it follows the adapter.
    pub quality: Option<Quality>,
    /// The radius of the view in blocks, once chosen. Until then it follows the quality.
    pub view_radius: Option<u32>,
    /// Whether the help card has been dismissed.
    pub help_seen: bool,
    /// The choices of the pause menu.
    pub controls: Controls,
}

/// This platform's folders for the game's settings and data.
pub fn folders() -> anyhow::Result<ProjectDirs> {
    ProjectDirs::from("", "", "Blockpath").context("this user has no home folder")
}

impl Preferences {
    /// The saved preferences, or the defaults at first start.
    pub fn load() -> anyhow::Result<Self> {
        let path = Self::path()?;
        if !path.exists() {
            return Ok(Self::default());
        }
        let read = || -> anyhow::Result<Self> {
            let preferences: Self = ron_file::read(&path)?;
            preferences.controls.check().map_err(anyhow::Error::msg)?;
            Ok(preferences)
        };
        read().with_context(|| format!("cannot read {}; mend or delete it", path.display()))
    }

    fn save(&self) -> anyhow::Result<()> {
        ron_file::write(&Self::path()?, self)
    }

    fn path() -> anyhow::Result<PathBuf> {
        Ok(folders()?.config_dir().join("preferences.ron"))
    }
}

fn save_changes(preferences: Res<Preferences>, mut saved: Local<Option<Preferences>>) {
    let changed = saved.replace(preferences.clone()).is_some_and(|saved| saved != *preferences);
    if changed && let Err(error) = preferences.save() {
        warn!("your preferences were not saved: {error:#}");
    }
}
