//! Searches for seeds that have certain biomes near the origin.
//!
//! ```
//! # use std::{ops::ControlFlow, sync::Arc};
//! # use blockpath_worldgen::{recipe::Recipe, seed::WorldSeed};
//! use blockpath_worldgen::search::{Query, search};
//!
//! let recipe = Arc::new(Recipe::default());
//! let want = vec![recipe.biome_named("alpine")?, recipe.biome_named("beach")?];
//! let query = Query { want, within: 1000, first: WorldSeed(0), count: 2, limit: 1000 };
//! let findings = search(&recipe, &query, |_| ControlFlow::Continue(()))?;
//! assert_eq!(findings.seeds.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::ops::ControlFlow;
use std::sync::Arc;

use blockpath_voxel::{ColumnPos, Level};
use rayon::prelude::*;

use crate::find::NotFound;
use crate::generator::Generator;
use crate::geometry::{columns, distance_squared, square_round};
use crate::ground::BiomeId;
use crate::recipe::{Kind, Recipe};
use crate::seed::WorldSeed;

/// The circle is sampled at least this many times along its radius, where it is that large.
const SAMPLES_PER_RADIUS: u32 = 16;
/// How many seeds each thread tries between two reports, at first and at most.
const BATCH: (u64, u64) = (4, 64);

/// What a search looks for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Query {
    /// The biomes that must all occur.
    pub want: Vec<BiomeId>,
    /// How far from the origin they may lie, in blocks. At 0 only the origin counts.
    pub within: u32,
    /// The first seed to try. The search counts upwards from it.
    pub first: WorldSeed,
    /// How many seeds to find.
    pub count: usize,
    /// How many seeds to try at most.
    pub limit: u64,
}

/// How far a search has come.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// The seeds that match, in the order of counting.
    pub seeds: Vec<WorldSeed>,
    /// How many seeds have been tried, up to the last match if the search is complete.
    pub tried: u64,
}

/// A query that no seed can meet.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Hopeless {
    /// The recipe never uses one of the biomes.
    #[error(transparent)]
    Unused(#[from] NotFound),
    /// The circle is one column.
    #[error("one column has one biome; ask for one, or for a distance above 0")]
    Crowded,
}

impl Query {
    /// The largest distance that a query may give, in blocks.
    pub const MAX_WITHIN: u32 = 100_000;

    /// A limit that ends a fruitless search within about half a minute on one core.
    pub fn usual_limit(recipe: &Recipe, within: u32) -> u64 {
        match (recipe.kind, within) {
            (Kind::Continents, 0) => 500_000,
            (Kind::Continents, ..=4000) => 30_000,
            _ => 3000,
        }
    }

    /// Whether a world has every wanted biome. A match is certain; a scrap of a biome that is
    /// narrower than a sixteenth of the distance may be overlooked.
    pub fn matches(&self, generator: &Generator) -> bool {
        let origin = ColumnPos::default();
        if self.within == 0 {
            let here = generator.biome_at(origin);
            return self.want.iter().all(|&biome| biome == here);
        }
        let level = Level((self.within / SAMPLES_PER_RADIUS).max(1).ilog2() as i32);
        let square = square_round(origin, level, (self.within >> level.0) as usize);
        let biomes = generator.biomes(square);
        let sightings = |wanted: BiomeId| {
            let sighted = columns(square).zip(&biomes).filter(move |(_, biome)| **biome == wanted);
            sighted
                .map(|(column, _)| column)
                .filter(|&column| distance_squared(column, origin) <= i64::from(self.within).pow(2))
        };
        if self.want.iter().any(|&wanted| sightings(wanted).next().is_none()) {
            return false;
        }
        if level <= generator.exact_biome_level() {
            return true;
        }
        // A coarse sample is an estimate, so the column itself has the last word. Columns that lie
        // together share most of their work, so all are tried outwards from the rarest biome.
        let mut sighted: Vec<(_, Vec<_>)> =
            self.want.iter().map(|&wanted| (wanted, sightings(wanted).collect())).collect();
        sighted.sort_by_key(|(_, columns)| columns.len());
        let Some(start) = sighted.first().map(|(_, columns)| columns[0]) else { return true };
        sighted.into_iter().all(|(wanted, columns)| {
            nearest_first(columns, start).any(|column| generator.biome_at(column) == wanted)
        })
    }
}

/// Sorts only as far as it is read, which is seldom past the first.
fn nearest_first(mut columns: Vec<ColumnPos>, to: ColumnPos) -> impl Iterator<Item = ColumnPos> {
    std::iter::from_fn(move || {
        let nearest = (0..columns.len()).min_by_key(|&it| distance_squared(columns[it], to))?;
        Some(columns.swap_remove(nearest))
    })
}

