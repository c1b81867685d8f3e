//! Decides which keys and clicks the interface may see.

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::window::{CursorOptions, PrimaryWindow};
use bevy_egui::egui::{Context, Event, Id, Key, Modifiers};
use bevy_egui::helpers::bevy_to_egui_physical_key;
use bevy_egui::input::EguiWantsInput;
use bevy_egui::{EguiContext, EguiInput, EguiPreUpdateSet};
use egui_file_dialog::{DialogState, FileDialog};

use super::Overlays;
use crate::core::bindings::{Action, Bindings};
use crate::core::modes::{PanelHidden, UiFocus};
use crate::core::preferences::Preferences;
use crate::gameplay::player::{grab, holds_control, is_grabbed};

/// The key in egui's memory of the last pass that showed a file dialog.
const DIALOG_PASS: &str = "file dialog pass";

pub(super) fn plugin(app: &mut App) {
    let between = (make_way, sift, publish_focus)
        .chain()
        .after(InputSystems)
        .after(EguiPreUpdateSet::ProcessInput);
    app.add_systems(PreUpdate, between.before(EguiPreUpdateSet::BeginPass));
}

/// Draws a file dialog. While it is open, it alone gets the keys.
pub(super) fn show_file_dialog(context: &Context, dialog: &mut FileDialog) {
    dialog.update(context);
    if *dialog.state() == DialogState::Open {
        let pass = context.cumulative_pass_nr();
        context.data_mut(|data| data.insert_temp(Id::new(DIALOG_PASS), pass));
    }
}

fn is_dialog_open(context: &Context) -> bool {
    let shown = context.data(|data| data.get_temp::<u64>(Id::new(DIALOG_PASS)));
    shown.is_some_and(|pass| pass + 1 >= context.cumulative_pass_nr())
}

/// Whether a text box or a file dialog has the keyboard.
fn are_keys_taken(context: &Context) -> bool {
    context.egui_wants_keyboard_input() || is_dialog_open(context)
}

/// The modifiers of each press of an action's key in this frame. Like all keys, it goes by position.
pub(super) fn presses(context: &Context, keys: &Bindings, action: Action) -> Vec<Modifiers> {
    let bound = keys.key_of(action).as_ref().and_then(bevy_to_egui_physical_key);
    let Some(bound) = bound.filter(|_| !are_keys_taken(context)) else { return Vec::new() };
    let press = |event: &Event| match *event {
        Event::Key { physical_key, pressed: true, repeat: false, modifiers, .. } => {
            (physical_key == Some(bound)).then_some(modifiers)
        }
        _ => None,
    };
    context.input(|input| input.events.iter().filter_map(press).collect())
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

fn sift(
    cursor: Single<&CursorOptions, With<PrimaryWindow>>,
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    mut hidden: ResMut<PanelHidden>,
    mut overlays: ResMut<Overlays>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    preferences: Res<Preferences>,
) {
    let (mut context, mut input) = egui.into_inner();
    let (context, events) = (context.get_mut(), &mut input.0.events);
    if is_grabbed(&cursor) {
        // A release still counts, or the click that took the mouse would never end.
        events.retain(|event| match event {
            Event::PointerButton { pressed, .. } => !pressed,
            Event::PointerMoved(_) | Event::MouseWheel { .. } | Event::Zoom(_) => false,
            _ => true,
        });
        events.push(Event::PointerGone);
        context.memory_mut(|memory| memory.stop_text_input());
    }
    if is_dialog_open(context) {
        keys.reset_all();
    }
    if are_keys_taken(context) {
        return;
    }
    // Tab moves on from a text box. Otherwise egui must not see it, or it would take the keyboard.
    events.retain(|event| !matches!(event, Event::Key { key: Key::Tab, .. }));
    let switches_windows = keys.any_pressed([KeyCode::AltLeft, KeyCode::SuperLeft]);
    let key_of = |action| preferences.controls.keys.key_of(action);
    hidden.0 ^= keys.any_just_pressed(key_of(Action::Panel)) && !switches_windows;

    // These keys are used up here, so that the game does not also pause or take back a block.
    if (overlays.map || overlays.help) && keys.clear_just_pressed(KeyCode::Escape) {
        (overlays.map, overlays.help) = (false, false);
    }
    let undoes_in_panel = context.is_pointer_over_egui() && holds_control(&keys);
    if let Some(undo) = key_of(Action::Undo).filter(|_| undoes_in_panel) {
        keys.clear_just_pressed(undo);
    }
}

fn publish_focus(wants: Res<EguiWantsInput>, overlays: Res<Overlays>, mut focus: ResMut<UiFocus>) {
    *focus = UiFocus {
        keyboard: wants.wants_any_keyboard_input(),
        pointer: wants.wants_any_pointer_input(),
        hides_land: overlays.map,
    };
}
