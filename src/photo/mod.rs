//! Takes finished pictures, for the command line and for the game.

mod studio;

pub use studio::Studio;
