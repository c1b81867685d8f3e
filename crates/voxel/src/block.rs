//! The kinds of block, as `assets/blocks.ron` defines them.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable};
use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use crate::Rgb;

static BLOCKS: LazyLock<Vec<Block>> = LazyLock::new(|| {
    ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .from_str(include_str!("../../../assets/blocks.ron"))
        .expect("the embedded block list is valid")
});

/// A kind of block. Its number may change between releases; files and digests use its name.
#[derive(
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Pod,
    Zeroable,
    Serialize,
    Deserialize,
)]
#[serde(try_from = "String", into = "String")]
#[repr(transparent)]
pub struct BlockId(pub(crate) u8);

/// How a block is drawn and what it hides.
///
/// Each kind owns a range of [`BlockId`] numbers, in this order, so the mesher classifies sixteen
/// voxels with one comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub enum BlockKind {
    /// Nothing.
    Air,
    /// Two crossed cut-out textures, standing in air.
    Plant,
    /// Two crossed cut-out textures, standing in water.
    SeaPlant,
    /// Clear water.
    Water,
    /// A cube with holes in its texture.
    Leaves,
    /// A cube that hides what is behind it.
    Solid,
    /// A solid that gives light.
    Glowing,
}

/// The definition of one kind of block.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    /// Its name in snake_case.
    pub name: String,
    /// How it is drawn.
    pub kind: BlockKind,
    /// The texture on top, and on the sides unless they have their own.
    pub texture: Texture,
    /// The texture on the sides.
    #[serde(default)]
    pub side: Option<Texture>,
    /// How far the climate's grass colour replaces its own, from 0 to 1.
    #[serde(default)]
    pub tint: f32,
}

/// Pixel art, described by a pattern, its main colour and its accent colour.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Texture(pub Pattern, pub Rgb, pub Rgb);

/// The ways in which a texture can be painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Pattern {
    /// Fine specks.
    Grain,
    /// Soft blotches.
    Mottle,
    /// Rounded stones.
    Pebbles,
    /// Level bands.
    Layers,
    /// Stone with nuggets in the accent colour.
    Ore,
    /// Soil under a ragged edge in the accent colour.
    Fringe,
    /// Upright furrows.
    Bark,
    /// Short level dashes.
    Dashes,
    /// Growth rings.
    Rings,
    /// Long boards.
    Planks,
    /// Courses of bricks in mortar of the accent colour.
    Bricks,
    /// A stick with a flame in the accent colour.
    Torch,
    /// Clumps of leaves with gaps.
    Foliage,
    /// Blades that rise from the ground.
    Blades,
    /// Stems with blooms in the accent colour.
    Flower,
    /// Branching stems.
    Fronds,
    /// A cap in the accent colour on a stalk.
    Mushroom,
}

impl BlockId {
    /// Nothing.
    pub const AIR: Self = Self(0);
    /// The only block of [`BlockKind::Water`].
    pub const WATER: Self = Self(Self::FIRST_WATER);
    /// Plain rock.
    pub const STONE: Self = Self(Self::FIRST_SOLID);
    /// The last of [`BlockKind::Plant`], and the only one that gives light.
    pub const TORCH: Self = Self(Self::FIRST_SEA_PLANT - 1);
    /// Molten rock.
    pub const LAVA: Self = Self(Self::FIRST_GLOWING);

    pub(crate) const FIRST_SEA_PLANT: u8 = 18;
    pub(crate) const FIRST_WATER: u8 = 22;
    pub(crate) const FIRST_LEAVES: u8 = 23;
    pub(crate) const FIRST_SOLID: u8 = 36;
    pub(crate) const FIRST_GLOWING: u8 = 94;

    /// Every kind of block, in the order of their numbers.
    pub fn all() -> impl ExactSizeIterator<Item = Self> {
        (0..BLOCKS.len() as u8).map(Self)
    }

    /// The block with this exact name. It searches, so keep the answer.
    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|block| block.name() == name)
    }

    /// Its place in [`BlockId::all`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its definition.
    pub fn block(self) -> &'static Block {
        &BLOCKS[self.index()]
    }

    /// Its name in snake_case.
    pub fn name(self) -> &'static str {
        &self.block().name
    }

    /// How it is drawn.
    #[inline]
    pub const fn kind(self) -> BlockKind {
        match self.0 {
            0 => BlockKind::Air,
            1..Self::FIRST_SEA_PLANT => BlockKind::Plant,
            Self::FIRST_SEA_PLANT..Self::FIRST_WATER => BlockKind::SeaPlant,
            Self::FIRST_WATER => BlockKind::Water,
            Self::FIRST_LEAVES..Self::FIRST_SOLID => BlockKind::Leaves,
            Self::FIRST_SOLID..Self::FIRST_GLOWING => BlockKind::Solid,
            Self::FIRST_GLOWING.. => BlockKind::Glowing,
        }
    }

    /// Whether it hides what is behind it. Lava does.
    #[inline]
    pub const fn is_opaque(self) -> bool {
        self.0 >= Self::FIRST_SOLID
    }

    /// Whether it lights what is around it.
    pub const fn gives_light(self) -> bool {
        self.0 >= Self::FIRST_GLOWING || self.0 == Self::TORCH.0
    }

    /// Whether it is water, or a plant that stands in water.
    #[inline]
    pub const fn is_wet(self) -> bool {
        matches!(self.kind(), BlockKind::SeaPlant | BlockKind::Water)
    }

    /// Whether a body swims in it.
    pub const fn is_liquid(self) -> bool {
        self.is_wet() || self.0 == Self::LAVA.0
    }

    /// Whether a body can stand on it.
    #[inline]
    pub const fn is_firm(self) -> bool {
        self.0 >= Self::FIRST_LEAVES && self.0 != Self::LAVA.0
    }

    /// What is left when it is taken away: water round a sea plant, and otherwise air.
    pub const fn when_removed(self) -> Self {
        if matches!(self.kind(), BlockKind::SeaPlant) { Self::WATER } else { Self::AIR }
    }

    /// Whether it is a torch, which is drawn as a plant but needs no soil.
    pub fn is_torch(self) -> bool {
        self.name() == "torch"
    }

    /// Whether it can grow into a tree.
    pub fn is_sapling(self) -> bool {
        self.name() == "sapling"
    }
}

/// A name that no block has.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no block named `{0}`")]
pub struct UnknownBlock(pub String);

impl FromStr for BlockId {
    type Err = UnknownBlock;

    fn from_str(name: &str) -> Result<Self, UnknownBlock> {
        Self::named(name).ok_or_else(|| UnknownBlock(name.to_owned()))
    }
}

impl TryFrom<String> for BlockId {
    type Error = UnknownBlock;

    fn try_from(name: String) -> Result<Self, UnknownBlock> {
        name.parse()
    }
}

impl From<BlockId> for String {
    fn from(block: BlockId) -> Self {
        block.name().to_owned()
    }
}

impl fmt::Debug for BlockId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_fills_its_range_of_numbers() {
        for id in BlockId::all() {
            assert_eq!(id.kind(), id.block().kind, "{id:?} is number {}: move a FIRST_*", id.0);
        }
    }

    #[test]
    fn names_are_unique_and_the_constants_match_them() {
        assert!(BlockId::all().all(|id| BlockId::named(id.name()) == Some(id)));
        let constants =
            [BlockId::AIR, BlockId::WATER, BlockId::STONE, BlockId::TORCH, BlockId::LAVA];
        assert_eq!(constants.map(BlockId::name), ["air", "water", "stone", "torch", "lava"]);
    }
}
