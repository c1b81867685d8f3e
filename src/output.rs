//! Writes files whole or not at all.

use std::fs::File;
use std::io::{BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

/// Makes the file at `path`, and its folder, from what `write` writes.
///
/// The file appears only once it is complete. Until then, and on failure, an old one is untouched.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let attempt = || -> anyhow::Result<()> {
        replacement(path, write)?.persist(path).map_err(std::io::Error::from)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// As [`write_whole`], but a name that is taken gets a number instead. Returns the path used.
pub fn write_new(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<PathBuf> {
    let attempt = || -> anyhow::Result<PathBuf> {
        let draft = draft(path, write)?;
        let claimed = claim(path, |path| File::create_new(path).map(drop))?;
        draft.persist(&claimed).map_err(std::io::Error::from)?;
        Ok(claimed)
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Makes an empty folder at `path`, numbered if that name is taken. Returns the path used.
pub fn new_folder(path: &Path) -> anyhow::Result<PathBuf> {
    let parent = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let made = parent.and_then(|()| claim(path, |path| std::fs::create_dir(path)));
    made.with_context(|| format!("cannot make {}", path.display()))
}

/// The first of `name`, `name-2`, `name-3` and so on that `create` does not find taken.
fn claim(path: &Path, create: impl Fn(&Path) -> std::io::Result<()>) -> std::io::Result<PathBuf> {
    let (mut candidate, mut number) = (path.to_owned(), 1);
    loop {
        match create(&candidate) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            outcome => return outcome.map(|()| candidate),
        }
        let stem = path.file_stem().unwrap_or_default().display();
        candidate.set_file_name(format!("{stem}-{number}"));
        candidate.add_extension(path.extension().unwrap_or_default());
    }
}

/// Fails now, before any long work, if [`write_whole`] could not make the file.
pub fn check_writable(path: &Path) -> anyhow::Result<()> {
    let attempt = replacement(path, |_| Ok(()));
    attempt.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// A [`draft`] that can take the place of `path`.
fn replacement(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<NamedTempFile> {
    ensure!(!path.is_dir(), "it is a folder");
    draft(path, write)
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
        .make_in(folder, crate::interrupt::create_unfinished)?;
    let mut writer = BufWriter::new(draft.as_file());
    write(&mut writer)?;
    writer.into_inner().map_err(std::io::IntoInnerError::into_error)?;
    Ok(draft)
}
