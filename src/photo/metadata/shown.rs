//! Picks out the edits that pictures show.
//!
//! Changed blocks that lie close together are one build. A build that shows at all is taken with its
//! back and its rooms, as far as a little way past the edge of the picture.

use std::collections::BTreeMap;

use bevy::math::{DVec3, I64Vec3};
use bevy::platform::collections::{HashMap, HashSet};
use blockpath_voxel::edit::{Author, PackedChunk, Run, Stored};
use blockpath_voxel::{BlockPath, BlockPos, CHUNK_SIDE, ChunkPos, WORLD_LIMIT};

use super::sight::{Obstacles, Sight};
use crate::photo::shot::Shot;
use crate::world::land::{Land, outwards};

/// Changes are gathered in cubes of this side, and cubes that touch are one build.
const CELL_SIDE: i64 = 4;
/// How far past the edge of the picture a build is followed, in blocks.
const VERGE: f64 = 32.0;
/// How far out of the picture a lamp can light it, in blocks.
const LIGHT_REACH: f64 = 8.0;

/// An edited chunk that holds something that shows.
pub(super) struct ShownChunk<'a> {
    pub path: BlockPath,
    /// From the camera, in the chunk's own blocks.
    pub distance: f64,
    stored: &'a Stored,
    /// At the chunk's depth.
    land: Land,
    position: ChunkPos,
    /// Its cells that belong to other builds.
    unseen: HashSet<I64Vec3>,
}

/// The changed blocks in one cube.
struct Cell {
    /// The lowest and the highest corner of the box that holds them.
    bounds: [I64Vec3; 2],
    gives_light: bool,
}

/// The chunks that any of `shots` shows, at every depth, the nearest first.
pub(super) fn shown_chunks<'a>(land: &'a Land, shots: &[Shot]) -> Vec<ShownChunk<'a>> {
    let anchor = land.nest().path();
    let mut by_depth = BTreeMap::<_, Vec<_>>::new();
    for (path, stored) in land.edits.iter().filter(|(path, _)| path.depth() <= land.depth() + 1) {
        let position = position_of(&path, anchor.as_ref());
        by_depth.entry(path.depth() - 1).or_default().extend(position.map(|it| (path, it, stored)));
    }
    let nest = land.edited_nest();
    let mut cameras: Vec<_> = shots.iter().map(|it| outwards(&nest, it.view.pose.eye)).collect();
    let mut shown = Vec::new();
    for levels in 0..=land.depth() {
        let (nests, eyes): (Vec<_>, Vec<_>) = cameras.iter_mut().flat_map(Iterator::next).unzip();
        let chunks = by_depth.remove(&(land.depth() - levels));
        let Some((nest, chunks)) = nests.into_iter().next().zip(chunks) else { continue };
        let land = land.at_depth_of(nest);
        let sight = |(shot, eye)| Sight::new(shot, &land, eye, levels);
        let sights: Vec<_> = shots.iter().zip(eyes).filter_map(sight).collect();
        shown.extend(at_one_depth(&land, &sights, chunks));
    }
    shown.sort_by(|one, other| one.distance.total_cmp(&other.distance));
    shown
}

/// Where a chunk lies, counted from the block of `anchor` that is as deep, if it is in range.
fn position_of(path: &BlockPath, anchor: Option<&BlockPath>) -> Option<ChunkPos> {
    if path.depth() < BlockPath::BLOCK_DEPTH {
        return path.chunk();
    }
    let anchor = anchor?;
    let (own, other) = (path.region(), anchor.region());
    let regions = I64Vec3::new(own.x - other.x, 0, own.z - other.z);
    let mut steps = path.steps().iter().zip(anchor.steps());
    let offset = steps.try_fold(regions, |offset, (&own, &other)| {
        let [own, other] = [own, other].map(|it| I64Vec3::from(ChunkPos::default().block(it)));
        Some(offset * CHUNK_SIDE + own - other).filter(|it| it.abs().max_element() <= WORLD_LIMIT)
    })?;
    Some(ChunkPos::new(offset.x, offset.y, offset.z))
}

