//! Which places a picture takes in, and which of those the land hides.

use std::f64::consts::{FRAC_PI_2, PI};

use bevy::math::{DQuat, DVec2, DVec3, I64Vec3, Vec3Swizzles};
use bevy::platform::collections::HashMap;
use blockpath_voxel::{BlockPos, CHUNK_SIDE, Chunk, ChunkPos, ColumnPos, MAX_HEIGHT, raycast};

use crate::photo::isometric::Isometric;
use crate::photo::shot::{Lens, Shot};
use crate::world::land::Land;
use crate::world::openings::radii;

/// An inside is made from the blocks round its own, this far out.
const NEIGHBOURHOOD: f64 = 3.0;
/// A line of sight is followed block by block for this far at each end.
const TRACED_BLOCKS: f64 = 64.0;
/// Between those it is tried at no more than this many places, for hills.
const HILL_SAMPLES: f64 = 64.0;
/// Those places lie at least this many blocks apart.
const HILL_STEP: i64 = 16;
/// How many chunks are remembered, at 32 KB or less each.
const KEPT_CHUNKS: usize = 1024;

/// What one camera takes in of the blocks at one depth. Lengths count those blocks.
pub(super) struct Sight {
    eye: DVec3,
    rotation: DQuat,
    field: Field,
    /// How far blocks are drawn along the ground.
    radius: f64,
    /// How far they are drawn along each axis.
    half_side: f64,
    /// Blocks this near along each axis make the inside that a smaller camera is in.
    opened: f64,
}

/// The shape of what a lens takes in.
enum Field {
    /// With these angles from the middle to the side and to the top.
    Pyramid(DVec2),
    /// All the way round, up to this angle from the horizon.
    Band(f64),
    /// Parallel rays, up to this far sideways and up from the middle one.
    Prism(DVec2),
}

/// Reads the blocks that may stand in the way, at one depth.
pub(super) struct Obstacles<'a> {
    land: &'a Land,
    chunks: HashMap<ChunkPos, Chunk>,
    heights: HashMap<ColumnPos, f64>,
}

impl Sight {
    /// What `shot` takes in at the depth of `land`, where its camera is at `eye` and is `levels`
    /// smaller than the blocks.
    pub fn new(shot: &Shot, land: &Land, eye: DVec3, levels: usize) -> Option<Self> {
        let (mut pose, size) = (shot.view.pose, shot.size.as_dvec2());
        pose.eye = eye;
        let field = match shot.lens {
            Lens::Plain => {
                let focal_length = f64::from(pose.focal_length(shot.size));
                Field::Pyramid((size / 2.0 / focal_length).map(f64::atan))
            }
            Lens::Panorama => Field::Band((PI * size.y / size.x).min(FRAC_PI_2)),
            Lens::Isometric if land.depth() > 0 => return None,
            Lens::Isometric => {
                let mut shot = *shot;
                shot.view.pose = pose;
                return Some(Self::isometric(&Isometric::new(land, &shot)));
            }
        };
        let box_radius = |levels: usize| radii(shot.view.quality).get(levels).copied();
        let half_side = |radius: i32| (i64::from(radius + 1) * CHUNK_SIDE) as f64;
        let (radius, half_side) = match land.depth() {
            0 => (shot.view.radius.into(), f64::INFINITY),
            _ => (f64::INFINITY, box_radius(levels).map_or(0.0, half_side)),
        };
        let opened = |finer| NEIGHBOURHOOD + f64::from(box_radius(finer).unwrap_or(0));
        let opened = levels.checked_sub(1).map_or(0.0, opened);
        Some(Self { eye, rotation: pose.rotation().as_dquat(), field, radius, half_side, opened })
    }

    fn isometric(Isometric { view, viewpoint, lens, .. }: &Isometric) -> Self {
        let half = lens.area.half_size().as_dvec2();
        Self {
            eye: view.pose.eye,
            rotation: view.pose.rotation().as_dquat(),
            field: Field::Prism(half),
            radius: viewpoint.radius,
            half_side: f64::INFINITY,
            opened: 0.0,
        }
    }

    /// How far a point is from the camera.
    pub fn distance(&self, point: DVec3) -> f64 {
        self.eye.distance(point)
    }

