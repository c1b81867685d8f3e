//! Reads the whole text of a recipe, and finds the line of any fault.

use ron::error::{Error, SpannedError};

use super::limits::{MAX_NESTING, check_size};
use super::read::{Reader, Start, fields, take};
use super::syntax::Part;
use super::{FORMAT, Recipe, RecipeError};
use crate::names::excerpt;
use crate::settings::{About, Setting};

/// Reads a recipe that gives either every setting, or a `base` and what differs. `preset` is asked
/// for the base.
pub(super) fn parse(
    text: &str,
    preset: impl FnOnce(&str) -> Result<Recipe, RecipeError>,
) -> Result<Recipe, RecipeError> {
    check_size(text.len())?;
    let text = text.trim_start_matches('\u{feff}');
    // The parser wants a last comment to end with its line.
    let text = text.trim_end().replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let at = |part: Part, key: &str, problem| RecipeError {
        line: Some(part.line_in(&text)),
        ..RecipeError::new(key, problem)
    };

    let body = Part::of_file(&text).map_err(|error| syntax_error(error, &text))?;
    let mut fields = fields("", body).map_err(|error| match Part(&text).check() {
        Ok(()) => at(body, "", error.problem),
        Err(error) => syntax_error(error, &text),
    })?;
    if let Some(format) = take(&mut fields, "format") {
        check_format(format).map_err(|problem| at(format, "format", problem))?;
    }
    let (mut recipe, start) = match take(&mut fields, "base") {
        Some(name) => {
            let base = preset(&name.word());
            (base.map_err(|error| at(name, "base", error.to_string()))?, Start::Inherited)
        }
        None => (Recipe::blank(&About::default()), Start::Blank),
    };
    let entries = recipe.value().children(&About::default());
    let entries = entries.into_iter().map(|(_, entry)| entry).collect();
    let mut reader = Reader::default();
    let read = reader.group("", entries, fields, start).map_err(|mut error| {
        if start == Start::Blank && error.key.is_empty() {
            error.problem += ". To give only what differs, start with `base: \"continents\",`";
        }
        error
    });
    match read.and_then(|()| recipe.validate()) {
        Ok(()) => Ok(recipe),
        Err(error) => {
            let line = reader.source_of(&error.key).map(|part| part.line_in(&text));
            Err(RecipeError { line, ..error })
        }
    }
}

fn check_format(format: Part) -> Result<(), String> {
    match format.parse::<f64>() {
        Some(format) if format == f64::from(FORMAT) => Ok(()),
        Some(format) if format > f64::from(FORMAT) => Err(format!(
            "this recipe has format {format}, which needs a newer Blockpath; this one reads {FORMAT}"
        )),
        _ => Err(format!("`{}` is not a recipe format; allowed: {FORMAT}", excerpt(format.0))),
    }
}

fn syntax_error(SpannedError { code, span }: SpannedError, text: &str) -> RecipeError {
    let (line, column) = (span.end.line, span.end.col);
    let found = text.lines().nth(line - 1).and_then(|line| line.chars().nth(column - 1));
    let problem = match code {
        Error::ExceededRecursionLimit => {
            format!("brackets nest too deeply; allowed: {MAX_NESTING} levels")
        }
        Error::Eof => "the recipe ends early; the shortest is (base: \"continents\")".to_owned(),
        _ if found == Some('@') => {
            "a name with an edition needs quotes, as in base: \"continents@1\"".to_owned()
        }
        code => format!("this is not valid RON at column {column}: {code}"),
    };
    RecipeError { line: Some(line), ..RecipeError::new("", problem) }
}
