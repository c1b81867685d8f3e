//! The land shown, its edits and saves, and how it is looked at.

pub mod land;
pub mod player;
pub mod saves;
pub mod streaming;
pub mod view;
