//! What a recipe says about islands.

use crate::field::NoiseField;
use crate::settings::settings;

settings! {
    /// The islands of the `Islands` kind of world.
    pub struct IslandSettings {
        /// Roughly how much is land. At 0.5 each region's array is cut at its mean.
        #[setting(0.0..=1.0, "share")]
        land_share: f32,
        /// How many cores of islands a region has, on average.
        #[setting(1..=12, "islands")]
        islands: u8,
        /// How far the cores decide the land, and not the noise. At 0 it is one great sponge.
        #[setting(0.0..=1.0, "share")]
        falloff: f32,
        /// What fills the array. None is white noise.
        noise: Option<NoiseField>,
        /// How often each cell becomes the average of its eight neighbours.
        #[setting(0..=24, "rounds")]
        smoothing: u32,
        /// How far the land gathers into crowded waters with empty sea between them.
        #[setting(0.0..=1.0, "share")]
        clustering: f32,
        /// How far each array may lie off its region, which hides their rows.
        #[setting(0.0..=1.0, "share")]
        drift: f32,
        /// How wide the beaches are.
        #[setting(4.0..=48.0, "blocks")]
        beach_width: f32,
        /// How wide the shallows are.
        #[setting(8.0..=70.0, "blocks")]
        shallows_width: f32,
        /// How deep the open sea is.
        #[setting(8.0..=120.0, "blocks")]
        sea_depth: f32,
        /// How high the hills of a large island are.
        #[setting(0.0..=400.0, "blocks")]
        hill_height: f32,
        /// The ridges and valleys of the hills.
        hills: NoiseField,
        /// The biome of the open sea.
        sea: String,
        /// The biome of the shallows.
        shallows: String,
        /// The biome of the beaches.
        shore: String,
        /// The biomes behind the beaches, from the driest islands to the wettest.
        inland: Vec<String>,
    }
}
