//! Decides which keys and clicks the interface may see.

use bevy::prelude::*;
use bevy::window::{CursorOptions, PrimaryWindow};
use bevy_egui::egui::{Event, Key};
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};

use super::PanelHidden;

pub(super) fn plugin(app: &mut App) {
    let between = sift.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, between);
}

fn sift(
    cursor: Single<&CursorOptions, With<PrimaryWindow>>,
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    mut hidden: ResMut<PanelHidden>,
) {
    let (mut context, mut input) = egui.into_inner();
    let (context, events) = (context.get_mut(), &mut input.0.events);
    if !cursor.visible {
        // A release still counts, or the click that took the mouse would never end.
        events.retain(|event| match event {
            Event::PointerButton { pressed, .. } => !pressed,
            Event::PointerMoved(_) | Event::MouseWheel { .. } | Event::Zoom(_) => false,
            _ => true,
        });
        events.push(Event::PointerGone);
        context.memory_mut(|memory| memory.stop_text_input());
    }
    // Tab moves on from a text box. Otherwise egui must not see it, or it would take the keyboard.
    if !context.egui_wants_keyboard_input() {
        events.retain(|event| {
            let Event::Key { key: Key::Tab, pressed, modifiers, .. } = event else { return true };
            hidden.0 ^= *pressed && modifiers.is_none();
            false
        });
    }
}
