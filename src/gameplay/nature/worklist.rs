//! A queue of places that are visited a few at a time.

use std::collections::{HashMap, VecDeque};

use blockpath_voxel::BlockPos;

use crate::world::land::Cause;

/// How often a list is worked through, and how much of it each time.
#[derive(Clone, Copy)]
pub struct Pace {
    pub seconds: f32,
    pub places: usize,
}

/// Places in the order in which they were disturbed, each once, with its latest cause.
#[derive(Default)]
pub struct Worklist {
    order: VecDeque<BlockPos>,
    causes: HashMap<BlockPos, Cause>,
    /// The seconds that the list has waited since its last turn.
    waited: f32,
}

impl Worklist {
    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn push(&mut self, at: BlockPos, cause: Cause) {
        if self.causes.insert(at, cause).is_none() {
            self.order.push_back(at);
        }
    }

    /// Lets time pass, and visits the places whose turn has come. One for which `visit` returns
    /// false, as while its blocks load, keeps a place in the queue.
    pub fn work(
        &mut self,
        seconds: f32,
        pace: Pace,
        mut visit: impl FnMut(BlockPos, Cause) -> bool,
    ) {
        self.waited = if self.order.is_empty() { 0.0 } else { self.waited + seconds };
        if self.waited < pace.seconds {
            return;
        }
        self.waited = 0.0;
        for _ in 0..self.len().min(pace.places) {
            if let Some((at, cause)) =
                self.order.pop_front().and_then(|at| self.causes.remove_entry(&at))
                && !visit(at, cause)
            {
                self.push(at, cause);
            }
        }
    }
}
