//! The camera and the frame that the rows with no window share.

use std::time::Duration;

use bevy::math::{DVec3, UVec2};
use blockpath_terrain::{Quality, Weather};
use blockpath_voxel::stream::Viewpoint;

use crate::world::land::Land;
use crate::world::view::View;

pub const QUALITY: Quality = Quality::High;
/// At 60 frames a second.
pub const FRAME: Duration = Duration::from_micros(16_667);
/// In blocks over the ground.
const FLIGHT_HEIGHT: f64 = 30.0;
const SCREEN: UVec2 = UVec2::new(1920, 1080);

/// The view from the spawn point.
pub fn view_of(land: &Land) -> View {
    let (pose, radius) = (land.spawn(), QUALITY.view_radius());
    View { pose, weather: Weather::default(), quality: QUALITY, radius }
}

pub fn viewpoint(view: &View) -> Viewpoint {
    view.viewpoint(SCREEN, false)
}

/// Moves the camera on by one frame at `speed` blocks a second, keeping its height over the ground.
pub fn fly(view: &mut View, land: &Land, speed: f64) {
    let ahead = view.pose.forward().as_dvec3().with_y(0.0).normalize_or(DVec3::X);
    view.pose.eye += ahead * speed * FRAME.as_secs_f64();
    view.pose.eye.y = land.ground_height(view.pose.block().column()) + FLIGHT_HEIGHT;
}
