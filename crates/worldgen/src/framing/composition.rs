//! What makes a good picture.

use std::f32::consts::TAU;

use blockpath_voxel::{BlockId, BlockKind, ColumnPos};
use glam::{Vec2, Vec3Swizzles};

use super::ShotSetup;
use super::heightmap::Heightmap;
use super::sight::{VisibleSample, look};
use crate::biome::Zone;
use crate::curves::ramp;
use crate::geometry::{direction, yaw};

/// The number of directions that are looked in.
const BEARINGS: usize = 36;
/// Where the foreground, the middle ground and the background end, in blocks.
const PLANES: [f32; 3] = [45.0, 200.0, 900.0];
/// Anything within these distances crowds the lens, fully and barely, in blocks.
const TOO_CLOSE: [f32; 2] = [5.0, 16.0];
/// Features are too small to make out beyond these distances, barely and fully, in blocks.
const TOO_FAR: [f32; 2] = [70.0, 300.0];
/// The share of the picture that lies under the skyline.
const LAND_SHARE: f32 = 0.7;
/// The share that lies under the horizon stays within these, however high the skyline is.
const HORIZON_SHARES: [f32; 2] = [0.4, 0.75];

/// Scores views for one kind of picture.
pub(super) struct ViewScorer {
    /// That of the subject.
    zone: Zone,
    setup: ShotSetup,
    bearings: [Vec2; BEARINGS],
    /// How many bearings the picture takes in on each side of its middle.
    half_width: usize,
}

/// A camera, and how good its picture is.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub place: ColumnPos,
    pub height: f32,
    pub yaw: f32,
    pub pitch: f32,
    pub score: f32,
}

/// What one bearing shows. Shares are of the part of it that is not sky.
#[derive(Clone, Copy, Default)]
struct Slice {
    subject: f32,
    features: f32,
    water: f32,
    stray_ice: f32,
    /// The share in each of the [`PLANES`], and beyond them.
    planes: [f32; 4],
    crowding: f32,
    /// From 0 to 1, as something close by stands up in front of the distance.
    blocking: f32,
    /// The share that is open ground or water in the foreground.
    clearing: f32,
    /// In degrees over the horizontal.
    skyline: f32,
    /// From 0 where the skyline is close by, to 1 where it is far off.
    openness: f32,
    /// One bit for each block that takes a fair part of it.
    blocks: u128,
}

impl ViewScorer {
    pub fn new(zone: Zone, setup: ShotSetup) -> Self {
        let setup = ShotSetup { field_of_view: setup.field_of_view.clamp(5.0, 150.0), ..setup };
        let half_angle =
            libm::atanf(setup.aspect * libm::tanf(0.5 * setup.field_of_view.to_radians()));
        Self {
            zone,
            setup,
            bearings: std::array::from_fn(|bearing| direction(bearing, BEARINGS)),
            half_width: ((half_angle / TAU * BEARINGS as f32) as usize).max(1),
        }
    }

    /// The best way to look from `clearance` blocks over whatever stands at `place`.
    pub fn best_view(&self, heightmaps: &[&Heightmap], place: ColumnPos, clearance: f32) -> View {
        let floor = heightmaps[0].highest_near(place);
        let (height, mut visible) = (floor + clearance, Vec::new());
        let slices = self.bearings.map(|ahead| {
            look(heightmaps, (place, height), ahead, &mut visible);
            self.slice(&visible)
        });
        let sun = self.setup.sun.normalize_or_zero();
        look(heightmaps, (place, floor + 2.0), sun.xz().normalize_or(Vec2::X), &mut visible);
        let hidden_by =
            visible.last().map_or(0.0, |it| it.elevation) - libm::asinf(sun.y).to_degrees();
        let drawbacks = 1.5 * ramp(-8.0, 2.0, hidden_by) + 0.03 * clearance;

        let view = |bearing: usize| {
            let first = bearing + BEARINGS - self.half_width;
            let fan = (first..=first + 2 * self.half_width).map(|it| &slices[it % BEARINGS]);
            let (score, skyline) = self.judge(fan);
            // Light from the side and a little behind gives shape without glare.
            let facing = self.bearings[bearing].dot(sun.xz().normalize_or_zero());
            let light = -1.6 * (facing + 0.2) * (facing + 0.2);
            View {
                place,
                height,
                yaw: yaw(bearing, BEARINGS),
                pitch: self.pitch(skyline),
                score: score + light - drawbacks,
            }
        };
        (0..BEARINGS)
            .map(view)
            .max_by(|a, b| a.score.total_cmp(&b.score))
            .expect("there are bearings")
    }

    /// The pitch that puts a skyline about a third of the way down the picture.
    fn pitch(&self, skyline: f32) -> f32 {
        let under_middle = |share: f32| (0.5 - share) * 0.9 * self.setup.field_of_view;
        let [highest, lowest] = HORIZON_SHARES.map(under_middle);
        (skyline + under_middle(LAND_SHARE)).clamp(lowest, highest)
    }

