//! Base relief: coasts, lowlands, plateaus and ranges. It knows nothing of climate.

use blockpath_voxel::{Footprint, Level};

use super::erosion::Erosion;
use crate::context::Context;
use crate::curves::{lerp, ramp, smoothstep, soft_clip};
use crate::field::{Field, NoiseField, Points, quantile};
use crate::raster::Raster;
use crate::seed::Stage;
use crate::settings::settings;

/// The level on which ranges are laid out. Erosion supplies everything finer.
const RANGE_LEVEL: Level = Level(6);
/// The share of the room above the sea that the highest ranges aim for before erosion.
const RANGE_ROOM: f32 = 0.88;
/// How many octaves of the coast estimates use.
const ROUGH_OCTAVES: usize = 5;
/// How far inland a beach reaches, in the units of [`ReliefSample::inland`].
pub(super) const BEACH_WIDTH: f32 = 0.014;
/// Peaks begin at this share of a full range's height.
const PEAK_LINE: f32 = 0.4;
/// Ranges lower than this are hills and have no peaks, in blocks.
const LOWEST_PEAK: f32 = 60.0;
/// Room for trees above the highest ground, in blocks.
const SKY_ROOM: f32 = 6.0;

settings! {
    /// The lie of the land: seas, plateaus and mountains.
    pub struct ReliefSettings {
        /// How much of the world is sea.
        #[setting(0.0..=1.0, "share", main)]
        sea_share: f32,
        /// How large continents and seas are.
        #[setting(0.25..=4.0, "times", main)]
        continent_size: f32,
        /// How much of the room above the sea the highest peaks take.
        #[setting(0.0..=1.0, "share", main)]
        mountain_height: f32,
        /// How much of the inland is covered by ranges.
        #[setting(0.0..=1.0, "share", main)]
        mountain_share: f32,
        /// How deeply gullies cut into mountains and hills.
        #[setting(0.0..=1.0, "share")]
        erosion: f32,
        /// How high the plains rise, far from the sea.
        #[setting(0.0..=200.0, "blocks")]
        plain_height: f32,
        /// How high plateaus stand above the plains. They meet the sea in cliffs.
        #[setting(0.0..=200.0, "blocks")]
        plateau_height: f32,
        /// How much of the land is plateau.
        #[setting(0.0..=1.0, "share")]
        plateau_share: f32,
        /// How deep the open sea is.
        #[setting(4.0..=180.0, "blocks")]
        sea_depth: f32,
        /// The outline of the land.
        coasts: NoiseField,
        /// The outline of the plateaus.
        plateaus: NoiseField,
        /// Ranges run along the lines where this field is zero.
        ranges: NoiseField,
        /// The ridges and hollows within a range.
        ridges: NoiseField,
        /// The summits and passes along those ridges.
        peaks: NoiseField,
    }
}

/// The base relief of one world.
pub(super) struct Relief {
    coasts: Field,
    plateaus: Field,
    ranges: Field,
    ridges: Field,
    peaks: Field,
    erosion: Erosion,
    /// The value of `coasts` at the shore.
    shore: f32,
    /// The value of `plateaus` at their rims.
    rim: f32,
    /// The value of `ranges` at the foot of a range.
    range_foot: f32,
    /// The height of a full range, in blocks.
    range_height: f32,
    /// No ground lies higher above the sea, in blocks.
    pub ceiling: f32,
    /// How deeply gullies cut, from 0 to 1.
    pub erosion_strength: f32,
    plain_height: f32,
    plateau_height: f32,
    sea_depth: f32,
}

/// The relief at one column, before erosion.
#[derive(Clone, Copy, Debug)]
pub(super) struct ReliefSample {
    /// Negative at sea, 0 at the shore, and about 1 in the heart of a continent.
    pub inland: f32,
    /// Positive on a plateau, in the same way.
    pub upland: f32,
    /// The height of the range that stands here, in blocks.
    pub range: f32,
}

/// The relief over a footprint, before erosion. It is the same at every level.
pub(super) struct ReliefSamples {
    inland: Vec<f32>,
    upland: Vec<f32>,
    range: Vec<f32>,
}

impl ReliefSamples {
    #[inline]
    pub fn get(&self, index: usize) -> ReliefSample {
        ReliefSample {
            inland: self.inland[index],
            upland: self.upland[index],
            range: self.range[index],
        }
    }
}

impl ReliefSample {
    #[inline]
    pub fn is_sea(self) -> bool {
        self.inland < 0.0
    }

    /// 1 where the land would meet the sea in a cliff, and 0 where in a beach.
    #[inline]
    pub fn cliff(self) -> f32 {
        smoothstep(-0.02, 0.03, self.upland).max(smoothstep(8.0, 30.0, self.range))
    }

    /// How much of the land's height has been gained since the shore, from 0 to 1.
    #[inline]
    pub fn rise(self) -> f32 {
        let gentle = smoothstep(0.5 * BEACH_WIDTH, 0.16, self.inland);
        let sheer =
            0.55 * smoothstep(0.0, 0.007, self.inland) + 0.45 * ramp(0.0, 0.08, self.inland);
        lerp(gentle, sheer, self.cliff())
    }
}

