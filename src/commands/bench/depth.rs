//! The row that compares a view a thousand levels down with one just inside the world.

use blockpath_voxel::{ChunkPos, Level};
use blockpath_worldgen::inside::{Nest, Opening};

use super::{Bench, Outcome, milliseconds};
use crate::inside::radii;
use crate::land::Land;
use crate::quality::Quality;

const DEEP: usize = 1000;
/// Each seed is measured at this many neighbouring depths, so that no one landscape decides.
const SAMPLES: usize = 4;

/// The time to open and mesh the blocks round the camera at depth 1,000 over that at depth 1, for
/// each quad.
pub fn depth(bench: &Bench) -> anyhow::Result<Outcome> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (mut shallow, mut deep) = ([0.0; 2], [0.0; 2]);
    for land in bench.lands() {
        let ground = land.generator.spawn().feet.offset(0, -1, 0);
        let far_down = land.nest().enter(ground)?.descend(DEEP - 1)?;
        for sample in 0..SAMPLES as i64 {
            let column = ground.column().offset(sample * 3, 0);
            let top = land.nest().enter(column.at(land.ground_height(column) as i64 - 1))?;
            let beside = far_down.descend(sample as usize)?;
            for (nest, total) in [(top, &mut shallow), (beside, &mut deep)] {
                let cold = Land::new(land.generator.seed(), land.generator.recipe().clone());
                let cold = cold.inside(nest.path().as_ref())?;
                let cost = pool.install(|| cost(cold.nest()));
                *total = [0, 1].map(|part| total[part] + cost[part]);
            }
        }
    }
    Ok(Outcome::Measured((deep[0] / deep[1]) / (shallow[0] / shallow[1])))
}

/// The milliseconds that a view takes, and its number of quads.
fn cost(nest: &Nest) -> [f64; 2] {
    let (radius, style) = (radii(Quality::Medium)[0], Quality::Medium.mesh_style(Level::BLOCKS));
    // The level above is on show already, so its blocks are not part of the cost.
    for corner in ChunkPos::between(ChunkPos::new(-1, -1, -1), ChunkPos::new(1, 1, 1)) {
        let reach = i64::from(radius) + 2;
        nest.outside_of(ChunkPos::new(corner.x * reach, corner.y * reach, corner.z * reach));
    }
    let mut quads = 0;
    let time = milliseconds(|| {
        let opening = Opening::new(nest, ChunkPos::default(), radius, style)?;
        quads =
            opening.stacks().into_iter().map(|stack| opening.mesh(stack).mesh.quads.len()).sum();
        Some(opening)
    });
    [time, quads as f64]
}
