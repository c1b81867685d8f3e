//! The photographer's choices of lens, shape and size.

use bevy::prelude::*;
use blockpath_terrain::Quality;
use serde::{Deserialize, Serialize};

use crate::core::bad_input::within;
use crate::core::settings_file::SettingsFile;
use crate::photo::{Lens, Shot};
use crate::world::view::View;

/// A picture's width over its height. `None` follows the window.
pub const SHAPES: [(Option<f32>, &str); 6] = [
    (None, "Full"),
    (Some(21.0 / 9.0), "21:9"),
    (Some(16.0 / 9.0), "16:9"),
    (Some(3.0 / 2.0), "3:2"),
    (Some(1.0), "1:1"),
    (Some(9.0 / 16.0), "9:16"),
];

/// In pixels.
pub const LONG_SIDES: [(u32, &str); 4] =
    [(1920, "2K"), (3840, "4K"), (7680, "8K"), (16_384, "16K")];

/// How photo mode and albums take their pictures.
#[derive(Resource, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PhotoSettings {
    pub lens: Lens,
    pub shape: Option<f32>,
    /// In pixels.
    pub long_side: u32,
    pub supersample: u32,
    pub span: u32,
    pub quality: Quality,
}

impl Default for PhotoSettings {
    fn default() -> Self {
        let (lens, span, quality) = (Lens::Plain, Shot::USUAL_SPAN, Quality::High);
        Self { lens, shape: None, long_side: LONG_SIDES[0].0, supersample: 1, span, quality }
    }
}

impl SettingsFile for PhotoSettings {
    const FILE_NAME: &str = "photo-settings.ron";

    fn check(&self) -> Result<(), String> {
        within("shape", self.shape.unwrap_or(1.0), &(0.1..=10.0))?;
        within("long_side", self.long_side, &Shot::SIDES)?;
        within("supersample", self.supersample, &Shot::SUPERSAMPLES)?;
        within("span", self.span, &Shot::SPANS)
    }
}

impl PhotoSettings {
    /// The size of the largest frame of the chosen shape that fits in a window.
    pub fn frame(&self, window: Vec2) -> Vec2 {
        let aspect = self.shape.unwrap_or(window.x / window.y);
        vec2(aspect, 1.0) * window.y.min(window.x / aspect)
    }

    /// The picture of what that frame holds.
    pub fn shot(&self, mut view: View, window: Vec2) -> Shot {
        let frame = self.frame(window);
        let half_height = (view.pose.field_of_view / 2.0).to_radians().tan() * frame.y / window.y;
        view.pose.field_of_view = 2.0 * half_height.atan().to_degrees();
        if view.radius == view.quality.view_radius() {
            view.radius = self.quality.view_radius();
        }
        view.quality = self.quality;
        let Self { lens, supersample, span, .. } = *self;
        Shot { lens, supersample, span, ..Shot::new(view, self.size(window)) }
    }

    /// The size of its pictures, in pixels.
    pub fn size(&self, window: Vec2) -> UVec2 {
        let frame = if self.lens == Lens::Panorama { vec2(2.0, 1.0) } else { self.frame(window) };
        (frame / frame.max_element() * self.long_side as f32).round().as_uvec2().max(UVec2::ONE)
    }
}

#[cfg(test)]
mod tests {
    use bevy::camera::CameraProjection;
    use blockpath_terrain::Weather;

    use super::*;
    use crate::core::camera::Pose;

    #[test]
    fn a_picture_holds_just_what_its_frame_does_in_the_window() {
        let view = View {
            pose: Pose::default(),
            weather: Weather::default(),
            quality: Quality::Low,
            radius: 512,
        };
        for window in [vec2(1280.0, 720.0), vec2(600.0, 900.0)] {
            for (shape, _) in SHAPES {
                let settings = PhotoSettings { shape, ..PhotoSettings::default() };
                let shot = settings.shot(view, window);
                let corner = (settings.frame(window) / 2.0)
                    .extend(-view.pose.focal_length(window.as_uvec2()));
                let aspect_ratio = shot.size.x as f32 / shot.size.y as f32;
                let lens = PerspectiveProjection { aspect_ratio, ..shot.view.pose.lens() };
                let clip = lens.get_clip_from_view().project_point3(corner);
                assert!(clip.xy().abs_diff_eq(Vec2::ONE, 2e-3), "{shape:?} in {window}");
                assert_eq!(shot.size.max_element(), settings.long_side);
            }
        }
    }

    #[test]
    fn a_change_in_the_last_frame_is_there_at_the_next_start() {
        let (folder, mut app, mut notices) = (tempfile::tempdir().unwrap(), App::new(), Vec::new());
        app.add_message::<crate::core::notice::Notice>();
        PhotoSettings::load(folder.path(), &mut notices).keep_in(folder.path(), &mut app);
        let settings = PhotoSettings {
            lens: Lens::Isometric,
            shape: SHAPES[1].0,
            span: 100,
            ..PhotoSettings::default()
        };
        app.insert_resource(settings).update();
        drop(app);
        assert!(PhotoSettings::load(folder.path(), &mut notices) == settings && notices.is_empty());
    }
}
