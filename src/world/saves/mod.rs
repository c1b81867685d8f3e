//! Saved worlds. docs/saves.md gives the format, and what each kind of failure ends in.
//!
//! | module | job |
//! | --- | --- |
//! | `session` | the systems: follows the seed and the recipe, takes requests, quits |
//! | `final_save` | saves at any ending, from any thread |
//! | `open_world`, `writer` | when one world is saved, and that save whatever became of its file |
//! | `library`, `rescue`, `last_played` | the folder of worlds, its stand-ins, and where to resume |
//! | `file`, `connection`, `tables` | one world's file, and its format |

mod carry;
mod connection;
mod contents;
mod error;
mod file;
mod final_save;
mod last_played;
mod library;
mod name;
mod open_world;
mod player;
mod rescue;
mod session;
mod tables;
pub(crate) mod thumbnail;
mod writer;

pub use self::contents::{SavedWorld, Snapshot, Summary};
pub use self::error::SaveError;
pub use self::file::SaveFile;
pub use self::final_save::FinalSave;
pub use self::last_played::LastPlayed;
pub use self::library::{Entry, Library};
pub use self::name::{WorldName, is_world_file};
pub use self::player::SavedPlayer;
pub use self::session::{Quit, QuitRefused, SaveCommand, Saves};
