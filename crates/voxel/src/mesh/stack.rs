//! The finished meshes of a stack, sorted into parts that are drawn or skipped as one.

use std::ops::Range;

use super::quad::{Face, Quad};
use crate::NodeKey;

/// A set of a node's quads that is drawn, or skipped, as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Solid faces that look one way.
    Opaque(Face),
    /// Buried faces on one side of the node. They close the gap to a neighbour of another level.
    Seam(Face),
    /// Leaves with holes, seen from both sides.
    Leaves,
    /// Grass, flowers and weed.
    Plants,
    /// The surface of water.
    Water,
}

impl Part {
    pub(super) const COUNT: usize = 15;

    pub(super) const fn index(self) -> usize {
        match self {
            Self::Opaque(face) => face as usize,
            Self::Seam(face) => Face::CUBE.len() + face as usize,
            Self::Leaves => 12,
            Self::Plants => 13,
            Self::Water => 14,
        }
    }
}

/// Where one node's quads are among those of its stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeMesh {
    /// The node.
    pub key: NodeKey,
    starts: [u32; Part::COUNT + 1],
}

impl NodeMesh {
    /// The quads of one part, as a range of [`StackMesh::quads`].
    #[inline]
    pub fn quads(&self, part: Part) -> Range<u32> {
        self.starts[part.index()]..self.starts[part.index() + 1]
    }

    /// Whether it has any quads but seams.
    #[inline]
    pub fn has_surface(&self) -> bool {
        let start = |part: Part| self.starts[part.index()];
        start(Part::Opaque(Face::West)) < start(Part::Seam(Face::West))
            || start(Part::Leaves) < self.starts[Part::COUNT]
    }
}

/// The meshes of a stack of nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StackMesh {
    /// The nodes that have any quads, from the top down.
    pub nodes: Vec<NodeMesh>,
    /// The quads of them all.
    pub quads: Vec<Quad>,
}

impl StackMesh {
    /// Moves the quads of one node, listed by [`Part::index`], to the end.
    pub(super) fn append(&mut self, key: NodeKey, parts: &mut [Vec<Quad>; Part::COUNT]) {
        let mut starts = [self.quads.len() as u32; Part::COUNT + 1];
        self.quads.reserve(parts.iter().map(Vec::len).sum());
        for (part, end) in parts.iter_mut().zip(&mut starts[1..]) {
            self.quads.append(part);
            *end = self.quads.len() as u32;
        }
        if starts[0] < starts[Part::COUNT] {
            self.nodes.push(NodeMesh { key, starts });
        }
    }

    /// Drops every part of a node that `keep` refuses.
    pub fn retain(&mut self, keep: impl Fn(NodeKey, Part) -> bool) {
        let all = std::mem::take(&mut self.quads);
        let sided = [Part::Opaque, Part::Seam].into_iter().flat_map(|part| Face::CUBE.map(part));
        let parts = sided.chain([Part::Leaves, Part::Plants, Part::Water]);
        self.nodes.retain_mut(|node| {
            let mut starts = [self.quads.len() as u32; Part::COUNT + 1];
            for part in parts.clone() {
                let Range { start, end } = node.quads(part);
                if start < end && keep(node.key, part) {
                    self.quads.extend(&all[start as usize..end as usize]);
                }
                starts[part.index() + 1] = self.quads.len() as u32;
            }
            node.starts = starts;
            starts[0] < starts[Part::COUNT]
        });
    }
}
