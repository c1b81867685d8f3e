//! Blockpath: fly and play through generated worlds, reshape them live, and photograph them.
//!
//! | module | job |
//! | --- | --- |
//! | [`core`] | jobs, preferences, quality and the camera's pose |
//! | [`io`] | whole-or-nothing files, exports and signals |
//! | [`render`] | draws a scene |
//! | [`world`] | the land shown, its edits and saves, and how it is looked at |
//! | [`gameplay`] | the player, building, physics, nature and shrinking |
//! | [`photo`] | takes finished pictures |
//! | [`ui`] | the side panel, the map and the help card |
//! | [`game`] | the window, and the order of the plugins' systems |
//! | [`cli`] | arguments, commands and benchmarks |

pub mod cli;
pub mod core;
pub mod game;
pub mod gameplay;
pub mod io;
pub mod photo;
pub mod render;
pub mod ui;
pub mod world;
