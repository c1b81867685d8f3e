//! How a command's failures end.

use std::error::Error;
use std::io::ErrorKind;
use std::process::ExitCode;

use blockpath_worldgen::boxes::BoxTooLong;
use blockpath_worldgen::find::NotFound;
use blockpath_worldgen::recipe::RecipeError;
use blockpath_worldgen::search::Hopeless;

use crate::core::bad_input::BadInput;
use crate::io::export::TooLarge;
use crate::io::terminal::note;

/// The exit status for bad input. It is clap's too.
const BAD_INPUT: u8 = 2;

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
