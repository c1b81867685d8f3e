//! What a picture is to be of.

use blockpath_voxel::BlockId;

use crate::biome::Zone;
use crate::ground::BiomeId;

/// The biome that is photographed.
pub(super) struct Subject {
    pub biome: BiomeId,
    pub zone: Zone,
    /// The blocks that make a reef worth looking down on.
    pub reefs: Vec<BlockId>,
}

impl Subject {
    pub fn new(biome: BiomeId, zone: Zone) -> Self {
        let reefs = BlockId::all().filter(|block| block.name().ends_with("_coral")).collect();
        Self { biome, zone, reefs }
    }

    /// How well a block of the biome stands for it. Bare stone could be anywhere, except that
    /// it and snow are what mountains are known by.
    pub fn worth_of(&self, block: BlockId) -> f32 {
        match (block, self.zone) {
            (BlockId::WATER, Zone::Land | Zone::Peaks) => 0.5,
            (_, Zone::Peaks) if block.block().tint > 0.0 => 0.55,
            (_, Zone::Peaks) => 1.0,
            (BlockId::STONE, _) => 0.2,
            _ => 1.0,
        }
    }
}
