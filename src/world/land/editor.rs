//! The one way in which systems change blocks, and the history that undoes it.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPos};

use super::{Land, Nearby};

/// How many steps can be undone.
const MOST_UNDO_STEPS: usize = 1000;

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

/// The edit of the player's that a change follows from, however long after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The number of its undo step. A later one has a higher number.
    pub step: u64,
    /// Where it was done.
    pub place: BlockPos,
}

/// The undo steps: the player's latest edits, each with all that followed from it.
#[derive(Resource, Default)]
pub struct History {
    steps: VecDeque<(u64, Vec<Change>)>,
    /// The number of the latest step, and of the latest that is too old to be undone.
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
    /// Starts an undo step.
    pub fn begin(&mut self, place: BlockPos) -> Cause {
        self.count += 1;
        self.steps.push_back((self.count, Vec::new()));
        if self.steps.len() > MOST_UNDO_STEPS
            && let Some((oldest, _)) = self.steps.pop_front()
        {
            self.forgotten = oldest;
        }
        Cause { step: self.count, place }
    }

    /// Whether the player has undone a step, so that nothing more may follow from it.
    pub fn is_undone(&self, cause: Cause) -> bool {
        cause.step > self.forgotten && self.index_of(cause).is_none()
    }

    fn index_of(&self, cause: Cause) -> Option<usize> {
        self.steps.binary_search_by_key(&cause.step, |(step, _)| *step).ok()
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
            self.history.steps[index].1.push(Change { at, before, after: block });
        }
        true
    }

    /// Takes back the latest step, with whatever flowed, fell or grew from it.
    pub fn undo(&mut self) {
        let Some((_, changes)) = self.history.steps.pop_back() else { return };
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

/// Edits in one land cannot be undone in another.
pub(super) fn forget(mut history: ResMut<History>) {
    *history = History { count: history.count, forgotten: history.count, ..default() };
}
