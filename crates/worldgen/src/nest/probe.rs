//! Finds places for a player in a nest: a fine view, a landing, and room to stand.

use std::collections::{BTreeMap, BTreeSet};

use blockpath_voxel::{BlockId, BlockKind, BlockPos, CHUNK_SIDE, Chunk, ChunkPos, raycast};
use glam::{DVec3, I64Vec3};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::{Nest, NoInside};
use crate::framing::Camera;
use crate::inside::neighbourhood::cells;

/// How many views are compared.
const CANDIDATES: usize = 700;
/// How far a view is judged, in blocks.
const SIGHT: f64 = 56.0;
/// A landing stops this far short of what was aimed at, in blocks.
const STANDOFF: f64 = 11.0;
/// How far to the side, and how far up, room to stand is looked for, in blocks.
const ROOM_REACH: (i32, i64) = (3, 96);

/// Reads the blocks of a nest, fetching each chunk once.
pub struct Probe<'a> {
    nest: &'a Nest,
    chunks: BTreeMap<ChunkPos, Chunk>,
}

/// Whether a player cannot be in it.
fn obstructs(block: BlockId) -> bool {
    block.kind() >= BlockKind::Leaves
}

impl<'a> Probe<'a> {
    /// A probe that has read nothing yet.
    pub fn new(nest: &'a Nest) -> Self {
        Self { nest, chunks: BTreeMap::new() }
    }

    /// One block.
    pub fn block(&mut self, at: BlockPos) -> BlockId {
        self.chunks.entry(at.chunk()).or_insert_with(|| self.nest.chunk(at.chunk())).get(at.local())
    }

    /// The first block on a ray that passes a test, and how far off it is.
    pub fn hit(
        &mut self,
        from: DVec3,
        way: DVec3,
        reach: f64,
        test: impl Fn(BlockId) -> bool,
    ) -> Option<(BlockPos, f64)> {
        let crossing =
            raycast(from, way, reach).find(|crossing| test(self.block(crossing.block)))?;
        Some((crossing.block, crossing.distance))
    }

    /// The lowest of `height` clear blocks, one on another, at or near `feet`.
    pub fn clear_near(&mut self, feet: BlockPos, height: i64) -> Option<BlockPos> {
        let (sideways, upwards) = ROOM_REACH;
        let around = cells(sideways).map(|step| step.as_i64vec3());
        let mut steps: Vec<_> = around.chain((0..upwards).map(|y| I64Vec3::Y * y)).collect();
        steps.sort_by_key(|step| 2 * step.length_squared() - step.y);
        let mut places = steps.into_iter().map(|step| feet.offset(step.x, step.y, step.z));
        places.find(|at| (0..height).all(|up| !obstructs(self.block(at.offset(0, up, 0)))))
    }

    /// Where a glide from `from`, which enters the anchor after `distance`, should end.
    pub fn landing(&mut self, from: DVec3, way: DVec3, distance: f64) -> DVec3 {
        let (side, entry) = (CHUNK_SIDE as f64, from + way * distance);
        // Trees and crystals stand out of their block.
        let start = entry - way * distance.min(side);
        let is_wet = self.block(BlockPos::containing(start)).is_wet();
        let stops = |block: BlockId| obstructs(block) || block.is_wet() && !is_wet;
        let hit = self.hit(start, way, 2.0 * side, stops);
        start + way * (hit.map_or(1.5 * side, |(_, distance)| distance - STANDOFF)).max(0.0)
    }

