//! A shot as the text of a picture's `camera` chunk.

use blockpath_terrain::{Hour, Quality, Weather};
use serde::{Deserialize, Serialize};

use crate::core::camera::Pose;
use crate::photo::shot::{Lens, Shot};
use crate::world::view::View;

/// The `camera` chunk. It is apart from [`Shot`] so that the game can change while the format does
/// not. Unknown fields are skipped, and any new one must have a default.
#[derive(Serialize, Deserialize)]
struct Camera {
    at: [f64; 3],
    yaw: f32,
    pitch: f32,
    roll: f32,
    fov: f32,
    hour: Hour,
    haze: f32,
    exposure: f32,
    clouds: f32,
    seconds: f32,
    quality: Quality,
    view: u32,
    lens: Lens,
    span: u32,
    size: [u32; 2],
    supersample: u32,
}

pub(super) fn write(shot: Shot) -> ron::Result<String> {
    ron::to_string(&Camera::from(shot))
}

pub(super) fn read(text: &str) -> Result<Shot, String> {
    let shot = Shot::from(ron::from_str::<Camera>(text).map_err(|it| it.code.to_string())?);
    shot.check().map(|()| shot)
}

impl From<Shot> for Camera {
    fn from(Shot { view, lens, size, supersample, span, seconds }: Shot) -> Self {
        let View { pose, weather, quality, radius: view } = view;
        let Pose { eye, yaw, pitch, roll, field_of_view: fov } = pose;
        let Weather { hour, haze, exposure, clouds } = weather;
        let (at, size) = (eye.into(), size.into());
        Self {
            at,
            yaw,
            pitch,
            roll,
            fov,
            hour,
            haze,
            exposure,
            clouds,
            seconds,
            quality,
            view,
            lens,
            span,
            size,
            supersample,
        }
    }
}

impl From<Camera> for Shot {
    fn from(camera: Camera) -> Self {
        let Camera { yaw, pitch, roll, hour, haze, exposure, clouds, quality, .. } = camera;
        let Camera { lens, supersample, span, seconds, .. } = camera;
        let pose = Pose { eye: camera.at.into(), yaw, pitch, roll, field_of_view: camera.fov };
        let weather = Weather { hour, haze, exposure, clouds };
        let view = View { pose, weather, quality, radius: camera.view };
        Self { view, lens, size: camera.size.into(), supersample, span, seconds }
    }
}
