//! The names of worlds, and of their files.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use blockpath_worldgen::seed::WorldSeed;
use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

/// What the name of a saved world's file ends in.
const EXTENSION: &str = "blockpath";
/// The most bytes in a file's name before its extension. File systems allow 255 in all.
const LONGEST: usize = 200;
/// Some file system refuses each of these, except the percent sign, which escapes them.
const ESCAPED: &str = "/\\:*?\"<>|%";
/// Windows takes these for devices, the last two with any digit after them.
const DEVICES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// Whether a file is named as saved worlds are.
pub fn is_world_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// The name of a world: any text, trimmed, with its accents in one form.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldName(String);

impl WorldName {
    /// The name of the world in a file.
    pub fn of_file(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        Self(percent_decode_str(&stem).decode_utf8_lossy().nfc().collect())
    }

    /// The name of a world that the player has not named.
    pub(super) fn after_seed(seed: WorldSeed) -> Self {
        Self(format!("Seed {seed}"))
    }

    /// The name of its file, which is safe on every platform and differs for every world.
    pub fn file_name(&self) -> String {
        format!("{}.{EXTENSION}", self.stem())
    }

    /// This name, and then the same with 2, 3 and so on after it.
    pub fn and_numbered(&self) -> impl Iterator<Item = Self> {
        std::iter::once(self.clone())
            .chain((2..).map(move |number| Self(format!("{self} {number}"))))
    }

    fn stem(&self) -> String {
        let first_word = self.0.split('.').next().unwrap_or_default();
        let first_word = first_word.trim_end_matches(|it: char| it.is_ascii_digit()).to_lowercase();
        let is_special = self.0.starts_with('.') || DEVICES.contains(&first_word.as_str());
        let escape = |(at, letter): (usize, char)| {
            if letter.is_ascii_control() || ESCAPED.contains(letter) || is_special && at == 0 {
                format!("%{:02X}", u32::from(letter))
            } else {
                letter.to_string()
            }
        };
        self.0.char_indices().map(escape).collect()
    }
}

impl FromStr for WorldName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = Self(text.trim().nfc().collect());
        match name.stem().len() {
            0 => Err("a world's name cannot be empty".to_owned()),
            1..=LONGEST => Ok(name),
            _ => Err(format!("the name is too long for a file; it may take {LONGEST} bytes")),
        }
    }
}

impl fmt::Display for WorldName {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_is_one_visible_file_that_gives_the_name_back() {
        for text in ["../up", "a/b", "a%2Fb", "d:\\x", "..", "Île d’été", "COM1.x", "v1.2", "a\tb"]
        {
            let name: WorldName = text.parse().unwrap();
            let file = name.file_name();
            assert!(!file.contains(['/', '\\', ':']) && !file.starts_with(['.', 'C']));
            assert_eq!(Path::new(&file).components().count(), 1);
            assert_eq!(WorldName::of_file(Path::new(&file)), name);
        }
        assert_eq!(" cafe\u{301} ".parse::<WorldName>(), "caf\u{e9}".parse());
        assert!(" ".parse::<WorldName>().is_err() && "/".repeat(99).parse::<WorldName>().is_err());
    }
}
