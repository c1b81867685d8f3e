//! Short notes for the player, which the interface shows for a few seconds.

use bevy::prelude::Message;

/// A short note for the player. Any system may write one.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct Notice {
    /// What it says.
    pub text: String,
    /// Whether it tells of something that went wrong.
    pub is_trouble: bool,
}

impl Notice {
    /// Tells that something happened.
    pub fn info(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_trouble: false }
    }

    /// Tells that something went wrong, with its causes. It stays longer.
    pub fn trouble(error: impl std::fmt::Display) -> Self {
        Self { text: format!("{error:#}"), is_trouble: true }
    }
}
