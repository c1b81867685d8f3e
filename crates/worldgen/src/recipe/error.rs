//! What is wrong with a recipe, and where.

use std::fmt;

use crate::names::no_such;

/// Why a recipe was refused.
#[derive(Clone, Debug, Default, PartialEq, Eq, thiserror::Error)]
pub struct RecipeError {
    /// The file that it was read from, if any.
    pub file: Option<String>,
    /// The line at fault, counted from 1, if it was read from text.
    pub line: Option<usize>,
    /// The dotted key of the setting at fault. It is empty if no one setting is.
    pub key: String,
    /// What is wrong, and what is allowed.
    pub problem: String,
}

impl RecipeError {
    /// A problem with the setting at a dotted key.
    pub fn new(key: impl Into<String>, problem: impl Into<String>) -> Self {
        Self { key: key.into(), problem: problem.into(), ..Self::default() }
    }

    /// The setting at `key` names a `what`, such as a biome, that is not among the `valid` ones.
    pub(crate) fn unknown<'a>(
        key: impl Into<String>,
        what: &str,
        name: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self::new(key, no_such(what, name, valid))
    }
}

impl fmt::Display for RecipeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(formatter, "{file}, line {line}: ")?,
            (Some(file), None) => write!(formatter, "{file}: ")?,
            (None, Some(line)) => write!(formatter, "line {line}: ")?,
            (None, None) => {}
        }
        if !self.key.is_empty() {
            write!(formatter, "{}: ", self.key)?;
        }
        formatter.write_str(&self.problem)
    }
}
