//! The world generator of Blockpath.

pub mod biome;
pub mod boxes;
mod canvas;
pub mod continents;
mod curves;
pub mod field;
pub mod find;
pub mod framing;
pub mod generator;
mod grid;
pub mod ground;
pub mod grown;
pub mod inside;
pub mod islands;
pub mod map;
pub mod names;
pub mod plants;
pub mod recipe;
pub mod search;
pub mod seed;
pub mod settings;
pub mod spawn;
mod strata;
pub mod underground;

/// Rises with each release in which some seed and recipe give other blocks than before.
pub const GENERATOR_VERSION: u32 = 1;
