//! Everything that decides a picture, apart from the world.

use std::f32::consts::{PI, TAU};
use std::ops::RangeInclusive;

use bevy::math::UVec2;
use blockpath_terrain::{Quality, sun_direction};
use blockpath_voxel::stream::Viewpoint;
use blockpath_voxel::{CHUNK_SIDE, ColumnPos, WORLD_LIMIT};
use blockpath_worldgen::find::NotFound;
use blockpath_worldgen::framing;
use blockpath_worldgen::ground::BiomeId;
use serde::{Deserialize, Serialize};

use crate::core::bad_input::within;
use crate::core::camera::{CEILING, Pose};
use crate::world::land::Land;
use crate::world::view::{VIEW_RADII, View};

/// The width on the picture, in pixels, up to which a coarse voxel is fine enough at high quality.
const COARSEST_PIXELS: f64 = 4.0;
/// The most detail for a picture whose corners are one radian from its middle. The memory needed
/// grows with that angle and with the square of the detail.
const MOST_DETAIL: f64 = 18.0;
/// The most detail for the longest lens.
const MOST_DETAIL_OF_ALL: f64 = 48.0;

/// How the land is laid on the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
pub enum Lens {
    /// As the eye sees
    #[default]
    Plain,
    /// All the way round, in equal angles
    Panorama,
    /// The land under the camera from a corner, with no perspective
    Isometric,
}

/// Everything that decides a picture, apart from the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// The camera, the light and the quality.
    pub view: View,
    /// How the land is laid on the picture.
    pub lens: Lens,
    /// In pixels.
    pub size: UVec2,
    /// Each pixel is the mean of a square of drawn ones, this many on a side.
    pub supersample: u32,
    /// The blocks across an isometric picture.
    pub span: u32,
    /// The clock that moves waves, leaves and clouds.
    pub seconds: f32,
}

impl Shot {
    /// The lengths that a side can have, in pixels.
    pub const SIDES: RangeInclusive<u32> = 1..=16_384;
    /// The values of [`Shot::supersample`].
    pub const SUPERSAMPLES: RangeInclusive<u32> = 1..=4;
    /// The values of [`Shot::span`].
    pub const SPANS: RangeInclusive<u32> = 16..=8192;
    /// The span unless another is chosen.
    pub const USUAL_SPAN: u32 = 320;

    /// A plain picture of `view`.
    pub fn new(view: View, size: UVec2) -> Self {
        Self { view, lens: Lens::Plain, size, supersample: 1, span: Self::USUAL_SPAN, seconds: 0.0 }
    }

    /// This shot, moved to the best picture of `biome` around its nearest place to `near`.
    pub fn framing(
        mut self,
        land: &Land,
        biome: BiomeId,
        near: ColumnPos,
    ) -> Result<Self, NotFound> {
        let sun = sun_direction(self.view.weather.hour);
        let setup = framing::ShotSetup {
            field_of_view: self.view.pose.field_of_view,
            aspect: self.size.x as f32 / self.size.y as f32,
            sun: sun * sun.y.signum(),
        };
        let framing::Camera { eye, yaw, pitch } =
            framing::frame(&land.generator, biome, near, setup)?;
        self.view.pose = Pose { eye, yaw, pitch, ..self.view.pose };
        Ok(self)
    }

    /// Names the first number that no picture can be taken with.
    pub fn check(&self) -> Result<(), String> {
        let View { pose, weather, radius, .. } = self.view;
        let (world, any) = (-WORLD_LIMIT as f64..=WORLD_LIMIT as f64, -1e9..=1e9);
        within("x", pose.eye.x, &world)?;
        within("y", pose.eye.y, &(-CEILING..=CEILING))?;
        within("z", pose.eye.z, &world)?;
        within("yaw", pose.yaw, &any)?;
        within("pitch", pose.pitch, &(-90.0..=90.0))?;
        within("roll", pose.roll, &(-180.0..=180.0))?;
        within("fov", pose.field_of_view, &(1.0..=160.0))?;
        within("haze", weather.haze, &(0.0..=20.0))?;
        within("exposure", weather.exposure, &(-6.0..=6.0))?;
        within("clouds", weather.clouds, &(0.0..=1.0))?;
        within("view", radius, &VIEW_RADII)?;
        within("width", self.size.x, &Self::SIDES)?;
        within("height", self.size.y, &Self::SIDES)?;
        within("supersample", self.supersample, &Self::SUPERSAMPLES)?;
        within("span", self.span, &Self::SPANS)?;
        within("seconds", self.seconds, &any)
    }

    /// What to load for a plain picture or a panorama.
    pub(super) fn viewpoint(&self, underground: bool) -> Viewpoint {
        let plain = Viewpoint { fixed: true, ..self.view.viewpoint(self.size, underground) };
        let (focal_length, half_angle) = match self.lens {
            Lens::Panorama => (self.size.x as f32 / TAU, PI.into()),
            _ => (self.view.pose.focal_length(self.size), plain.half_angle),
        };
        Viewpoint { half_angle, detail: self.detail(focal_length.into(), half_angle), ..plain }
    }

    /// The [`Viewpoint::detail`] that suits a focal length in pixels, over a cone of `half_angle`.
    pub(super) fn detail(&self, focal_length: f64, half_angle: f64) -> f64 {
        let own = self.view.quality.detail();
        let at_high = focal_length / (CHUNK_SIDE as f64 * COARSEST_PIXELS);
        let affordable = (MOST_DETAIL / half_angle.sqrt()).min(MOST_DETAIL_OF_ALL);
        (at_high.min(affordable) * own / Quality::High.detail()).max(own)
    }
}

#[cfg(test)]
mod tests {
    use blockpath_terrain::Weather;

    use super::*;

    #[test]
    fn detail_follows_the_focal_length_from_the_qualitys_own_up_to_the_cap() {
        let detail = |width: u32, field_of_view, quality| {
            let pose = Pose { field_of_view, ..Pose::default() };
            let view = View { pose, weather: Weather::default(), quality, radius: 4096 };
            let shot = Shot::new(view, UVec2::new(width, width * 9 / 16));
            let detail = shot.viewpoint(false).detail;
            (detail, f64::from(pose.focal_length(shot.size)) / (32.0 * detail))
        };
        assert_eq!(detail(160, 68.0, Quality::High).0, Quality::High.detail());
        assert_eq!(detail(160, 68.0, Quality::Low).0, Quality::Low.detail());
        for (width, field_of_view) in [(1920, 68.0), (3840, 68.0), (5120, 68.0), (1920, 15.0)] {
            assert!(detail(width, field_of_view, Quality::High).1 < 4.001);
        }
        assert_eq!(detail(16_384, 1.0, Quality::High).0, MOST_DETAIL_OF_ALL);
    }
}
