//! A rectangle of voxel faces, packed into eight bytes for the GPU.

use bytemuck::{Pod, Zeroable};
use glam::{IVec3, UVec3};

use crate::BlockId;

/// The way a quad faces.
///
/// The order keeps the directions that a camera above ground sees together next to each other, so
/// they take one or two draw calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// Towards -x.
    West,
    /// Towards -z.
    North,
    /// Towards +y.
    Up,
    /// Towards +x.
    East,
    /// Towards +z.
    South,
    /// Towards -y.
    Down,
    /// Half of a plant: along the diagonal on which x equals z.
    Diagonal,
    /// The other half of a plant.
    CounterDiagonal,
}

impl Face {
    /// The six faces of a cube.
    pub const CUBE: [Self; 6] =
        [Self::West, Self::North, Self::Up, Self::East, Self::South, Self::Down];
    /// The four upright faces of a cube.
    pub const WALLS: [Self; 4] = [Self::West, Self::North, Self::East, Self::South];
    /// The two halves of a plant.
    pub const PLANT: [Self; 2] = [Self::Diagonal, Self::CounterDiagonal];

    /// The step to the voxel in front of the face. Plants have none.
    pub const fn normal(self) -> IVec3 {
        match self {
            Self::West => IVec3::NEG_X,
            Self::North => IVec3::NEG_Z,
            Self::Up => IVec3::Y,
            Self::East => IVec3::X,
            Self::South => IVec3::Z,
            Self::Down => IVec3::NEG_Y,
            Self::Diagonal | Self::CounterDiagonal => IVec3::ZERO,
        }
    }

    /// Whether it is a floor or a ceiling.
    pub const fn is_level(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The directions of a quad's width and of its height.
    pub const fn axes(self) -> [IVec3; 2] {
        match self {
            Self::West | Self::East => [IVec3::Z, IVec3::Y],
            Self::Up | Self::Down => [IVec3::X, IVec3::Z],
            _ => [IVec3::X, IVec3::Y],
        }
    }
}

/// The light at one corner of a quad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Corner {
    /// From 0, deep in a crease, to 3, with nothing beside it.
    pub ambient_occlusion: u8,
    /// Sky light, from 0 to 7.
    pub sky: u8,
    /// Light from glowing blocks, from 0 to 3.
    pub block_light: u8,
}

impl Corner {
    /// Under open sky, with nothing beside it.
    pub const DAYLIT: Self = Self { ambient_occlusion: 3, sky: 7, block_light: 0 };
    pub(super) const BITS: usize = 7;
    pub(super) const SKY_SHIFT: u32 = 2;
    pub(super) const BLOCK_LIGHT_SHIFT: u32 = 5;

    /// Four corners in the form that [`Quad::new`] takes. The fields of two such can be or-ed.
    pub(super) const fn pack(corners: [Self; 4]) -> u32 {
        let (mut packed, mut index) = (0, 0);
        while index < 4 {
            let Self { ambient_occlusion, sky, block_light } = corners[index];
            let corner =
                ambient_occlusion | sky << Self::SKY_SHIFT | block_light << Self::BLOCK_LIGHT_SHIFT;
            packed |= (corner as u32) << (index * Self::BITS);
            index += 1;
        }
        packed
    }
}

/// A rectangle of equal faces within a node.
///
/// ```text
/// word 0   x:5  y:5  z:5  width-1:5  height-1:5  material:7
/// word 1   four corners of (ambient_occlusion:2 sky:3 block_light:2)  face:3
///
///   2 ── 3   ↑ height
///   │    │
///   0 ── 1   → width
/// ```
///
/// The material is the block's number. Water needs none, and keeps there how many blocks its
/// surface lies under the top of the voxel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Quad([u32; 2]);

impl Quad {
    #[inline(always)]
    pub(super) fn new(face: Face, voxel: UVec3, size: [u32; 2], material: u8, light: u32) -> Self {
        let place = voxel.x | voxel.y << 5 | voxel.z << 10;
        let shape = (size[0] - 1) << 15 | (size[1] - 1) << 20;
        Self([place | shape | u32::from(material) << 25, light | (face as u32) << 28])
    }

    /// The voxel at corner 0, counted from the node's lowest corner.
    pub fn voxel(self) -> UVec3 {
        UVec3::new(self.0[0], self.0[0] >> 5, self.0[0] >> 10) & 31
    }

    /// Its width and height in voxels, along [`Face::axes`].
    pub fn size(self) -> [u32; 2] {
        [15, 20].map(|shift| (self.0[0] >> shift & 31) + 1)
    }

    /// The block that it shows, unless it is one of the water pass.
    pub fn block(self) -> BlockId {
        BlockId((self.0[0] >> 25) as u8)
    }

    /// The way it faces.
    pub fn face(self) -> Face {
        let index = (self.0[1] >> 28) as usize;
        if index < Face::CUBE.len() { Face::CUBE[index] } else { Face::PLANT[index & 1] }
    }

    /// The light at its corners.
    pub fn corners(self) -> [Corner; 4] {
        std::array::from_fn(|index| {
            let bits = (self.0[1] >> (index * Corner::BITS)) as u8;
            Corner {
                ambient_occlusion: bits & 3,
                sky: bits >> Corner::SKY_SHIFT & 7,
                block_light: bits >> Corner::BLOCK_LIGHT_SHIFT & 3,
            }
        })
    }
}
