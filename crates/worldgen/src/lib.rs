//! The world generator of Blockpath.

pub mod biome;
pub mod continents;
mod curves;
pub mod field;
pub mod generator;
mod grid;
pub mod ground;
pub mod names;
pub mod recipe;
pub mod seed;
pub mod settings;
pub mod spawn;
mod strata;
