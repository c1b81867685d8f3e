//! The land shown, its edits and saves, and how it is looked at.

pub mod land;
pub mod openings;
pub(crate) mod player;
pub mod saves;
pub mod scene;
pub mod view;
