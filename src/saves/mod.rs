//! Saved worlds. docs/saves.md gives the format, and what each kind of failure ends in.
//!
//! ```text
//! tab ─ session ─ open_world ─ library ─ file
//!        │          autosaves    a folder  one world
//!        └ follows the seed and the recipe
//! ```

mod carry;
mod file;
mod library;
mod name;
mod open_world;
mod player;
mod session;
mod start;
mod tab;
mod thumbnail;

pub use self::file::{SaveError, SaveFile, SavedWorld, Snapshot, Summary};
pub use self::library::{Entry, Library};
pub use self::name::{WorldName, is_world_file};
pub use self::player::SavedPlayer;
pub use self::session::{Order, Saves};
pub use self::start::start;
pub use self::tab::show_tab;
