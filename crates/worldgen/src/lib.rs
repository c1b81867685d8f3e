//! The world generator of Blockpath: a pure function from seed, recipe, place and level of detail
//! to blocks. It needs no game engine.
//!
//! ```
//! use std::sync::Arc;
//!
//! use blockpath_voxel::{ColumnPos, Footprint, Landscape, Underground};
//! use blockpath_worldgen::{generator::Generator, recipe::Recipe};
//!
//! let recipe = Recipe::preset("continents")?.with(&["sea_level=80".parse()?])?;
//! let world = Generator::new("glacier".parse()?, Arc::new(recipe));
//!
//! let corner = ColumnPos::new(-16, 4000);
//! let patch = world.generate(Footprint::of_blocks(corner, 32, 32), Underground::Whole);
//! assert_eq!(patch.volume.block(corner.at(0)).unwrap().name(), "bedrock");
//! println!("{}", world.recipe().biomes.name(world.biome_at(corner).index()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | module | job |
//! | --- | --- |
//! | [`generator`] | one world; start here |
//! | [`seed`], [`recipe`], [`settings`] | what a world is made from |
//! | [`continents`], [`islands`], [`grown`] | the three kinds of land, as [`ground`] |
//! | [`field`], [`biome`], [`plants`], [`underground`] | what the kinds share |
//! | [`inside`] | the worlds inside blocks |
//! | [`map`], [`find`], [`search`], [`spawn`], [`framing`], [`boxes`] | questions to ask of a world |

pub mod biome;
mod blocks;
pub mod boxes;
mod cache;
mod canvas;
pub mod continents;
mod curves;
pub mod field;
pub mod find;
pub mod framing;
pub mod generator;
mod geometry;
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
mod simd;
pub mod spawn;
mod strata;
pub mod underground;

/// Rises with each release in which some seed and recipe give other blocks than before.
pub const GENERATOR_VERSION: u32 = 1;
