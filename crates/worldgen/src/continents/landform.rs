//! Biome detail: the hills, mesas, dunes and ledges that each biome adds to the base relief.

use std::sync::Arc;

use blockpath_voxel::{Footprint, Level};

use super::climate::BiomeTraits;
use super::draft::Draft;
use super::erosion::Erosion;
use super::mosaic::Surroundings;
use super::network::Rivers;
use super::relief::{Relief, ReliefSample};
use crate::biome::Shape;
use crate::context::Context;
use crate::curves::{lerp, nearest, ramp, smoothstep, soft_clip};
use crate::field::{Field, NoiseField, equalise};
use crate::ground::BiomeId;
use crate::raster::Raster;
use crate::seed::Stage;
use crate::settings::settings;

/// The level on which hills are laid out. Erosion supplies everything finer.
const HILL_LEVEL: Level = Level(5);
/// Hills are eroded as if one unit of their field were this high, in blocks.
const HILL_UNIT: f32 = 60.0;
/// How strongly hills are eroded, beside mountains.
const HILL_EROSION: f32 = 0.6;
/// The number of straight pieces that stand in for a biome's curve.
const CURVE_STEPS: usize = 255;
/// The height from one ledge to the next, in blocks.
const TERRACE_HEIGHT: f32 = 22.0;
/// How far under the sea's surface a wetland's lowest ground lies, in blocks.
const POOL_DEPTH: f32 = 2.4;

settings! {
    /// The patterns from which each biome makes its own landforms.
    pub struct DetailSettings {
        /// Hills, mesas and towers.
        hills: NoiseField,
        /// Small bumps.
        bumps: NoiseField,
        /// Patches of other ground, pools and ice floes.
        patches: NoiseField,
        /// The distance from one dune to the next.
        #[setting(16.0..=512.0, "blocks")]
        dune_spacing: f32,
    }
}

/// What makes up the height of a column, in blocks. The terms add up to [`HeightTerms::total`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeightTerms {
    /// The level of the sea.
    pub sea_level: f32,
    /// The plain, or the sea bed.
    pub continent: f32,
    /// The plateau.
    pub plateau: f32,
    /// The mountain range, with its gullies.
    pub mountains: f32,
    /// The biome's hills, dunes and bumps.
    pub biome: f32,
    /// What rivers, lakes and ledges cut away or build up.
    pub rivers: f32,
}

impl HeightTerms {
    /// The height of the surface.
    #[inline]
    pub fn total(&self) -> f32 {
        self.sea_level + self.continent + self.plateau + self.mountains + self.biome + self.rivers
    }
}

/// The landforms of one world.
pub(super) struct Landform {
    relief: Arc<Relief>,
    rivers: Arc<Rivers>,
    hills: Field,
    bumps: Field,
    patches: Field,
    drifts: Field,
    erosion: Erosion,
    /// For each biome.
    profiles: Vec<Profile>,
    dune_spacing: f32,
    sea_level: f32,
}

/// Its fields over a footprint.
pub(super) struct Patterns {
    footprint: Footprint,
    ranges: Vec<f32>,
    /// From 0 in the hollows to 1 on the tops.
    pub hills: Vec<f32>,
    drifts: Vec<f32>,
    pub bumps: Vec<f32>,
    pub patches: Vec<f32>,
}

/// A biome's height curve as a table.
struct Profile {
    hills: [f32; CURVE_STEPS + 2],
    roughness: f32,
}

impl Profile {
    fn new(shape: &Shape) -> Self {
        let height = |step| shape.hills * shape.curve.at(step as f32 / CURVE_STEPS as f32);
        Self { hills: std::array::from_fn(height), roughness: shape.roughness }
    }

    /// The height in blocks where the patterns of hills and bumps have these values.
    #[inline]
    fn at(&self, hill: f32, bump: f32) -> f32 {
        let place = hill * CURVE_STEPS as f32;
        let step = usize::from(place as u8);
        lerp(self.hills[step], self.hills[step + 1], place - step as f32) + self.roughness * bump
    }
}

impl Landform {
    pub fn new(
        context: &Context,
        settings: &DetailSettings,
        relief: &Arc<Relief>,
        rivers: &Arc<Rivers>,
    ) -> Self {
        let seeds = context.seeds(Stage::Land);
        let drifts = NoiseField {
            scale: 2.2 * settings.dune_spacing,
            octaves: 2,
            persistence: 0.35,
            ..settings.hills.clone()
        };
        Self {
            relief: Arc::clone(relief),
            rivers: Arc::clone(rivers),
            profiles: context.biomes.values().map(|biome| Profile::new(&biome.shape)).collect(),
            dune_spacing: settings.dune_spacing,
            sea_level: context.elevations.sea_level as f32,
            hills: Field::new(&settings.hills, seeds.field("hills")),
            bumps: Field::new(&settings.bumps, seeds.field("bumps")),
            patches: Field::new(&settings.patches, seeds.field("patches")),
            drifts: Field::new(&drifts, seeds.field("drifts")),
            erosion: Erosion::new(
                seeds.field("rills"),
                HILL_EROSION * relief.erosion_strength,
                HILL_LEVEL,
                Level(2),
            ),
        }
    }

    fn eroded_hills(&self, footprint: Footprint) -> Vec<f32> {
        let source = |footprint| {
            let heights = self.hills.sample(footprint).into_iter().map(|value| value * HILL_UNIT);
            Raster { footprint, values: heights.collect() }
        };
        let heights = self.erosion.apply(footprint, &source).values;
        heights.into_iter().map(|height| equalise(height / HILL_UNIT)).collect()
    }

