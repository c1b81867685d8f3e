//! The commands, one to a file.

mod bench;
mod digest;
mod export;
mod find;
mod gallery;
mod map;
pub mod play;
mod recipe;
mod search;
mod shot;

use std::ops::ControlFlow;
use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::{BadInput, BoxArgs, WorldArgs};
use crate::photo::Watch;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Opens the game; this is what runs with no command
    Play(play::Args),
    /// Takes one finished picture, with no window
    Shot(shot::Args),
    /// Photographs every biome, and makes a contact sheet
    Gallery(gallery::Args),
    /// Draws a map, or writes one of its layers as an array
    Map(map::Args),
    /// Finds the nearest place well inside a biome
    Find(find::Args),
    /// Finds seeds that have certain biomes near 0,0
    Search(search::Args),
    /// Writes a box of blocks to a file
    Export(export::Args),
    /// Prints one hash of every block in a box
    Digest(BoxArgs),
    /// Prints the recipe in force as commented RON
    Recipe,
    /// Times the game's work on this machine
    Bench(bench::Args),
    /// Prints a script that lets a shell complete commands and flags
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn run(self, world: &WorldArgs) -> anyhow::Result<()> {
        if !matches!(self, Self::Play(_) | Self::Bench(_)) {
            crate::interrupt::clean_up_when_interrupted()?;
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

/// A bar on standard error that shows only on a terminal, and clears itself when dropped.
fn progress_bar(what: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}% {msg}");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is valid"));
    bar.with_prefix(what).with_finish(ProgressFinish::AndClear)
}

/// Does `work` under a [`progress_bar`].
fn with_progress<T>(what: &'static str, work: impl FnOnce(Watch) -> T) -> T {
    const TICKS: u64 = 1000;
    let bar = progress_bar(what, TICKS);
    work(Watch::new(&|subject, share| {
        let position = (share * TICKS as f32) as u64;
        if position > bar.position() {
            bar.set_message(subject.to_owned());
            bar.set_position(position);
        }
        ControlFlow::Continue(())
    }))
}
