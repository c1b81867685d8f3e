//! The one way in which systems change blocks, and the history that undoes it.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPos};

use crate::world::land::{Land, Nearby};

/// How many of the player's deeds can be undone.
const MOST_DEEDS: usize = 1000;

/// A block has changed.
#[derive(Message, Clone, Copy, Debug)]
pub struct BlockChanged {
    /// Where.
    pub at: BlockPos,
    /// What it was.
    pub before: BlockId,
    /// What it is.
    pub after: BlockId,
    /// Who put it there.
    pub author: Author,
    /// What led to it. An undo has no cause, and nothing follows from it.
    pub cause: Option<Cause>,
}

/// The deed of the player's that a change follows from, however many steps later.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    deed: u64,
    /// Where it was done.
    pub place: BlockPos,
}

/// The player's latest deeds, each with all that followed from it.
#[derive(Resource, Default)]
pub struct History {
    deeds: VecDeque<(u64, Vec<Change>)>,
    /// The number of the latest deed, and of the latest that is too old to be undone.
    count: u64,
    forgotten: u64,
}

struct Change {
    at: BlockPos,
    before: (BlockId, Author),
    after: BlockId,
}

/// Changes blocks, and tells the rest of the game.
#[derive(SystemParam)]
pub struct Editor<'w> {
    land: ResMut<'w, Land>,
    /// The blocks as they are.
    pub nearby: ResMut<'w, Nearby>,
    /// What can be undone.
    pub history: ResMut<'w, History>,
    changes: MessageWriter<'w, BlockChanged>,
}

impl History {
    /// Starts a deed.
    pub fn begin(&mut self, place: BlockPos) -> Cause {
        self.count += 1;
        self.deeds.push_back((self.count, Vec::new()));
        if self.deeds.len() > MOST_DEEDS
            && let Some((oldest, _)) = self.deeds.pop_front()
        {
            self.forgotten = oldest;
        }
        Cause { deed: self.count, place }
    }

    /// Whether the player has taken a deed back, so that nothing more may follow from it.
    pub fn is_undone(&self, cause: Cause) -> bool {
        cause.deed > self.forgotten && self.index_of(cause).is_none()
    }

    fn index_of(&self, cause: Cause) -> Option<usize> {
        self.deeds.binary_search_by_key(&cause.deed, |(deed, _)| *deed).ok()
    }
}

impl Editor<'_> {
    /// The land that is edited.
    pub fn land(&self) -> &Land {
        &self.land
    }

    /// Changes a block, unless it is so already, lies outside the world, or `cause` is undone.
    pub fn set(&mut self, at: BlockPos, block: BlockId, author: Author, cause: Cause) -> bool {
        if self.history.is_undone(cause) || self.nearby.get(at) == Some(block) {
            return false;
        }
        let Some(before) = self.write(at, (block, author), Some(cause)) else { return false };
        if let Some(index) = self.history.index_of(cause) {
            self.history.deeds[index].1.push(Change { at, before, after: block });
        }
        true
    }

    /// Takes back the latest deed, with whatever flowed, fell or grew from it.
    pub fn undo(&mut self) {
        let Some((_, changes)) = self.history.deeds.pop_back() else { return };
        for Change { at, before, after } in changes.into_iter().rev() {
            if self.nearby.get(at).unwrap_or_else(|| self.land.block(at)) == after {
                self.write(at, before, None);
            }
        }
    }

    fn write(
        &mut self,
        at: BlockPos,
        (after, author): (BlockId, Author),
        cause: Option<Cause>,
    ) -> Option<(BlockId, Author)> {
        // A changed `Land` would load the whole view again.
        let before = self.land.bypass_change_detection().set(at, after, author)?;
        self.nearby.set(at, after);
        self.changes.write(BlockChanged { at, before: before.0, after, author, cause });
        Some(before)
    }
}

/// Deeds in one land cannot be undone in another.
pub(super) fn forget(mut history: ResMut<History>) {
    *history = History { count: history.count, forgotten: history.count, ..default() };
}
