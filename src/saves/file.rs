//! One world's file: a redb database, in which each save is one transaction.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;

use blockpath_voxel::edit::{Edits, PackedChunk, UnpackError};
use blockpath_worldgen::GENERATOR_VERSION;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;
use redb::backends::InMemoryBackend;
use redb::{
    Builder, ConcurrencyMode, Database, ReadOnlyTable, ReadTransaction, ReadableDatabase,
    ReadableTable, ReadableTableMetadata, StorageBackend, TableDefinition,
};

use super::SavedPlayer;
use crate::land::Land;
use crate::output;

/// The version of the format. It rises only when older programs would misread or spoil a world.
const FORMAT: u32 = 1;
/// Facts about the world, as text, and its thumbnail.
const FACTS: Table = TableDefinition::new("world");
/// Each edited chunk, under its path.
const CHUNKS: Table = TableDefinition::new("chunks");
/// A world is read once and then kept in memory, so redb need keep little.
const CACHE_BYTES: usize = 4 << 20;

type Table = TableDefinition<'static, &'static str, &'static [u8]>;

/// Why a world could not be read or written. The file is then as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    /// Another process is playing it.
    #[error("it is open in another copy of the game; close that one first")]
    InUse,
    /// Another process saved to it while this one could not.
    #[error("another copy of the game has changed it")]
    Overtaken,
    /// It is no world, or not a whole one.
    #[error("it is damaged or is not a saved world, and has been left untouched ({0})")]
    Damaged(String),
    /// It was saved by a later release.
    #[error("it needs a newer Blockpath, and has been left untouched ({0})")]
    Newer(String),
    /// The disk refused.
    #[error("{0}")]
    File(#[from] std::io::Error),
}

/// All of a saved world but its chunks.
#[derive(Clone, Debug)]
pub struct Summary {
    /// Its seed.
    pub seed: WorldSeed,
    /// Its recipe.
    pub recipe: Arc<Recipe>,
    /// The version of the generator that it was made with.
    pub generator: u32,
    /// The player and the hour.
    pub player: SavedPlayer,
    /// How many chunks are edited.
    pub chunks: u64,
    /// A PNG picture, or nothing.
    pub thumbnail: Vec<u8>,
}

/// What a file holds.
#[derive(Clone, Debug)]
pub struct SavedWorld {
    /// All but its chunks.
    pub summary: Summary,
    /// Its chunks.
    pub edits: Edits,
}

/// A world at one moment, to be saved.
#[derive(Clone)]
pub struct Snapshot {
    /// The seed, the recipe and the edits.
    pub land: Land,
    /// The player and the hour.
    pub player: SavedPlayer,
    /// A new PNG picture of it, if there is one.
    pub thumbnail: Option<Vec<u8>>,
}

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

    /// Whether it has this land's seed and recipe.
    pub fn is_of(&self, land: &Land) -> bool {
        land.is_from(self.seed, &self.recipe)
    }
}

impl SavedWorld {
    /// Reads a file, which is never changed. It may be in use, or have been cut off by a crash.
    pub fn read(path: &Path) -> Result<Self, SaveError> {
        inspect(path, read_world)
    }

    /// Its land, with its edits.
    pub fn land(&self) -> Land {
        let mut land = Land::new(self.summary.seed, self.summary.recipe.clone());
        land.edits = self.edits.clone();
        land
    }
}

