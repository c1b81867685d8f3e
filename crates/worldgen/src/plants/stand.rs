//! Which plant takes a place: habitats, groves and the tree line.

use blockpath_voxel::{BlockId, ColumnPos, Level};

use super::Plants;
use super::settings::{Growth, Habitat};
use crate::blocks::block;
use crate::curves::{lerp, ramp};
use crate::field::ValueNoise;
use crate::ground::Column;
use crate::seed::FieldSeed;
use crate::settings::Named;

/// The steepest ground that holds a plant, as rise over run.
const STEEPEST: f32 = 1.3;
/// The deepest water in which a marsh plant stands, in blocks.
const WADING_DEPTH: f32 = 2.0;
/// The lowest temperature that is warm, from 0 to 1.
const WARM: f32 = 0.55;
/// Trees dwindle over this many blocks of height under the tree line.
const DWINDLING: f32 = 48.0;
/// How softly a grove ends, as a share of the land.
const GROVE_EDGE: f32 = 0.08;
/// A grove is never drawn fewer than this many voxels wide: smaller ones would be speckle.
const NARROWEST_GROVE: f32 = 4.0;

/// One plant's part in one biome.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stand {
    /// The plant's place among the recipe's species or herbs.
    pub plant: usize,
    pub habitat: Habitat,
    /// How many blocks of water it needs, if it lives on the seabed.
    pub depth: f32,
    pub density: f32,
    pub range: f32,
    pub seed: FieldSeed,
    pub grove_size: f32,
}

/// A [`Stand`] at one level of detail.
pub(super) struct Groves {
    pub stand: Stand,
    patches: ValueNoise,
}

/// The blocks that each habitat accepts.
pub(super) struct Soils([Soil; 256]);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Soil {
    Earth,
    Sand,
    Snow,
    Rock,
}

impl Soils {
    pub fn new() -> Self {
        let mut soils = [Soil::Rock; 256];
        let kinds: [(_, &[_]); 3] = [
            (Soil::Earth, &["grass", "dirt", "podzol", "moss", "mud"]),
            (Soil::Sand, &["sand", "red_sand", "white_sand"]),
            (Soil::Snow, &["snow"]),
        ];
        for (soil, names) in kinds {
            names.iter().for_each(|name| soils[block(name).index()] = soil);
        }
        Self(soils)
    }

    fn of(&self, block: BlockId) -> Soil {
        self.0[block.index()]
    }
}

impl Stand {
    /// The stands of one list of a flora. `describe` knows the rest from a plant's name.
    pub fn list(list: &Named<Growth>, describe: impl Fn(&str) -> Option<Self>) -> Vec<Self> {
        let stand = |(name, growth): (&str, &Growth)| {
            let stand = describe(name)?;
            Some(Self { density: stand.density * growth.density, range: growth.range, ..stand })
        };
        list.iter().filter_map(stand).collect()
    }

    pub fn at(&self, level: Level) -> Groves {
        let size = self.grove_size.max(NARROWEST_GROVE * level.stride() as f32);
        Groves { stand: *self, patches: ValueNoise::new(self.seed, size) }
    }
}

impl Groves {
    /// The share of places that the plant takes round here, whatever the ground.
    #[inline]
    pub fn density(&self, place: ColumnPos) -> f32 {
        let Stand { density, range, .. } = self.stand;
        if range >= 1.0 {
            return density;
        }
        let edge = GROVE_EDGE.min(range);
        density * ramp(range + edge + f32::EPSILON, range - edge, self.patches.at(place))
    }
}

impl Plants {
    /// Whether the ground of `column` can hold the plant of `stand`.
    #[inline]
    pub(super) fn suits(&self, stand: &Stand, column: &Column) -> bool {
        let soil = self.soils.of(column.top);
        let depth = f32::from(column.water) - (column.top_y() + 1) as f32;
        let is_loose = matches!(soil, Soil::Earth | Soil::Sand);
        match (stand.habitat, column.is_wet()) {
            _ if column.slope > STEEPEST => false,
            (Habitat::Seabed, wet) => wet && column.ice <= 1 && depth > stand.depth,
            (Habitat::Marsh, true) => column.ice == 0 && depth <= WADING_DEPTH,
            (_, true) => false,
            (Habitat::Soil | Habitat::Marsh, _) => soil == Soil::Earth,
            (Habitat::Sand, _) => is_loose,
            (Habitat::WarmSand, _) => is_loose && column.temperature >= WARM,
            (Habitat::Snow, _) => soil == Soil::Snow,
            (Habitat::Bank, _) => is_loose && i32::from(column.waterline) >= column.top_y(),
            (Habitat::Anywhere, _) => true,
        }
    }

    /// How well trees and shrubs of `habitat` do: 1 in the lowlands and 0 above the tree line.
    #[inline]
    pub(super) fn vigour(&self, habitat: Habitat, column: &Column) -> f32 {
        if matches!(habitat, Habitat::Anywhere | Habitat::Seabed) {
            return 1.0;
        }
        let line = self.sea_level + self.tree_line * lerp(0.8, 1.3, column.temperature);
        ramp(line + 0.25 * DWINDLING, line - 0.75 * DWINDLING, column.height)
    }

    /// Each of `groves` that can grow at a place, with the share of places that it takes there.
    #[inline]
    pub(super) fn contenders<'a>(
        &self,
        groves: &'a [Groves],
        place: ColumnPos,
        column: &Column,
    ) -> impl Iterator<Item = (&'a Stand, f32)> {
        groves.iter().filter(|groves| self.suits(&groves.stand, column)).map(move |groves| {
            (&groves.stand, groves.density(place) * self.vigour(groves.stand.habitat, column))
        })
    }
}

/// The first of `shares` whose running total passes `lot`, so that earlier ones win a crowded place.
#[inline]
pub(super) fn draw_lot<T>(shares: impl IntoIterator<Item = (T, f32)>, mut lot: f32) -> Option<T> {
    shares.into_iter().find_map(|(item, share)| {
        lot -= share;
        (lot < 0.0).then_some(item)
    })
}
