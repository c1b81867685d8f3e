//! The row that compares a view a thousand levels down with one just inside the world.

use blockpath_terrain::Quality;
use blockpath_voxel::{BlockId, BlockPath, BlockPos, Chunk, ChunkPos, Level, LocalPos};
use blockpath_worldgen::nest::{Nest, Opening};

use super::{Bench, Outcome, milliseconds};
use crate::world::land::Land;
use crate::world::openings::radii;

const DEEP: usize = 1000;
/// Each view is timed this often, with cold caches, and the best time counts.
const ROUNDS: usize = 3;
/// A chunk of the world with nothing in it or over it.
const SKY: BlockPos = BlockPos::new(0, 1000, 0);
/// The block of grass that is gone into.
const MIDDLE: LocalPos = LocalPos::new(16, 16, 16);

/// The time to generate and mesh a view at depth 1,000 over that at depth 1, for each quad.
pub fn depth(bench: &Bench) -> anyhow::Result<Outcome> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    Ok(Outcome::Measured(bench.median(|land| {
        let mut best = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            for (best, depth) in best.iter_mut().zip([1, DEEP]) {
                let land = meadow(bench.land_of(land.generator.seed()), depth);
                *best = best.min(pool.install(|| time_for_each_quad(land.nest())));
            }
        }
        best[1] / best[0]
    })))
}

/// `land` inside the middle of a flat meadow, so that the views at all depths are alike.
fn meadow(mut land: Land, depth: usize) -> Land {
    let chunk = BlockPath::of_chunk(SKY.chunk()).expect("the sky is in the world");
    let chunk = (1..depth).fold(chunk, |path, _| path.child(MIDDLE));
    let grass = BlockId::named("grass").expect("grass is a block");
    let block = |y| if y <= MIDDLE.y.into() { grass } else { BlockId::AIR };
    let field = || Chunk::from_columns(|_, _| std::array::from_fn(block));
    land.edits.change(chunk.clone(), field, |_| ());
    land.inside(Some(&chunk.child(MIDDLE))).expect("the path names a block")
}

fn time_for_each_quad(nest: &Nest) -> f64 {
    let (radius, style) = (radii(Quality::Medium)[0], Quality::Medium.mesh_style(Level::BLOCKS));
    let open = |middle| Opening::new(nest, middle, radius, style).expect("it is inside a block");
    // The levels above are on show already, so this fetches their blocks outside the timing.
    open(ChunkPos::new(0, 10, 0));
    let mut quads = 0;
    let time = milliseconds(|| {
        let opening = open(ChunkPos::default());
        quads = opening.stacks().into_iter().map(|it| opening.mesh(it).mesh.quads.len()).sum();
    });
    time / quads as f64
}
