//! The temperature and rainfall of each cell, and the biomes that they choose.

use std::sync::Arc;

use blockpath_voxel::Rgb;
use glam::{Vec2, Vec4};

use super::cells::{CellArea, CellMap, Cells};
use super::relief::{Relief, ReliefSample};
use crate::biome::{Biome, BiomeTable, Climate, Zone};
use crate::context::Context;
use crate::curves::{lerp, ramp};
use crate::field::{Field, NoiseField, Points, equalise};
use crate::ground::BiomeId;
use crate::seed::Stage;
use crate::settings::{Named, settings};

/// Cells colder than this are frozen.
pub const FROZEN: f32 = 0.15;
/// Cells warmer than this are hot. A hot cell never touches a frozen one.
pub const HOT: f32 = 0.66;
/// Cells can touch when their squares are at most this many apart.
const FROST_REACH: i64 = 2;
/// How far upwind a range still takes the rain, in blocks. The wind blows towards +x.
const SHADOW_REACH: i64 = 1100;
/// The share of a range's height that its slopes have on average, once valleys are cut.
const MEAN_HEIGHT: f32 = 0.7;
/// Wetlands lie where the land is at most this far above the sea, in blocks.
const WETLAND_HEIGHT: f32 = 17.0;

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
        /// How much climates differ. At 0 the whole world has one.
        #[setting(0.0..=1.0, "share")]
        contrast: f32,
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

/// The climate of a cell, and its biome in each kind of place.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellBiomes {
    pub climate: Climate,
    pub land: BiomeId,
    pub peaks: BiomeId,
    pub shore: BiomeId,
    pub sea: BiomeId,
    pub traits: BiomeTraits,
}

/// What changes smoothly from one cell to the next, packed so that blending takes few steps.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BiomeTraits([Vec4; 5]);

impl BiomeTraits {
    #[inline]
    pub fn add(&mut self, other: &Self, weight: f32) {
        for (sum, part) in self.0.iter_mut().zip(other.0) {
            *sum += weight * part;
        }
    }

    /// The colour of grass, `peaks` of the way from the lowland's to that of the peaks.
    #[inline]
    pub fn grass_color(&self, peaks: f32) -> Rgb {
        color(self.0[0].lerp(self.0[1], peaks))
    }

    /// The colour of water, `fresh` of the way from the sea's to that of rivers.
    #[inline]
    pub fn water_color(&self, fresh: f32) -> Rgb {
        color(self.0[2].lerp(self.0[3], fresh))
    }

    /// The temperature that there would be at sea level.
    pub fn sea_temperature(&self) -> f32 {
        self.0[0].w
    }

    pub fn rainfall(&self) -> f32 {
        self.0[1].w
    }

    pub fn ice_share(&self) -> f32 {
        self.0[2].w
    }

    /// 1 in a wetland and 0 elsewhere.
    pub fn wetland(&self) -> f32 {
        self.0[3].w
    }

    /// The height of dunes, in blocks, `peaks` of the way from the lowland to the peaks.
    pub fn dunes(&self, peaks: f32) -> f32 {
        lerp(self.0[4].x, self.0[4].y, peaks)
    }

    /// How far slopes are cut into ledges, likewise.
    pub fn terraces(&self, peaks: f32) -> f32 {
        lerp(self.0[4].z, self.0[4].w, peaks)
    }
}

#[inline]
fn color(vector: Vec4) -> Rgb {
    Rgb(vector.truncate().to_array().map(|channel| (channel + 0.5) as u8))
}

/// The climates of one world.
pub(super) struct ClimateModel {
    settings: ClimateSettings,
    relief: Arc<Relief>,
    cells: Cells,
    temperature: Field,
    rainfall: Field,
    biomes: Arc<Named<Biome>>,
    table: BiomeTable,
    /// The height from the sea to the top of the world, in blocks.
    room: f32,
}

