//! Remarks on standard error.

use std::fmt::Display;
use std::io::Write;

/// Prints a line on standard error. `eprintln!` would panic at a closed pipe or terminal.
pub fn note(text: impl Display) {
    _ = writeln!(std::io::stderr(), "{text}");
}
