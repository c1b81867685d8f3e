//! The key of whatever is streamed or stored.

use glam::{DVec3, I64Vec3};

use crate::{CHUNK_SIDE, ColumnPos, Footprint, Level};

/// Names the block path that a node's offset is measured from, by a hash of that path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Anchor(pub u64);

impl Anchor {
    /// The empty path: offsets count from the world's origin.
    pub const WORLD: Self = Self(0);
}

/// A node of 32³ voxels at some level of detail.
///
/// Nodes are streamed a *stack* at a time: all those over one square of land. A stack goes by the
/// key of its lowest node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeKey {
    /// What `offset` is measured from.
    pub anchor: Anchor,
    /// How large its voxels are.
    pub level: Level,
    /// Its position, in nodes of its level.
    pub offset: I64Vec3,
}

impl NodeKey {
    /// The stack at `level` that covers a column.
    pub fn stack_over(anchor: Anchor, level: Level, column: ColumnPos) -> Self {
        let width = CHUNK_SIDE * level.stride();
        let offset = I64Vec3::new(column.x.div_euclid(width), 0, column.z.div_euclid(width));
        Self { anchor, level, offset }
    }

    /// The node of the same level that lies this many nodes away.
    pub fn shifted(self, nodes: I64Vec3) -> Self {
        Self { offset: self.offset + nodes, ..self }
    }

    /// The four stacks that cover this one at the next finer level.
    pub fn quarters(self) -> [Self; 4] {
        let first = Self { level: Level(self.level.0 - 1), offset: self.offset * 2, ..self };
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, z)| first.shifted(I64Vec3::new(x, 0, z)))
    }

    /// The size of one voxel, in blocks.
    pub fn voxel_size(self) -> I64Vec3 {
        I64Vec3::new(self.level.stride(), self.level.voxel_height(), self.level.stride())
    }

    /// The node's width along x and z, in blocks.
    pub fn width(self) -> i64 {
        CHUNK_SIDE * self.level.stride()
    }

    /// The corner with the lowest coordinates, in blocks.
    pub fn min_corner(self) -> I64Vec3 {
        self.offset * self.voxel_size() * CHUNK_SIDE
    }

    /// That corner as seen from `eye`.
    pub fn min_corner_from(self, eye: DVec3) -> DVec3 {
        self.min_corner().as_dvec3() - eye
    }

    /// The 32 by 32 columns under the node.
    pub fn footprint(self) -> Footprint {
        let (corner, side) = (self.min_corner(), CHUNK_SIDE as usize);
        let min = ColumnPos::new(corner.x, corner.z);
        Footprint { level: self.level, min, width: side, depth: side }
    }
}