    /// A fine view of the anchor's inside, from in it or just outside.
    pub fn viewpoint(&mut self) -> Camera {
        let side = CHUNK_SIDE as f64;
        let [own, under] = [0, -1].map(|y| self.nest.outside_of(ChunkPos::new(0, y, 0)));
        let is_reef = own.zip(under).is_some_and(|(own, under)| own.is_wet() && under.is_opaque());
        let mut random = Pcg64Mcg::new(1);
        let fallback = Camera { eye: DVec3::splat(side / 2.0), yaw: 0.0, pitch: 0.0 };
        let mut best = (f64::MIN, fallback);
        for _ in 0..CANDIDATES {
            let [eye, aim] = [(-12.0, side + 16.0), (8.0, side - 6.0)]
                .map(|(low, high)| DVec3::from([(); 3].map(|()| random.random_range(low..high))));
            let (eye, level) = (eye.floor() + 0.5, (aim - eye).with_y(0.0));
            let slope = ((aim.y - eye.y) / level.length()).clamp(-0.26, 0.15);
            let at = BlockPos::containing(eye);
            let has_room = (-1..=1).all(|up| !obstructs(self.block(at.offset(0, up, 0))));
            if level.length() < 1.0 || !has_room || is_reef && !self.block(at).is_wet() {
                continue;
            }
            let score = self.score(eye, level.normalize(), slope);
            if score > best.0 {
                let angles = [libm::atan2(level.x, -level.z), libm::atan(slope)];
                let [yaw, pitch] = angles.map(|angle| angle.to_degrees().round() as f32);
                best = (score, Camera { eye, yaw: yaw.rem_euclid(360.0), pitch });
            }
        }
        best.1
    }

    /// Favours the anchor's own blocks, many kinds of block at many distances, lamps, an open top
    /// of the picture, and nothing right before the lens.
    fn score(&mut self, eye: DVec3, ahead: DVec3, slope: f64) -> f64 {
        let (mut score, mut kinds, mut planes) = (0.0, BTreeSet::new(), BTreeSet::new());
        for (across, up) in
            (-3..=3).flat_map(|x| (-2..=2).map(move |y| (f64::from(x), f64::from(y))))
        {
            let way = ahead + ahead.cross(DVec3::Y) * across * 0.3 + DVec3::Y * (slope + up * 0.26);
            score += match self.hit(eye, way.normalize(), SIGHT, obstructs) {
                Some((at, distance)) => {
                    kinds.insert(self.block(at));
                    planes.insert((distance / 6.0) as u32);
                    let own = if at.chunk() == ChunkPos::default() { 0.4 } else { 0.0 };
                    own + (distance / 9.0 - 1.0).min(0.8)
                }
                None => 0.7 + 0.3 * up,
            };
        }
        let lamps = kinds.iter().filter(|block| block.kind() == BlockKind::Glowing);
        score + (kinds.len() + 2 * lamps.count() + 2 * planes.len()) as f64
    }
}

impl Nest {
    /// Goes down `levels` more, each time into an exposed top, of the anchor's kind if one is near.
    pub fn descend(&self, levels: usize) -> Result<Self, NoInside> {
        let kind = self.outside_of(ChunkPos::default());
        (0..levels).try_fold(self.clone(), |nest, _| {
            let is_kind = |&(_, block): &(BlockPos, BlockId)| Some(block) == kind;
            let own = nest.plainest_top(2, kind);
            let top = own.filter(is_kind).or_else(|| nest.plainest_top(8, kind).filter(is_kind));
            nest.enter(top.or(own).map_or(BlockPos::new(16, 16, 16), |(at, _)| at))
        })
    }

    /// Of a grid of columns `spacing` apart over the anchor, the top block with the most like it
    /// nearby. One of `kind` comes before any other.
    fn plainest_top(&self, spacing: i64, kind: Option<BlockId>) -> Option<(BlockPos, BlockId)> {
        const COLUMNS: i64 = 14;
        let mut probe = Probe::new(self);
        let top = |at: i64| {
            let [x, z] = [at % COLUMNS, at / COLUMNS].map(|at| 16 + (at - COLUMNS / 2) * spacing);
            let column = (0..CHUNK_SIDE + 16).rev().map(|y| BlockPos::new(x, y, z));
            column.map(|at| (at, probe.block(at))).find(|(_, it)| it.kind() >= BlockKind::Water)
        };
        let tops: Vec<_> = (0..COLUMNS * COLUMNS).filter_map(top).collect();
        let reach = I64Vec3::new(2 * spacing, 1, 2 * spacing);
        tops.iter().copied().max_by_key(|&(at, block)| {
            let is_near = |other: BlockPos| {
                (I64Vec3::from(other) - I64Vec3::from(at)).abs().cmple(reach).all()
            };
            let alike = tops.iter().filter(|other| other.1 == block && is_near(other.0));
            (Some(block) == kind, alike.count())
        })
    }
}