    /// Whether any of a sphere is in the picture, or would be with nothing in front of it.
    pub fn takes_in(&self, centre: DVec3, radius: f64) -> bool {
        let away = centre - self.eye;
        let furthest = away.abs().max_element() - radius;
        let seen = self.rotation.inverse() * away;
        let is_in_field = match self.field {
            Field::Pyramid(angles) => {
                let outside =
                    seen.xy().abs() * angles.map(f64::cos) + seen.z * angles.map(f64::sin);
                outside.max_element().max(seen.z) <= radius
            }
            Field::Band(angle) => {
                away.y.abs() * angle.cos() - away.xz().length() * angle.sin() <= radius
            }
            Field::Prism(half) => seen.xy().abs().cmple(half + radius).all(),
        };
        let is_drawn = away.xz().length() - radius <= self.radius && furthest <= self.half_side;
        is_in_field && is_drawn || self.opened > 0.0 && furthest <= self.opened
    }

    /// Whether the camera has a clear line to the middle or a corner of a box of blocks.
    pub fn reaches(&self, [min, max]: [I64Vec3; 2], obstacles: &mut Obstacles) -> bool {
        let is_parallel = matches!(self.field, Field::Prism(_));
        // From inside rock, a camera sees out through the backs of faces.
        if !is_parallel && self.opened == 0.0 && obstacles.hides(BlockPos::containing(self.eye)) {
            return true;
        }
        // Just outside the box, so that a floor that is level with the ground can be seen.
        let [low, high] = [min.as_dvec3() - 0.02, max.as_dvec3() + 1.02];
        let corner = |it: u8| DVec3::select([1, 2, 4].map(|bit| it & bit > 0).into(), high, low);
        let is_own = |block: I64Vec3| block.cmpge(min).all() && block.cmple(max).all();
        std::iter::once(low.midpoint(high)).chain((0..8).map(corner)).any(|point| {
            let back = self.rotation * DVec3::Z;
            let to_sky = back * (MAX_HEIGHT as f64 - point.y) / back.y;
            let line = if is_parallel { to_sky } else { self.eye - point };
            let open = (1.0 - self.opened / line.abs().max_element()).max(0.0);
            open == 0.0 || obstacles.leave_clear(point, line * open, is_own)
        })
    }
}

impl<'a> Obstacles<'a> {
    pub fn new(land: &'a Land) -> Self {
        Self { land, chunks: HashMap::new(), heights: HashMap::new() }
    }

    /// Whether no solid block was found on `line` from `start`. Following all of a long one would
    /// generate every chunk under it.
    fn leave_clear(&mut self, start: DVec3, line: DVec3, is_own: impl Fn(I64Vec3) -> bool) -> bool {
        let (direction, length) = line.normalize_and_length();
        let from_start = raycast(start, direction, length.min(TRACED_BLOCKS));
        let from_end = raycast(start + line, -direction, length.min(TRACED_BLOCKS));
        let mut traced = from_start.chain(from_end).map(|crossing| crossing.block);
        if traced.any(|block| !is_own(block.into()) && self.hides(block)) {
            return false;
        }
        let step = (length / HILL_SAMPLES).max(HILL_STEP as f64);
        let distances = (0..).map(|count| TRACED_BLOCKS + f64::from(count) * step);
        let between = distances.take_while(|distance| *distance < length - TRACED_BLOCKS);
        let mut blocks = between.map(|distance| BlockPos::containing(start + direction * distance));
        !blocks.any(|block| self.may_be_buried(block) && self.hides(block))
    }

    fn may_be_buried(&mut self, block: BlockPos) -> bool {
        let [x, z] = [block.x, block.z].map(|it| it - it.rem_euclid(HILL_STEP));
        let (land, column) = (self.land, ColumnPos::new(x, z));
        let height = || land.ground_height(column);
        land.depth() > 0 || (block.y as f64) < *self.heights.entry(column).or_insert_with(height)
    }

    fn hides(&mut self, block: BlockPos) -> bool {
        if self.chunks.len() > KEPT_CHUNKS {
            self.chunks.clear();
        }
        let (land, chunk) = (self.land, block.chunk());
        self.chunks.entry(chunk).or_insert_with(|| land.chunk(chunk)).get(block.local()).is_opaque()
    }
}
