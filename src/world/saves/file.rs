//! One world's file: a redb database, in which each save is one transaction.

use std::path::{Path, PathBuf};

use blockpath_voxel::edit::Edits;
use redb::backends::InMemoryBackend;
use redb::{Builder, Database, ReadTransaction, ReadableDatabase, StorageBackend};

use super::connection::{CACHE_BYTES, Connection, builder};
use super::contents::{SavedWorld, Snapshot, Summary};
use super::error::SaveError;
use super::name::WorldName;
use super::tables::{read_stamp, read_summary, read_world, write_changes, write_origin};
use crate::io::output;

/// Reading a file takes at most about this many times its size in memory.
const MEMORY_FACTOR: u64 = 3;

/// A world's file, open for writing. Other processes can read it meanwhile, but not write.
pub struct SaveFile {
    path: PathBuf,
    /// It is made anew after a failed write, and when another program has changed the file.
    connection: Option<Connection>,
    /// What the file holds.
    saved: Edits,
    /// Written with every save. A file that has it holds nothing that this process has not seen.
    stamp: u64,
    /// The stamp and the edits that the file had when it was opened.
    found: (u64, Edits),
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
        let (stamp, saved) = (rand::random(), Edits::default());
        let found = (stamp, Edits::default());
        let mut file = Self { path: path.to_owned(), connection: None, saved, stamp, found };
        file.recreate(snapshot).map(|()| file)
    }

    /// Makes it again where it has gone missing.
    pub(super) fn recreate(&mut self, snapshot: &Snapshot) -> Result<(), SaveError> {
        let draft = output::draft(&self.path, |_| Ok(()));
        let draft = draft.map_err(|error| std::io::Error::other(format!("{error:#}")))?;
        let database = builder().create(draft.path())?;
        write_origin(&database, &snapshot.land.generator)?;
        write_changes(&database, snapshot, &Edits::default(), self.stamp)?;
        database.close()?;
        output::publish_new(draft, &self.path)?;
        // If it cannot be opened again now, the next save tries again and says why.
        self.connection = Connection::open(&self.path).ok();
        self.saved = snapshot.land.edits.clone();
        Ok(())
    }

    /// Opens a file to play in. Nothing is written to one that is damaged or too new.
    pub fn open(path: &Path) -> Result<(Self, SavedWorld), SaveError> {
        let (connection, world, found_stamp) = connect(path, |_, _| Ok(()))?;
        let (saved, found) = (world.edits.clone(), (found_stamp, world.edits.clone()));
        let (path, connection) = (path.to_owned(), Some(connection));
        Ok((Self { path, connection, saved, stamp: rand::random(), found }, world))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Moves it, unless another file is there.
    pub fn rename(&mut self, path: &Path) -> Result<(), SaveError> {
        if path.try_exists()? && !is_respelling(&self.path, path)? {
            return Err(std::io::Error::other("another world has that name").into());
        }
        std::fs::rename(&self.path, path)?;
        path.clone_into(&mut self.path);
        self.connection.iter_mut().for_each(|it| path.clone_into(&mut it.path));
        Ok(())
    }

    /// Whether it is as the last save left it, as far as its size and time show.
    pub(super) fn is_intact(&self) -> bool {
        self.connection.as_ref().is_some_and(Connection::is_intact)
    }

    /// Checks every byte, since size and time miss a change that fell within one of our own writes.
    pub(super) fn verify(&mut self) {
        let is_known = |stamp| [self.stamp, self.found.0].contains(&stamp);
        let is_sound = inspect(&self.path, read_stamp).is_ok_and(is_known);
        if let Some(connection) = self.connection.take_if(|_| !is_sound) {
            connection.abandon();
        }
    }

    /// Makes it the latest of its folder.
    pub(super) fn touch(&mut self) {
        self.connection.iter_mut().for_each(Connection::touch);
    }

    /// Writes what the file lacks: all of it, or none. Nothing is written to a file that now holds
    /// anything but an earlier state of this world.
    pub fn save(&mut self, snapshot: &Snapshot) -> Result<(), SaveError> {
        let intact = self.connection.take().filter(Connection::is_intact);
        let mut connection = intact.map_or_else(|| self.reconnect(), Ok)?;
        if let Err(error) = write_changes(&connection.database, snapshot, &self.saved, self.stamp) {
            connection.abandon();
            // Only reading it afresh tells whether the file is at fault, and takes the lock again.
            self.connection = self.reconnect().ok();
            return Err(match error {
                SaveError::File(_) => error,
                other => std::io::Error::other(other.to_string()).into(),
            });
        }
        connection.note_write();
        (self.connection, self.saved) = (Some(connection), snapshot.land.edits.clone());
        Ok(())
    }

    fn reconnect(&mut self) -> Result<Connection, SaveError> {
        // The one who wrote the stamp that was found may have gone on playing on another machine.
        let (connection, world, _) = connect(&self.path, |world, stamp| {
            let is_as_found = stamp == self.found.0 && are_equal(&world.edits, &self.found.1);
            (stamp == self.stamp || is_as_found).then_some(()).ok_or(SaveError::Replaced)
        })?;
        if !are_equal(&world.edits, &self.saved) {
            self.saved = world.edits;
        }
        Ok(connection)
    }
}

/// Locks a file for writing if its world and stamp pass `accept`, and returns those too.
fn connect(
    path: &Path,
    accept: impl Fn(&SavedWorld, u64) -> Result<(), SaveError>,
) -> Result<(Connection, SavedWorld, u64), SaveError> {
    let (mut world, stamp) = inspect(path, |it| Ok((read_world(it)?, read_stamp(it)?)))?;
    accept(&world, stamp)?;
    let connection = Connection::open(path)?;
    let locked = connection.database.begin_read()?;
    let locked_stamp = read_stamp(&locked)?;
    if locked_stamp != stamp {
        world = read_world(&locked)?;
        accept(&world, locked_stamp)?;
    }
    Ok((connection, world, locked_stamp))
}

fn are_equal(first: &Edits, second: &Edits) -> bool {
    let mut pairs = first.iter().zip(second.iter());
    first.len() == second.len() && pairs.all(|(a, b)| a.0 == b.0 && a.1.packed() == b.1.packed())
}

/// Whether `new` exists only because the disk ignores case and so takes it for `old`.
fn is_respelling(old: &Path, new: &Path) -> std::io::Result<bool> {
    // Some such disks number each spelling as a file of its own, so only the names can tell.
    let folded = |path| WorldName::of_file(path).to_string().to_lowercase();
    if folded(old) != folded(new) {
        return Ok(false);
    }
    let folder = std::path::absolute(new)?.with_file_name(".");
    let is_named_so = |it: &Path| {
        WorldName::of_file(it) == WorldName::of_file(new) && it.extension() == new.extension()
    };
    Ok(!folder.read_dir()?.flatten().any(|entry| is_named_so(&entry.path())))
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

#[cfg(test)]
mod tests {
    use super::*;

    /// It is asked when both names exist. On a disk that ignores case, only one of them is listed.
    #[test]
    fn a_name_is_only_a_new_spelling_unless_the_folder_lists_it_too() {
        let folder = tempfile::tempdir().unwrap();
        let [home, respelt, other] =
            ["home", "Home", "away"].map(|name| folder.path().join(format!("{name}.blockpath")));
        std::fs::write(&home, "").unwrap();
        assert!(is_respelling(&home, &respelt).unwrap() && !is_respelling(&home, &other).unwrap());
        std::fs::rename(&home, &respelt).unwrap();
        assert!(!is_respelling(&home, &respelt).unwrap());
    }
}
