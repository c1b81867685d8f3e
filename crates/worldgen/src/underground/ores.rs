//! Veins of ore.

use blockpath_voxel::{BlockId, BlockPos, CHUNK_SIDE, ChunkPos, Underground};
use rand::Rng;

use super::limits::CaveLimits;
use super::settings::Ore;
use crate::canvas::{Canvas, chunks_under};
use crate::seed::{Layer, Seeds, scramble};

/// How far a vein wanders from its start along any axis, in blocks.
const VEIN_REACH: i64 = 3;
const STEPS: [[i64; 3]; 6] = [[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0], [0, 0, 1], [0, 0, -1]];

/// Lays the veins of every chunk that can reach the canvas.
pub(super) fn scatter(
    ores: &[(Layer, Ore)],
    seeds: Seeds,
    canvas: &mut Canvas,
    limits: &CaveLimits,
    wanted: Underground,
) {
    let (ground, around) = (canvas.ground, canvas.footprint().grown(VEIN_REACH as usize));
    let lowest = (i64::from(canvas.volume.heights().start) - VEIN_REACH).max(0);
    let highest = ground.columns.iter().map(|column| column.top_y()).max().unwrap_or(0);
    let layers = lowest / CHUNK_SIDE..=(i64::from(highest) + VEIN_REACH) / CHUNK_SIDE;
    for stack in chunks_under(around) {
        for chunk in layers.clone().map(|y| ChunkPos { y, ..stack }) {
            let (seed, corner) = (seeds.chunk(chunk), chunk.min_block());
            for (layer, ore) in ores {
                let heights = i64::from(ore.lowest)..i64::from(ore.highest);
                if corner.y >= heights.end || corner.y + CHUNK_SIDE <= heights.start {
                    continue;
                }
                let mut random = seed.stream(*layer);
                for _ in 0..ore.veins {
                    let bits = random.next_u64();
                    let [x, y, z] =
                        [0, 8, 16].map(|shift| (bits >> shift) as i64 & (CHUNK_SIDE - 1));
                    let start = corner.offset(x, y, z);
                    if heights.contains(&start.y) && around.locate(start.column()).is_some() {
                        lay_vein(ore, start, scramble(bits), canvas, limits, wanted);
                    }
                }
            }
        }
    }
}

/// Lays one vein as a random walk.
fn lay_vein(
    ore: &Ore,
    start: BlockPos,
    mut bits: u64,
    canvas: &mut Canvas,
    limits: &CaveLimits,
    wanted: Underground,
) {
    let mut offset = [0; 3];
    for _ in 0..ore.size {
        let at = start.offset(offset[0], offset[1], offset[2]);
        if let Some(mut voxels) = canvas.at(at.column()) {
            let (y, top) = (at.y as i32, voxels.ground.top_y());
            let is_deep = y < limits.crust(voxels.index);
            // In the crust only plain stone holds ore, which keeps soil and banded cliffs clean.
            let holds_ore = |rock: &&mut BlockId| match is_deep {
                true => wanted == Underground::Whole,
                false => **rock == BlockId::STONE && y < top,
            };
            if let Some(rock) = voxels.voxel(y).filter(holds_ore) {
                *rock = ore.block;
            }
        }
        let step = STEPS[(bits % 6) as usize];
        bits /= 6;
        offset = [0, 1, 2].map(|axis| (offset[axis] + step[axis]).clamp(-VEIN_REACH, VEIN_REACH));
    }
}
