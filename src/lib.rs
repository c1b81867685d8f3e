//! Blockpath: fly and play through generated worlds, reshape them live, and photograph them.
//!
//! | module | job |
//! | --- | --- |
//! | [`cli`], `commands` | the command line |
//! | [`game`] | the window, and the order of the plugins' systems |
//! | [`land`] | the world being shown |
//! | [`player`] | turns keys and mouse into movement |
//! | [`building`] | breaks, places and picks blocks |
//! | [`inside`] | shrinks the player into blocks, and opens those nearby |
//! | [`physics`] | colliders near bodies, and thrown blocks |
//! | [`nature`] | spreads liquids, weathers soil, grows trees and drops sand |
//! | [`saves`] | keeps each world and its edits in a file |
//! | [`streaming`] | loads the land around the camera, in async tasks |
//! | [`view`] | the camera, the hour and the quality, and the scene that they give |
//! | [`render`] | draws a scene |
//! | [`panel`] | the side panel, the map and the help card |
//! | [`photo`] | takes finished pictures |
//! | [`export`] | writes a box of blocks as a `.vox` or `.glb` model |

pub mod building;
pub mod camera;
pub mod cli;
mod commands;
pub mod export;
pub mod game;
pub mod inside;
mod interrupt;
mod job;
pub mod land;
mod lettering;
pub mod nature;
mod npy;
mod output;
pub mod panel;
pub mod photo;
pub mod physics;
mod pipeline;
pub mod player;
pub mod preferences;
pub mod quality;
pub mod render;
mod ron_file;
pub mod saves;
pub mod streaming;
pub mod view;
