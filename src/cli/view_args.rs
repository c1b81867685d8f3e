//! The flags that place the camera and choose the light.

use bevy::math::{DVec3, Vec2};

use super::values::{eye_position, look_angles};
use crate::camera::Pose;
use crate::land::Land;
use crate::quality::Quality;
use crate::render::{Hour, Weather};
use crate::view::{VIEW_RADII, View};

/// The flags of every command that draws.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct LightArgs {
    /// The time of day, from 0 to 24 [default: 15.5]
    #[arg(long, value_name = "HOUR")]
    pub time: Option<Hour>,
    /// How much work a picture may take [default: high for pictures; in play, what suits the adapter]
    #[arg(long, ignore_case = true)]
    pub quality: Option<Quality>,
    /// How far to see, up to 131072 [default: 32768, or 4096 at low quality]
    #[arg(long, value_name = "BLOCKS")]
    #[arg(value_parser = clap::value_parser!(u32).range(i64::from(*VIEW_RADII.start())..=i64::from(*VIEW_RADII.end())))]
    pub view: Option<u32>,
}

/// The flags that place the camera.
#[derive(clap::Args, Clone, Debug, Default, PartialEq)]
pub struct PoseArgs {
    /// Where the camera is [default: a spot with a fine view]
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = eye_position)]
    pub at: Option<DVec3>,
    /// Where it looks, in degrees: yaw 0 is along -z and grows clockwise, pitch is positive upwards
    #[arg(long, value_name = "YAW,PITCH", allow_hyphen_values = true, value_parser = look_angles)]
    pub look: Option<Vec2>,
}

impl LightArgs {
    /// The view from `pose`, at `quality` unless a flag says otherwise.
    pub fn view(&self, pose: Pose, quality: Quality) -> View {
        let quality = self.quality.unwrap_or(quality);
        let weather = Weather { hour: self.time.unwrap_or_default(), ..Weather::default() };
        View { pose, weather, quality, radius: self.view.unwrap_or(quality.view_radius()) }
    }
}

impl PoseArgs {
    /// The camera that the flags ask for, or the land's spawn point.
    pub fn pose(&self, land: &Land) -> Pose {
        let pose = self.at.map_or_else(|| land.spawn(), |eye| Pose { eye, ..Pose::default() });
        self.look.map_or(pose, |look| Pose { yaw: look.x, pitch: look.y, ..pose })
    }
}
