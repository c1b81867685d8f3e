//! The frame's key events in order, each with the modifiers that were held at its moment.
//!
//! [`ButtonInput`] tells only how a frame ends, and a whole shortcut fits within a slow one.

use std::collections::HashMap;

use bevy::input::InputSystems;
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;

use super::bindings::{Action, Bindings};

/// Fills [`Keystrokes`], among Bevy's [`InputSystems`].
pub fn plugin(app: &mut App) {
    app.init_resource::<Keystrokes>().add_systems(PreUpdate, read_keystrokes.in_set(InputSystems));
}

/// The key events of this frame, oldest first. The interface takes out those that it uses up.
#[derive(Resource, Default)]
pub struct Keystrokes {
    /// Presses, repeats and releases.
    pub all: Vec<Keystroke>,
    /// The modifier keys that are down, with what each meant when it was pressed.
    held: HashMap<KeyCode, Key>,
}

/// A key event.
#[derive(Clone, Debug)]
pub struct Keystroke {
    /// As Bevy gave it.
    pub event: KeyboardInput,
    /// What was held when it came.
    pub modifiers: Modifiers,
}

/// The modifiers that are held.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Either Ctrl key.
    pub ctrl: bool,
    /// Either Shift key.
    pub shift: bool,
    /// Alt, or Option.
    pub alt: bool,
    /// Super, Windows or Command.
    pub logo: bool,
}

impl Modifiers {
    /// Whether Ctrl is held. Command counts too, for macOS.
    pub fn has_control(self) -> bool {
        self.ctrl || self.logo
    }
}

impl Keystroke {
    /// The key that went down, unless this is a release or a repeat.
    pub fn pressed(&self) -> Option<KeyCode> {
        (self.event.state.is_pressed() && !self.event.repeat).then_some(self.event.key_code)
    }

    /// Whether it starts `action`. Ctrl also sprints, so it changes the meaning of undo's key alone.
    pub fn begins(&self, action: Action, bindings: &Bindings) -> bool {
        let is_key_of =
            |action| self.pressed().is_some_and(|it| bindings.key_of(action) == Some(it));
        let undoes = self.modifiers.has_control() && is_key_of(Action::Undo);
        is_key_of(action) && undoes == action.needs_control()
    }
}

impl Keystrokes {
    /// Whether `key` went down in this frame.
    pub fn has_press(&self, key: KeyCode) -> bool {
        self.all.iter().any(|stroke| stroke.pressed() == Some(key))
    }

    /// What is held after the last event.
    pub fn modifiers(&self) -> Modifiers {
        let holds = |key: Key| self.held.values().any(|held| *held == key);
        Modifiers {
            ctrl: holds(Key::Control),
            shift: holds(Key::Shift),
            alt: holds(Key::Alt),
            logo: holds(Key::Super),
        }
    }
}

fn read_keystrokes(
    mut events: MessageReader<KeyboardInput>,
    mut focus_lost: MessageReader<KeyboardFocusLost>,
    mut strokes: ResMut<Keystrokes>,
) {
    strokes.all.clear();
    for event in events.read().cloned() {
        // A key is let go by its position, since another modifier may have changed its meaning.
        if !event.state.is_pressed() {
            strokes.held.remove(&event.key_code);
        } else if matches!(event.logical_key, Key::Control | Key::Shift | Key::Alt | Key::Super) {
            strokes.held.insert(event.key_code, event.logical_key.clone());
        }
        let modifiers = strokes.modifiers();
        strokes.all.push(Keystroke { event, modifiers });
    }
    if focus_lost.read().count() > 0 {
        strokes.held.clear();
    }
}
