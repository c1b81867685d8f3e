//! The commands, one to a file.

mod bench;
pub mod play;
mod shot;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cli::WorldArgs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Opens the game; this is what runs with no command
    Play(play::Args),
    /// Takes one finished picture, with no window
    Shot(shot::Args),
    /// Times the game's work on this machine
    Bench(bench::Args),
}

impl Command {
    pub fn run(self, world: &WorldArgs) -> anyhow::Result<()> {
        match self {
            Self::Play(args) => play::run(world, args),
            Self::Shot(args) => shot::run(world, args),
            Self::Bench(args) => bench::run(world, args),
        }
    }
}

/// A bar on standard error that shows only on a terminal, and clears itself when dropped.
fn progress_bar(what: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}% {msg}");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is valid"));
    bar.with_prefix(what).with_finish(ProgressFinish::AndClear)
}
