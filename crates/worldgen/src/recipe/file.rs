//! Whole recipes: presets, text and files.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::OnceLock;

use ron::error::{Error, SpannedError};

use super::read::{Reader, Start, fields, take};
use super::syntax::{Part, offset};
use super::{FORMAT, MAX_BYTES, MAX_NESTING, PRESETS, Recipe, RecipeError};
use crate::names::{excerpt, find_name};
use crate::settings::{About, Setting};

impl Default for Recipe {
    /// The first preset.
    fn default() -> Self {
        Self::preset(PRESETS[0].0).expect("the embedded presets are valid")
    }
}

impl Recipe {
    /// The names of the recipes that come with the game. The first is the default.
    pub fn preset_names() -> impl ExactSizeIterator<Item = &'static str> + Clone {
        PRESETS.iter().map(|(name, _)| *name)
    }

    /// A recipe that comes with the game.
    pub fn preset(name: &str) -> Result<Self, RecipeError> {
        static PARSED: [OnceLock<Result<Recipe, RecipeError>>; PRESETS.len()] =
            [const { OnceLock::new() }; PRESETS.len()];
        let index = find_name("preset", name, Self::preset_names())
            .map_err(|problem| RecipeError::new("", problem))?;
        let (name, text) = PRESETS[index];
        let parse = || Self::from_ron(text);
        PARSED[index].get_or_init(parse).clone().map_err(|error| in_file(error, name))
    }

    /// The preset of this name, or else the file at this path.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, RecipeError> {
        let path = name_or_path.as_ref();
        let name = path.to_string_lossy();
        let is_preset = find_name("", &name, Self::preset_names()).is_ok();
        let looks_like_a_name = !name.contains(['.', '/', '\\']) && !path.exists();
        if is_preset || looks_like_a_name { Self::preset(&name) } else { Self::load(path) }
    }

    /// Reads a recipe file.
    pub fn load(path: &Path) -> Result<Self, RecipeError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| RecipeError::new("", format!("cannot read the recipe: {error}")))
            .and_then(|size| check_size(size).and_then(|()| Self::from_ron(&decode(&bytes))))
            .map_err(|error| in_file(error, path.display()))
    }

    /// Reads a recipe from RON. It gives either every setting, or a `base` and what differs.
    pub fn from_ron(text: &str) -> Result<Self, RecipeError> {
        check_size(text.len())?;
        let text = text.trim_start_matches('\u{feff}');
        // The parser wants a last comment to end with its line.
        let text = text.trim_end().replace("\r\n", "\n").replace('\r', "\n") + "\n";
        let body = Part::of_file(&text).map_err(syntax_error)?;
        let line_of = |part: Part| text[..offset(&text, part.text)].matches('\n').count() + 1;
        let at = |part, key: &str, problem| RecipeError {
            line: Some(line_of(part)),
            ..RecipeError::new(key, problem)
        };

        let mut fields = fields("", body).map_err(|error| at(body, "", error.problem))?;
        if let Some(format) = take(&mut fields, "format") {
            check_format(format).map_err(|problem| at(format, "format", problem))?;
        }
        let (mut recipe, start) = match take(&mut fields, "base") {
            Some(name) => {
                let base = Self::preset(&name.word());
                (base.map_err(|error| at(name, "base", error.to_string()))?, Start::Inherited)
            }
            None => (Self::blank(&About::default()), Start::Blank),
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
                Err(RecipeError { line: reader.source_of(&error.key).map(line_of), ..error })
            }
        }
    }
}

/// Reads UTF-8, or UTF-16 with a byte-order mark, which PowerShell's `>` writes. Other encodings
/// only differ inside comments.
fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn in_file(error: RecipeError, file: impl ToString) -> RecipeError {
    RecipeError { file: Some(file.to_string()), ..error }
}

fn check_size(bytes: usize) -> Result<(), RecipeError> {
    if bytes > MAX_BYTES {
        let problem = format!("the recipe is too large; allowed: {} KiB", MAX_BYTES / 1024);
        return Err(RecipeError::new("", problem));
    }
    Ok(())
}

fn check_format(format: Part) -> Result<(), String> {
    match format.parse::<f64>() {
        Some(format) if format == f64::from(FORMAT) => Ok(()),
        Some(format) if format > f64::from(FORMAT) => Err(format!(
            "this recipe has format {format}, which needs a newer Blockpath; this one reads {FORMAT}"
        )),
        _ => Err(format!("`{}` is not a recipe format; allowed: {FORMAT}", excerpt(format.text))),
    }
}

fn syntax_error(SpannedError { code, span }: SpannedError) -> RecipeError {
    let problem = match code {
        Error::ExceededRecursionLimit => {
            format!("brackets nest too deeply; allowed: {MAX_NESTING} levels")
        }
        Error::Eof => "the recipe ends early; the shortest is (base: \"continents\")".to_owned(),
        code => format!("this is not valid RON at column {}: {code}", span.end.col),
    };
    RecipeError { line: Some(span.end.line), ..RecipeError::new("", problem) }
}
