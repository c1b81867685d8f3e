//! The choices of the pause menu, and how they reach the window.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};
use serde::{Deserialize, Serialize};

use super::Bindings;
use crate::cli::within;
use crate::core::camera::Pose;
use crate::core::preferences::Preferences;
use crate::world::view::View;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, apply.run_if(resource_changed::<Preferences>))
        .add_systems(Last, cap_frames);
}

/// The choices of the pause menu.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    /// The keys that differ from the usual ones.
    pub keys: Bindings,
    /// How fast the mouse turns the camera, beside the usual.
    pub sensitivity: f32,
    /// Whether pushing the mouse looks down.
    pub inverted_look: bool,
    /// From the bottom of the window to the top, in degrees.
    pub field_of_view: f32,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// The most frames a second, where that is fewer than the screen shows.
    pub frame_cap: Option<u32>,
    /// Whether walking climbs single blocks without a jump.
    pub auto_step: bool,
    /// How far water and lava spread from an edit, in blocks.
    pub liquid_reach: u32,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            keys: Bindings::default(),
            sensitivity: 1.0,
            inverted_look: false,
            field_of_view: Pose::default().field_of_view,
            full_screen: false,
            frame_cap: None,
            auto_step: true,
            liquid_reach: 8,
        }
    }
}

impl Controls {
    /// The values of [`Controls::sensitivity`].
    pub const SENSITIVITIES: RangeInclusive<f32> = 0.1..=5.0;
    /// The values of [`Controls::field_of_view`].
    pub const FIELDS_OF_VIEW: RangeInclusive<f32> = 30.0..=110.0;
    /// The values of [`Controls::frame_cap`].
    pub const FRAME_CAPS: RangeInclusive<u32> = 15..=240;
    /// The values of [`Controls::liquid_reach`].
    pub const LIQUID_REACHES: RangeInclusive<u32> = 1..=48;

    /// Refuses values that the menu could not have set.
    pub fn check(&self) -> Result<(), String> {
        within("sensitivity", self.sensitivity, &Self::SENSITIVITIES)?;
        within("field_of_view", self.field_of_view, &Self::FIELDS_OF_VIEW)?;
        within("liquid_reach", self.liquid_reach, &Self::LIQUID_REACHES)?;
        self.frame_cap.map_or(Ok(()), |cap| within("frame_cap", cap, &Self::FRAME_CAPS))
    }
}

fn apply(
    preferences: Res<Preferences>,
    mut window: Single<&mut Window, With<PrimaryWindow>>,
    mut view: ResMut<View>,
    mut applied: Local<Controls>,
) {
    let controls = &preferences.controls;
    if controls.full_screen != applied.full_screen {
        let full = WindowMode::BorderlessFullscreen(MonitorSelection::Current);
        window.mode = if controls.full_screen { full } else { WindowMode::Windowed };
    }
    // A lens that a photograph set is left alone.
    if view.pose.field_of_view == applied.field_of_view {
        view.pose.field_of_view = controls.field_of_view;
    }
    applied.clone_from(controls);
}

fn cap_frames(preferences: Res<Preferences>, mut due: Local<Option<Instant>>) {
    let now = Instant::now();
    let frame = preferences.controls.frame_cap.map(|cap| Duration::from_secs(1) / cap);
    *due = frame.map(|frame| due.map_or(now, |last| now.max(last + frame)));
    if let Some(due) = *due {
        std::thread::sleep(due - now);
    }
}
