//! Records what the player wants to do, unless the keys and mouse are meant for the interface.

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::{CursorOptions, PrimaryWindow};

use super::cursor::is_grabbed;
use crate::core::bindings::{Action, Binding};
use crate::core::keyboard::{Keystroke, Keystrokes};
use crate::core::modes::{Menu, UiFocus};
use crate::core::preferences::Preferences;

/// At a sensitivity of 1.
const DEGREES_PER_COUNT: f32 = 0.12;
const SLOT_KEYS: [KeyCode; 9] = {
    use KeyCode::*;
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

/// What the player wants to do this frame.
#[derive(Resource, Clone, Debug, Default)]
pub struct Intent {
    /// Right, up and back, each from -1 to 1.
    pub travel: Vec3,
    /// Degrees to the right and up.
    pub turn: Vec2,
    /// Notches of the wheel, away from the player.
    pub scroll: f32,
    /// The slot of the hotbar whose number was pressed.
    pub slot: Option<usize>,
    /// The actions whose keys went down this frame.
    pub begun: Vec<Action>,
    /// The actions whose keys are down, or were at any time in this frame.
    pub held: Vec<Action>,
}

impl Intent {
    /// Whether the key of `action` went down this frame.
    pub fn begins(&self, action: Action) -> bool {
        self.begun.contains(&action)
    }

    /// Whether the key of `action` is down.
    pub fn holds(&self, action: Action) -> bool {
        self.held.contains(&action)
    }
}

#[derive(SystemParam)]
pub(super) struct Devices<'w> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    strokes: Res<'w, Keystrokes>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    wheel: Res<'w, AccumulatedMouseScroll>,
}

pub(super) fn record_intent(
    Devices { keys, strokes, buttons, motion, wheel }: Devices,
    focus: Res<UiFocus>,
    menu: Res<Menu>,
    cursor: Single<&CursorOptions, With<PrimaryWindow>>,
    preferences: Res<Preferences>,
    mut intent: ResMut<Intent>,
) {
    *intent = Intent::default();
    if *menu == Menu::Pause || focus.hides_land {
        return;
    }
    let (controls, grabbed) = (&preferences.controls, is_grabbed(&cursor));
    let typing = focus.keyboard;
    for &action in Action::ALL {
        // With Shift it is the panel's redo, which must not take back a block.
        let begins = |stroke: &Keystroke| {
            stroke.begins(action, &controls.keys)
                && !(action == Action::Undo && stroke.modifiers.shift)
        };
        let can_hold = !action.needs_control() || strokes.modifiers().has_control();
        let (begun, down) = match controls.keys.of(action) {
            Binding::Key(key) if !typing => {
                (strokes.all.iter().any(begins), keys.pressed(key) && can_hold)
            }
            Binding::Mouse(it) if grabbed => (buttons.just_pressed(it), buttons.pressed(it)),
            _ => continue,
        };
        intent.begun.extend(begun.then_some(action));
        intent.held.extend((begun || down).then_some(action));
    }
    let axis = |more, less| f32::from(intent.holds(more)) - f32::from(intent.holds(less));
    intent.travel = Vec3::new(
        axis(Action::Right, Action::Left),
        axis(Action::Up, Action::Down),
        axis(Action::Back, Action::Forward),
    );
    let chooses = |&key: &KeyCode| strokes.has_press(key) && !typing && controls.keys.is_free(key);
    intent.slot = SLOT_KEYS.iter().position(chooses);

    if grabbed {
        let upwards = if controls.inverted_look { 1.0 } else { -1.0 };
        intent.turn =
            motion.delta * Vec2::new(1.0, upwards) * DEGREES_PER_COUNT * controls.sensitivity;
    }
    if grabbed || !focus.pointer {
        intent.scroll = match wheel.unit {
            MouseScrollUnit::Line => wheel.delta.y,
            MouseScrollUnit::Pixel => {
                wheel.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
            }
        };
    }
}
