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

/// The value in a file. The error names the file and its fault.
pub fn read<T: DeserializeOwned>(path: &Path) -> anyhow::Result<T> {
    parse(&read_bytes(path)?, |_| Ok(())).map_err(|why| anyhow!(unreadable(path, why)))
}

/// The value in a file, if there is such a file. One that holds none, or one that fails `check`, is
/// moved out of the way of the next write, and the error says where to.
pub fn read_or_set_aside<T: DeserializeOwned>(
    path: &Path,
    check: impl FnOnce(&T) -> Result<(), String>,
) -> anyhow::Result<Option<T>> {
    let Some(bytes) = path.is_file().then(|| read_bytes(path)).transpose()? else {
        return Ok(None);
    };
    parse(&bytes, check).map(Some).map_err(|why| {
        let fate = match output::set_aside(path) {
            Ok(kept) => format!("has been set aside as {}", kept.display()),
            Err(_) => "has been skipped".to_owned(),
        };
        anyhow!("{}, and {fate}", unreadable(path, why))
    })
}

/// A failure here is the disk's, and says nothing against the file.
fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    std::fs::read(path).map_err(|why| anyhow!(unreadable(path, why.into())))
}

fn parse<T: DeserializeOwned>(
    bytes: &[u8],
    check: impl FnOnce(&T) -> Result<(), String>,
) -> anyhow::Result<T> {
    let text = str::from_utf8(bytes)?.trim_start_matches(BYTE_ORDER_MARK);
    ensure!(!text.trim().is_empty(), "it is empty");
    let value = ron::from_str(text)?;
    check(&value).map_err(anyhow::Error::msg).map(|()| value)
}

fn unreadable(path: &Path, why: anyhow::Error) -> String {
    let name = path.file_name().unwrap_or_default().display();
    format!("{name} cannot be read ({:.QUOTED_CHARS$})", why.to_string())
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
