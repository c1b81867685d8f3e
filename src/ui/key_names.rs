//! The names of keys as they are printed on the player's keyboard.

use std::collections::HashMap;

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

use crate::core::bindings::{Action, Binding};
use crate::core::preferences::Preferences;
use crate::core::schedule::GameSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<KeyCaps>().add_systems(Update, read_key_caps.before(GameSystems::Input));
}

/// What is printed on the letter keys that have been pressed, which is how the layout is learnt.
#[derive(Resource, Default)]
pub struct KeyCaps(HashMap<KeyCode, String>);

/// Names the key that an action has now.
#[derive(SystemParam)]
pub struct KeyNames<'w> {
    preferences: Res<'w, Preferences>,
    caps: Res<'w, KeyCaps>,
}

impl KeyCaps {
    /// The name of a binding on this keyboard.
    pub fn title(&self, binding: Binding) -> String {
        let printed = if let Binding::Key(key) = binding { self.0.get(&key) } else { None };
        printed.cloned().unwrap_or_else(|| binding.title())
    }
}

impl KeyNames<'_> {
    /// The name of its key.
    pub fn of(&self, action: Action) -> String {
        self.caps.title(self.preferences.controls.keys.of(action))
    }

    /// `words`, and after them the key in brackets.
    pub fn after(&self, words: &str, action: Action) -> String {
        format!("{words} ({})", self.of(action))
    }
}

fn read_key_caps(mut presses: MessageReader<KeyboardInput>, mut caps: ResMut<KeyCaps>) {
    for press in presses.read() {
        if let Key::Character(text) = &press.logical_key
            && text.chars().all(char::is_alphabetic)
        {
            caps.0.entry(press.key_code).or_insert_with(|| text.to_uppercase());
        }
    }
}
