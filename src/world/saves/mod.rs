//! Saved worlds. docs/saves.md gives the format, and what each kind of failure ends in.
//!
//! ```text
//! session ─ open_world ─ library ─ file ─ tables
//!  │          autosaves    a folder  one world, and its format
//!  └ follows the seed and the recipe
//! ```

mod carry;
mod contents;
mod error;
mod file;
mod library;
mod name;
mod open_world;
mod player;
mod session;
mod start;
mod tables;
pub(crate) mod thumbnail;

pub use self::contents::{SavedWorld, Snapshot, Summary};
pub use self::error::SaveError;
pub use self::file::SaveFile;
pub use self::library::{Entry, Library};
pub use self::name::{WorldName, is_world_file};
pub use self::player::SavedPlayer;
pub use self::session::{Order, Saves};
pub use self::start::start;
