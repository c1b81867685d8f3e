//! Refusals of what the user gave.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// A fault in what the user gave, rather than in carrying it out. The program exits with 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

/// Refuses a value that is outside its range, by name.
pub fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: &RangeInclusive<T>,
) -> Result<(), String> {
    let refusal = || format!("{name} is {value}; allowed: {} to {}", range.start(), range.end());
    range.contains(&value).then_some(()).ok_or_else(refusal)
}
