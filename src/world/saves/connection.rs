//! A database that is open for writing, in a file that other programs may change under it.

use std::fs::{File, Metadata};
use std::ops::Bound;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::SystemTime;

use redb::backends::FileBackend;
use redb::{BackendError, Builder, ConcurrencyMode, Database, StorageBackend};
use same_file::Handle;

use super::error::SaveError;

/// A world is read once and then kept in memory, so redb need keep little.
pub(super) const CACHE_BYTES: usize = 4 << 20;

/// The settings that all who share a file must agree on.
pub(super) fn builder() -> Builder {
    let mut builder = Builder::new();
    builder.set_concurrency_mode(ConcurrencyMode::SingleWriter).set_cache_size(CACHE_BYTES);
    builder
}

/// An open database, and what its file was like after the last write.
pub(super) struct Connection {
    pub database: Database,
    pub path: PathBuf,
    handle: Handle,
    seen: Option<(u64, SystemTime)>,
    is_detached: Arc<AtomicBool>,
}

impl Connection {
    /// Opens a file whose checksums are known to be right.
    pub fn open(path: &Path) -> Result<Self, SaveError> {
        let file = File::options().read(true).write(true).open(path)?;
        let (handle, is_detached) = (Handle::from_file(file.try_clone()?)?, Arc::default());
        let backend = Detachable(FileBackend::new(file), Arc::clone(&is_detached));
        let database = builder().create_with_backend(backend)?;
        let seen = size_and_time(handle.as_file().metadata());
        Ok(Self { database, path: path.to_owned(), handle, seen, is_detached })
    }

    /// Takes the file as it is now for this process's own work.
    pub fn note_write(&mut self) {
        self.seen = size_and_time(self.handle.as_file().metadata());
    }

    /// Whether the path still leads to this file, and no one else has written to it.
    pub fn is_intact(&self) -> bool {
        size_and_time(self.path.metadata()) == self.seen
            && Handle::from_path(&self.path).is_ok_and(|found| found == self.handle)
    }

    /// Makes now the time of its last change.
    pub fn touch(&mut self) {
        if self.is_intact() {
            _ = self.handle.as_file().set_modified(SystemTime::now());
            self.note_write();
        }
    }

    /// Closes it without touching the file again.
    pub fn abandon(self) {
        self.is_detached.store(true, Ordering::SeqCst);
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // Closing writes, which would spoil a world that has been copied over this one.
        self.is_detached.fetch_or(!self.is_intact(), Ordering::SeqCst);
    }
}

fn size_and_time(metadata: std::io::Result<Metadata>) -> Option<(u64, SystemTime)> {
    metadata.and_then(|it| Ok((it.len(), it.modified()?))).ok()
}

/// A file whose bytes are out of reach once the flag is set. Its locks can still be released.
#[derive(Debug)]
struct Detachable(FileBackend, Arc<AtomicBool>);

impl Detachable {
    fn attached(&self) -> Result<&FileBackend, BackendError> {
        let detached = || BackendError::Io(std::io::Error::other("the file has been replaced"));
        (!self.1.load(Ordering::SeqCst)).then_some(&self.0).ok_or_else(detached)
    }
}

macro_rules! forward_locks {
    ($($method:ident -> $answer:ty),+) => {$(
        fn $method(&self, start: Bound<u64>, end: Bound<u64>) -> Result<$answer, BackendError> {
            self.0.$method(start, end)
        }
    )+};
}

impl StorageBackend for Detachable {
    fn len(&self) -> Result<u64, BackendError> {
        self.attached()?.len()
    }

    fn read(&self, offset: u64, out: &mut [u8]) -> Result<(), BackendError> {
        self.attached()?.read(offset, out)
    }

    fn set_len(&self, len: u64) -> Result<(), BackendError> {
        self.attached()?.set_len(len)
    }

    fn sync_data(&self) -> Result<(), BackendError> {
        self.attached()?.sync_data()
    }

    fn write(&self, offset: u64, data: &[u8]) -> Result<(), BackendError> {
        self.attached()?.write(offset, data)
    }

    fn close(&self) -> Result<(), BackendError> {
        self.0.close()
    }

    forward_locks!(
        try_lock_range -> bool,
        try_lock_shared_range -> bool,
        query_lock_range -> bool,
        lock_range -> (),
        lock_shared_range -> (),
        unlock_range -> ()
    );
}
