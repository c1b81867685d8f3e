//! The game, tested from outside. It is one binary because each would link Bevy again.

mod building;
mod commands;
#[cfg(target_os = "linux")]
mod crashes;
mod drawing;
#[cfg(unix)]
mod endings;
mod fuzzing;
mod input;
mod insides;
#[cfg(target_os = "linux")]
mod limits;
mod meshes;
mod ordering;
mod photographs;
mod quitting;
mod recipes;
#[cfg(target_os = "linux")]
mod restarts;
mod save_files;
mod saving;
mod seed_lab;
#[cfg(target_os = "linux")]
mod soak;
mod streaming;
mod support;
#[cfg(unix)]
mod tampering;
#[cfg(target_os = "linux")]
mod tour;
mod walking;
#[cfg(target_os = "linux")]
mod window;
