//! The camera and the frame that the rows with no window share.

use std::time::Duration;

use bevy::math::UVec2;
use blockpath_voxel::stream::Viewpoint;

use crate::core::quality::Quality;
use crate::render::Weather;
use crate::world::land::Land;
use crate::world::view::View;

pub const QUALITY: Quality = Quality::High;
/// At 60 frames a second.
pub const FRAME: Duration = Duration::from_micros(16_667);
const SCREEN: UVec2 = UVec2::new(1920, 1080);

/// The view from the spawn point.
pub fn view_of(land: &Land) -> View {
    let (pose, radius) = (land.spawn(), QUALITY.view_radius());
    View { pose, weather: Weather::default(), quality: QUALITY, radius }
}

pub fn viewpoint(view: &View) -> Viewpoint {
    view.viewpoint(SCREEN, Default::default())
}
