//! The command line: its grammar, and the flags that commands share.

mod box_args;
pub(crate) mod commands;
mod ending;
pub(crate) mod examples;
mod game_ending;
mod opened;
mod shot_args;
mod start;
mod values;
mod view_args;
mod world_args;

use std::io::Write;
use std::process::ExitCode;

use blockpath_worldgen::recipe::Change;
use clap::{Arg, CommandFactory, FromArgMatches, Parser};

pub use self::box_args::BoxArgs;
pub use self::game_ending::run_game;
pub use self::shot_args::ShotArgs;
pub use self::values::picture_size;
pub use self::view_args::{LightArgs, PoseArgs};
pub use self::world_args::WorldArgs;
use crate::cli::commands::{Command, play};
use crate::core::bad_input::BadInput;

/// Fly and play through generated worlds, reshape them live, and photograph them.
#[derive(Parser)]
#[command(name = "blockpath", version, after_help = examples::ALL)]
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

/// Runs the command in the program's arguments.
pub fn main() -> ExitCode {
    run(Cli::from_arguments()).map_or_else(|error| ending::report(&error), |()| ExitCode::SUCCESS)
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
        rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    }
    match cli.command {
        None => play::run(&cli.world, cli.play),
        Some(_) if cli.play != play::Args::default() => {
            Err(BadInput("flags of the view go after the command's name".to_owned()).into())
        }
        Some(command) => command.run(&cli.world),
    }
}
