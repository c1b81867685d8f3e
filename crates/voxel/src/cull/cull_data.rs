//! Where a stack has faces, and where it is solid.

use std::ops::Range;

use glam::{UVec3, Vec3A};

use super::Bounds;
use crate::mesh::{Face, Part, Quad, StackMesh};
use crate::{CHUNK_SIDE, Volume};

// In voxels.
const CLUSTER_SIDE: u32 = 8;
const PILLAR_SIDE: usize = 4;

/// Where a stack has faces, and where it is solid.
#[derive(Clone, Debug, PartialEq)]
pub struct CullData {
    /// Boxes of solid ground that stand on the bottom of the world, in voxels from the stack's corner.
    pub pillars: Vec<Bounds>,
    /// In the order of their quads.
    clusters: Vec<Cluster>,
}

/// Solid faces of one node that look one way and lie close together.
#[derive(Clone, Debug, PartialEq)]
pub struct Cluster {
    /// A range of [`StackMesh::quads`].
    pub quads: Range<u32>,
    /// Their voxels, counted from the node's corner.
    pub bounds: Bounds,
}

impl CullData {
    /// Reorders the quads within each [`Part::Opaque`] of `mesh`, which was made from `volume`.
    pub fn new(mesh: &mut StackMesh, volume: &Volume) -> Self {
        Self { pillars: pillars(volume), clusters: cluster(mesh) }
    }

    /// The clusters that make up the quads of one [`Part::Opaque`].
    pub fn clusters(&self, part: Range<u32>) -> impl Iterator<Item = &Cluster> {
        let first = self.clusters.partition_point(|cluster| cluster.quads.start < part.start);
        self.clusters[first..].iter().take_while(move |cluster| cluster.quads.end <= part.end)
    }
}

fn cluster(mesh: &mut StackMesh) -> Vec<Cluster> {
    let square = |quad: &Quad| (quad.voxel().z / CLUSTER_SIDE, quad.voxel().x / CLUSTER_SIDE);
    let mut clusters = Vec::new();
    for node in &mesh.nodes {
        for Range { mut start, end } in Face::CUBE.map(|face| node.quads(Part::Opaque(face))) {
            let part = &mut mesh.quads[start as usize..end as usize];
            part.sort_unstable_by_key(square);
            for group in part.chunk_by(|first, second| square(first) == square(second)) {
                let quads = start..start + group.len() as u32;
                start = quads.end;
                clusters.push(Cluster { quads, bounds: around(group) });
            }
        }
    }
    clusters
}

fn around(quads: &[Quad]) -> Bounds {
    let end_of = |quad: &Quad| {
        let ([across, along], [width, height]) = (quad.face().axes(), quad.size());
        quad.voxel() + across.as_uvec3() * (width - 1) + along.as_uvec3() * (height - 1) + 1
    };
    Bounds {
        min: quads.iter().map(|quad| quad.voxel()).fold(UVec3::MAX, UVec3::min).as_vec3a(),
        max: quads.iter().map(end_of).fold(UVec3::ZERO, UVec3::max).as_vec3a(),
    }
}

fn pillars(volume: &Volume) -> Vec<Bounds> {
    let side = CHUNK_SIDE as usize;
    let margin = (volume.footprint().width - side) / 2;
    let solid_height = |(x, z)| {
        let solid = volume.column(margin + x, margin + z).iter().take_while(|it| it.is_opaque());
        volume.heights().start + solid.count() as i32
    };
    let pillar = |(x, z)| {
        let top = square(PILLAR_SIDE, 1).map(|(i, j)| solid_height((x + i, z + j))).min();
        let min = Vec3A::new(x as f32, 0.0, z as f32);
        Bounds { min, max: (min + PILLAR_SIDE as f32).with_y(top.unwrap_or(0) as f32) }
    };
    square(side, PILLAR_SIDE).map(pillar).collect()
}

fn square(side: usize, step: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..side).step_by(step).flat_map(move |z| (0..side).step_by(step).map(move |x| (x, z)))
}
