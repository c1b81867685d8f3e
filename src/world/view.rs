//! The camera, the hour and the quality.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use blockpath_terrain::{Quality, TerrainSettings, Weather};
use blockpath_voxel::stream::Viewpoint;
use serde::{Deserialize, Serialize};

use crate::core::camera::Pose;
use crate::core::modes::is_photographing;
use crate::core::schedule::GameSystems;
use crate::world::land::Land;

/// The radii that a view can have, in blocks.
pub const VIEW_RADII: RangeInclusive<u32> = 64..=131_072;

/// Runs the day.
pub fn plugin(app: &mut App) {
    app.init_resource::<DayLength>()
        .add_systems(Update, run_day.run_if(not(is_photographing)).in_set(GameSystems::Live));
}

/// How the land is looked at.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The camera.
    pub pose: Pose,
    /// The light and the air.
    pub weather: Weather,
    /// How much work a picture may take.
    pub quality: Quality,
    /// How far it sees, in blocks.
    pub radius: u32,
}

/// The real minutes that a whole day takes, or `None` while the sun stands still.
#[derive(Resource, Default)]
pub struct DayLength(pub Option<f32>);

impl View {
    /// The same view in the world's own coordinates, however small the player is.
    #[must_use]
    pub fn in_world(&self, land: &Land) -> Self {
        Self { pose: land.in_world(self.pose), ..*self }
    }

    /// How far and how finely the land is drawn.
    pub fn settings(&self) -> TerrainSettings {
        TerrainSettings { quality: self.quality, view_radius: self.radius }
    }

    /// What to stream for a picture of `size` from a camera that may move.
    pub fn viewpoint(&self, size: UVec2, underground: bool) -> Viewpoint {
        let Self { pose, .. } = self;
        self.settings().viewpoint(pose.eye, pose.forward(), pose.half_angle(size), underground)
    }
}

fn run_day(time: Res<Time>, day: Res<DayLength>, mut view: ResMut<View>) {
    if let Some(minutes) = day.0 {
        view.weather.hour = view.weather.hour.after(time.delta_secs() / 60.0 / minutes * 24.0);
    }
}
