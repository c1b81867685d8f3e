//! Where rivers run and lakes lie.
//!
//! Rivers stop widening once a few cells feed them, which bounds how far upstream anything must
//! look. So any piece of the network can be worked out alone, when it is first wanted.

use std::sync::{Arc, OnceLock};

use blockpath_voxel::ColumnPos;

use super::Continents;
use super::cells::{CellArea, CellMap};
use super::network::{District, FURTHEST_STRAY, Network};
use super::reach::Reach;
use crate::cache::Cache;
use crate::curves::nearest;
use crate::field::{Field, Hasher, NoiseField};
use crate::seed::Seeds;
use crate::settings::settings;

/// The side of a tile of reaches, in cells. It fixes their order, and so how their cuts round.
const TILE: i64 = 32;
/// How many tiles are cached, at 25 KB each and 88 bytes for each reach that has been wanted.
const CACHED_TILES: usize = 64;
/// How many districts are cached, at 14 KB each.
const CACHED_DISTRICTS: usize = 128;

/// The reaches that start in each cell of a square.
type Tile = Arc<CellMap<OnceLock<Box<[Reach]>>>>;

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

/// What the river network is made from, and the parts of it that were used last.
pub(super) struct Drainage {
    /// How far rivers are pushed along x and along z.
    pub bends: [Field; 2],
    /// The push where a field of `bends` is 1, in blocks.
    pub bend_size: f32,
    pub hasher: Hasher,
    pub districts: Cache<CellArea, District>,
    tiles: Cache<CellArea, Tile>,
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
            districts: Cache::new(CACHED_DISTRICTS),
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
        self.reaches_near(min, max, |reach| {
            (min.x..=max.x).contains(&reach.start.x) && (min.z..=max.z).contains(&reach.start.z)
        })
    }

    /// Those that `is_wanted` picks, out of at least all whose line meets the rectangle.
    pub(super) fn reaches_near(
        &self,
        min: ColumnPos,
        max: ColumnPos,
        is_wanted: impl Fn(&Reach) -> bool,
    ) -> Vec<Reach> {
        if self.recipe.rivers.amount == 0.0 {
            return Vec::new();
        }
        let cells = self.cells.covering(min, max).grown(FURTHEST_STRAY);
        let mut reaches = Vec::new();
        for area in cells.squares(TILE) {
            let blank = || Arc::new(area.map(|_| OnceLock::new()));
            let (tile, network) =
                (self.drainage.tiles.get_or_make(area, blank), Network::new(self));
            for cell in area.within(cells).cells() {
                let starting = tile[cell].get_or_init(|| network.reaches_from(cell));
                reaches.extend(starting.iter().filter(|reach| is_wanted(reach)).cloned());
            }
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
}
