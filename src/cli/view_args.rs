//! The flags that place the camera and choose the light.

use bevy::math::{DVec3, UVec2, Vec2};
use blockpath_terrain::{Hour, Quality, Weather};
use blockpath_voxel::BlockPath;

use super::WorldArgs;
use super::values::{eye_position, look_angles};
use crate::core::bad_input::BadInput;
use crate::core::camera::{CEILING, Pose};
use crate::gameplay::inside::block_path;
use crate::photo::{Metadata, Shot};
use crate::world::land::Land;
use crate::world::view::{VIEW_RADII, View};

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
    /// The field of view from bottom to top, from 1 to 160 [default: 68]
    #[arg(long, value_name = "DEGREES")]
    fov: Option<f32>,
    /// How far the camera leans to the right [default: 0]
    #[arg(long, value_name = "DEGREES", allow_hyphen_values = true)]
    roll: Option<f32>,
    /// How thick the haze is, from 0 to 20 times the usual [default: 1]
    #[arg(long, value_name = "TIMES")]
    haze: Option<f32>,
    /// How cloudy it is, from 0 to 1 [default: 0.45]
    #[arg(long, value_name = "SHARE")]
    clouds: Option<f32>,
    /// How much brighter than usual, from -6 to 6 [default: 0]
    #[arg(long, value_name = "STOPS", allow_hyphen_values = true)]
    exposure: Option<f32>,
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
    /// Shrinks into this block, such as 0/3.3.17/5.30.1; --at then counts from its corner
    #[arg(long, value_name = "PATH", value_parser = block_path)]
    pub inside: Option<BlockPath>,
}

impl LightArgs {
    /// The view of `base` as the flags change it. A radius that is not given follows the quality.
    pub fn view(
        &self,
        base: Option<Shot>,
        quality: Quality,
        radius: Option<u32>,
    ) -> Result<View, BadInput> {
        let (pose, weather) =
            base.map(|shot| (shot.view.pose, shot.view.weather)).unwrap_or_default();
        let quality = self.quality.unwrap_or(quality);
        let view = View {
            pose: Pose {
                field_of_view: self.fov.unwrap_or(pose.field_of_view),
                roll: self.roll.unwrap_or(pose.roll),
                ..pose
            },
            weather: Weather {
                hour: self.time.unwrap_or(weather.hour),
                haze: self.haze.unwrap_or(weather.haze),
                exposure: self.exposure.unwrap_or(weather.exposure),
                clouds: self.clouds.unwrap_or(weather.clouds),
            },
            quality,
            radius: self.view.or(radius).unwrap_or(quality.view_radius()),
        };
        Shot::new(view, UVec2::ONE).check().map(|()| view).map_err(BadInput)
    }

    /// The view for a picture. Where the flags are silent it is the opened one, or else the finest.
    pub fn picture_view(&self, world: &WorldArgs) -> Result<View, BadInput> {
        let opened = world.opened_shot();
        let quality = opened.map_or(Quality::High, |shot| shot.view.quality);
        // A saved world holds no radius.
        let picture = opened.filter(|_| world.opened_save().is_none());
        self.view(opened, quality, picture.map(|shot| shot.view.radius))
    }
}

impl PoseArgs {
    /// `land` at the depth that the flags ask for, or else at that of the opened picture, or its own.
    pub fn enter(&self, land: &Land, opened: Option<&Metadata>) -> anyhow::Result<Land> {
        let own = || land.nest().path().filter(|_| self.at.is_none());
        let path = self.inside.clone().or_else(|| opened.map_or_else(own, |it| it.inside.clone()));
        if path.is_none() && self.at.is_some_and(|eye| eye.y < 0.0) {
            return Err(
                BadInput(format!("--at is under the world: y runs from 0 to {CEILING}")).into()
            );
        }
        Ok(land.inside(path.as_ref())?)
    }

    /// `pose` as the flags move it. If they give no place, it goes to the spawn point of `spawn_in`.
    pub fn pose(&self, mut pose: Pose, spawn_in: Option<&Land>) -> Pose {
        if let Some(land) = spawn_in.filter(|_| self.at.is_none()) {
            let Pose { eye, yaw, pitch, .. } = land.spawn();
            pose = Pose { eye, yaw, pitch, ..pose };
        }
        let look = self.look.unwrap_or(Vec2::new(pose.yaw, pose.pitch));
        Pose { eye: self.at.unwrap_or(pose.eye), yaw: look.x, pitch: look.y, ..pose }
    }
}
