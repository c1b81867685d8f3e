//! Takes the mouse on a click in the view, and gives it back for a menu or when focus is lost.

use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow};

use super::Intent;
use crate::core::bindings::Action;
use crate::core::keyboard::Keystrokes;
use crate::core::modes::{Menu, UiFocus};

/// Whether the mouse turns the camera. This holds even where the system refused the grab.
pub fn is_grabbed(cursor: &CursorOptions) -> bool {
    !cursor.visible
}

/// Takes the mouse or gives it back.
pub fn grab(cursor: &mut CursorOptions, grabbed: bool) {
    // Bevy falls back to confining the cursor where it cannot be locked.
    cursor.grab_mode = if grabbed { CursorGrabMode::Locked } else { CursorGrabMode::None };
    cursor.visible = !grabbed;
}

pub(super) fn grab_or_release(
    window: Single<(&Window, &mut CursorOptions), With<PrimaryWindow>>,
    buttons: Res<ButtonInput<MouseButton>>,
    strokes: Res<Keystrokes>,
    focus: Res<UiFocus>,
    intent: Res<Intent>,
    mut menu: ResMut<Menu>,
    mut was_pressed: Local<bool>,
) {
    let (window, mut cursor) = window.into_inner();
    let escape = strokes.has_press(KeyCode::Escape) && !focus.keyboard;
    let palette = intent.begins(Action::Palette);
    // Only a frame later does egui know whether a quick click was on one of its own.
    let pressed = buttons.just_pressed(MouseButton::Left) && !is_grabbed(&cursor);
    let click = std::mem::replace(&mut *was_pressed, pressed) && !focus.pointer;
    let (next, grabbed) = match *menu {
        _ if is_grabbed(&cursor) && !window.focused => (*menu, false),
        Menu::Closed if escape => (Menu::Pause, false),
        Menu::Closed if palette => (Menu::Palette, false),
        Menu::Palette if escape || palette => (Menu::Closed, true),
        // The mouse stays free for the panel.
        Menu::Pause if escape => (Menu::Closed, false),
        _ if click => (Menu::Closed, true),
        _ => return,
    };
    menu.set_if_neq(next);
    if grabbed != is_grabbed(&cursor) {
        grab(&mut cursor, grabbed);
    }
}
