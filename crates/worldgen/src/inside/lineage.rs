//! All that a path passes on to its children, in a few hundred bytes at any depth.

use blockpath_voxel::{Anchor, BlockPath, LocalPos, spiral_number};

use crate::seed::{Descent, Form, Seeds, mix};

/// The name and the seeds of one path.
#[derive(Clone, Copy)]
pub(super) struct Lineage {
    pub name: Anchor,
    pub full: Descent,
    pub column: Descent,
}

/// The short name by which a [`Nest`](super::Nest) asks for the edited chunk at `path`.
pub fn anchor_of(path: &BlockPath) -> Anchor {
    let region = Anchor(mix(Anchor::WORLD.0, spiral_number(path.region())));
    path.steps().iter().copied().fold(region, child_name)
}

fn child_name(parent: Anchor, LocalPos { x, y, z }: LocalPos) -> Anchor {
    Anchor(mix(parent.0, u32::from_le_bytes([x, y, z, 0]).into()))
}

impl Lineage {
    pub fn of(path: &BlockPath, seeds: &Seeds) -> Self {
        let [full, column] = [Form::Full, Form::Column].map(|form| seeds.descend(path, form));
        Self { name: anchor_of(path), full, column }
    }

    pub fn child(&self, step: LocalPos) -> Self {
        Self {
            name: child_name(self.name, step),
            full: self.full.child(step),
            column: self.column.child(step),
        }
    }
}
