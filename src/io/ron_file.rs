//! Small files in RON, which a player may also edit by hand.

use std::io::Write;
use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::io::output;

/// Some editors start a file with this.
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The value in a file.
pub fn read<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    Ok(ron::from_str(std::fs::read_to_string(path)?.trim_start_matches(BYTE_ORDER_MARK))?)
}

/// Writes a value, whole or not at all.
pub fn write(path: &Path, value: &impl Serialize) -> anyhow::Result<()> {
    let text = ron::ser::to_string_pretty(value, Default::default())?;
    output::write_whole(path, |file| Ok(file.write_all(text.as_bytes())?))
}

/// Whether a file is named like one.
pub fn is_one(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}
