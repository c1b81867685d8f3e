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
//! Start at [`generator`]. Each row imports only from itself and the rows above it, so a stage
//! knows its own settings and the stages before it, and never the whole recipe.
//!
//! | modules | job |
//! | --- | --- |
//! | [`names`], [`settings`], [`seed`], [`field`] | declaring settings; seeds and noise |
//! | [`ground`], [`biome`], `context`, `canvas` | what stages share and pass on |
//! | `strata`, [`underground`], [`plants`], [`inside`] | the stages that make blocks |
//! | [`continents`], [`islands`], [`grown`] | the three kinds of land |
//! | [`recipe`] | the settings of every stage: reading, checking and writing them |
//! | [`generator`] | one world: it makes each stage and runs them in order |
//! | [`map`], [`find`], [`search`], [`spawn`], [`framing`], [`boxes`] | questions to ask of a world |
//! | [`nest`] | a world at any depth inside its blocks |

pub mod biome;
mod blocks;
pub mod boxes;
pub mod cache;
mod canvas;
mod context;
pub mod continents;
mod curves;
pub mod field;
pub mod find;
pub mod framing;
pub mod generator;
mod geometry;
pub mod ground;
pub mod grown;
pub mod inside;
pub mod islands;
pub mod map;
pub mod names;
pub mod nest;
pub mod plants;
mod raster;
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