impl ClimateModel {
    pub fn new(
        context: &Context,
        settings: &ClimateSettings,
        relief: &Arc<Relief>,
        cells: Cells,
    ) -> Self {
        let seeds = context.seeds(Stage::Climate);
        let field = |field: &NoiseField, name| {
            Field::new(&field.scaled(settings.biome_size), seeds.field(name))
        };
        Self {
            settings: settings.clone(),
            relief: Arc::clone(relief),
            cells,
            temperature: field(&settings.temperature, "temperature"),
            rainfall: field(&settings.rainfall, "rainfall"),
            biomes: Arc::clone(&context.biomes),
            table: BiomeTable::new(&context.biomes),
            room: context.elevations.room(),
        }
    }

    /// Climate is read at the middle of a cell's square, so it needs no relaxation.
    pub fn biome_map(&self, area: CellArea) -> CellMap<CellBiomes> {
        let settings = &self.settings;
        let middles = |area: CellArea, upwind: i64| -> Points {
            let middle = |cell| self.cells.column(cell, Vec2::splat(0.5)).offset(-upwind, 0);
            area.cells().map(middle).collect()
        };
        let spread = |value| lerp(0.5, equalise(value), settings.contrast);
        let (wider, here) = (area.grown(FROST_REACH), middles(area, 0));
        let around = middles(wider, 0);
        let heat = self.temperature.roughly_over(&around, usize::MAX).into_iter();
        let warmth = heat.zip(self.relief.ranges_over(&around)).map(|(heat, range)| {
            (spread(heat) + settings.warmth).clamp(0.0, 1.0) - self.chill(MEAN_HEIGHT * range)
        });
        let warmth = CellMap { area: wider, values: warmth.collect() };
        let samples = self.relief.estimate(&here);
        let barriers = self.relief.ranges_over(&middles(area, SHADOW_REACH));
        let rain = self.rainfall.roughly_over(&here, usize::MAX);

        area.map(|cell| {
            let (index, mut temperature) = (area.index(cell), warmth[cell]);
            let nearby = CellArea { min: cell, max: cell }.grown(FROST_REACH);
            if temperature >= HOT && nearby.cells().any(|it| warmth[it] < FROZEN) {
                temperature = HOT - 0.01;
            }
            let place = samples.get(index);
            let shadow = settings.rain_shadow * (barriers[index] - place.range) / self.room;
            let rainfall = (spread(rain[index]) + settings.wetness - shadow).clamp(0.0, 1.0);
            let sea_temperature = temperature + self.chill(MEAN_HEIGHT * place.range);
            self.cell_biomes(
                Climate { temperature: temperature.max(0.0), rainfall },
                sea_temperature,
                place,
            )
        })
    }

    /// Looks a cell up in the table of biomes.
    fn cell_biomes(
        &self,
        climate: Climate,
        sea_temperature: f32,
        place: ReliefSample,
    ) -> CellBiomes {
        let fit = |zone| self.table.best_fit(zone, climate);
        let height = self.relief.floor(place) + self.relief.plateau(place) + place.range;
        let wetland = if height < WETLAND_HEIGHT { fit(Zone::Wetland) } else { None };
        let land = wetland.or_else(|| fit(Zone::Land)).unwrap_or_default();
        let [peaks, sea] = [Zone::Peaks, Zone::Sea].map(|zone| fit(zone).unwrap_or(land));
        let shore = wetland.or_else(|| fit(Zone::Shore)).unwrap_or(land);

        let [low, high, wet] = [land, peaks, sea].map(|it| &self.biomes[it.index()]);
        let pack = |Rgb([red, green, blue]): Rgb, extra| {
            Vec4::new(red.into(), green.into(), blue.into(), extra)
        };
        let traits = BiomeTraits([
            pack(low.grass_color, sea_temperature),
            pack(high.grass_color, climate.rainfall),
            pack(wet.water_color, wet.cover.ice),
            pack(low.water_color, wetland.is_some().into()),
            Vec4::new(low.shape.dunes, high.shape.dunes, low.shape.terraces, high.shape.terraces),
        ]);
        CellBiomes { climate, land, peaks, shore, sea, traits }
    }

    /// How much colder it is at `height` blocks above the sea than at the sea.
    #[inline]
    pub fn chill(&self, height: f32) -> f32 {
        // It grows ever faster, so that cold lands keep green valleys and hot ones get snowy peaks.
        let share = ramp(0.1 * self.room, 0.85 * self.room, height);
        self.settings.cooling * share * lerp(0.35, 1.0, share)
    }
}
