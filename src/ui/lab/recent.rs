//! Keeps the seeds that were seen from one start to the next.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Blueprint, Lab, REMEMBERED_SEEDS};
use crate::core::settings_file::SettingsFile;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<RecentSeeds>()
        .add_systems(PreStartup, restore)
        .add_systems(PostUpdate, record);
}

/// One world for each seed seen, newest first.
#[derive(Resource, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RecentSeeds {
    worlds: Vec<Blueprint>,
}

impl SettingsFile for RecentSeeds {
    const FILE_NAME: &str = "recent-seeds.ron";
}

fn restore(recent: Res<RecentSeeds>, mut lab: ResMut<Lab>) {
    let shown = lab.seed;
    lab.history.extend(recent.worlds.iter().filter(|world| world.seed != shown).cloned());
    lab.history.truncate(REMEMBERED_SEEDS);
}

fn record(lab: Res<Lab>, mut recent: ResMut<RecentSeeds>) {
    if recent.worlds != lab.history {
        recent.worlds.clone_from(&lab.history);
    }
}
