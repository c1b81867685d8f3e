//! Groups a node's solid faces by place, for a renderer that pays for each quad that it is sent.

use std::ops::Range;

use glam::UVec3;

use super::{Face, Part, Quad, StackMesh};

/// Voxels along the side of the squares that group them.
const SIDE: u32 = 8;

/// Solid faces of one node that look one way and lie close together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cluster {
    /// A range of [`StackMesh::quads`].
    pub quads: Range<u32>,
    /// The lowest corner of a box round their voxels, counted from the node's.
    pub min: UVec3,
    /// Its highest corner.
    pub max: UVec3,
}

impl Cluster {
    /// The clusters that make up one part of a node, among `all` those of its stack.
    pub fn within(all: &[Self], part: Range<u32>) -> impl Iterator<Item = &Self> {
        let first = all.partition_point(|cluster| cluster.quads.start < part.start);
        all[first..].iter().take_while(move |cluster| cluster.quads.end <= part.end)
    }

    fn around(quads: &[Quad], start: u32) -> Self {
        let end_of = |quad: &Quad| {
            let ([across, along], [width, height]) = (quad.face().axes(), quad.size());
            quad.voxel() + across.as_uvec3() * (width - 1) + along.as_uvec3() * (height - 1) + 1
        };
        Self {
            quads: start..start + quads.len() as u32,
            min: quads.iter().map(|quad| quad.voxel()).fold(UVec3::MAX, UVec3::min),
            max: quads.iter().map(end_of).fold(UVec3::ZERO, UVec3::max),
        }
    }
}

impl StackMesh {
    /// Reorders the quads within each [`Part::Opaque`], and fills in [`StackMesh::clusters`].
    pub fn cluster(&mut self) {
        let square = |quad: &Quad| (quad.voxel().z / SIDE, quad.voxel().x / SIDE);
        self.clusters.clear();
        for node in &self.nodes {
            for Range { mut start, end } in Face::CUBE.map(|face| node.quads(Part::Opaque(face))) {
                let part = &mut self.quads[start as usize..end as usize];
                part.sort_unstable_by_key(square);
                for group in part.chunk_by(|first, second| square(first) == square(second)) {
                    self.clusters.push(Cluster::around(group, start));
                    start += group.len() as u32;
                }
            }
        }
    }
}
