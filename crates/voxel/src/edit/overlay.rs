//! Lays edited chunks over generated land, at any level of detail.

use rustc_hash::FxHashMap;

use super::{Run, Stored};
use crate::{BlockId, BlockKind, CHUNK_SIDE, ChunkPos, Level, Patch, Underground};

/// The coarsest level at which edits can be large enough to show.
pub const LAST_EDITED_LEVEL: Level = Level(6);
/// How far under the lowest ground or edit a shallow patch goes on, in blocks.
const SHALLOW_MARGIN: i32 = 24;
const SIDE: usize = CHUNK_SIDE as usize;

/// `generated` with `chunks` laid over it. At level 0 it must be [`Underground::Whole`], since a
/// shaft can open any cave; `underground` says how much of it to keep.
pub fn overlay(
    generated: &Patch,
    chunks: &[(ChunkPos, &Stored)],
    underground: Underground,
) -> Patch {
    if generated.volume.footprint().level == Level::BLOCKS {
        exactly(generated, chunks, underground)
    } else {
        roughly(generated, chunks)
    }
}

fn exactly(generated: &Patch, chunks: &[(ChunkPos, &Stored)], underground: Underground) -> Patch {
    let (footprint, heights) = (generated.volume.footprint(), generated.volume.heights());
    let bottoms = chunks.iter().map(|(at, _)| at.min_block().y as i32);
    let floor = match underground {
        Underground::Whole => heights.start,
        Underground::Shallow => {
            let grounds = generated.columns.iter().map(|it| it.ground as i32 - SHALLOW_MARGIN);
            grounds.chain(bottoms.clone()).fold(heights.end, i32::min).max(heights.start)
        }
    };
    let top = bottoms.clone().map(|bottom| bottom + SIDE as i32).fold(heights.end, i32::max);
    let floor = bottoms.fold(floor, i32::min);
    let mut patch =
        Patch { volume: generated.volume.resized(floor..top), columns: generated.columns.clone() };

    let mut touched = vec![false; footprint.area()];
    for (at, stored) in chunks {
        let (Some(chunk), min) = (stored.open(), at.min_block()) else { continue };
        let bottom = (min.y as i32 - floor) as usize;
        for (x, z) in (0..SIDE * SIDE).map(|column| (column % SIDE, column / SIDE)) {
            if let Some((i, k)) = footprint.locate(min.column().offset(x as i64, z as i64)) {
                let old = &mut patch.volume.column_mut(i, k)[bottom..][..SIDE];
                let new = chunk.blocks().column(x, z);
                touched[footprint.index(i, k)] |= *old != new;
                old.copy_from_slice(&new);
            }
        }
    }
    let touched = footprint.cells().filter(|&(x, z)| touched[footprint.index(x, z)]);
    touched.for_each(|(x, z)| find_water(&mut patch, x, z));
    patch
}

/// The changed blocks in one coarse voxel.
#[derive(Default)]
struct Tally {
    placed: i64,
    dug: i64,
    /// The highest of those placed, which is what shows from afar.
    top: (i64, BlockId),
}

/// A voxel fills where it holds half a wall, so that hollow builds show, and empties where half of
/// it is dug out.
fn roughly(generated: &Patch, chunks: &[(ChunkPos, &Stored)]) -> Patch {
    let footprint = generated.volume.footprint();
    let (stride, height) = (footprint.level.stride(), footprint.level.voxel_height());
    let mut tallies = FxHashMap::<_, Tally>::default();
    for (at, stored) in chunks {
        for Run { start, length, block, .. } in stored.runs() {
            let start = at.block(start);
            let Some((x, z)) = footprint.locate(start.column()) else { continue };
            let end = start.y + i64::from(length);
            for y in start.y / height..=(end - 1) / height {
                let tally = tallies.entry((x, z, y as i32)).or_default();
                let top = end.min((y + 1) * height);
                let count = top - start.y.max(y * height);
                if block == BlockId::AIR {
                    tally.dug += count;
                } else if block.kind() != BlockKind::Plant {
                    tally.placed += count;
                    tally.top =
                        tally.top.max((top, if block.is_wet() { BlockId::WATER } else { block }));
                }
            }
        }
    }

    let decide = |(place, tally): (_, Tally)| match tally {
        Tally { placed, top, .. } if 2 * placed >= stride * height => Some((place, top.1)),
        Tally { dug, .. } => (2 * dug >= stride * stride * height).then_some((place, BlockId::AIR)),
    };
    let voxels: Vec<_> = tallies.into_iter().filter_map(decide).collect();
    let widen = |range: std::ops::Range<i32>, y: i32| range.start.min(y)..range.end.max(y + 1);
    let heights = voxels.iter().map(|((.., y), _)| *y).fold(generated.volume.heights(), widen);
    let mut patch =
        Patch { volume: generated.volume.resized(heights), columns: generated.columns.clone() };
    for ((x, z, y), block) in voxels {
        patch.volume.fill(x, z, y..y + 1, block);
    }
    patch
}

/// Mends the height of a column's water, by which it is shaded.
fn find_water(patch: &mut Patch, x: usize, z: usize) {
    let top = patch.volume.column(x, z).iter().rposition(|block| block.is_wet());
    let look = &mut patch.columns[patch.volume.footprint().index(x, z)];
    let surface = top.map_or(0, |top| patch.volume.heights().start + top as i32 + 1);
    // Lakes in caves are not the column's water.
    look.water = if surface as f32 > look.ground { surface as u16 } else { 0 };
}
