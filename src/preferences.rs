//! The player's choices that are remembered from one start to the next.

use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::Context;
use bevy::prelude::*;
use directories::ProjectDirs;
use serde::{Deserialize, Serialize};

use crate::output;
use crate::player::Controls;
use crate::quality::Quality;

/// Writes [`Preferences`] whenever they come to differ from those on disk.
pub fn plugin(app: &mut App) {
    app.add_systems(Last, save_changes.run_if(resource_changed::<Preferences>));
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
        let context = || format!("cannot read {}; mend or delete it", path.display());
        match std::fs::read_to_string(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            text => Self::from_ron(&text.with_context(context)?).with_context(context),
        }
    }

    fn from_ron(text: &str) -> anyhow::Result<Self> {
        let preferences: Self = ron::from_str(text.trim_start_matches('\u{feff}'))?;
        preferences.controls.check().map_err(anyhow::Error::msg)?;
        Ok(preferences)
    }

    fn save(&self) -> anyhow::Result<()> {
        let text = ron::ser::to_string_pretty(self, default())?;
        output::write_whole(&Self::path()?, |file| Ok(file.write_all(text.as_bytes())?))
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
