//! What a recipe says about grown land.

use blockpath_voxel::BlockId;

use crate::field::NoiseField;
use crate::settings::settings;

/// The most steps by which a seed of stone may grow.
pub(super) const MAX_STEPS: u8 = 9;

settings! {
    /// The `Grown` kind of world. Its lakes lie at the sea level, if the heaps can hold them.
    pub struct GrownSettings {
        /// How often each seed of stone grows into the six blocks that touch it.
        #[setting(1..=MAX_STEPS, "steps")]
        steps: u8,
        /// How high the seeds are heaped.
        #[setting(16.0..=80.0, "blocks")]
        heap_height: f32,
        /// How many of the topmost seeds land well above the rest.
        #[setting(0.0..=1.0, "share")]
        strays: f32,
        /// How much of the sky has floating isles.
        #[setting(0.0..=0.5, "share")]
        isle_share: f32,
        /// How many hollows have a spring.
        #[setting(0.0..=1.0, "share")]
        springs: f32,
        /// How much of the land is wooded.
        #[setting(0.0..=1.0, "share")]
        woods: f32,
        /// Lakes lie where this field is high, bare bedrock where it is low, and ridges between.
        basins: NoiseField,
        /// The summits of the heaps.
        heaps: NoiseField,
        /// The outline of the floating isles.
        isles: NoiseField,
        /// The ores that stone may turn into.
        ores: Vec<GrownOre>,
        /// The trees that saplings grow into.
        trees: Vec<GrownTree>,
        /// The biome of the land.
        land: String,
        /// The biome of the lakes.
        lake: String,
    }

    /// An ore of the grown world.
    pub struct GrownOre {
        /// Its block.
        block: BlockId,
        /// How much of the stone turns into it.
        #[setting(0.0..=0.02, "share")]
        share: f32,
        /// It lies below this height.
        #[setting(1..=128, "blocks")]
        below: u8,
    }

    /// A tree of the grown world.
    pub struct GrownTree {
        /// The block of its trunk.
        log: BlockId,
        /// The block of its crown.
        leaves: BlockId,
    }
}
