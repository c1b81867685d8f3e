//! A patch of the grown world. It is 128 blocks high, so each material of a column is one number
//! with a bit for each height, and most stages are a few shifts.

use std::ops::Range;

use blockpath_voxel::rules::{Blocks, SOILS};
use blockpath_voxel::{BlockId, BlockPos, ColumnPos, Footprint};

/// Lava fills what is open below this height, which is just above the bumps of the bedrock.
pub(super) const LAVA_LEVEL: i32 = 5;
/// How deep dirt lies on stone, in blocks.
pub(super) const DIRT_DEPTH: i32 = 3;

/// A set of heights in a column.
pub(super) type HeightMask = u128;

/// The heights in a range, as far as the column has them.
#[inline]
pub(super) fn span(heights: Range<i32>) -> HeightMask {
    let below = |y: i32| !HeightMask::MAX.unbounded_shl(y.max(0) as u32);
    below(heights.end) & !below(heights.start)
}

/// One more than the greatest of some heights.
#[inline]
pub(super) fn summit(heights: HeightMask) -> i32 {
    (HeightMask::BITS - heights.leading_zeros()) as i32
}

/// Each unbroken run of heights, from the bottom up.
pub(super) fn runs(mut heights: HeightMask) -> impl Iterator<Item = Range<i32>> {
    std::iter::from_fn(move || {
        let start = (heights != 0).then(|| heights.trailing_zeros())?;
        let run = start as i32..(start + (heights >> start).trailing_ones()) as i32;
        heights &= !span(run.clone());
        Some(run)
    })
}

/// The materials of one column. No height has two, except that trees give way to all others.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ColumnMasks {
    /// Bedrock included.
    pub stone: HeightMask,
    pub dirt: HeightMask,
    pub water: HeightMask,
    pub log: HeightMask,
    pub leaves: HeightMask,
    /// How many blocks of bedrock it stands on.
    pub bedrock: u8,
    /// The height of the heap's stone. Any stone above belongs to an isle.
    pub crest: u8,
    /// The places in the recipe's list of the trees that its log and its leaves belong to.
    pub species: [u8; 2],
    /// Whether it lies on the lakes' side of the ridges.
    pub in_lakeland: bool,
    /// The low bits of a set of heights, which are all that lava needs.
    pub lava: u8,
}

impl ColumnMasks {
    pub fn solid(&self) -> HeightMask {
        self.stone | self.dirt
    }

    /// The height above which there is only air and trees.
    pub fn surface(&self) -> i32 {
        summit(self.solid() | self.water).max(LAVA_LEVEL)
    }

    /// The height of the ground or the lava under any isle.
    pub fn floor(&self) -> i32 {
        let heap = span(0..(i32::from(self.crest) + DIRT_DEPTH).max(LAVA_LEVEL));
        summit((self.solid() | HeightMask::from(self.lava)) & heap)
    }

    /// Lays dirt on the stone and lava on the bare bedrock, and fills the lake if there is one.
    pub fn cover(&mut self, lake_level: i32) {
        let depths = span(0..LAVA_LEVEL);
        if self.in_lakeland {
            // The water has turned the lava to stone.
            self.stone |= depths;
        }
        let bearing = self.stone & !depths;
        self.dirt = (1..=DIRT_DEPTH).fold(0, |dirt, up| dirt | bearing << up) & !self.stone;
        self.lava = (depths & !self.stone) as u8;
        self.water = if self.in_lakeland { span(0..lake_level) & !self.solid() } else { 0 };
    }
}

/// The columns of a footprint.
pub(super) struct MaskGrid {
    pub footprint: Footprint,
    pub columns: Vec<ColumnMasks>,
}

impl MaskGrid {
    #[inline]
    pub fn get(&self, column: ColumnPos) -> Option<&ColumnMasks> {
        let (x, z) = self.footprint.locate(column)?;
        Some(&self.columns[self.footprint.index(x, z)])
    }

    #[inline]
    pub fn get_mut(&mut self, column: ColumnPos) -> Option<&mut ColumnMasks> {
        let (x, z) = self.footprint.locate(column)?;
        Some(&mut self.columns[self.footprint.index(x, z)])
    }
}

/// The rules see the land without its trees, so that no sapling depends on another.
impl Blocks for MaskGrid {
    #[inline]
    fn block(&self, position: BlockPos) -> BlockId {
        let Some(masks) = self.get(position.column()) else { return BlockId::STONE };
        let here = HeightMask::unbounded_shl(1, position.y as u32);
        match masks {
            ColumnMasks { stone, .. } if stone & here != 0 => BlockId::STONE,
            ColumnMasks { dirt, .. } if dirt & here != 0 => SOILS.dirt,
            ColumnMasks { water, .. } if water & here != 0 => BlockId::WATER,
            ColumnMasks { lava, .. } if HeightMask::from(*lava) & here != 0 => BlockId::LAVA,
            _ => BlockId::AIR,
        }
    }

    fn is_shaded(&self, position: BlockPos) -> bool {
        self.get(position.column()).is_none_or(|it| i64::from(summit(it.solid())) > position.y + 1)
    }
}
