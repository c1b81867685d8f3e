//! The interface of photography.

pub mod chooser;
pub mod progress;
pub mod settings;
pub mod viewfinder;