impl Relief {
    pub fn new(context: &Context, settings: &ReliefSettings) -> Self {
        let (seeds, elevations) = (context.seeds(Stage::Land), context.elevations);
        let coasts = settings.coasts.scaled(settings.continent_size);
        Self {
            coasts: Field::new(&coasts, seeds.field("coasts")),
            plateaus: Field::new(&settings.plateaus, seeds.field("plateaus")),
            ranges: Field::new(&settings.ranges, seeds.field("ranges")),
            ridges: Field::new(&settings.ridges, seeds.field("ridges")),
            peaks: Field::new(&settings.peaks, seeds.field("peaks")),
            erosion: Erosion::new(seeds.field("gullies"), settings.erosion, RANGE_LEVEL, Level(1)),
            erosion_strength: settings.erosion,
            shore: quantile(settings.sea_share),
            rim: quantile(1.0 - settings.plateau_share),
            range_foot: quantile(0.5 + 0.5 * settings.mountain_share).max(f32::EPSILON),
            range_height: settings.mountain_height * RANGE_ROOM * elevations.room(),
            ceiling: elevations.room() - SKY_ROOM,
            plain_height: settings.plain_height,
            plateau_height: settings.plateau_height,
            sea_depth: settings.sea_depth.min(elevations.sea_level as f32 - 10.0),
        }
    }

    pub fn sample(&self, footprint: Footprint) -> ReliefSamples {
        let above = |field: &Field, zero: f32| {
            field.sample_exactly(footprint).into_iter().map(|value| value - zero).collect()
        };
        ReliefSamples {
            inland: above(&self.coasts, self.shore),
            upland: above(&self.plateaus, self.rim),
            range: Raster::smooth(footprint, RANGE_LEVEL, &|coarse| self.ranges(coarse)).values,
        }
    }

    /// The height of the ranges in blocks, with their ridges and gullies. `open_valleys` shapes
    /// them first.
    pub fn eroded_ranges(
        &self,
        footprint: Footprint,
        open_valleys: impl Fn(&mut Raster),
    ) -> Vec<f32> {
        let source = |coarse| {
            let mut heights = self.ranges(coarse);
            open_valleys(&mut heights);
            heights
        };
        self.erosion.apply(footprint, &source).values
    }

    /// A quick estimate of the relief at each of `points`.
    pub fn estimate(&self, points: &Points) -> ReliefSamples {
        let above = |field: &Field, octaves, zero: f32| {
            field.roughly_over(points, octaves).into_iter().map(|value| value - zero).collect()
        };
        ReliefSamples {
            inland: above(&self.coasts, ROUGH_OCTAVES, self.shore),
            upland: above(&self.plateaus, ROUGH_OCTAVES - 1, self.rim),
            range: self.ranges_over(points),
        }
    }

    /// The height of the plains or the sea bed above sea level, in blocks.
    #[inline]
    pub fn floor(&self, place: ReliefSample) -> f32 {
        if place.is_sea() {
            let out = -place.inland;
            let shelf = 0.34 * soft_clip(out * lerp(26.0, 90.0, place.cliff()));
            return -0.6 - self.sea_depth * (shelf + 0.66 * smoothstep(0.04, 0.4, out));
        }
        2.0 * ramp(0.0, 2.0 * BEACH_WIDTH, place.inland)
            + self.plain_height * soft_clip(1.3 * place.inland)
    }

    /// The height of the plateau above the plains, in blocks: an apron, a scarp and a low dome.
    #[inline]
    pub fn plateau(&self, place: ReliefSample) -> f32 {
        let apron = ramp(-0.14, 0.02, place.upland);
        let scarp = smoothstep(0.0, 0.03, place.upland);
        let dome = smoothstep(0.0, 0.3, place.upland);
        // High ranges take its place, which leaves their peaks room under the top of the world.
        let spared = ramp(0.7 * self.range_height + 100.0, 60.0, place.range);
        self.plateau_height * spared * (0.3 * apron * apron + 0.5 * scarp + 0.2 * dome)
    }

    /// The height of range above which a column belongs to the peaks, in blocks.
    #[inline]
    pub fn peak_line(&self) -> f32 {
        (PEAK_LINE * self.range_height).max(LOWEST_PEAK)
    }

    /// How far a place has turned from its lowland biome into that of the peaks, from 0 to 1.
    #[inline]
    pub fn peak_share(&self, place: ReliefSample) -> f32 {
        smoothstep(0.4, 1.2, place.range / self.peak_line())
    }

    /// Bends heights above the sea so that the highest stay under the top of the world.
    #[inline]
    pub fn under_ceiling(&self, height: f32) -> f32 {
        let (knee, give) = (0.84 * self.ceiling, 0.16 * self.ceiling);
        let excess = (height - knee).max(0.0);
        // A slow bend, so that even the highest peaks keep their points.
        height - excess + give * excess / (give + excess)
    }

    /// The height of the range at each of `points`, in blocks.
    pub fn ranges_over(&self, points: &Points) -> Vec<f32> {
        let mut heights = self.ranges.roughly_over(points, usize::MAX);
        let coasts = self.coasts.roughly_over(points, 3);
        let ridges = self.ridges.roughly_over(points, usize::MAX);
        let peaks = self.peaks.roughly_over(points, usize::MAX);
        for (((height, coast), ridge), peak) in
            heights.iter_mut().zip(coasts).zip(ridges).zip(peaks)
        {
            let belt = ramp(self.range_foot, 0.0, height.abs());
            // Ranges sink towards the sea, and the last of them end in cliffs.
            let inland = smoothstep(-0.14, 0.3, coast - self.shore);
            let mass = inland * lerp(belt, smoothstep(0.0, 0.8, belt), 0.7);
            let ridge = ramp(-1.2, 0.7, ridge);
            let peak = 0.86 + 0.26 * soft_clip(2.0 * peak);
            *height = self.range_height * mass * peak * lerp(0.3, 1.1, ridge * ridge);
        }
        heights
    }

    fn ranges(&self, footprint: Footprint) -> Raster {
        Raster { footprint, values: self.ranges_over(&Points::of(footprint)) }
    }
}
