//! What has been changed in a landscape, and how that is laid over it.

mod chunk;
mod overlay;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::chunk::{Author, EditedChunk, PackedChunk, Run, UnpackError};
pub use self::overlay::{LAST_EDITED_LEVEL, overlay};
use crate::{BlockPath, Chunk, ChunkPos, Footprint, LocalPos, RegionPos};

/// The edited chunks of one landscape, by their paths.
///
/// A clone is a snapshot, and costs nothing until one of the two is changed.
#[derive(Clone, Debug, Default)]
pub struct Edits(Arc<BTreeMap<BlockPath, Arc<Siblings>>>);

/// The edited chunks whose paths differ only in the last step.
pub type Siblings = BTreeMap<LocalPos, Arc<Stored>>;

/// An edited chunk. One from a file stays packed until it is changed again.
#[derive(Clone, Debug)]
pub enum Stored {
    /// Ready to read and change.
    Open(EditedChunk),
    /// As a file holds it.
    Packed(PackedChunk),
}

impl Stored {
    /// Its blocks, unless it is packed and damaged.
    pub fn open(&self) -> Option<Cow<'_, EditedChunk>> {
        match self {
            Self::Open(chunk) => Some(Cow::Borrowed(chunk)),
            Self::Packed(packed) => packed.unpack().ok().map(Cow::Owned),
        }
    }

    /// The blocks that are not the generator's. This unpacks nothing.
    pub fn runs(&self) -> Vec<Run> {
        match self {
            Self::Open(chunk) => chunk.runs(),
            Self::Packed(packed) => packed.runs(),
        }
    }

    /// Its bytes.
    pub fn packed(&self) -> Cow<'_, PackedChunk> {
        match self {
            Self::Open(chunk) => Cow::Owned(chunk.pack()),
            Self::Packed(packed) => Cow::Borrowed(packed),
        }
    }
}

impl Edits {
    /// Whether nothing has been edited.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The number of edited chunks.
    pub fn len(&self) -> usize {
        self.0.values().map(|siblings| siblings.len()).sum()
    }

    /// Whether both are one snapshot.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.is_empty() && other.is_empty()
    }

    /// The chunk at `path`, if it has been edited.
    pub fn get(&self, mut path: BlockPath) -> Option<Cow<'_, EditedChunk>> {
        let step = path.pop()?;
        self.0.get(&path)?.get(&step)?.open()
    }

    /// Changes the chunk at `path`, which is `generated` if this is its first edit.
    pub fn change<T>(
        &mut self,
        mut path: BlockPath,
        generated: impl Fn() -> Chunk,
        change: impl FnOnce(&mut EditedChunk) -> T,
    ) -> Option<T> {
        let step = path.pop()?;
        let fresh = || EditedChunk::new(generated());
        let entry = self.siblings_mut(path).entry(step);
        let stored = Arc::make_mut(entry.or_insert_with(|| Arc::new(Stored::Open(fresh()))));
        if let Stored::Packed(packed) = stored {
            *stored = Stored::Open(packed.unpack().unwrap_or_else(|_| fresh()));
        }
        let Stored::Open(chunk) = stored else { return None };
        Some(change(chunk))
    }

    /// Adds a chunk from a file. A region's path names no chunk, and is ignored.
    pub fn insert(&mut self, mut path: BlockPath, chunk: PackedChunk) {
        if let Some(step) = path.pop() {
            self.siblings_mut(path).insert(step, Arc::new(Stored::Packed(chunk)));
        }
    }

    /// Every chunk.
    pub fn iter(&self) -> impl Iterator<Item = (BlockPath, &Stored)> {
        self.0.iter().flat_map(|(parent, siblings)| {
            siblings.iter().map(|(&step, chunk)| (parent.clone().child(step), &**chunk))
        })
    }

    /// Every path that has edited children, with those.
    pub fn families(&self) -> impl Iterator<Item = (&BlockPath, &Arc<Siblings>)> {
        self.0.iter()
    }

    /// The chunks that have been changed since `older` was cloned from this.
    pub fn changed_since<'a>(
        &'a self,
        older: &'a Self,
    ) -> impl Iterator<Item = (BlockPath, &'a Stored)> {
        self.0.iter().flat_map(|(parent, siblings)| {
            let before = older.0.get(parent);
            let is_kept = move |step, chunk| {
                before.and_then(|it| it.get(step)).is_some_and(|it| Arc::ptr_eq(it, chunk))
            };
            let changed = siblings.iter().filter(move |(step, chunk)| !is_kept(*step, *chunk));
            changed.map(|(&step, chunk)| (parent.clone().child(step), &**chunk))
        })
    }

    /// The edited chunks of the world itself, not of any block's inside, that `footprint` touches.
    pub fn under(&self, footprint: Footprint) -> Vec<(ChunkPos, &Stored)> {
        let last = footprint.column(footprint.width, footprint.depth).offset(-1, -1);
        let (first, last) = (footprint.min.at(0).chunk(), last.at(0).chunk());
        let (west_north, east_south) = (first.region(), last.region());
        let mut found = Vec::new();
        for x in west_north.x..=east_south.x {
            for region in (west_north.z..=east_south.z).map(|z| RegionPos::new(x, z)) {
                let Some(siblings) = BlockPath::of_region(region).and_then(|it| self.0.get(&it))
                else {
                    continue;
                };
                let corner = region.min_column().at(0).chunk();
                let row = |x: i64| (x - corner.x).clamp(0, u8::MAX.into()) as u8;
                let rows = LocalPos::new(row(first.x), 0, 0)..LocalPos::new(row(last.x + 1), 0, 0);
                let chunks = siblings.range(rows).map(|(step, chunk)| {
                    (corner.offset(step.x.into(), step.y.into(), step.z.into()), &**chunk)
                });
                found.extend(chunks.filter(|(at, _)| (first.z..=last.z).contains(&at.z)));
            }
        }
        found
    }

    fn siblings_mut(&mut self, parent: BlockPath) -> &mut Siblings {
        Arc::make_mut(Arc::make_mut(&mut self.0).entry(parent).or_default())
    }
}
