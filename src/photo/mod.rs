//! Takes finished pictures, for the command line and for the game.
//!
//! A [`Shot`] says what to take, and a [`Studio`] loads it, draws it tile by tile and writes it with
//! [`Metadata`] that reopens its world. An [`Album`] and a [`Sweep`] are several shots at once.

mod album;
pub(crate) mod in_game;
mod isometric;
mod metadata;
mod offscreen;
mod props;
mod sheet;
mod shot;
mod studio;
mod sweep;
pub(crate) mod text;
mod tiles;
mod watch;

pub use self::album::Album;
pub use self::in_game::{OpenPicture, PhotoMode, opening_plugin, plugin};
pub use self::metadata::{CarriedEdits, Metadata, Unreadable};
pub use self::offscreen::Offscreen;
pub use self::props::{PropSource, Props};
pub use self::shot::{Lens, Shot};
pub use self::studio::Studio;
pub use self::sweep::{Strip, Sweep};
pub use self::watch::{Cancelled, Watch};