impl SaveFile {
    /// Makes a file, whole or not at all, and never over another.
    pub fn create(path: &Path, snapshot: &Snapshot) -> Result<Self, SaveError> {
        let draft = output::draft(path, |_| Ok(()));
        let draft = draft.map_err(|error| std::io::Error::other(format!("{error:#}")))?;
        let (generator, stamp) = (&snapshot.land.generator, rand::random());
        let lasting = [
            ("format", FORMAT.to_string()),
            ("generator", GENERATOR_VERSION.to_string()),
            ("seed", generator.seed().to_string()),
            ("recipe", generator.recipe().to_ron()),
        ];
        let database = builder().create(draft.path())?;
        write(&database, snapshot, &Edits::default(), stamp, &lasting)?;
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
        if let Err(error) = write(&database, snapshot, &self.saved, self.stamp, &[]) {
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

fn write(
    database: &Database,
    snapshot: &Snapshot,
    saved: &Edits,
    stamp: u64,
    more_facts: &[(&str, String)],
) -> Result<(), SaveError> {
    let transaction = database.begin_write()?;
    let player = ron::to_string(&snapshot.player).map_err(std::io::Error::other)?;
    let mut facts = transaction.open_table(FACTS)?;
    for (key, text) in [("player", player), ("stamp", stamp.to_string())].iter().chain(more_facts) {
        facts.insert(key, text.as_bytes())?;
    }
    if let Some(thumbnail) = &snapshot.thumbnail {
        facts.insert("thumbnail", thumbnail.as_slice())?;
    }
    let mut chunks = transaction.open_table(CHUNKS)?;
    for (path, chunk) in snapshot.land.edits.changed_since(saved) {
        chunks.insert(path.to_string().as_str(), chunk.packed().bytes())?;
    }
    drop((facts, chunks));
    Ok(transaction.commit()?)
}

/// Checks every checksum of a file, and then reads from it.
fn inspect<T>(
    path: &Path,
    read: impl FnOnce(&ReadTransaction) -> Result<T, SaveError>,
) -> Result<T, SaveError> {
    // Opening a pipe would wait for its writer.
    if !std::fs::metadata(path)?.is_file() {
        return Err(SaveError::Damaged("it is not a file".to_owned()));
    }
    match builder().set_check_integrity_on_open(true).open_read_only(path) {
        Err(redb::DatabaseError::RepairAborted) => {
            // It was not closed. Recovery writes, so it is tried on a copy in memory.
            let (copy, bytes) = (InMemoryBackend::new(), std::fs::read(path)?);
            copy.set_len(bytes.len() as u64)
                .and_then(|()| copy.write(0, &bytes))
                .map_err(redb::DatabaseError::from)?;
            read(
                &Builder::new()
                    .set_check_integrity_on_open(true)
                    .create_with_backend(copy)?
                    .begin_read()?,
            )
        }
        database => read(&database?.begin_read()?),
    }
}

fn read_world(transaction: &ReadTransaction) -> Result<SavedWorld, SaveError> {
    let (summary, mut edits) = (read_summary(transaction)?, Edits::default());
    let chunks = transaction.open_table(CHUNKS)?;
    for row in chunks.iter()? {
        let (path, bytes) = row?;
        let chunk = PackedChunk::new(bytes.value()).map_err(|error| match error {
            UnpackError::Unknown(block) => SaveError::Newer(block.to_string()),
            garbled => damaged("chunks", garbled),
        })?;
        edits.insert(path.value().parse().map_err(|error| damaged("chunks", error))?, chunk);
    }
    Ok(SavedWorld { summary, edits })
}

fn read_summary(transaction: &ReadTransaction) -> Result<Summary, SaveError> {
    let facts = transaction.open_table(FACTS)?;
    let version = |key, known| match fact(&facts, key, u32::from_str)? {
        newer if newer > known => Err(SaveError::Newer(format!(
            "its {key} is version {newer}, and this one knows {known}"
        ))),
        version => Ok(version),
    };
    version("format", FORMAT)?;
    let generator = version("generator", GENERATOR_VERSION)?;
    let player =
        Some(fact(&facts, "player", |text| ron::from_str(text))?).filter(SavedPlayer::is_sound);
    Ok(Summary {
        seed: fact(&facts, "seed", WorldSeed::from_str)?,
        recipe: fact(&facts, "recipe", Recipe::from_ron)?.into(),
        generator,
        player: player.ok_or_else(|| damaged("player", "a number is out of range"))?,
        chunks: transaction.open_table(CHUNKS)?.len()?,
        thumbnail: facts.get("thumbnail")?.map(|it| it.value().to_vec()).unwrap_or_default(),
    })
}

fn read_stamp(transaction: &ReadTransaction) -> Result<u64, SaveError> {
    fact(&transaction.open_table(FACTS)?, "stamp", u64::from_str)
}

fn fact<T, E: Display>(
    facts: &ReadOnlyTable<&'static str, &'static [u8]>,
    key: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, SaveError> {
    let bytes = facts.get(key)?.ok_or_else(|| damaged(key, "nothing is there"))?;
    parse(&String::from_utf8_lossy(bytes.value())).map_err(|error| damaged(key, error))
}

fn damaged(part: &str, fault: impl Display) -> SaveError {
    SaveError::Damaged(format!("in its {part}, {:.300}", fault.to_string()))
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
