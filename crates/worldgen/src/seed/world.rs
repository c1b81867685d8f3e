//! The seed of a whole world, and how it is written.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;
use xxhash_rust::xxh3::xxh3_64;

/// The number that picks one world out of those that a recipe can make.
///
/// It is read from a decimal integer (negative ones wrap to 64 bits), from `0x` hex, or from any
/// other text, which is hashed. A number may have a typeset minus sign or full-width characters;
/// one that does not fit 64 bits counts as text. Files hold it as a string, because JSON readers
/// round large numbers.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct WorldSeed(pub u64);

/// A seed with nothing in it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the seed is empty; give a number or any text")]
pub struct EmptySeed;

impl FromStr for WorldSeed {
    type Err = EmptySeed;

    fn from_str(text: &str) -> Result<Self, EmptySeed> {
        let text = text.trim();
        if text.is_empty() {
            return Err(EmptySeed);
        }
        let hashed = || xxh3_64(text.nfc().collect::<String>().as_bytes());
        Ok(Self(number(text).unwrap_or_else(hashed)))
    }
}

/// The plain form of a character in a number that is pasted from a page, or typed with an East
/// Asian input method. NFKC would miss the minus sign, and would make 2² into 22.
fn plain(character: char) -> char {
    match character {
        '\u{2212}' => '-',
        '！'..='～' => char::from(b'!' + (u32::from(character) - u32::from('！')) as u8),
        other => other,
    }
}

fn number(text: &str) -> Option<u64> {
    let text: &str = &text.chars().map(plain).collect::<String>();
    let size = text.strip_prefix(['+', '-']).unwrap_or(text);
    let hex = size.strip_prefix("0x").or_else(|| size.strip_prefix("0X"));
    let (digits, radix) = hex.map_or((size, 10), |digits| (digits, 16));
    let size = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    Some(if text.starts_with('-') { size.wrapping_neg() } else { size })
}

impl fmt::Display for WorldSeed {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl TryFrom<String> for WorldSeed {
    type Error = EmptySeed;

    fn try_from(text: String) -> Result<Self, EmptySeed> {
        text.parse()
    }
}

impl From<WorldSeed> for String {
    fn from(seed: WorldSeed) -> Self {
        seed.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seed(text: &str) -> u64 {
        text.parse::<WorldSeed>().unwrap().0
    }

    #[test]
    fn every_spelling_of_a_number_is_that_number() {
        assert_eq!(["255", " +255\n", "0255", "0xFF", "0Xff"].map(seed), [255; 5]);
        assert_eq!(["-1", "18446744073709551615", "0xffffffffffffffff"].map(seed), [u64::MAX; 3]);
        assert_eq!(["0", "-0"].map(seed), [0; 2]);
    }

    #[test]
    fn a_typeset_minus_and_full_width_digits_are_the_number() {
        assert_eq!(["\u{2212}5", "－５", "\u{2212}５", "-５"].map(seed), [seed("-5"); 4]);
        assert_eq!(["２５５", "＋2５5", "０ｘＦｆ", "\u{3000}２５５"].map(seed), [255; 4]);
        assert_eq!(seed("１２３４５６７８９０"), 1_234_567_890);
        assert_eq!(ron::from_str("\"\u{2212}1\""), Ok(WorldSeed(u64::MAX)));
        for text in ["ｇｌａｃｉｅｒ", "area\u{2212}５１", "\u{2212}", "１．５", "2²", "①"]
        {
            assert_eq!(seed(text), xxh3_64(text.as_bytes()));
        }
    }

    #[test]
    fn other_text_is_hashed_in_one_unicode_form() {
        assert_eq!(seed(" cafe\u{301} "), seed("caf\u{e9}"));
        for text in ["glacier", "18446744073709551616", "0x", "0x+1", "++1", "1.5", "1 2"] {
            assert_eq!(seed(text), xxh3_64(text.as_bytes()));
        }
        assert_eq!(" \t".parse::<WorldSeed>(), Err(EmptySeed));
    }

    #[test]
    fn a_seed_survives_a_file() {
        let seed = WorldSeed(u64::MAX - 1);
        assert_eq!(ron::from_str(&ron::to_string(&seed).unwrap()), Ok(seed));
    }
}
