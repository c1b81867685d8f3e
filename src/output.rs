//! Writes files whole or not at all.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

/// Makes the file at `path`, and its folder, from what `write` writes.
///
/// The file appears only once it is complete. Until then, and on failure, an old one is untouched.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let attempt = || -> anyhow::Result<()> {
        draft(path, write)?.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// A finished temporary file in the folder of `path`, where renaming it is atomic.
pub fn draft(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<NamedTempFile> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().context("it is not the name of a file")?;
    std::fs::create_dir_all(folder)?;
    // Made like any other file, because a temporary one would be private to its owner.
    let draft = tempfile::Builder::new()
        .prefix(".blockpath-")
        .make_in(folder, |path| File::create_new(path))?;
    let mut writer = BufWriter::new(draft.as_file());
    write(&mut writer)?;
    writer.into_inner().map_err(std::io::IntoInnerError::into_error)?;
    Ok(draft)
}
