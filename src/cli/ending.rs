//! What a command tells the user on the side, and how its failures end.

use std::error::Error;
use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use blockpath_worldgen::boxes::BoxTooLong;
use blockpath_worldgen::find::NotFound;
use blockpath_worldgen::recipe::RecipeError;
use blockpath_worldgen::search::Hopeless;

use crate::io::export::TooLarge;

/// The exit status for bad input. It is clap's too.
const BAD_INPUT: u8 = 2;

/// A fault in what the user gave, rather than in carrying it out. The program exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

/// Prints a line on standard error. `eprintln!` would panic at a closed pipe or terminal.
pub fn note(text: impl Display) {
    _ = writeln!(std::io::stderr(), "{text}");
}

/// Tells of a failure, and gives the exit status for it.
pub(super) fn report(error: &anyhow::Error) -> ExitCode {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    if io_errors.any(|cause| cause.kind() == ErrorKind::BrokenPipe) {
        // The reader has all that it wants, as `head` has.
        return ExitCode::SUCCESS;
    }
    note(format_args!("error: {error:#}"));
    if error.chain().any(is_bad_input) { BAD_INPUT.into() } else { ExitCode::FAILURE }
}

fn is_bad_input(cause: &(dyn Error + 'static)) -> bool {
    cause.is::<BadInput>()
        || cause.is::<RecipeError>()
        || cause.is::<BoxTooLong>()
        || cause.is::<TooLarge>()
        || cause.is::<Hopeless>()
        || matches!(cause.downcast_ref(), Some(NotFound::Unused(..)))
}
