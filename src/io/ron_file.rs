//! Small files in RON, which a player may also edit by hand.

use std::io::Write;
use std::path::Path;

use anyhow::{anyhow, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::io::output;

/// Some editors start a file with this.
const BYTE_ORDER_MARK: char = '\u{feff}';
/// How many characters of a fault a message repeats, since that may quote the file.
const QUOTED_CHARS: usize = 200;

/// The value in a file, if there is such a file. One that cannot be read or fails `check` is moved
/// out of the way of the next write, and the error says where to.
pub fn read_or_set_aside<T: DeserializeOwned>(
    path: &Path,
    check: impl FnOnce(&T) -> Result<(), String>,
) -> anyhow::Result<Option<T>> {
    let read = || -> anyhow::Result<T> {
        let text = std::fs::read_to_string(path)?;
        let text = text.trim_start_matches(BYTE_ORDER_MARK);
        ensure!(!text.trim().is_empty(), "it is empty");
        let value = ron::from_str(text)?;
        check(&value).map_err(anyhow::Error::msg).map(|()| value)
    };
    path.is_file().then(read).transpose().map_err(|error| {
        let fate = match output::set_aside(path) {
            Ok(kept) => format!("has been set aside as {}", kept.display()),
            Err(_) => "has been skipped".to_owned(),
        };
        let name = path.file_name().unwrap_or_default().display();
        anyhow!("{name} cannot be read ({:.QUOTED_CHARS$}), and {fate}", error.to_string())
    })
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
