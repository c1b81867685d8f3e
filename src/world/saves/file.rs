//! One world's file: a redb database, in which each save is one transaction.

use std::path::{Path, PathBuf};

use blockpath_voxel::edit::Edits;
use redb::backends::InMemoryBackend;
use redb::{Builder, ConcurrencyMode, Database, ReadTransaction, ReadableDatabase, StorageBackend};

use super::tables::{read_stamp, read_summary, read_world, write_changes, write_origin};
use super::{SaveError, SavedWorld, Snapshot, Summary};
use crate::io::output;

/// A world is read once and then kept in memory, so redb need keep little.
const CACHE_BYTES: usize = 4 << 20;
/// Reading a file takes at most about this many times its size in memory.
const MEMORY_FACTOR: u64 = 3;

/// A world's file, open for writing. Other processes can read it meanwhile, but not write.
pub struct SaveFile {
    path: PathBuf,
    /// redb must be opened anew after a failed write.
    database: Option<Database>,
    saved: Edits,
    /// Written with every save. Another number in the file means that someone else has saved since.
    stamp: u64,
    /// The stamp that the file had when it was opened.
    found_stamp: u64,
}

impl Summary {
    /// Reads it from a file, which is never changed.
    pub fn read(path: &Path) -> Result<Self, SaveError> {
        inspect(path, read_summary)
    }
}

impl SavedWorld {
    /// Reads a file, which is never changed. It may be in use, or have been cut off by a crash.
    pub fn read(path: &Path) -> Result<Self, SaveError> {
        inspect(path, read_world)
    }
}

impl SaveFile {
    /// Makes a file, whole or not at all, and never over another.
    pub fn create(path: &Path, snapshot: &Snapshot) -> Result<Self, SaveError> {
        let draft = output::draft(path, |_| Ok(()));
        let draft = draft.map_err(|error| std::io::Error::other(format!("{error:#}")))?;
        let (database, stamp) = (builder().create(draft.path())?, rand::random());
        write_origin(&database, &snapshot.land.generator)?;
        write_changes(&database, snapshot, &Edits::default(), stamp)?;
        database.close()?;
        draft.persist_noclobber(path).map_err(|refusal| refusal.error)?;
        // If it cannot be opened again now, the next save tries again and says why.
        let (database, saved) = (builder().open(path).ok(), snapshot.land.edits.clone());
        Ok(Self { path: path.to_owned(), database, saved, stamp, found_stamp: stamp })
    }

    /// Opens a file to play in. Nothing is written to one that is damaged or too new.
    pub fn open(path: &Path) -> Result<(Self, SavedWorld), SaveError> {
        let (mut world, stamp) = inspect(path, |it| Ok((read_world(it)?, read_stamp(it)?)))?;
        let database = builder().open(path)?;
        let locked = database.begin_read()?;
        let found_stamp = read_stamp(&locked)?;
        if found_stamp != stamp {
            world = read_world(&locked)?;
        }
        let (path, saved) = (path.to_owned(), world.edits.clone());
        Ok((
            Self { path, database: Some(database), saved, stamp: rand::random(), found_stamp },
            world,
        ))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Moves it, unless another file is there.
    pub fn rename(&mut self, path: &Path) -> Result<(), SaveError> {
        if path.try_exists()? {
            return Err(std::io::Error::other("another world has that name").into());
        }
        std::fs::rename(&self.path, path)?;
        path.clone_into(&mut self.path);
        Ok(())
    }

    /// Writes what has changed since the last save that succeeded: all of it, or none.
    pub fn save(&mut self, snapshot: &Snapshot) -> Result<(), SaveError> {
        // Whatever went into a file that has been deleted would be lost with it.
        std::fs::metadata(&self.path)?;
        let database = self.database.take().map_or_else(|| self.reopen(), Ok)?;
        if let Err(error) = write_changes(&database, snapshot, &self.saved, self.stamp) {
            drop(database);
            self.database = self.reopen().ok();
            return Err(error);
        }
        (self.database, self.saved) = (Some(database), snapshot.land.edits.clone());
        Ok(())
    }

    fn reopen(&self) -> Result<Database, SaveError> {
        let database = builder().set_check_integrity_on_open(true).open(&self.path)?;
        let stamp = read_stamp(&database.begin_read()?)?;
        [self.stamp, self.found_stamp]
            .contains(&stamp)
            .then_some(database)
            .ok_or(SaveError::Overtaken)
    }
}

fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.set_concurrency_mode(ConcurrencyMode::SingleWriter).set_cache_size(CACHE_BYTES);
    builder
}

/// Checks every checksum of a file, and then reads from it.
fn inspect<T>(
    path: &Path,
    read: impl FnOnce(&ReadTransaction) -> Result<T, SaveError>,
) -> Result<T, SaveError> {
    check_readable(path)?;
    match builder().set_check_integrity_on_open(true).open_read_only(path) {
        Err(redb::DatabaseError::RepairAborted) => read(&recovered_copy(path)?.begin_read()?),
        database => read(&database?.begin_read()?),
    }
}

fn check_readable(path: &Path) -> Result<(), SaveError> {
    let metadata = std::fs::metadata(path)?;
    // Opening a pipe would wait for its writer.
    if !metadata.is_file() {
        return Err(SaveError::Damaged("it is not a file".to_owned()));
    }
    // redb takes the memory for a record of any size, and aborts the process if there is none.
    let needed = metadata.len().saturating_mul(MEMORY_FACTOR).try_into().unwrap_or(usize::MAX);
    let room = std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(needed);
    room.map_err(|_| SaveError::TooLarge(metadata.len() / 1_000_000))
}

/// A file that was never closed. Recovery writes, so it is done on a copy in memory.
fn recovered_copy(path: &Path) -> Result<Database, SaveError> {
    let (copy, bytes) = (InMemoryBackend::new(), std::fs::read(path)?);
    let copied = copy.set_len(bytes.len() as u64).and_then(|()| copy.write(0, &bytes));
    copied.map_err(redb::DatabaseError::from)?;
    drop(bytes);
    let mut builder = Builder::new();
    builder.set_cache_size(CACHE_BYTES).set_check_integrity_on_open(true);
    Ok(builder.create_with_backend(copy)?)
}
