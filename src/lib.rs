//! Blockpath: fly and play through generated worlds, reshape them live, and photograph them.
//!
//! Each module imports only from those above it. What is public is there for the tests.
//!
//! | module | job |
//! | --- | --- |
//! | `io` | whole-or-nothing files, exports and signals |
//! | [`core`] | the order of systems, jobs, the graphics device, notices, preferences and modes |
//! | [`world`] | the land shown, its edits and saves, and how it is looked at |
//! | [`gameplay`] | the player, building, physics, nature and shrinking |
//! | [`photo`] | takes finished pictures |
//! | [`ui`] | the side panel, the map, the HUD and the menus |
//! | [`game`] | puts the plugins together, with a window or without |
//! | [`cli`] | arguments, commands and benchmarks |

pub mod cli;
pub mod core;
pub mod game;
pub mod gameplay;
mod io;
pub mod photo;
pub mod ui;
pub mod world;
