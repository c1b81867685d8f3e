//! Recipe files.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::limits::{MAX_BYTES, check_size};
use super::presets::Presets;
use super::{Recipe, RecipeError};

impl Presets {
    /// The preset of this name, or else the file at this path.
    pub fn open(&self, name_or_path: &Path) -> Result<Recipe, RecipeError> {
        let name = name_or_path.to_string_lossy();
        let looks_like_a_name = || !name.contains(['.', '/', '\\']) && !name_or_path.exists();
        let preset = self.recipe(&name);
        if preset.is_ok() || looks_like_a_name() { preset } else { self.load(name_or_path) }
    }

    fn load(&self, path: &Path) -> Result<Recipe, RecipeError> {
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| RecipeError::new("", format!("cannot read the recipe: {error}")))
            .and_then(|size| check_size(size).and_then(|()| self.parse(&decode(&bytes))))
            .map_err(|error| RecipeError { file: Some(path.display().to_string()), ..error })
    }
}

impl Recipe {
    /// The preset of this name, or else the file at this path.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, RecipeError> {
        Presets::built_in().open(name_or_path.as_ref())
    }

    /// Reads a recipe file.
    pub fn load(path: &Path) -> Result<Self, RecipeError> {
        Presets::built_in().load(path)
    }
}

/// Reads UTF-8, or UTF-16 with a byte-order mark, which PowerShell's `>` writes. Other encodings
/// only differ inside comments.
fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
