//! Takes the mouse on a click in the view, and gives it back on Esc or when focus is lost.

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};
use bevy_egui::input::EguiWantsInput;

use crate::game::Step;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, grab_or_release.in_set(Step::Input));
}

/// Whether the mouse turns the camera. This holds even where the system refused the grab.
pub(super) fn is_grabbed(cursor: &CursorOptions) -> bool {
    !cursor.visible
}

fn grab_or_release(
    window: Single<(&Window, &mut CursorOptions), With<PrimaryWindow>>,
    buttons: Res<ButtonInput<MouseButton>>,
    keys: Res<ButtonInput<KeyCode>>,
    panel: Res<EguiWantsInput>,
) {
    let (window, mut cursor) = window.into_inner();
    if is_grabbed(&cursor) && (keys.just_pressed(KeyCode::Escape) || !window.focused) {
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::None, true);
    } else if buttons.just_pressed(MouseButton::Left) && !panel.wants_any_pointer_input() {
        // Bevy falls back to confining the cursor where it cannot be locked.
        (cursor.grab_mode, cursor.visible) = (CursorGrabMode::Locked, false);
    }
}
