//! The heights that noise gives: where seeds are sown, and what they come to when seen from afar.

use std::ops::Range;

use blockpath_voxel::{ColumnPos, Footprint};
use rand::RngExt;

use super::Grown;
use super::masks::{ColumnMasks, DIRT_DEPTH, LAVA_LEVEL, span, summit};
use super::random::stream;
use super::seedbed::STONE_CEILING;
use crate::curves::{lerp, smoothstep};
use crate::field::{equalise, quantile};
use crate::seed::Layer;

/// The height round which isles float, in blocks.
const ISLE_HEIGHT: f32 = 92.0;
const CANOPY: Layer = Layer::named("grown_canopy");

/// Where seeds and saplings are sown over one column.
pub(super) struct HeightSample {
    /// The height of the heap. Below 0 there is none.
    pub heap: f32,
    pub isle: Range<f32>,
    pub in_lakeland: bool,
    /// The chance of a sapling.
    pub woods: f32,
    pub species: u8,
}

impl HeightSample {
    pub fn has_isle(&self) -> bool {
        self.isle.end - self.isle.start >= 2.0
    }
}

impl Grown {
    pub(super) fn height_samples(&self, footprint: Footprint) -> Vec<HeightSample> {
        let settings = &self.settings;
        let [basins, heaps, isles, woods, species] =
            [&self.basins, &self.heaps, &self.isles, &self.woods, &self.species]
                .map(|field| field.sample(footprint));
        let (isle_rim, tree_count) = (quantile(1.0 - settings.isle_share), settings.trees.len());
        let lake = self.lake_level as f32;
        let sample = |i: usize| {
            let ridge = lerp(lake + 4.0, settings.heap_height, equalise(heaps[i]));
            let in_lakeland = basins[i] > 0.0;
            let floor = if in_lakeland { 0.3 * lake } else { -12.0 };
            let lowland = if in_lakeland {
                smoothstep(0.03, 0.4, basins[i])
            } else {
                smoothstep(0.1, 0.7, -basins[i])
            };
            let bulk = (isles[i] - isle_rim).clamp(0.0, 0.4);
            let deck = ISLE_HEIGHT + 8.0 * basins[i].clamp(-1.0, 1.0);
            HeightSample {
                heap: lerp(ridge, floor, lowland),
                isle: (deck - 55.0 * bulk).max(ridge.min(deck - 1.0) + 0.5).min(deck)
                    ..deck + 14.0 * bulk,
                in_lakeland,
                woods: smoothstep(-0.15, 0.15, settings.woods * 1.3 - 0.15 - equalise(woods[i]))
                    .max(0.05 * settings.woods),
                species: ((equalise(species[i]) * tree_count as f32) as usize)
                    .min(tree_count.max(1) - 1) as u8,
            }
        };
        (0..footprint.area()).map(sample).collect()
    }

    /// What a column comes to on average, for views too distant to show single seeds.
    pub(super) fn sketch(&self, column: ColumnPos, sample: HeightSample) -> ColumnMasks {
        // The surface of grown stone lies about this far beyond where its seeds were sown.
        let growth = i32::from(self.settings.steps) / 4;
        let heap = if sample.heap > 0.0 { sample.heap as i32 + growth } else { 0 };
        let mut stone = span(0..heap.max(1));
        if sample.has_isle() {
            stone |= span(
                sample.isle.start as i32..(sample.isle.end as i32 + growth).min(STONE_CEILING),
            );
        }
        let HeightSample { in_lakeland, species, .. } = sample;
        let mut masks = ColumnMasks {
            stone,
            bedrock: 1,
            crest: heap as u8,
            species: [species; 2],
            in_lakeland,
            ..ColumnMasks::default()
        };
        masks.cover(self.lake_level);
        let top = summit(masks.solid());
        let is_wooded = stream(self.plants, CANOPY, column).random::<f32>() < 0.5 * sample.woods;
        if is_wooded && top > summit(masks.water).max(LAVA_LEVEL) {
            masks.leaves = span(top..top + 2 * DIRT_DEPTH);
        }
        masks
    }
}
