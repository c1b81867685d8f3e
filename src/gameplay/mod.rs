//! The player, building, physics, nature and shrinking.

pub mod building;
pub mod inside;
pub mod nature;
pub mod physics;
pub mod player;
