//! Frames a picture of a biome as a photographer would.
//!
//! The search closes in three times. Each time it maps the land more finely round the best
//! viewpoints so far, looks all round from many more, and scores what each view would show.
//!
//! ```
//! # use std::sync::Arc;
//! # use blockpath_voxel::ColumnPos;
//! # use blockpath_worldgen::{generator::Generator, seed::WorldSeed};
//! use blockpath_worldgen::framing::{ShotSetup, frame};
//!
//! let world = Generator::new(WorldSeed(1), Arc::default());
//! let setup = ShotSetup { field_of_view: 60.0, aspect: 16.0 / 9.0, sun: [0.6, 0.8, 0.0].into() };
//! let savanna = world.recipe().biome_named("savanna")?;
//! let camera = frame(&world, savanna, ColumnPos::new(0, 0), setup)?;
//! assert!(camera.eye.y > world.recipe().sea_level.into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod composition;
mod heightmap;
mod sight;
mod subject;

use blockpath_voxel::{ColumnPos, Level, WORLD_LIMIT};
use glam::{DVec3, Vec3};
use rayon::prelude::*;

use self::composition::{View, ViewScorer};
use self::heightmap::Heightmap;
use self::subject::Subject;
use crate::find::{NotFound, find};
use crate::generator::Generator;
use crate::geometry::{columns, distance_squared, square_round, step_between};
use crate::ground::BiomeId;

/// One round of the search.
struct Round {
    /// The level and the radius in columns of each heightmap that it draws, coarsest first.
    heightmaps: &'static [(i32, usize)],
    /// Viewpoints lie within this many columns of the finest heightmap's middle.
    roam: usize,
    /// The most places that it tries.
    places: usize,
    /// The heights that it tries at each, in blocks over the ground, water or treetops.
    heights: &'static [f32],
    /// How many of its best viewpoints the next round visits.
    keep: usize,
}

const ROUNDS: [Round; 3] = [
    Round { heightmaps: &[(7, 60)], roam: 36, places: 400, heights: &[24.0], keep: 4 },
    Round { heightmaps: &[(4, 44)], roam: 24, places: 110, heights: &[14.0], keep: 1 },
    Round {
        heightmaps: &[(2, 56), (0, 60)],
        roam: 28,
        places: 30,
        heights: &[3.0, 8.0, 15.0, 26.0],
        keep: 1,
    },
];
/// The viewpoints that one round keeps are at least this many of its columns apart.
const APART: i64 = 7;
/// A view this far from the nearest place in the biome loses one point, in blocks.
const LONG_WALK: f32 = 12_000.0;

/// The picture that is to be taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShotSetup {
    /// From the bottom of the picture to the top, in degrees.
    pub field_of_view: f32,
    /// The picture's width over its height.
    pub aspect: f32,
    /// The direction towards the sun, or at night the moon.
    pub sun: Vec3,
}

/// Where a camera stands and how it is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// In blocks. It is in open air, above whatever stands near it.
    pub eye: DVec3,
    /// In degrees: 0 looks along -z, and it grows clockwise seen from above.
    pub yaw: f32,
    /// In degrees, positive upwards.
    pub pitch: f32,
}

/// The best picture of `biome` within a few kilometres of its nearest place to `near`.
pub fn frame(
    generator: &Generator,
    biome: BiomeId,
    near: ColumnPos,
    setup: ShotSetup,
) -> Result<Camera, NotFound> {
    let start = find(generator, biome, near)?.column();
    let zone = generator.recipe().biomes[biome.index()].zone;
    let (subject, scorer) = (Subject::new(biome, zone), ViewScorer::new(zone, setup));
    let search = Search { generator, subject, scorer, start };
    let View { place, height, yaw, pitch, .. } = search.close_in(start, &[], &ROUNDS);
    let eye = DVec3::new(place.x as f64 + 0.5, height.round().into(), place.z as f64 + 0.5);
    Ok(Camera { eye, yaw, pitch: pitch.round() })
}

struct Search<'a> {
    generator: &'a Generator,
    subject: Subject,
    scorer: ViewScorer,
    start: ColumnPos,
}

impl Search<'_> {
    /// The best view that `rounds` find from `middle`, given the `coarser` heightmaps round it.
    fn close_in(&self, middle: ColumnPos, coarser: &[&Heightmap], rounds: &[Round]) -> View {
        let (round, later) = rounds.split_first().expect("there is a round left");
        let draw = |&(level, radius): &(i32, usize)| {
            Heightmap::new(
                self.generator,
                square_round(middle, Level(level), radius),
                &self.subject,
            )
        };
        let drawn: Vec<_> = round.heightmaps.iter().map(draw).collect();
        let heightmaps: Vec<_> = drawn.iter().rev().chain(coarser.iter().copied()).collect();
        let mut views = self.try_places(middle, &heightmaps, round);
        views.sort_by(|a, b| b.score.total_cmp(&a.score));
        if later.is_empty() {
            return views[0];
        }
        let apart = APART * heightmaps[0].footprint.level.stride();
        let mut kept: Vec<ColumnPos> = Vec::new();
        for view in views {
            let is_new = kept.iter().all(|&it| distance_squared(it, view.place) > apart * apart);
            kept.extend((is_new && kept.len() < round.keep).then_some(view.place));
        }
        let visit = |place: ColumnPos| self.close_in(place, &heightmaps, later);
        let visits: Vec<_> = kept.into_par_iter().map(visit).collect();
        visits.into_iter().max_by(|a, b| a.score.total_cmp(&b.score)).expect("a view was kept")
    }

    /// The best view from `middle` and from places spread over the biome round it.
    fn try_places(&self, middle: ColumnPos, heightmaps: &[&Heightmap], round: &Round) -> Vec<View> {
        let area = square_round(middle, heightmaps[0].footprint.level, round.roam);
        let mut places: Vec<_> = columns(area).collect();
        places.retain(|&place| {
            place.x.abs().max(place.z.abs()) < WORLD_LIMIT && heightmaps[0].is_at_subject(place)
        });
        let spread = places.iter().step_by(places.len().div_ceil(round.places).max(1));
        let view_from = |place: ColumnPos, height: f32| {
            let mut view = self.scorer.best_view(heightmaps, place, height);
            view.score -= step_between(self.start, place).length() / LONG_WALK;
            view
        };
        let at_each_height = |&place| round.heights.iter().map(move |&it| view_from(place, it));
        spread.chain([&middle]).flat_map(at_each_height).collect()
    }
}
