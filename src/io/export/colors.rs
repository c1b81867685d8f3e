//! The one colour that stands for each face of a block, in each climate.

use std::sync::LazyLock;

use bevy::math::Vec3;
use blockpath_voxel::paint::{climate_tint, mean_color, water_shade};
use blockpath_voxel::{BlockId, ColumnLook, Pattern, Rgb, Texture};

/// The linear colours of each block's top and sides, before any climate tints them.
static PLAIN: LazyLock<Vec<[Vec3; 2]>> = LazyLock::new(|| {
    let colors = |id: BlockId| {
        let top = known_by(id, id.block().texture);
        [top, id.block().side.map_or(top, |side| known_by(id, side))]
    };
    BlockId::all().map(colors).collect()
});

/// What the colours of one column's blocks depend on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Climate {
    grass: Rgb,
    water: Rgb,
    /// Of the water, in blocks.
    depth: u8,
}

/// The top of a block, or its sides where those have a picture of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Material {
    pub block: BlockId,
    pub is_side: bool,
}

impl From<&ColumnLook> for Climate {
    fn from(look: &ColumnLook) -> Self {
        let depth = (look.water_depth() + 0.5) as u8;
        Self { grass: look.grass_color, water: look.water_color, depth }
    }
}

impl Material {
    /// The face that a whole block is known by: a trunk by its bark, and grass by its top.
    pub fn of_voxel(block: BlockId) -> Self {
        Self { block, is_side: block.block().side.is_some() && block.block().tint == 0.0 }
    }

    /// Whether its colour follows the climate. The soil under grass does not.
    pub fn varies(self) -> bool {
        self.block == BlockId::WATER || self.block.block().tint > 0.0 && !self.is_side
    }

    /// Its linear colour where no climate is known.
    pub fn plain(self) -> Vec3 {
        PLAIN[self.block.index()][usize::from(self.is_side)]
    }

    /// Its linear colour in a climate.
    pub fn color(self, climate: Climate) -> Vec3 {
        let color = match self.block {
            BlockId::WATER => water_shade(climate.water, climate.depth.into()),
            _ if self.is_side => self.plain(),
            block => self.plain() * climate_tint(climate.grass, block.block().tint),
        };
        color.min(Vec3::ONE)
    }
}

/// A picture's mean, unless that would hide what the block is.
fn known_by(id: BlockId, texture @ Texture(pattern, main, accent): Texture) -> Vec3 {
    match pattern {
        Pattern::Ore | Pattern::Flower | Pattern::Mushroom => accent.linear(),
        Pattern::Fringe => main.linear(),
        _ => mean_color(id, texture),
    }
}
