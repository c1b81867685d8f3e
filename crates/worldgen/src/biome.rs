//! Biomes: where each one lies, and the shape and cover of its land.

use blockpath_voxel::{BlockId, Rgb};

use crate::ground::BiomeId;
use crate::settings::{Curve, Named, choice, settings};

choice! {
    /// The kind of place that a biome fills. Within each kind, the climate chooses.
    pub enum Zone {
        /// Ordinary land.
        Land,
        /// Land that is barely above the sea, where the climate fits exactly.
        Wetland,
        /// High mountains.
        Peaks,
        /// A strip along low coasts, where the climate fits exactly.
        Shore,
        /// The sea.
        Sea,
    }
}

settings! {
    /// A kind of country.
    pub struct Biome {
        /// The kind of place that it fills.
        zone: Zone,
        /// The temperatures that it likes, from 0 (frozen) to 1 (hot).
        temperature: Span,
        /// The rainfall that it likes, from 0 (arid) to 1 (drenched).
        rainfall: Span,
        /// Its colour on maps.
        color: Rgb,
        /// The colour of its grass.
        grass_color: Rgb,
        /// The colour of its water.
        water_color: Rgb,
        /// The shape of its land.
        shape: Shape,
        /// The blocks that cover its land.
        cover: Cover,
    }
}

settings! {
    /// A range of temperature or rainfall.
    pub struct Span {
        /// The lower end.
        #[setting(0.0..=1.0, "share")]
        from: f32,
        /// The upper end.
        #[setting(0.0..=1.0, "share")]
        to: f32,
    }
}

settings! {
    /// The landforms of a biome.
    pub struct Shape {
        /// How high its hills are.
        #[setting(0.0..=200.0, "blocks")]
        hills: f32,
        /// The profile of its hills, from the lowest land to the highest. Steps make mesas.
        curve: Curve,
        /// How high its small bumps are.
        #[setting(0.0..=16.0, "blocks")]
        roughness: f32,
        /// How high its dunes are.
        #[setting(0.0..=40.0, "blocks")]
        dunes: f32,
        /// How far its slopes are cut into ledges and cliffs.
        #[setting(0.0..=1.0, "share")]
        terraces: f32,
    }
}

settings! {
    /// The blocks at the surface of a biome.
    pub struct Cover {
        /// The top block.
        top: BlockId,
        /// The blocks just under the top.
        soil: BlockId,
        /// The banks and beds of its rivers and lakes.
        shore: BlockId,
        /// The bands of rock in its cliffs, repeated from the bottom up.
        rock: Vec<BlockId>,
        /// Blocks that replace the top in patches. Under the sea they stand up as reefs.
        patches: Vec<BlockId>,
        /// How much of the ground the patches cover.
        #[setting(0.0..=1.0, "share")]
        patch_share: f32,
        /// How much of its sea is covered by floes and bergs.
        #[setting(0.0..=1.0, "share")]
        ice: f32,
    }
}

/// The weather of a place, each part from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Climate {
    /// From frozen to hot.
    pub temperature: f32,
    /// From arid to drenched.
    pub rainfall: f32,
}

impl Span {
    fn distance(&self, value: f32) -> f32 {
        (self.from - value).max(value - self.to).max(0.0)
    }
}

/// The climates that the biomes like, by zone.
pub struct BiomeTable([Vec<(BiomeId, Span, Span)>; 5]);

impl BiomeTable {
    /// The table of these biomes.
    pub fn new(biomes: &Named<Biome>) -> Self {
        let mut zones: [Vec<_>; 5] = Default::default();
        for (index, biome) in (0..).zip(biomes.values()) {
            let liking = (BiomeId(index), biome.temperature.clone(), biome.rainfall.clone());
            zones[biome.zone as usize].push(liking);
        }
        let breadth =
            |(_, heat, rain): &(_, Span, Span)| (heat.to - heat.from) * (rain.to - rain.from);
        for zone in &mut zones {
            zone.sort_by(|a, b| breadth(a).total_cmp(&breadth(b)));
        }
        Self(zones)
    }

    /// The biome of `zone` that suits `climate` best. Where several fit, the choosiest wins, so
    /// a new biome can be laid over the others without editing them.
    #[inline]
    pub fn best_fit(&self, zone: Zone, climate: Climate) -> Option<BiomeId> {
        let must_fit = matches!(zone, Zone::Wetland | Zone::Shore);
        let mut best = (None, if must_fit { f32::MIN_POSITIVE } else { f32::INFINITY });
        for (biome, heat, rain) in &self.0[zone as usize] {
            let misfit = heat.distance(climate.temperature) + rain.distance(climate.rainfall);
            if misfit < best.1 {
                best = (Some(*biome), misfit);
            }
        }
        best.0
    }
}
