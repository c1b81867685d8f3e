//! Writes files whole or not at all.

use std::fs::File;
use std::io::{BufWriter, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use tempfile::NamedTempFile;

/// Models run to hundreds of megabytes, for which the usual 8 KiB means many calls to the system.
const BUFFER_BYTES: usize = 64 << 10;

/// Makes the file at `path`, and its folder, from what `write` writes.
///
/// The file appears only once it is complete. Until then, and on failure, an old one is untouched.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let attempt = || -> anyhow::Result<()> {
        synced(replacement(path, write)?)?.persist(path).map_err(std::io::Error::from)?;
        Ok(())
    };
    attempt().with_context(|| cannot_write(path))
}

/// As [`write_whole`], but a name that is taken gets a number instead. Returns the path used.
pub fn write_new(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<PathBuf> {
    let attempt = || -> anyhow::Result<PathBuf> {
        let draft = synced(draft(path, write)?)?;
        let claimed = claim(path, |path| File::create_new(path).map(drop))?;
        draft.persist(&claimed).map_err(std::io::Error::from)?;
        Ok(claimed)
    };
    attempt().with_context(|| cannot_write(path))
}

/// Without this, a power cut can leave the new name on a file whose bytes never reached the disk.
fn synced(draft: NamedTempFile) -> std::io::Result<NamedTempFile> {
    match draft.as_file().sync_all() {
        // Some network file systems have no such call.
        Err(error)
            if ![ErrorKind::Unsupported, ErrorKind::InvalidInput].contains(&error.kind()) =>
        {
            Err(error)
        }
        _ => Ok(draft),
    }
}

/// Gives a [`draft`] whose bytes are on the disk the name `path`, unless that is taken.
pub fn publish_new(draft: NamedTempFile, path: &Path) -> std::io::Result<()> {
    // Some drivers for exFAT can neither rename without replacing nor link.
    if let Err(refusal) = draft.persist_noclobber(path) {
        File::create_new(path)?;
        refusal.file.persist(path).inspect_err(|_| _ = std::fs::remove_file(path))?;
    }
    // The name then outlasts a power cut, on the systems that can sync a folder.
    _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Moves a damaged file to `NAME.damaged`, numbered if that is taken. Returns the path used.
pub fn set_aside(path: &Path) -> std::io::Result<PathBuf> {
    let kept = claim(&path.with_added_extension("damaged"), |it| File::create_new(it).map(drop))?;
    std::fs::rename(path, &kept).inspect_err(|_| _ = std::fs::remove_file(&kept))?;
    Ok(kept)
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
    replacement(path, |_| Ok(())).map(drop).with_context(|| cannot_write(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// A [`draft`] that can take the place of `path`.
fn replacement(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> anyhow::Result<()>,
) -> anyhow::Result<NamedTempFile> {
    // Only the renaming, after all the work, would show a folder or too long a name.
    let ends_in_a_slash = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!path.is_dir() && !ends_in_a_slash, "it is a folder");
    draft(path, |file| {
        path.try_exists()?;
        write(file)
    })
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
        .make_in(folder, crate::io::interrupt::create_unfinished)?;
    let mut writer = BufWriter::with_capacity(BUFFER_BYTES, draft.as_file());
    write(&mut writer)?;
    writer.into_inner().map_err(std::io::IntoInnerError::into_error)?;
    Ok(draft)
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn new_files_of_one_name_all_survive_in_a_folder_that_was_missing() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("missing/too/shot.png");
        let write = |number: u8| write_new(&path, |file| Ok(file.write_all(&[number])?)).unwrap();
        let paths: Vec<_> = (0..10).map(write).collect();
        assert!(paths[9].ends_with("shot-10.png"));
        assert!(paths.iter().map(|path| std::fs::read(path).unwrap()[0]).eq(0..10));
    }

    #[test]
    fn a_write_that_fails_leaves_the_old_file_and_no_other() {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("shot.png");
        std::fs::write(&path, "old").unwrap();
        let fail = |file: &mut BufWriter<&File>| {
            file.write_all(&[0; 100_000])?;
            anyhow::bail!("the disk is full")
        };
        assert!(write_whole(&path, fail).is_err() && write_new(&path, fail).is_err());
        assert_eq!(std::fs::read(&path).unwrap(), b"old");
        assert_eq!(home.path().read_dir().unwrap().count(), 1);
    }
}
