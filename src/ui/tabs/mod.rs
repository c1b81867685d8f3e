//! The tabs of the side panel that shape and explore the world.

pub mod biomes;
mod climate_chart;
pub mod find;
pub mod seeds;
pub mod tune;
pub mod view;
pub mod world;
