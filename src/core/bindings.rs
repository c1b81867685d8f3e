//! What the player can do, and the keys that do it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::reflect::Typed;
use bevy::reflect::enums::DynamicEnum;
use serde::{Deserialize, Serialize};

use super::words::title;

/// Declares [`Action`] from rows of name, usual key and description.
macro_rules! actions {
    ($($name:ident $kind:ident($usual:expr) $title:literal,)+) => {
        /// Something that a key or a mouse button does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Action {
            $(#[doc = $title] $name,)+
        }

        impl Action {
            /// Every action, in the order of the menu.
            pub const ALL: &[Self] = &[$(Self::$name),+];

            /// Its name for people.
            pub fn title(self) -> &'static str {
                match self { $(Self::$name => $title),+ }
            }

            fn usual(self) -> Binding {
                match self { $(Self::$name => Binding::$kind($usual)),+ }
            }
        }
    };
}

actions! {
    Forward Key(KeyCode::KeyW) "Forward",
    Left Key(KeyCode::KeyA) "Left",
    Back Key(KeyCode::KeyS) "Back",
    Right Key(KeyCode::KeyD) "Right",
    Up Key(KeyCode::Space) "Jump, or fly up",
    Down Key(KeyCode::ShiftLeft) "Sneak, or fly down",
    Sprint Key(KeyCode::ControlLeft) "Sprint",
    Walk Key(KeyCode::KeyF) "Walk or fly",
    Break Mouse(MouseButton::Left) "Break",
    Place Mouse(MouseButton::Right) "Place",
    Pick Mouse(MouseButton::Middle) "Pick",
    Throw Key(KeyCode::KeyQ) "Throw",
    Undo Key(KeyCode::KeyZ) "Undo, with Ctrl",
    Shrink Key(KeyCode::KeyZ) "Shrink into a block",
    Grow Key(KeyCode::KeyX) "Grow back",
    Palette Key(KeyCode::KeyE) "All blocks",
    Map Key(KeyCode::KeyM) "Map",
    Inspect Key(KeyCode::KeyI) "Inspect a block",
    Picture Key(KeyCode::F2) "Save a picture",
    Photo Key(KeyCode::KeyP) "Photo mode",
    Panel Key(KeyCode::Tab) "Hide the panel",
    Help Key(KeyCode::F1) "Help",
}

/// A key by its position on the keyboard, whatever is printed on it, or a mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Binding {
    /// A key, named as on a US keyboard.
    Key(KeyCode),
    /// A mouse button.
    Mouse(MouseButton),
}

/// The keys that the player has changed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Bindings(BTreeMap<Action, Binding>);

impl Action {
    /// Whether it needs Ctrl too, and so may share a key with an action that does not.
    pub fn needs_control(self) -> bool {
        self == Self::Undo
    }

    /// Whether a mouse button can do it. Those that work while the mouse is free need a key.
    fn takes_buttons(self) -> bool {
        self != Self::Undo && !(Self::Palette..=Self::Help).contains(&self)
    }
}

impl Bindings {
    /// The key of an action.
    pub fn of(&self, action: Action) -> Binding {
        self.0.get(&action).copied().unwrap_or(action.usual())
    }

    /// The key of an action, unless it has a mouse button.
    pub fn key_of(&self, action: Action) -> Option<KeyCode> {
        if let Binding::Key(key) = self.of(action) { Some(key) } else { None }
    }

    /// Whether pressing `key` alone does no action.
    pub fn is_free(&self, key: KeyCode) -> bool {
        Action::ALL.iter().all(|&it| it.needs_control() || self.key_of(it) != Some(key))
    }

    /// Gives `action` a key. An action that had this key takes the old one, so none is left without.
    pub fn bind(&mut self, action: Action, binding: Binding) {
        let is_rival = |other: &Action| {
            self.of(*other) == binding && other.needs_control() == action.needs_control()
        };
        let rival =
            Action::ALL.iter().copied().find(is_rival).map(|other| (other, self.of(action)));
        let changes = || rival.into_iter().chain([(action, binding)]);
        if changes()
            .all(|(action, binding)| action.takes_buttons() || matches!(binding, Binding::Key(_)))
        {
            self.0.extend(changes());
            self.0.retain(|action, binding| action.usual() != *binding);
        }
    }
}

impl Binding {
    /// Its name for people.
    pub fn title(self) -> String {
        let name = String::from(self);
        let name = name.trim_start_matches("Key").trim_start_matches("Digit");
        title(name).replace("Control", "Ctrl")
    }
}

impl From<Binding> for String {
    fn from(binding: Binding) -> Self {
        match binding {
            Binding::Key(key) => format!("{key:?}"),
            Binding::Mouse(button) => format!("Mouse{button:?}"),
        }
    }
}

impl TryFrom<String> for Binding {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let binding = match name.strip_prefix("Mouse") {
            Some(button) => variant(button).map(Self::Mouse),
            None => variant(&name).map(Self::Key),
        };
        binding
            .ok_or_else(|| format!("`{name}` is no key; names are like KeyW, Space or MouseLeft"))
    }
}

/// The variant of an enum that has this name and no fields.
fn variant<T: FromReflect + Typed>(name: &str) -> Option<T> {
    T::type_info().as_enum().ok()?.variant(name)?.as_unit_variant().ok()?;
    T::from_reflect(&DynamicEnum::new(name, ()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_key_is_swapped_and_bindings_survive_a_file() {
        let mut bindings = Bindings::default();
        bindings.bind(Action::Throw, Binding::Mouse(MouseButton::Middle));
        assert_eq!(bindings.of(Action::Pick), Binding::Key(KeyCode::KeyQ));
        assert_eq!(ron::from_str(&ron::to_string(&bindings).unwrap()), Ok(bindings));
        let mut on_a_number = Bindings::default();
        on_a_number.bind(Action::Throw, Binding::Key(KeyCode::Digit1));
        assert!(!on_a_number.is_free(KeyCode::Digit1) && on_a_number.is_free(KeyCode::KeyQ));
        for name in ["Key", "Unidentified", "MouseOther"] {
            assert!(Binding::try_from(name.to_owned()).is_err());
        }
    }
}
