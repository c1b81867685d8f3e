//! All that a path passes on to its children, in a few hundred bytes at any depth.

use blockpath_voxel::{Anchor, BlockPath, ChunkPos, LocalPos, spiral_number};

use crate::seed::{Descent, Form, Seeds, mix, step_number};

/// The name and the seeds of one path.
#[derive(Clone, Copy)]
pub(super) struct Lineage {
    pub name: Anchor,
    /// The name of its parent, and its last step.
    pub origin: (Anchor, LocalPos),
    pub full: Descent,
    pub column: Descent,
}

/// A short name for a path.
pub(super) fn anchor_of(path: &BlockPath) -> Anchor {
    let region = Anchor(mix(Anchor::WORLD.0, spiral_number(path.region())));
    path.steps().iter().copied().fold(region, child_name)
}

fn child_name(parent: Anchor, step: LocalPos) -> Anchor {
    Anchor(mix(parent.0, step_number(step)))
}

impl Lineage {
    /// The lineage of a chunk of the world, unless it lies outside.
    pub fn of_chunk(chunk: ChunkPos, seeds: &Seeds) -> Option<Self> {
        let mut region = BlockPath::of_chunk(chunk)?;
        let step = region.pop()?;
        let [full, column] = [Form::Full, Form::Column].map(|form| seeds.descend(&region, form));
        Some(
            Self { name: anchor_of(&region), origin: Default::default(), full, column }.child(step),
        )
    }

    pub fn child(&self, step: LocalPos) -> Self {
        Self {
            name: child_name(self.name, step),
            origin: (self.name, step),
            full: self.full.child(step),
            column: self.column.child(step),
        }
    }
}
