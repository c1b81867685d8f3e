//! The player's choices that are remembered from one start to the next.

use bevy::prelude::*;
use blockpath_terrain::Quality;
use serde::{Deserialize, Serialize};

use crate::core::controls::Controls;
use crate::core::settings_file::SettingsFile;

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

impl SettingsFile for Preferences {
    const FILE_NAME: &str = "preferences.ron";

    fn check(&self) -> Result<(), String> {
        self.controls.check()
    }
}
