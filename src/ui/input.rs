//! Decides which keys and clicks the interface may see.

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::window::{CursorOptions, PrimaryWindow};
use bevy_egui::egui::{Context, Event, Key, LayerId, Order};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::{EguiWantsInput, ModifierKeysState};
use bevy_egui::{EguiClipboard, EguiContext, EguiGlobalSettings, EguiInput, EguiPreUpdateSet};

use super::file_dialog::is_dialog_open;
use super::lab::Lab;
use super::{Overlays, pause, side};
use crate::core::bindings::Action;
use crate::core::keyboard::{Keystroke, Keystrokes, Modifiers};
use crate::core::modes::{PanelHidden, UiFocus};
use crate::core::preferences::Preferences;
use crate::gameplay::player::{grab, is_grabbed};

pub(super) fn plugin(app: &mut App) {
    let mut settings = app.world_mut().get_resource_or_init::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    let sifting = (
        pause::capture_key,
        hide_grabbed_pointer,
        send_keys_to_egui,
        obey_shortcuts,
        make_way,
        publish_focus,
    );
    app.add_systems(
        PreUpdate,
        sifting
            .chain()
            .after(InputSystems)
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}

/// Whether a text box or a file dialog has the keyboard.
fn are_keys_taken(context: &Context) -> bool {
    context.egui_wants_keyboard_input() || is_dialog_open(context)
}

/// The map needs the mouse, and the help card steps aside once the player sets off.
fn make_way(
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
    hidden: Res<PanelHidden>,
    mut overlays: ResMut<Overlays>,
    mut was_away: Local<bool>,
) {
    if overlays.map && is_grabbed(&cursor) {
        grab(&mut cursor, false);
    }
    let is_away = is_grabbed(&cursor) || hidden.0;
    overlays.help &= std::mem::replace(&mut *was_away, is_away) || !is_away;
}

/// While the mouse turns the camera, the interface sees none of it.
fn hide_grabbed_pointer(
    cursor: Single<&CursorOptions, With<PrimaryWindow>>,
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
) {
    let (mut context, mut input) = egui.into_inner();
    if is_grabbed(&cursor) {
        // A release still counts, or the click that took the mouse would never end.
        input.0.events.retain(|event| match event {
            Event::PointerButton { pressed, .. } => !pressed,
            Event::PointerMoved(_) | Event::MouseWheel { .. } | Event::Zoom(_) => false,
            _ => true,
        });
        input.0.events.push(Event::PointerGone);
        context.get_mut().memory_mut(|memory| memory.stop_text_input());
    }
}

/// Takes the place of `bevy_egui`'s own system, which gives every key the modifiers that the frame
/// ends with: a quick Ctrl+V would type a "v".
fn send_keys_to_egui(
    strokes: Res<Keystrokes>,
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    mut clipboard: Option<ResMut<EguiClipboard>>,
) {
    let (mut context, mut input) = egui.into_inner();
    let (is_typing, events) = (are_keys_taken(context.get_mut()), &mut input.0.events);
    for Keystroke { event, modifiers } in &strokes.all {
        let mut held = ModifierKeysState::default();
        (held.ctrl, held.shift) = (modifiers.ctrl, modifiers.shift);
        (held.alt, held.win) = (modifiers.alt, modifiers.logo);
        let (modifiers, pressed) = (held.to_egui_modifiers(), event.state.is_pressed());
        let text = event.text.as_deref().filter(|text| !text.contains(char::is_control));
        if let Some(text) = text.filter(|_| pressed && held.text_input_is_allowed()) {
            events.push(Event::Text(text.to_owned()));
        }
        let physical_key = bevy_to_egui_physical_key(&event.key_code);
        let Some(key) = bevy_to_egui_key(&event.logical_key).or(physical_key) else { continue };
        // Tab moves on from a text box. Otherwise egui must not see it, or it would take the keys.
        if key == Key::Tab && !is_typing {
            continue;
        }
        events.push(Event::Key { key, physical_key, pressed, repeat: false, modifiers });
        events.extend(match key {
            _ if !pressed || !modifiers.command => None,
            Key::C => Some(Event::Copy),
            Key::X => Some(Event::Cut),
            Key::V => clipboard.as_mut().and_then(|it| it.get_text()).map(Event::Paste),
            _ => None,
        });
    }
}

/// Obeys the interface's keys in the order that they came, and keeps them from the game.
fn obey_shortcuts(
    egui: Single<(&mut EguiContext, &EguiInput)>,
    preferences: Res<Preferences>,
    mut strokes: ResMut<Keystrokes>,
    mut hidden: ResMut<PanelHidden>,
    mut overlays: ResMut<Overlays>,
    mut lab: ResMut<Lab>,
) {
    let (mut context, input) = egui.into_inner();
    let context = context.get_mut();
    if are_keys_taken(context) {
        return;
    }
    let pointed_at = layer_under_pointer(context, &input.0.events);
    strokes.all.retain(|stroke| {
        let begins = |action| stroke.begins(action, &preferences.controls.keys);
        let Modifiers { shift, alt, logo, .. } = stroke.modifiers;
        if begins(Action::Undo) && pointed_at.is_some() {
            // On the land these keys belong to building, and on a menu to nothing.
            if pointed_at == Some(side::layer()) {
                if shift { lab.redo() } else { lab.undo() }
            }
        } else if begins(Action::Panel) {
            // With these, Tab switches windows.
            hidden.0 ^= !alt && !logo;
        } else if begins(Action::Map) {
            (overlays.map, overlays.help) = (!overlays.map, false);
        } else if begins(Action::Inspect) {
            overlays.inspector ^= true;
        } else if begins(Action::Help) {
            overlays.help ^= true;
        } else if stroke.pressed() == Some(KeyCode::Escape) && (overlays.map || overlays.help) {
            (overlays.map, overlays.help) = (false, false);
        } else {
            return true;
        }
        false
    });
}

/// The part of the interface that the pointer is on after `events`, which egui has yet to see.
fn layer_under_pointer(context: &Context, events: &[Event]) -> Option<LayerId> {
    let pointer = events.iter().fold(context.pointer_hover_pos(), |pointer, event| match *event {
        Event::PointerMoved(to) => Some(to),
        Event::PointerGone => None,
        _ => pointer,
    });
    context.layer_id_at(pointer?).filter(|layer| layer.order != Order::Background)
}

fn publish_focus(
    mut context: Single<&mut EguiContext>,
    wants: Res<EguiWantsInput>,
    overlays: Res<Overlays>,
    mut focus: ResMut<UiFocus>,
) {
    *focus = UiFocus {
        keyboard: wants.wants_any_keyboard_input() || is_dialog_open(context.get_mut()),
        pointer: wants.wants_any_pointer_input(),
        hides_land: overlays.map,
    };
}
