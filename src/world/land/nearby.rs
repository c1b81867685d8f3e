//! The blocks that the game is using, loaded off the main thread.

use std::collections::{BTreeMap, HashMap};

use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use blockpath_voxel::{BlockId, BlockPos, Chunk, ChunkPos, rules};

use super::Land;
use crate::core::job;

/// The most chunks that load at once. More would pile up behind a fast flight.
const MOST_LOADING: usize = 8;
/// A chunk that nothing has wanted for this many frames is dropped.
const KEPT_FRAMES: u64 = 600;

/// The chunks round the camera and wherever else something happens, with their edits.
///
/// Reading never waits: what is not loaded yet is `None`.
#[derive(Resource, Default)]
pub struct Nearby {
    chunks: HashMap<ChunkPos, Loaded>,
    /// In the order in which they were asked for this frame.
    wanted: Vec<ChunkPos>,
    loading: BTreeMap<ChunkPos, Task<Chunk>>,
    frame: u64,
}

struct Loaded {
    chunk: Chunk,
    last_wanted: u64,
}

impl Nearby {
    /// How far down a block's shade reaches, in blocks.
    pub const SHADE_REACH: i64 = 48;

    /// A chunk, if it is loaded.
    pub fn chunk(&self, position: ChunkPos) -> Option<&Chunk> {
        Some(&self.chunks.get(&position)?.chunk)
    }

    /// A block, if it is loaded.
    pub fn get(&self, position: BlockPos) -> Option<BlockId> {
        Some(self.chunk(position.chunk())?.get(position.local()))
    }

    /// Asks for every block within `radius` of `center`, and tells whether all are loaded. Keep
    /// asking for as long as they are needed.
    pub fn want(&mut self, center: BlockPos, radius: i64) -> bool {
        let [first, last] = [-radius, radius].map(|by| center.offset(by, by, by));
        self.want_between(first, last)
    }

    /// Does the same for the box from `first` to `last`.
    pub fn want_between(&mut self, first: BlockPos, last: BlockPos) -> bool {
        let mut loaded = true;
        for position in ChunkPos::between(first.chunk(), last.chunk()) {
            match self.chunks.get_mut(&position) {
                Some(chunk) => chunk.last_wanted = self.frame,
                None => {
                    loaded = false;
                    self.wanted.push(position);
                }
            }
        }
        loaded
    }

    /// Whether any chunk is on its way.
    pub fn is_loading(&self) -> bool {
        !self.loading.is_empty() || !self.wanted.is_empty()
    }

    /// Follows an edit of [`Land`].
    pub(super) fn set(&mut self, position: BlockPos, block: BlockId) {
        if let Some(loaded) = self.chunks.get_mut(&position.chunk()) {
            loaded.chunk.set(position.local(), block);
        }
    }
}

impl rules::Blocks for Nearby {
    fn block(&self, position: BlockPos) -> BlockId {
        self.get(position).unwrap_or(BlockId::STONE)
    }

    fn is_shaded(&self, position: BlockPos) -> bool {
        (1..=Self::SHADE_REACH).any(|up| self.block(position.offset(0, up, 0)).is_opaque())
    }
}

/// Takes in finished chunks and starts on wanted ones. A new [`Land`] empties it all.
pub(super) fn load_chunks(land: Res<Land>, mut nearby: ResMut<Nearby>) {
    if land.is_changed() {
        *nearby = Nearby::default();
    }
    nearby.frame += 1;

    let Nearby { chunks, wanted, loading, frame } = &mut *nearby;
    loading.retain(|&position, task| {
        let Some(generated) = check_ready(task) else { return true };
        let chunk = land.edited_chunk(position).map_or(generated, |it| it.blocks().clone());
        chunks.insert(position, Loaded { chunk, last_wanted: *frame });
        false
    });
    chunks.retain(|_, chunk| chunk.last_wanted + KEPT_FRAMES > *frame);
    for position in wanted.drain(..).filter(|position| !chunks.contains_key(position)) {
        if loading.len() < MOST_LOADING {
            loading.entry(position).or_insert_with(|| {
                let land = land.clone();
                job::spawn(move || land.generated_chunk(position))
            });
        }
    }
}
