//! The two tables of a world's file. docs/saves.md gives their format.

use std::fmt::Display;
use std::str::FromStr;

use blockpath_voxel::edit::{Edits, PackedChunk, UnpackError};
use blockpath_worldgen::GENERATOR_VERSION;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::{self, Recipe};
use blockpath_worldgen::seed::WorldSeed;
use redb::{
    Database, ReadOnlyTable, ReadTransaction, ReadableTable, ReadableTableMetadata, TableDefinition,
};

use super::contents::{SavedWorld, Snapshot, Summary};
use super::error::SaveError;
use super::player::SavedPlayer;

/// The version of the format. It rises only when older programs would misread or spoil a world.
const FORMAT: u32 = 1;
/// Facts about the world, as text, and its thumbnail.
const FACTS: Table = TableDefinition::new("world");
/// Each edited chunk, under its path.
const CHUNKS: Table = TableDefinition::new("chunks");
/// The most bytes in any value but the recipe. The busiest chunk takes under a quarter of it.
const MAX_VALUE_BYTES: usize = 1 << 20;

type Table = TableDefinition<'static, &'static str, &'static [u8]>;

/// Writes the facts that never change.
pub(super) fn write_origin(database: &Database, generator: &Generator) -> Result<(), SaveError> {
    let transaction = database.begin_write()?;
    for (key, text) in [
        ("format", FORMAT.to_string()),
        ("generator", GENERATOR_VERSION.to_string()),
        ("seed", generator.seed().to_string()),
        ("recipe", generator.recipe().to_ron()),
    ] {
        transaction.open_table(FACTS)?.insert(key, text.as_bytes())?;
    }
    Ok(transaction.commit()?)
}

/// Writes the player, and the chunks that differ from `saved`, in one transaction.
pub(super) fn write_changes(
    database: &Database,
    snapshot: &Snapshot,
    saved: &Edits,
    stamp: u64,
) -> Result<(), SaveError> {
    let transaction = database.begin_write()?;
    let player = ron::to_string(&snapshot.player).map_err(std::io::Error::other)?;
    let mut facts = transaction.open_table(FACTS)?;
    facts.insert("player", player.as_bytes())?;
    facts.insert("stamp", stamp.to_string().as_bytes())?;
    if let Some(thumbnail) = &snapshot.thumbnail {
        facts.insert("thumbnail", thumbnail.as_slice())?;
    }
    let mut chunks = transaction.open_table(CHUNKS)?;
    // A chunk can go again: the last save may have landed a block there that flew on.
    for (path, _) in saved.changed_since(&snapshot.land.edits) {
        chunks.remove(path.to_string().as_str())?;
    }
    for (path, chunk) in snapshot.land.edits.changed_since(saved) {
        chunks.insert(path.to_string().as_str(), chunk.packed().bytes())?;
    }
    drop((facts, chunks));
    Ok(transaction.commit()?)
}

pub(super) fn read_world(transaction: &ReadTransaction) -> Result<SavedWorld, SaveError> {
    let (summary, mut edits) = (read_summary(transaction)?, Edits::default());
    let chunks = transaction.open_table(CHUNKS)?;
    for row in chunks.iter()? {
        let (path, bytes) = row?;
        let path = path.value().parse().map_err(|error| SaveError::damaged("chunks", error))?;
        let chunk = PackedChunk::new(bounded("chunks", bytes.value())?);
        let chunk = chunk.map_err(|error| match error {
            UnpackError::Unknown(block) => SaveError::newer(block),
            garbled => SaveError::damaged("chunks", garbled),
        })?;
        edits.insert(path, chunk);
    }
    Ok(SavedWorld { summary, edits })
}

pub(super) fn read_summary(transaction: &ReadTransaction) -> Result<Summary, SaveError> {
    let facts = transaction.open_table(FACTS)?;
    let version = |key, known| match fact(&facts, key, u32::from_str)? {
        newer if newer > known => Err(SaveError::newer(format!(
            "its {key} is version {newer}, and this one knows {known}"
        ))),
        version => Ok(version),
    };
    version("format", FORMAT)?;
    let generator = version("generator", GENERATOR_VERSION)?;
    // A world is not refused for its picture.
    let thumbnail = facts.get("thumbnail")?.filter(|it| it.value().len() <= MAX_VALUE_BYTES);
    Ok(Summary {
        seed: fact(&facts, "seed", WorldSeed::from_str)?,
        recipe: fact(&facts, "recipe", Recipe::from_ron)?.into(),
        generator,
        player: fact(&facts, "player", SavedPlayer::from_str)?,
        chunks: transaction.open_table(CHUNKS)?.len()?,
        thumbnail: thumbnail.map(|it| it.value().to_vec()).unwrap_or_default(),
    })
}

pub(super) fn read_stamp(transaction: &ReadTransaction) -> Result<u64, SaveError> {
    fact(&transaction.open_table(FACTS)?, "stamp", u64::from_str)
}

fn fact<T, E: Display>(
    facts: &ReadOnlyTable<&'static str, &'static [u8]>,
    key: &str,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T, SaveError> {
    let bytes = facts.get(key)?.ok_or_else(|| SaveError::damaged(key, "nothing is there"))?;
    let text = String::from_utf8_lossy(bounded(key, bytes.value())?);
    parse(&text).map_err(|error| SaveError::damaged(key, error))
}

fn bounded<'a>(part: &str, value: &'a [u8]) -> Result<&'a [u8], SaveError> {
    let limit = if part == "recipe" { recipe::MAX_BYTES } else { MAX_VALUE_BYTES };
    if value.len() > limit {
        let fault = format!("a record is too large; allowed: {} KiB", limit / 1024);
        return Err(SaveError::damaged(part, fault));
    }
    Ok(value)
}
