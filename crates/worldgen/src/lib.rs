//! The world generator of Blockpath.

pub mod names;
pub mod recipe;
pub mod seed;
pub mod settings;
