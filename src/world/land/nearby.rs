//! The blocks that the game is using, loaded off the main thread.

use std::collections::{BTreeMap, HashMap};

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use blockpath_voxel::{BlockId, BlockPos, Chunk, ChunkPos, rules};

use super::Land;
use crate::core::job;
use crate::core::schedule::GameSystems;
use crate::world::view::View;

/// Blocks this near to the camera are always wanted. It is beyond the player's reach by enough
/// that every stack which an edit remeshes is already generated.
const RADIUS: i64 = 20;
/// Those this near are asked for first.
const FIRST_RADIUS: i64 = 2;
/// A camera that is faster than this, in blocks a second, would outrun the chunks that it asked for.
const TOP_SPEED: f64 = 100.0;
/// The most chunks that load at once. More would pile up behind a fast flight.
const MOST_LOADING: usize = 8;
/// A chunk that nothing has wanted for this many frames is dropped.
const KEPT_FRAMES: u64 = 600;

/// Loads [`Nearby`] before each frame's input, and empties it when [`Land`] is replaced.
pub fn plugin(app: &mut App) {
    app.init_resource::<Nearby>().add_systems(Update, load_chunks.in_set(GameSystems::Load));
}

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
    pub(crate) fn set(&mut self, position: BlockPos, block: BlockId) {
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

fn load_chunks(
    time: Res<Time<Real>>,
    land: Res<Land>,
    view: Res<View>,
    mut nearby: ResMut<Nearby>,
    mut last_eye: Local<Option<DVec3>>,
) {
    if land.is_changed() {
        *nearby = Nearby::default();
    }
    nearby.frame += 1;
    let flown = last_eye.replace(view.pose.eye).map_or(0.0, |last| last.distance(view.pose.eye));
    if flown <= TOP_SPEED * time.delta_secs_f64() {
        nearby.want(view.pose.block(), FIRST_RADIUS);
        nearby.want(view.pose.block(), RADIUS);
    }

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
