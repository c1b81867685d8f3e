//! The command line: the flags that commands share, and how failures end.

mod box_args;
mod opened;
mod shot_args;
mod values;
mod view_args;
mod world_args;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use blockpath_worldgen::recipe::{Change, RecipeError};
use clap::{Arg, CommandFactory, FromArgMatches, Parser};

pub use self::box_args::BoxArgs;
pub use self::shot_args::ShotArgs;
pub use self::values::{block_position, column_position, picture_size, within};
pub use self::view_args::{LightArgs, PoseArgs};
pub use self::world_args::WorldArgs;
use crate::commands::{Command, play};

const EXAMPLES: &str = "\
Examples:
  blockpath                                   play
  blockpath --seed glacier                    play in one particular world
  blockpath shot -o view.png --time 17.5      take a picture, with no window
  blockpath gallery -o pictures               photograph every biome
  blockpath --open view.png                   stand where a picture was taken
  blockpath map -o map.png --seed glacier     draw a map
  blockpath recipe > mine.ron                 start a recipe of your own";

/// Fly and play through generated worlds, reshape them live, and photograph them.
#[derive(Parser)]
#[command(name = "blockpath", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
    #[command(flatten, next_help_heading = "World")]
    world: WorldArgs,
}

impl Cli {
    /// The declared commands and flags, with the rules that hold for all of them.
    fn grammar() -> clap::Command {
        // A negative number is then refused for its range, and not as an unknown flag.
        let signed = |flag: Arg| {
            let takes_values = flag.get_action().takes_values();
            flag.allow_negative_numbers(takes_values)
        };
        let root = Self::command().mut_args(signed);
        // As a global flag, the values after a command's name would replace those before it.
        let set = root.get_arguments().find(|flag| flag.get_id() == "set").cloned();
        root.mut_subcommands(|command| command.mut_args(signed).args(set.clone()))
    }

    fn from_arguments() -> Self {
        let matches = Self::grammar().get_matches();
        let mut cli = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let later = matches.subcommand().and_then(|(_, flags)| flags.get_many::<Change>("set"));
        cli.world.set.extend(later.into_iter().flatten().cloned());
        cli
    }
}

/// A fault in what the user gave, rather than in carrying it out. The program exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

/// Runs the command in the program's arguments.
pub fn main() -> ExitCode {
    let Err(error) = run(Cli::from_arguments()) else { return ExitCode::SUCCESS };
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    if io_errors.any(|cause| cause.kind() == ErrorKind::BrokenPipe) {
        // The reader has all that it wants, as `head` has.
        return ExitCode::SUCCESS;
    }
    eprintln!("error: {error:#}");
    let is_bad_input =
        error.chain().any(|cause| cause.is::<BadInput>() || cause.is::<RecipeError>());
    ExitCode::from(if is_bad_input { 2 } else { 1 })
}

/// Prints the completion script for `shell`.
pub(crate) fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<()> {
    // Written to memory first, because the generator panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::grammar(), "blockpath", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

fn run(cli: Cli) -> anyhow::Result<()> {
    if let Some(threads) = cli.world.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    match cli.command {
        None => play::run(&cli.world, cli.play),
        Some(_) if cli.play != play::Args::default() => {
            Err(BadInput("flags of the view go after the command's name".to_owned()).into())
        }
        Some(command) => command.run(&cli.world),
    }
}
