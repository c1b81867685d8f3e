//! The temperature and rainfall of each cell, and the biomes that they choose.

use glam::Vec2;

use super::Continents;
use super::cells::{AROUND, CellPos};
use crate::biome::{Climate, Zone, best_fit};
use crate::curves::ramp;
use crate::field::{Field, NoiseField, equalise};
use crate::ground::BiomeId;
use crate::seed::Seeds;
use crate::settings::settings;

/// Cells colder than this are frozen.
pub const FROZEN: f32 = 0.2;
/// Cells warmer than this are hot. A hot cell never touches a frozen one.
pub const HOT: f32 = 0.66;
/// How far upwind a range still takes the rain, in blocks. The wind blows towards +x.
const SHADOW_REACH: i64 = 1100;
/// Wetlands lie where the land is at most this far above the sea, in blocks.
const WETLAND_HEIGHT: f32 = 17.0;
/// The air is as warm as at the sea up to this height above it, in blocks.
const MILD_HEIGHT: f32 = 50.0;

settings! {
    /// The weather, which chooses the biomes.
    pub struct ClimateSettings {
        /// How large biomes are.
        #[setting(0.25..=4.0, "times", main)]
        biome_size: f32,
        /// From an ice age to a hothouse.
        #[setting(-1.0..=1.0, "shift", main)]
        warmth: f32,
        /// From desert to rainforest.
        #[setting(-1.0..=1.0, "shift", main)]
        wetness: f32,
        /// How much colder the top of the world is than the sea. More brings the snow line down.
        #[setting(0.0..=2.0, "shift")]
        cooling: f32,
        /// How much drier the land is behind a high range.
        #[setting(0.0..=1.0, "shift")]
        rain_shadow: f32,
        /// The pattern of warm and cold lands.
        temperature: NoiseField,
        /// The pattern of wet and dry lands.
        rainfall: NoiseField,
    }
}

/// The fields that climate is read from.
pub(super) struct Weather {
    temperature: Field,
    rainfall: Field,
}

impl Weather {
    pub fn new(seeds: Seeds, settings: &ClimateSettings) -> Self {
        let field = |field: &NoiseField, name| {
            Field::new(&field.scaled(settings.biome_size), seeds.field(name))
        };
        Self {
            temperature: field(&settings.temperature, "temperature"),
            rainfall: field(&settings.rainfall, "rainfall"),
        }
    }
}

/// The climate of a cell, and its biome in each kind of place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Country {
    pub climate: Climate,
    /// The temperature that the cell would have at sea level.
    pub sea_temperature: f32,
    pub land: BiomeId,
    pub is_wetland: bool,
    pub peaks: BiomeId,
    pub shore: BiomeId,
    pub sea: BiomeId,
}

impl Continents {
    /// Climate is read at the middle of a cell's square, so it needs no relaxation.
    pub(super) fn country(&self, cell: CellPos) -> Country {
        let settings = &self.recipe.climate;
        let middle = self.cells.column(cell, Vec2::splat(0.5));
        let place = self.relief.estimate(middle);
        let chill = self.chill(place.range);
        let mut temperature = (self.sea_temperature(cell) - chill).max(0.0);
        if temperature >= HOT && self.is_near_frost(cell) {
            temperature = HOT - 0.01;
        }

        let barrier = self.relief.range_at(middle.offset(-SHADOW_REACH, 0)) - place.range;
        let shadow = settings.rain_shadow * barrier / self.room();
        let rain = equalise(self.weather.rainfall.roughly_at(middle, usize::MAX));
        let rainfall = (rain + settings.wetness - shadow).clamp(0.0, 1.0);

        let climate = Climate { temperature, rainfall };
        let fit = |zone| best_fit(&self.recipe.biomes, zone, climate);
        let height = self.relief.floor(place) + self.relief.plateau(place) + place.range;
        let wetland = if height < WETLAND_HEIGHT { fit(Zone::Wetland) } else { None };
        let land = wetland.or_else(|| fit(Zone::Land)).unwrap_or_default();
        Country {
            climate,
            sea_temperature: temperature + chill,
            land,
            is_wetland: wetland.is_some(),
            peaks: fit(Zone::Peaks).unwrap_or(land),
            shore: wetland.or_else(|| fit(Zone::Shore)).unwrap_or(land),
            sea: fit(Zone::Sea).unwrap_or(land),
        }
    }

    /// How much colder it is at `height` blocks above the sea than at the sea.
    #[inline]
    pub(super) fn chill(&self, height: f32) -> f32 {
        self.recipe.climate.cooling * ramp(MILD_HEIGHT, self.room(), height)
    }

    fn sea_temperature(&self, cell: CellPos) -> f32 {
        let middle = self.cells.column(cell, Vec2::splat(0.5));
        let heat = equalise(self.weather.temperature.roughly_at(middle, usize::MAX));
        (heat + self.recipe.climate.warmth).clamp(0.0, 1.0)
    }

    /// Whether any cell that could touch this one is frozen.
    fn is_near_frost(&self, cell: CellPos) -> bool {
        let two_away = [(2, 0), (0, 2), (-2, 0), (0, -2)];
        AROUND.into_iter().chain(two_away).map(|step| cell.offset(step)).any(|cell| {
            let range = self.relief.range_at(self.cells.column(cell, Vec2::splat(0.5)));
            self.sea_temperature(cell) - self.chill(range) < FROZEN
        })
    }
}
