//! The game, tested from outside. It is one binary because each would link Bevy again.

mod commands;
mod drawing;
mod photographs;
mod streaming;
mod support;
#[cfg(target_os = "linux")]
mod window;
