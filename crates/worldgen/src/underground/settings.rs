//! What a recipe says about the underground.

use blockpath_voxel::BlockId;

use crate::field::NoiseField;
use crate::settings::{Named, settings};

settings! {
    /// Caves, rock and ores.
    pub struct UndergroundSettings {
        /// How wide tunnels are. At 0 there are none.
        #[setting(0.0..=2.0, "times", main)]
        tunnels: f32,
        /// The field along whose contours tunnels wind.
        winding: NoiseField,
        /// How often tunnels come up to the surface.
        #[setting(0.0..=1.0, "share")]
        entrances: f32,
        /// How much of each deep floor is cavern.
        #[setting(0.0..=0.6, "share")]
        caverns: f32,
        /// The field that lays out the caverns.
        halls: NoiseField,
        /// How many stalactites and stalagmites end in a glowing crystal.
        #[setting(0.0..=1.0, "share")]
        crystals: f32,
        /// Caves are flooded with lava up to this height.
        #[setting(0..=48, "blocks")]
        lava_level: u32,
        /// How many cliffs are undercut.
        #[setting(0.0..=1.0, "share")]
        overhangs: f32,
        /// The bands of deep rock, repeated from the bottom up.
        strata: Vec<BlockId>,
        /// The ores, and where their veins lie.
        ores: Named<Ore>,
    }

    /// Veins of one block.
    pub struct Ore {
        /// What the veins are made of.
        block: BlockId,
        /// The lowest height at which a vein starts.
        #[setting(0..=1024, "blocks")]
        lowest: u32,
        /// The height under which every vein starts.
        #[setting(0..=1024, "blocks")]
        highest: u32,
        /// How many veins a chunk has between those heights.
        #[setting(0..=32, "veins")]
        veins: u32,
        /// The most blocks in a vein.
        #[setting(1..=20, "blocks")]
        size: u32,
    }
}
