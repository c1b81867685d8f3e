//! Keeps the generated land near the player, so that reading or editing it generates nothing.

use std::sync::Arc;

use blockpath_voxel::edit::{Edits, LAST_EDITED_LEVEL, overlay};
use blockpath_voxel::mesh::Mesher;
use blockpath_voxel::{
    Anchor, ColumnPos, Footprint, Landscape, Level, NodeKey, Patch, Underground,
};
use blockpath_worldgen::cache::Cache;

/// How many stacks are kept. Each takes about half a megabyte.
const KEPT_STACKS: usize = 64;

/// A landscape, and its most recently used stacks of blocks.
pub(super) struct Generated {
    pub source: Arc<dyn Landscape>,
    stacks: Cache<Footprint, Arc<Patch>>,
}

/// A landscape with a snapshot of its edits laid over it.
pub(super) struct Edited {
    pub generated: Arc<Generated>,
    pub edits: Edits,
}

/// The columns that are meshed for the stack of blocks over `column`.
pub(super) fn stack_footprint(column: ColumnPos) -> Footprint {
    Mesher::footprint(NodeKey::stack_over(Anchor::WORLD, Level::BLOCKS, column))
}

impl Generated {
    pub fn new(source: Arc<dyn Landscape>) -> Self {
        Self { source, stacks: Cache::new(KEPT_STACKS) }
    }

    /// Reads every block over `footprint`. They are kept if it is a [`stack_footprint`].
    pub fn read<T>(&self, footprint: Footprint, read: impl FnOnce(&Patch) -> T) -> T {
        let generate = || self.source.generate(footprint, Underground::Whole);
        if footprint != stack_footprint(footprint.column(footprint.width / 2, footprint.depth / 2))
        {
            return read(&generate());
        }
        read(&self.stacks.get_or_make(footprint, || Arc::new(generate())))
    }
}

impl Landscape for Edited {
    fn generate(&self, footprint: Footprint, underground: Underground) -> Patch {
        let source = || self.generated.source.generate(footprint, underground);
        if footprint.level > LAST_EDITED_LEVEL {
            return source();
        }
        match self.edits.under(footprint) {
            chunks if chunks.is_empty() => source(),
            chunks if footprint.level > Level::BLOCKS => overlay(&source(), &chunks, underground),
            chunks => self.generated.read(footprint, |whole| overlay(whole, &chunks, underground)),
        }
    }
}