fn at_one_depth<'a>(
    land: &Land,
    sights: &[Sight],
    mut chunks: Vec<(BlockPath, ChunkPos, &'a Stored)>,
) -> Vec<ShownChunk<'a>> {
    let is_near_view = |bounds| {
        let (centre, radius) = sphere_round(bounds);
        sights.iter().any(|sight| sight.takes_in(centre, radius + VERGE))
    };
    chunks.retain(|&(_, position, _)| is_near_view(bounds_of(position)));
    let mut cells = HashMap::new();
    let mut places_in_chunks = Vec::new();
    for &(_, position, stored) in &chunks {
        let own = cells_of(position, &stored.runs());
        places_in_chunks.push(own.keys().copied().collect::<Vec<_>>());
        cells.extend(own.into_iter().filter(|(_, cell)| is_near_view(cell.bounds)));
    }
    let seen = seen_builds(&cells, sights, &mut Obstacles::new(land));

    let shown = |((path, position, stored), places): ((_, _, _), Vec<_>)| {
        let (own, unseen): (HashSet<_>, _) = places.into_iter().partition(|it| seen.contains(it));
        let centres = own.iter().map(|place| sphere_round(cells[place].bounds).0);
        let distances = centres.flat_map(|at| sights.iter().map(move |sight| sight.distance(at)));
        let distance = distances.reduce(f64::min)?;
        Some(ShownChunk { path, distance, stored, land: land.clone(), position, unseen })
    };
    chunks.into_iter().zip(places_in_chunks).filter_map(shown).collect()
}

/// The cells of every build that has one in plain sight.
fn seen_builds(
    cells: &HashMap<I64Vec3, Cell>,
    sights: &[Sight],
    obstacles: &mut Obstacles,
) -> HashSet<I64Vec3> {
    let mut seen = HashSet::new();
    // Neighbours in turn look through the same chunks.
    let mut places: Vec<_> = cells.keys().copied().collect();
    places.sort_unstable_by_key(|place| (place.x >> 3, place.z >> 3, -place.y, place.x, place.z));
    for place in places {
        let Cell { bounds, gives_light } = cells[&place];
        let (centre, radius) = sphere_round(bounds);
        let radius = radius + if gives_light { LIGHT_REACH } else { 0.0 };
        let sees = |it: &Sight| it.takes_in(centre, radius) && it.reaches(bounds, obstacles);
        if seen.contains(&place) || !sights.iter().any(sees) {
            continue;
        }
        let mut frontier = vec![place];
        while let Some(place) = frontier.pop() {
            let around = (0..27).map(|it| place + I64Vec3::new(it % 3, it / 3 % 3, it / 9) - 1);
            frontier.extend(around.filter(|next| cells.contains_key(next) && seen.insert(*next)));
        }
    }
    seen
}

fn cells_of(chunk: ChunkPos, runs: &[Run]) -> HashMap<I64Vec3, Cell> {
    let mut cells = HashMap::new();
    for run in runs {
        for block in (0..run.length).map(|up| chunk.block(run.start).offset(0, up.into(), 0)) {
            let at = I64Vec3::from(block);
            let fresh = Cell { bounds: [at; 2], gives_light: false };
            let cell = cells.entry(cell_of(block)).or_insert(fresh);
            cell.bounds = [cell.bounds[0].min(at), cell.bounds[1].max(at)];
            cell.gives_light |= run.block.gives_light();
        }
    }
    cells
}

fn cell_of(block: BlockPos) -> I64Vec3 {
    I64Vec3::from(block).div_euclid(I64Vec3::splat(CELL_SIDE))
}

fn bounds_of(chunk: ChunkPos) -> [I64Vec3; 2] {
    let min = I64Vec3::from(chunk.min_block());
    [min, min + CHUNK_SIDE - 1]
}

/// The centre and the radius of the sphere round a box of blocks.
fn sphere_round([min, max]: [I64Vec3; 2]) -> (DVec3, f64) {
    let half = (max + 1 - min).as_dvec3() / 2.0;
    (min.as_dvec3() + half, half.length())
}

impl ShownChunk<'_> {
    /// The chunk with the builds that do not show taken out of it, unless it is damaged.
    pub fn pack(&self) -> Option<PackedChunk> {
        let mut chunk = self.stored.open()?.into_owned();
        if !self.unseen.is_empty() {
            let generated = self.land.generated_chunk(self.position);
            let is_unseen = |at: &_| self.unseen.contains(&cell_of(self.position.block(*at)));
            for place in chunk.changes().map(|it| it.0).filter(is_unseen).collect::<Vec<_>>() {
                chunk.set(place, generated.get(place), Author::Generator);
            }
        }
        Some(chunk.pack())
    }
}
