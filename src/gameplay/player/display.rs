//! Applies the chosen field of view, full screen and frame cap to the window.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowMode};

use crate::core::controls::Controls;
use crate::core::preferences::Preferences;
use crate::world::view::View;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(First, apply.run_if(resource_changed::<Preferences>))
        .add_systems(Last, cap_frames);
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
