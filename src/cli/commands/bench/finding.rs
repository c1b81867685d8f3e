//! The rows that find a biome, and search through seeds.

use std::ops::ControlFlow;

use blockpath_voxel::ColumnPos;
use blockpath_worldgen::find::find;
use blockpath_worldgen::ground::BiomeId;
use blockpath_worldgen::search::{Query, search};

use super::{Bench, Outcome, milliseconds};

/// The biome that takes longest, each from cold caches.
pub fn rarest_biome(bench: &Bench) -> anyhow::Result<Outcome> {
    let time = |biome| {
        bench.median(|land| milliseconds(|| find(&land.generator, biome, ColumnPos::default())))
    };
    let biomes = bench.land.generator.recipe().biomes_in_use();
    Ok(Outcome::Measured(biomes.into_iter().map(time).fold(0.0, f64::max)))
}

pub fn biome_at_origin(bench: &Bench) -> anyhow::Result<Outcome> {
    let biome = bench.land.generator.recipe().biomes_in_use()[0];
    seeds_per_second(bench, vec![biome], 0, 4000)
}

pub fn three_biomes(bench: &Bench) -> anyhow::Result<Outcome> {
    let biomes = bench.land.generator.recipe().biomes_in_use();
    seeds_per_second(bench, biomes.into_iter().take(3).collect(), 1500, 200)
}

/// On one thread, over `limit` seeds from each of the bench's.
fn seeds_per_second(
    bench: &Bench,
    want: Vec<BiomeId>,
    within: u32,
    limit: u64,
) -> anyhow::Result<Outcome> {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    Ok(Outcome::Measured(bench.median(|land| {
        let (first, recipe) = (land.generator.seed(), land.generator.recipe());
        let query = Query { want: want.clone(), within, first, count: usize::MAX, limit };
        let all = || search(recipe, &query, |_| ControlFlow::Continue(()));
        limit as f64 / milliseconds(|| one_thread.install(all)) * 1e3
    })))
}
