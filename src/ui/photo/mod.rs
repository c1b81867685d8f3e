//! The interface of photography.

pub mod chooser;
pub mod kit;
pub mod progress;
pub mod viewfinder;