    fn slice(&self, visible: &[VisibleSample]) -> Slice {
        let Some(last) = visible.last() else { return Slice::default() };
        let (pitch, half) = (self.pitch(last.elevation), 0.5 * self.setup.field_of_view);
        let openness = ramp(0.5 * PLANES[0], 2.0 * PLANES[1], last.distance).sqrt();
        let mut slice = Slice { skyline: last.elevation, openness, ..Slice::default() };
        let (mut below, ceiling) = (pitch - half, last.elevation.min(pitch + half));
        let land = (ceiling - below).max(0.5 * half);
        for &VisibleSample { elevation, distance, top } in visible {
            let share = (elevation.min(ceiling) - below) / land;
            if share <= 0.0 {
                continue;
            }
            below = elevation;
            slice.subject += share * top.subject;
            slice.features +=
                share * f32::from(top.is_feature) * ramp(TOO_FAR[1], TOO_FAR[0], distance);
            slice.water += share * f32::from(top.block == BlockId::WATER);
            slice.stray_ice += share * f32::from(top.is_stray_ice);
            slice.planes[PLANES.partition_point(|&end| end < distance)] += share;
            slice.crowding += share * ramp(TOO_CLOSE[1], TOO_CLOSE[0], distance);
            let stands_up = ramp(-14.0, -3.0, elevation) * ramp(PLANES[0], TOO_CLOSE[1], distance);
            slice.blocking = slice.blocking.max(stands_up);
            let is_open = distance < 1.5 * PLANES[0] && top.block.kind() != BlockKind::Leaves;
            slice.clearing += share * f32::from(is_open);
            slice.blocks |= u128::from(share > 0.03 && top.subject > 0.0) << top.block.index();
        }
        slice
    }

    /// The score of a picture made of these slices, and the elevation of its skyline.
    fn judge<'a>(&self, fan: impl Iterator<Item = &'a Slice> + Clone) -> (f32, f32) {
        let count = (2 * self.half_width + 1) as f32;
        let mean = |part: &dyn Fn(&Slice) -> f32| fan.clone().map(part).sum::<f32>() / count;
        let (subject, water) = (mean(&|it| it.subject), mean(&|it| it.water));
        let (features, skyline) = (mean(&|it| it.features), mean(&|it| it.skyline));
        let depth: f32 = (0..4).map(|plane| mean(&|it| it.planes[plane]).min(0.25).sqrt()).sum();
        let drama = mean(&|it| it.openness * ramp(0.0, 9.0, it.skyline))
            + mean(&|it| it.openness * ramp(0.0, 4.0, (it.skyline - skyline).abs()));
        let variety = fan.clone().fold(0, |all, it| all | it.blocks).count_ones().min(6) as f32;
        let content = match self.zone {
            // Open sea needs a coast, ice or a reef to be a picture at all.
            Zone::Sea => {
                let interest = 1.0 - water + features;
                5.0 * ramp(0.0, 0.65, subject)
                    + 5.0 * ramp(0.0, 0.3, interest)
                    + 2.0 * ramp(0.0, 0.3, water)
                    - 5.0 * ramp(0.0, 0.02, mean(&|it| it.stray_ice)).sqrt()
            }
            Zone::Shore => 6.0 * ramp(0.0, 0.45, subject) + 3.0 * ramp(0.0, 0.3, water),
            Zone::Wetland => {
                7.0 * ramp(0.0, 0.9, subject) + 2.0 * ramp(0.0, 0.25, water.min(0.8 - water))
            }
            Zone::Land => 8.0 * ramp(0.0, 0.85, subject) + 0.8 * ramp(0.0, 0.08, water),
            Zone::Peaks => 8.0 * ramp(0.0, 0.85, subject) + 2.0 * drama,
        };
        // A tree at the edge frames a picture; in the middle it spoils one.
        let middle = fan.clone().skip(self.half_width / 2).take(self.half_width + 1);
        let blocking = middle.map(|it| it.blocking).fold(0.0, f32::max);
        let [left, right] =
            [fan.clone().next(), fan.clone().last()].map(|it| it.map_or(0.0, |it| it.skyline));
        let faults = 9.0 * mean(&|it| it.crowding)
            + 1.5 * blocking
            + 3.0 * mean(&|it| ramp(14.0, 30.0, it.skyline))
            + ramp(8.0, 24.0, (left - right).abs());
        let score = content
            + 2.5 * ramp(0.0, 0.25, features).sqrt()
            + 0.2 * variety
            + 2.0 * depth
            + 1.2 * drama
            + 2.0 * mean(&|it| it.openness)
            + 1.5 * ramp(0.0, 0.35, mean(&|it| it.clearing))
            - faults;
        (score, skyline)
    }
}