    pub fn patterns(&self, footprint: Footprint) -> Patterns {
        Patterns {
            footprint,
            ranges: self
                .relief
                .eroded_ranges(footprint, |heights| self.rivers.open_valleys(heights)),
            hills: self.eroded_hills(footprint),
            drifts: self.drifts.sample(footprint),
            bumps: self.bumps.sample(footprint),
            patches: self.patches.sample(footprint),
        }
    }

    /// The column at `index` of `patterns`, before rivers cut it.
    #[inline]
    pub fn draft(
        &self,
        place: ReliefSample,
        around: &Surroundings,
        patterns: &Patterns,
        index: usize,
    ) -> Draft {
        let (terms, traits) = self.height_terms(place, around, patterns, index);
        let peaks = self.relief.peak_share(place);
        Draft {
            height: terms.total(),
            water: self.sea_level as u16,
            riverside: 0.0,
            terraces: traits.terraces(peaks),
            is_sea: place.is_sea(),
            biome: around.biome(place),
            sea_temperature: traits.sea_temperature(),
            rainfall: traits.rainfall(),
            ice_share: traits.ice_share(),
            grass_color: traits.grass_color(peaks),
            water_color: traits.water_color(smoothstep(-0.02, 0.05, place.inland)),
        }
    }

    /// The height of a column before rivers cut it, and the blend of the cells around it.
    #[inline]
    pub fn height_terms(
        &self,
        place: ReliefSample,
        around: &Surroundings,
        patterns: &Patterns,
        index: usize,
    ) -> (HeightTerms, BiomeTraits) {
        let (hill, bump) = (patterns.hills[index], patterns.bumps[index]);
        let height_of = |biome: BiomeId| self.profiles[biome.index()].at(hill, bump);
        let peaks = self.relief.peak_share(place);
        let (mut hills, mut traits) = (0.0, BiomeTraits::default());
        around.blend(|cell_biomes, weight| {
            traits.add(&cell_biomes.traits, weight);
            let low = height_of(if place.is_sea() { cell_biomes.sea } else { cell_biomes.land });
            hills += weight * lerp(low, height_of(cell_biomes.peaks), peaks);
        });

        let sea_level = self.sea_level;
        let floor = self.relief.floor(place);
        if place.is_sea() {
            // Sea hills shrink in the shallows and never break the surface.
            let rise = 0.7 * soft_clip(hills.max(0.0) / (4.0 - floor)) * ramp(2.0, 14.0, -floor);
            let terms = HeightTerms {
                sea_level,
                continent: floor,
                biome: -floor * rise,
                ..HeightTerms::default()
            };
            return (terms, traits);
        }

        let (dunes, wetland) = (traits.dunes(peaks), traits.wetland());
        if dunes > 0.0 {
            hills += dunes * self.dune(patterns, index);
        }
        let rise = place.rise();
        let plateau = rise * self.relief.plateau(place);
        let mountains = rise * patterns.ranges[index].max(0.0);
        let base = floor + plateau + mountains;
        // Hills give way to mountains, which have shapes of their own.
        let hills = hills * lerp(1.0, 0.5, ramp(20.0, 120.0, mountains));
        let mut height = (base + rise * hills).max(0.0);
        if wetland > 0.0 {
            let marsh = hills + POOL_DEPTH * (patterns.patches[index] - 0.4);
            let sunk =
                smoothstep(0.0, 0.9, wetland) * (1.0 - smoothstep(0.0, 24.0, plateau + mountains));
            height = lerp(height, marsh * ramp(0.0, 0.01, place.inland), sunk);
        }
        let biome = self.relief.under_ceiling(height) - base;
        (
            HeightTerms { sea_level, continent: floor, plateau, mountains, biome, rivers: 0.0 },
            traits,
        )
    }

    /// Gathers slopes into cliffs and ledges. It comes after the rivers, to step their canyons.
    pub fn cut_terraces(&self, drafts: &mut [Draft]) {
        let sea_level = self.sea_level;
        for draft in drafts.iter_mut().filter(|draft| draft.terraces > 0.0) {
            let height = draft.height - sea_level;
            let stepped = terraced(height).min(self.relief.ceiling);
            draft.height += (stepped - height) * draft.terraces * ramp(3.0, 12.0, height);
        }
    }

    /// The height of the dunes, from 0 to 1: long slopes into the wind and short ones behind.
    fn dune(&self, patterns: &Patterns, index: usize) -> f32 {
        const CREST: f32 = 0.7;
        let footprint = patterns.footprint;
        let column = footprint.column(index % footprint.width, index / footprint.width);
        let spacing = self.dune_spacing;
        let downwind = (4 * column.x + 3 * column.z).rem_euclid(5 * spacing as i64);
        let drift = patterns.drifts[index];
        let turns = downwind as f32 / (5 * spacing as i64) as f32 + 0.8 * drift;
        let phase = turns - nearest(turns - 0.5);
        let up = (phase / CREST).min((1.0 - phase) / (1.0 - CREST));
        let dune = up * lerp(up, 1.0, 0.3) * lerp(0.55, 1.0, patterns.hills[index]);
        // Far off, dunes are narrower than the columns and would only flicker.
        lerp(dune, 0.3, ramp(0.2, 0.5, footprint.level.stride() as f32 / spacing))
    }
}

/// `height` with its slopes gathered into cliffs between ledges.
#[inline]
fn terraced(height: f32) -> f32 {
    let steps = height / TERRACE_HEIGHT;
    let ledge = nearest(steps - 0.5);
    let climb = steps - ledge;
    TERRACE_HEIGHT * (ledge + 0.35 * climb * climb + 0.65 * smoothstep(0.72, 0.92, climb))
}