/// Tries seeds on every thread until the query has its count or reaches its limit.
///
/// The seeds are the same for any number of threads. `report` hears of progress many times a
/// second, and can end the search early.
pub fn search(
    recipe: &Arc<Recipe>,
    query: &Query,
    mut report: impl FnMut(&Findings) -> ControlFlow<()>,
) -> Result<Findings, Hopeless> {
    query.want.iter().try_for_each(|&biome| NotFound::check_used(recipe, biome))?;
    if query.within == 0 && query.want.iter().any(|&biome| biome != query.want[0]) {
        return Err(Hopeless::Crowded);
    }
    let seed = |offset: u64| WorldSeed(query.first.0.wrapping_add(offset));
    let matches = |&offset: &u64| query.matches(&Generator::new(seed(offset), Arc::clone(recipe)));
    let mut findings = Findings::default();
    while findings.seeds.len() < query.count && findings.tried < query.limit {
        let batch = findings.tried.clamp(BATCH.0, BATCH.1) * rayon::current_num_threads() as u64;
        let end = findings.tried.saturating_add(batch).min(query.limit);
        let mut hits: Vec<_> = (findings.tried..end).into_par_iter().filter(matches).collect();
        let wanted = query.count - findings.seeds.len();
        findings.tried = hits.get(wanted - 1).map_or(end, |last| last + 1);
        hits.truncate(wanted);
        findings.seeds.extend(hits.into_iter().map(seed));
        if report(&findings).is_break() {
            break;
        }
    }
    Ok(findings)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn query(recipe: &Recipe, want: &[&str], within: u32) -> Query {
        let want = want.iter().map(|name| recipe.biome_named(name).unwrap()).collect();
        Query { want, within, first: WorldSeed(u64::MAX - 20), count: 6, limit: 3000 }
    }

    #[test]
    fn any_number_of_threads_finds_what_counting_one_by_one_does() {
        let recipe = Arc::<Recipe>::default();
        let query = query(&recipe, &["meadow"], 0);
        let is_meadow = |seed: &WorldSeed| {
            Generator::new(*seed, recipe.clone()).biome_at(ColumnPos::default()) == query.want[0]
        };
        let seeds = (0..).map(|offset| WorldSeed(query.first.0.wrapping_add(offset)));
        let expected: Vec<_> = seeds.filter(is_meadow).take(query.count).collect();
        for threads in [1, 2, 7] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let found = pool.install(|| search(&recipe, &query, |_| ControlFlow::Continue(())));
            let tried = expected[5].0.wrapping_sub(query.first.0) + 1;
            assert_eq!(found, Ok(Findings { seeds: expected.clone(), tried }));
        }
    }

    #[test]
    fn a_seed_that_is_found_has_the_biomes_within_the_distance() {
        let recipe = Arc::<Recipe>::default();
        let query = query(&recipe, &["desert", "beach", "savanna"], 1500);
        let seeds = search(&recipe, &query, |_| ControlFlow::Continue(())).unwrap().seeds;
        assert_eq!(seeds.len(), query.count);
        let square = square_round(ColumnPos::default(), Level(5), 48);
        for seed in seeds {
            let mut near: Vec<_> =
                square.cells().zip(Generator::new(seed, recipe.clone()).biomes(square)).collect();
            near.retain(|&((x, z), _)| {
                distance_squared(square.column(x, z), ColumnPos::default()) <= 1500 * 1500
            });
            assert!(query.want.iter().all(|wanted| near.iter().any(|(_, biome)| biome == wanted)));
        }
    }

    #[test]
    fn a_world_matches_when_some_sighting_of_each_biome_is_true() {
        let cases = [("continents", ["beach", "ocean"]), ("islands", ["beach", "rainforest"])];
        for (preset, want) in cases {
            let recipe = Arc::new(Recipe::preset(preset).unwrap());
            let (query, origin) = (query(&recipe, &want, 512), ColumnPos::default());
            let square = square_round(origin, Level(5), 16);
            let check = |&seed: &u64| {
                let world = Generator::new(WorldSeed(seed), recipe.clone());
                let mut sightings: Vec<_> = columns(square).zip(world.biomes(square)).collect();
                sightings.retain(|it| distance_squared(it.0, origin) <= 512 * 512);
                let occurs = |&wanted: &BiomeId| {
                    sightings.iter().any(|it| it.1 == wanted && world.biome_at(it.0) == wanted)
                };
                let matches = query.matches(&world);
                assert_eq!(matches, query.want.iter().all(occurs), "{preset} {seed}");
                matches
            };
            assert!((1..40).contains(&(0..40).filter(check).count()), "{preset}");
        }
    }

    #[test]
    fn a_fruitless_search_ends_at_its_limit_or_when_cancelled() {
        let recipe =
            Arc::new(Recipe::default().with(&["relief.sea_share=1".parse().unwrap()]).unwrap());
        let desert = query(&recipe, &["desert"], 0);
        let tried = |then| search(&recipe, &desert, |_| then).unwrap().tried;
        assert_eq!(tried(ControlFlow::Continue(())), desert.limit);
        assert_eq!(tried(ControlFlow::Break(())), BATCH.0 * rayon::current_num_threads() as u64);
        let both = query(&recipe, &["desert", "ocean"], 0);
        assert_eq!(search(&recipe, &both, |_| ControlFlow::Continue(())), Err(Hopeless::Crowded));
    }
}
