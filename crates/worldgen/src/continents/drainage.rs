//! Where rivers run and lakes lie.
//!
//! Rivers stop widening once a few cells feed them, which bounds how far upstream anything must
//! look: the network is worked out in tiles that agree exactly, and their borders never show.

use std::sync::Arc;

use blockpath_voxel::ColumnPos;

use super::Continents;
use super::cells::{CellArea, CellPos};
use super::network::Network;
use super::reach::Reach;
use crate::cache::Cache;
use crate::curves::nearest;
use crate::field::{Field, Hasher, NoiseField};
use crate::seed::Seeds;
use crate::settings::settings;

/// The side of a tile of the network, in cells.
const TILE: i64 = 32;
/// How many tiles are cached, at about 30 KB each.
const CACHED_TILES: usize = 144;

settings! {
    /// Rivers, lakes and waterfalls.
    pub struct RiverSettings {
        /// How many rivers there are. 0 gives none, and no lakes.
        #[setting(0.0..=1.0, "share", main)]
        amount: f32,
        /// The width of the largest rivers.
        #[setting(4.0..=80.0, "blocks")]
        width: f32,
        /// How many of the bends of a river hold a lake.
        #[setting(0.0..=1.0, "share")]
        lakes: f32,
        /// How wide valleys are for their depth. Narrow ones are gorges.
        #[setting(0.3..=4.0, "times")]
        valley_width: f32,
        /// How far rivers cut down into plateaus. Deep cuts are canyons; shallow ones end in falls.
        #[setting(0.0..=1.0, "share")]
        cutting: f32,
        /// How strongly rivers wind.
        #[setting(0.0..=1.0, "share")]
        meander: f32,
        /// The course of their larger bends.
        bends: NoiseField,
    }
}

/// What the river network is made from, and the tiles of it that were used last.
pub(super) struct Drainage {
    /// How far rivers are pushed along x and along z.
    pub bends: [Field; 2],
    /// The push where a field of `bends` is 1, in blocks.
    pub bend_size: f32,
    pub hasher: Hasher,
    tiles: Cache<CellPos, Arc<[Reach]>>,
}

impl Drainage {
    pub fn new(seeds: Seeds, settings: &RiverSettings) -> Self {
        let NoiseField { scale, octaves, persistence, lacunarity, .. } = settings.bends;
        // Rough fields push less, or the land would fold over itself and rivers with it.
        let roughness: f32 =
            (0..octaves).map(|it| libm::powf(persistence * lacunarity, it as f32)).sum();
        Self {
            bends: ["bends_x", "bends_z"].map(|it| Field::new(&settings.bends, seeds.field(it))),
            bend_size: (0.42 * scale / roughness).min(200.0) * settings.meander,
            hasher: Hasher::new(seeds.field("lakes"), 0),
            tiles: Cache::new(CACHED_TILES),
        }
    }

    /// The column that is pushed to `point` where the fields of `bends` have these values.
    pub fn unbend(&self, point: ColumnPos, values: [f32; 2]) -> ColumnPos {
        let [x, z] = values.map(|value| nearest(value.clamp(-1.0, 1.0) * self.bend_size) as i64);
        point.offset(-x, -z)
    }
}

impl Continents {
    /// Every reach and lake that starts in the rectangle from `min` to `max`, always in the same
    /// order.
    pub fn reaches(&self, min: ColumnPos, max: ColumnPos) -> Vec<Reach> {
        if self.recipe.rivers.amount == 0.0 {
            return Vec::new();
        }
        let cells = self.cells.covering(min, max).grown(1);
        let tile_of = |it: CellPos| CellPos { x: it.x.div_euclid(TILE), z: it.z.div_euclid(TILE) };
        let is_inside = |reach: &&Reach| {
            (min.x..=max.x).contains(&reach.start.x) && (min.z..=max.z).contains(&reach.start.z)
        };
        let mut reaches = Vec::new();
        for tile in (CellArea { min: tile_of(cells.min), max: tile_of(cells.max) }).cells() {
            reaches.extend(self.tile(tile).iter().filter(is_inside).cloned());
        }
        reaches
    }

    /// The column to which the bends push a point of a reach.
    pub fn course(&self, point: ColumnPos) -> ColumnPos {
        // Half steps settle even where the bends are tight.
        let step = |guess: ColumnPos, _| {
            let aim =
                self.drainage.unbend(point, self.drainage.bends.each_ref().map(|it| it.at(guess)));
            let half = |gap: i64| (gap + gap.signum()) / 2;
            guess.offset(half(aim.x - guess.x), half(aim.z - guess.z))
        };
        (0..24).fold(point, step)
    }

    fn tile(&self, tile: CellPos) -> Arc<[Reach]> {
        self.drainage.tiles.get_or_make(tile, || {
            let min = CellPos { x: tile.x * TILE, z: tile.z * TILE };
            let area = CellArea { min, max: min.offset((TILE - 1, TILE - 1)) };
            let network = Network::new(self, area);
            area.cells().flat_map(|cell| network.reaches_from(cell)).collect()
        })
    }
}
