//! Why a world could not be read or written.

use std::fmt::Display;

/// How many characters of a fault a message repeats, since that may quote the file.
const QUOTED_CHARS: usize = 300;

/// Why a world could not be read or written. The file is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Another process is playing it.
    #[error("it is open in another copy of the game; close that one first")]
    InUse,
    /// Its path now holds another world, or a copy that has been played elsewhere.
    #[error("a different world has taken its place")]
    Replaced,
    /// It is no world, or not a whole one.
    #[error("it is damaged or is not a saved world, and has been left untouched ({0})")]
    Damaged(String),
    /// It was saved by a later release.
    #[error("it needs a newer Blockpath, and has been left untouched ({0})")]
    Newer(String),
    /// This process could not hold it.
    #[error("it is too large for the memory that there is, and has been left untouched ({0} MB)")]
    TooLarge(u64),
    /// The disk refused.
    #[error(transparent)]
    File(#[from] std::io::Error),
}

impl SaveError {
    pub(super) fn damaged(part: &str, fault: impl Display) -> Self {
        Self::Damaged(format!("in its {part}, {:.QUOTED_CHARS$}", fault.to_string()))
    }

    pub(super) fn newer(novelty: impl Display) -> Self {
        Self::Newer(format!("{:.QUOTED_CHARS$}", novelty.to_string()))
    }
}

impl From<redb::Error> for SaveError {
    fn from(error: redb::Error) -> Self {
        use std::io::ErrorKind::{InvalidData, UnexpectedEof};
        match error {
            redb::Error::DatabaseAlreadyOpen | redb::Error::LockProtocolMismatch => Self::InUse,
            redb::Error::Io(error) if ![InvalidData, UnexpectedEof].contains(&error.kind()) => {
                Self::File(error)
            }
            error => Self::Damaged(error.to_string()),
        }
    }
}

/// Lets `?` take each of redb's kinds of error.
macro_rules! from_redb {
    ($($kind:ident),+) => {$(
        impl From<redb::$kind> for SaveError {
            fn from(error: redb::$kind) -> Self {
                redb::Error::from(error).into()
            }
        }
    )+};
}

from_redb!(CommitError, DatabaseError, StorageError, TableError, TransactionError);
