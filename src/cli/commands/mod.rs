//! The commands, one to a file.

mod bench;
mod digest;
mod export;
mod find;
mod gallery;
mod list;
mod map;
pub mod play;
mod progress;
mod recipe;
mod search;
mod shot;

use std::path::Path;

use self::progress::{progress_bar, with_progress};
use crate::cli::{BoxArgs, WorldArgs, examples};
use crate::core::bad_input::BadInput;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Opens the game; this is what runs with no command
    #[command(after_help = examples::PLAY)]
    Play(play::Args),
    /// Takes one finished picture, with no window
    #[command(after_help = examples::SHOT)]
    Shot(shot::Args),
    /// Photographs every biome, and makes a contact sheet
    #[command(after_help = examples::GALLERY)]
    Gallery(gallery::Args),
    /// Draws a map, or writes one of its layers as an array
    #[command(after_help = examples::MAP)]
    Map(map::Args),
    /// Finds the nearest place well inside a biome
    #[command(after_help = examples::FIND)]
    Find(find::Args),
    /// Finds seeds that have certain biomes near 0,0
    #[command(after_help = examples::SEARCH)]
    Search(search::Args),
    /// Writes a box of blocks to a file
    #[command(after_help = examples::EXPORT)]
    Export(export::Args),
    /// Prints one hash of every block in a box
    #[command(after_help = examples::DIGEST)]
    Digest(BoxArgs),
    /// Prints the recipe in force as commented RON
    #[command(after_help = examples::RECIPE)]
    Recipe,
    /// Prints the names of the biomes, blocks or recipes, one a line
    #[command(after_help = examples::LIST)]
    List(list::Args),
    /// Times the game's work on this machine
    #[command(after_help = examples::BENCH)]
    Bench(bench::Args),
    /// Prints a script that lets a shell complete commands and flags
    #[command(after_help = examples::COMPLETIONS)]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn run(self, world: &WorldArgs) -> anyhow::Result<()> {
        if !matches!(self, Self::Play(_)) {
            crate::io::interrupt::clean_up_when_interrupted()?;
        }
        match self {
            Self::Completions { shell } => crate::cli::print_completions(shell),
            Self::Play(args) => play::run(world, args),
            Self::Shot(args) => shot::run(world, args),
            Self::Gallery(args) => gallery::run(world, args),
            Self::Map(args) => map::run(world, args),
            Self::Find(args) => find::run(world, args),
            Self::Search(args) => search::run(world, args),
            Self::Export(args) => export::run(world, args),
            Self::Digest(args) => digest::run(world, args),
            Self::Recipe => recipe::run(world),
            Self::List(args) => list::run(world, args),
            Self::Bench(args) => bench::run(world, args),
        }
    }
}

/// Which of the `known` extensions `path` has, in any case.
fn extension_among(path: &Path, known: &[&'static str]) -> Result<&'static str, BadInput> {
    let extension = path.extension().unwrap_or_default();
    known.iter().copied().find(|known| extension.eq_ignore_ascii_case(known)).ok_or_else(|| {
        BadInput(format!("the name {} must end in .{}", path.display(), known.join(" or .")))
    })
}
