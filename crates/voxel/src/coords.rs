//! Positions at each scale. Y is up.
//!
//! ```text
//! region (1024³ blocks)  ⊃  chunk (32³ blocks)  ⊃  block
//! ```

use glam::{DVec3, I64Vec3};
use serde::{Deserialize, Serialize};

/// Blocks along one side of a chunk, and voxels along one side of any node.
pub const CHUNK_SIDE: i64 = 32;
/// Blocks along one side of a region.
pub const REGION_SIDE: i64 = CHUNK_SIDE * CHUNK_SIDE;
/// Blocks exist at heights from 0 up to, and not including, this.
pub const MAX_HEIGHT: i64 = REGION_SIDE;
/// How far the world reaches from the origin along x and z, in blocks.
pub const WORLD_LIMIT: i64 = 1_000_000_000_000;

/// Declares a position type whose fields are all whole numbers along named axes.
macro_rules! position {
    ($(#[$doc:meta])* $name:ident($($axis:ident),+): $number:ty) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name {
            $(#[doc = concat!("Along the ", stringify!($axis), " axis.")] pub $axis: $number,)+
        }

        impl $name {
            /// The position with these coordinates.
            pub const fn new($($axis: $number),+) -> Self {
                Self { $($axis),+ }
            }
        }
    };
}

position! {
    /// One block of the world.
    BlockPos(x, y, z): i64
}
position! {
    /// One column of blocks, from bedrock to sky.
    ColumnPos(x, z): i64
}
position! {
    /// One chunk, counted in chunks from the origin.
    ChunkPos(x, y, z): i64
}
position! {
    /// One region, counted in regions from the origin.
    RegionPos(x, z): i64
}
position! {
    /// One of the 32³ parts of a region, a chunk or a block. Each coordinate is below 32.
    LocalPos(x, y, z): u8
}

impl BlockPos {
    /// The block that holds `point`.
    pub fn containing(point: DVec3) -> Self {
        point.floor().as_i64vec3().into()
    }

    /// The column that this block stands in.
    pub const fn column(self) -> ColumnPos {
        ColumnPos::new(self.x, self.z)
    }

    /// The chunk that holds this block.
    pub const fn chunk(self) -> ChunkPos {
        ChunkPos::new(
            self.x.div_euclid(CHUNK_SIDE),
            self.y.div_euclid(CHUNK_SIDE),
            self.z.div_euclid(CHUNK_SIDE),
        )
    }

    /// Where this block lies in its chunk.
    pub const fn local(self) -> LocalPos {
        LocalPos::wrapping(self.x, self.y, self.z)
    }

    /// The block that lies this far away.
    pub const fn offset(self, x: i64, y: i64, z: i64) -> Self {
        Self::new(self.x + x, self.y + y, self.z + z)
    }
}

impl From<I64Vec3> for BlockPos {
    fn from(vector: I64Vec3) -> Self {
        Self::new(vector.x, vector.y, vector.z)
    }
}

impl From<BlockPos> for I64Vec3 {
    fn from(block: BlockPos) -> Self {
        Self::new(block.x, block.y, block.z)
    }
}

impl ColumnPos {
    /// The block of this column at height `y`.
    pub const fn at(self, y: i64) -> BlockPos {
        BlockPos::new(self.x, y, self.z)
    }

    /// The column that lies this far away.
    pub const fn offset(self, x: i64, z: i64) -> Self {
        Self::new(self.x + x, self.z + z)
    }

    /// The region that holds this column.
    pub const fn region(self) -> RegionPos {
        self.at(0).chunk().region()
    }
}

impl ChunkPos {
    /// The chunk's block with the lowest coordinates.
    pub const fn min_block(self) -> BlockPos {
        BlockPos::new(self.x * CHUNK_SIDE, self.y * CHUNK_SIDE, self.z * CHUNK_SIDE)
    }

    /// One of its blocks.
    pub const fn block(self, place: LocalPos) -> BlockPos {
        self.min_block().offset(place.x as i64, place.y as i64, place.z as i64)
    }

    /// The chunk that lies this many chunks away.
    pub const fn offset(self, x: i64, y: i64, z: i64) -> Self {
        Self::new(self.x + x, self.y + y, self.z + z)
    }

    /// Every chunk from `first` to `last`, both included, a stack at a time.
    pub fn between(first: Self, last: Self) -> impl Iterator<Item = Self> {
        let stacks = (first.z..=last.z).flat_map(move |z| (first.x..=last.x).map(move |x| (x, z)));
        stacks.flat_map(move |(x, z)| (first.y..=last.y).map(move |y| Self::new(x, y, z)))
    }

    /// The region that holds this chunk.
    pub const fn region(self) -> RegionPos {
        RegionPos::new(self.x.div_euclid(CHUNK_SIDE), self.z.div_euclid(CHUNK_SIDE))
    }

    /// Where this chunk lies in its region.
    pub const fn local(self) -> LocalPos {
        LocalPos::wrapping(self.x, self.y, self.z)
    }
}

impl RegionPos {
    /// The region's column with the lowest coordinates.
    pub const fn min_column(self) -> ColumnPos {
        ColumnPos::new(self.x * REGION_SIDE, self.z * REGION_SIDE)
    }
}

impl LocalPos {
    /// The coordinates modulo 32.
    pub const fn wrapping(x: i64, y: i64, z: i64) -> Self {
        Self::new(
            x.rem_euclid(CHUNK_SIDE) as u8,
            y.rem_euclid(CHUNK_SIDE) as u8,
            z.rem_euclid(CHUNK_SIDE) as u8,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_is_its_chunk_plus_its_local_position_in_every_quadrant() {
        let near_borders = [-1025, -1024, -33, -32, -1, 0, 31, 32, 1023, 1024, WORLD_LIMIT - 1];
        for x in near_borders {
            for z in near_borders {
                let block = BlockPos::new(x, 70, z);
                let LocalPos { x, y, z } = block.local();
                assert!(x < 32 && y < 32 && z < 32);
                assert_eq!(block.chunk().min_block().offset(x.into(), y.into(), z.into()), block);
            }
        }
    }

    #[test]
    fn the_block_just_below_zero_is_in_region_minus_one() {
        assert_eq!(ColumnPos::new(-1, 1023).region(), RegionPos::new(-1, 0));
        assert_eq!(BlockPos::containing(DVec3::new(-0.25, 0.5, 1.0)), BlockPos::new(-1, 0, 1));
    }
}
