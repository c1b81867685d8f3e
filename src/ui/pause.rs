//! The pause menu.

use bevy::prelude::*;
use bevy::window::{CursorOptions, PrimaryWindow};
use bevy_egui::egui::{Align2, Area, Button, Id, Order, ScrollArea, Ui, vec2};

use super::key_names::KeyCaps;
use super::theme;
use super::widgets::{hint, row, segments, slider, wide};
use crate::core::bindings::{Action, Binding, Bindings};
use crate::core::controls::Controls;
use crate::core::keyboard::{Keystroke, Keystrokes};
use crate::core::modes::Menu;
use crate::core::preferences::Preferences;
use crate::core::schedule::GameSystems;
use crate::gameplay::player::grab;
use crate::world::saves::Quit;

/// In points.
const WIDTH: f32 = 290.0;
const KEY_WIDTH: f32 = 110.0;
/// The share of the window's height that an open page takes.
const PAGE_SHARE: f32 = 0.6;
/// The cap when it is first switched on, in frames a second.
const USUAL_CAP: u32 = 60;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PauseMenu>().add_systems(Update, stop_time.before(GameSystems::Load));
}

#[derive(Clone, Copy, Default, PartialEq)]
enum PausePage {
    #[default]
    Folded,
    Options,
    Keys,
}

#[derive(Resource, Default)]
pub(super) struct PauseMenu {
    page: PausePage,
    /// The action that the next key will be bound to.
    capturing: Option<Action>,
    /// Whether the latest click bound its own button, and so must not press anything.
    bound_by_click: bool,
}

fn stop_time(menu: Res<Menu>, mut time: ResMut<Time<Virtual>>, mut open: ResMut<PauseMenu>) {
    if *menu == Menu::Pause {
        time.pause();
    } else if menu.is_changed() {
        time.unpause();
        *open = PauseMenu::default();
    }
}

/// Binds the next key or button, while the Keys page waits for one.
pub(super) fn capture_key(
    mut strokes: ResMut<Keystrokes>,
    mut buttons: ResMut<ButtonInput<MouseButton>>,
    mut open: ResMut<PauseMenu>,
    mut preferences: ResMut<Preferences>,
) {
    if buttons.just_pressed(MouseButton::Left) {
        open.bound_by_click = open.capturing.is_some();
    }
    let Some(action) = open.capturing else { return };
    let pressed = strokes.all.iter().filter_map(Keystroke::pressed).map(Binding::Key);
    let pressed = pressed.chain(buttons.get_just_pressed().copied().map(Binding::Mouse));
    // A key that has no name could not be remembered.
    let named = pressed.filter(|&binding| Binding::try_from(String::from(binding)).is_ok());
    let Some(binding) = named.last() else { return };
    if binding != Binding::Key(KeyCode::Escape) {
        preferences.controls.keys.bind(action, binding);
    }
    open.capturing = None;
    strokes.all.retain(|stroke| stroke.pressed().is_none());
    buttons.clear();
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut menu: ResMut<Menu>,
    mut open: ResMut<PauseMenu>,
    mut preferences: ResMut<Preferences>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
    caps: Res<KeyCaps>,
    mut quit: MessageWriter<Quit>,
) {
    let context = ui.ctx();
    let height = context.content_rect().height();
    let mut controls = preferences.controls.clone();
    let area = Area::new(Id::new("pause")).order(Order::Foreground);
    let shown = area.anchor(Align2::CENTER_TOP, vec2(0.0, height / 8.0)).show(context, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.vertical_centered(|ui| ui.heading("Paused"));
            if wide(ui, Button::new("Back to the game")).clicked() {
                *menu = Menu::Closed;
                grab(&mut cursor, true);
            }
            segments(
                ui,
                &mut open.page,
                &[(PausePage::Options, "Options"), (PausePage::Keys, "Keys")],
            );
            let room = height * PAGE_SHARE;
            let page = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
            page.show(ui, |ui| match open.page {
                PausePage::Folded => {}
                PausePage::Options => options(ui, &mut controls),
                PausePage::Keys => keys(ui, &mut controls.keys, &mut open, &caps),
            });
            if wide(ui, Button::new("Save and quit")).clicked() {
                quit.write(Quit::Saving);
            }
        });
    });
    // Whoever turns to the panel wants to see the land.
    let pressed_at =
        context.input(|it| it.pointer.interact_pos().filter(|_| it.pointer.any_pressed()));
    if pressed_at.is_some_and(|at| !shown.response.rect.contains(at))
        && open.page != PausePage::Keys
    {
        *menu = Menu::Closed;
    }
    if controls != preferences.controls {
        preferences.controls = controls;
    }
}

fn options(ui: &mut Ui, controls: &mut Controls) {
    let reading = format!("{:.2}×", controls.sensitivity);
    slider(ui, "Mouse sensitivity", &mut controls.sensitivity, Controls::SENSITIVITIES, reading);
    let reading = format!("{:.0}°", controls.field_of_view);
    slider(ui, "Field of view", &mut controls.field_of_view, Controls::FIELDS_OF_VIEW, reading);
    let (reach, reading) = (&mut controls.liquid_reach, |it| format!("{it} blocks"));
    slider(ui, "Water and lava spread", reach, Controls::LIQUID_REACHES, reading(*reach));
    ui.checkbox(&mut controls.inverted_look, "Invert looking up and down");
    ui.checkbox(&mut controls.auto_step, "Step up blocks without jumping");
    ui.checkbox(&mut controls.full_screen, "Full screen");
    let mut capped = controls.frame_cap.is_some();
    if ui.checkbox(&mut capped, "Cap the frame rate").changed() {
        controls.frame_cap = capped.then_some(USUAL_CAP);
    }
    if let Some(cap) = &mut controls.frame_cap {
        slider(ui, "At most", cap, Controls::FRAME_CAPS, format!("{cap} frames a second"));
    }
}

fn keys(ui: &mut Ui, keys: &mut Bindings, open: &mut PauseMenu, caps: &KeyCaps) {
    hint(ui, "Click a key, then press its replacement. Esc keeps it.");
    for &action in Action::ALL {
        let waiting = open.capturing == Some(action);
        let name = if waiting { "Press a key".to_owned() } else { caps.title(keys.of(action)) };
        let button = Button::new(name).selected(waiting).min_size(vec2(KEY_WIDTH, 0.0));
        if row(ui, action.title(), |ui| ui.add(button)).inner.clicked() && !open.bound_by_click {
            open.capturing = Some(action);
        }
    }
    if ui.add_enabled(*keys != Bindings::default(), Button::new("Use the usual keys")).clicked() {
        *keys = Bindings::default();
    }
}
