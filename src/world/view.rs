//! The camera, the hour and the quality, and the scene that they give.

use std::ops::RangeInclusive;

use bevy::prelude::*;
use blockpath_voxel::stream::Viewpoint;
use serde::{Deserialize, Serialize};

use crate::core::camera::Pose;
use crate::core::modes::is_photographing;
use crate::core::quality::Quality;
use crate::core::schedule::GameSystems;
use crate::render::{Layer, Props, Scene, Stacks, Weather, WindowScene};
use crate::world::land::{Land, Surroundings};
use crate::world::streaming::Terrain;

/// The radii that a view can have, in blocks.
pub const VIEW_RADII: RangeInclusive<u32> = 64..=131_072;

/// Runs the day, and hands the window its scene.
pub fn plugin(app: &mut App) {
    app.init_resource::<DayLength>().add_systems(
        Update,
        (
            run_day.run_if(not(is_photographing)).in_set(GameSystems::Live),
            compose_scene.in_set(GameSystems::Compose),
        ),
    );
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

    /// What to stream for a picture of `size` from a camera that may move.
    pub fn viewpoint(&self, size: UVec2, surroundings: Surroundings) -> Viewpoint {
        Viewpoint {
            eye: self.pose.eye,
            forward: self.pose.forward().as_dvec3(),
            half_angle: self.pose.half_angle(size).into(),
            radius: self.radius.into(),
            detail: self.quality.detail(),
            // Coarse levels have no caves.
            stand_off: if surroundings.underground { 0.0 } else { self.quality.stand_off() },
            underground: surroundings.underground,
            fixed: false,
        }
    }

    /// The scene of `stacks` at the start of time.
    pub fn scene(&self, land: &Land, surroundings: Surroundings, stacks: Stacks) -> Scene {
        Scene {
            layers: vec![Layer { stacks, eye: self.pose.eye, scale: 1.0, hole: None }],
            props: Props::default(),
            underground: surroundings.underground,
            pose: self.pose,
            dive: surroundings.dive,
            weather: self.weather,
            view_radius: self.radius as f32,
            sea_level: land.generator.recipe().sea_level as f32,
            seconds: 0.0,
            backdrop: None,
            parallel_sight: None,
        }
    }
}

fn run_day(time: Res<Time>, day: Res<DayLength>, mut view: ResMut<View>) {
    if let Some(minutes) = day.0 {
        view.weather.hour = view.weather.hour.after(time.delta_secs() / 60.0 / minutes * 24.0);
    }
}

fn compose_scene(
    time: Res<Time>,
    view: Res<View>,
    land: Res<Land>,
    terrain: Res<Terrain>,
    props: Res<Props>,
    mut window: ResMut<WindowScene>,
) {
    let scene = view.in_world(&land).scene(&land, terrain.surroundings, terrain.stream.drawn());
    let scene = terrain.openings.compose(scene, &land, view.pose);
    window.0 =
        Some((Scene { seconds: time.elapsed_secs(), props: props.clone(), ..scene }, view.quality));
}
