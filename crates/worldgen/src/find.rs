//! Finds the nearest place that lies well inside a biome.
//!
//! ```
//! # use std::sync::Arc;
//! # use blockpath_voxel::ColumnPos;
//! # use blockpath_worldgen::{find::find, generator::Generator, seed::WorldSeed};
//! let world = Generator::new(WorldSeed(1), Arc::default());
//! let desert = world.recipe().biome_named("desert")?;
//! let place = find(&world, desert, ColumnPos::new(0, 0))?;
//! assert_eq!(world.biome_at(place.column()), desert);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use blockpath_voxel::{BlockPos, ColumnPos, Footprint, Level};

use crate::biome::Zone;
use crate::generator::Generator;
use crate::geometry::{columns, distance_squared, is_in_world, square_round};
use crate::ground::BiomeId;
use crate::recipe::{Kind, Recipe};

/// Each sweep's level and its radius in columns. Later sweeps reach further and see less.
const SWEEPS: [(i32, usize); 9] =
    [(4, 16), (5, 24), (6, 24), (6, 48), (7, 48), (7, 96), (8, 96), (9, 96), (9, 196)];
/// How far the last sweep reaches, in kilometres.
const REACH_KM: usize = (SWEEPS[8].1 << SWEEPS[8].0) / 1000;
/// A place is well inside when this many columns of a close look are the same biome each way.
const CLEARANCE: usize = 3;
/// The radius of a close look, in its own columns.
const CLOSE_RADIUS: usize = 12;
/// How many sightings of one sweep get a close look.
const CLOSE_LOOKS: usize = 24;
/// After the first sighting, how many more sweeps may look for a roomier place.
const PATIENCE: usize = 2;

/// Why no place was found.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotFound {
    /// The recipe's kind of world never uses the biome.
    #[error("this kind of world has no {0}; it has {1}")]
    Unused(String, String),
    /// It occurs nowhere near.
    #[error("there is no {0} within {REACH_KM} km; try another seed, place or recipe")]
    TooFar(String),
}

/// A column of the wanted biome, and how many columns of a close look surround it with the same.
#[derive(Clone, Copy)]
struct Spot {
    place: BlockPos,
    clearance: usize,
}

impl NotFound {
    /// Refuses a biome that the recipe's kind of world cannot have.
    pub(crate) fn check_used(recipe: &Recipe, biome: BiomeId) -> Result<(), Self> {
        let (name, used) = (recipe.biomes.name(biome.index()), recipe.biomes_in_use());
        let names = || used.iter().map(|it| recipe.biomes.name(it.index())).collect::<Vec<_>>();
        if used.contains(&biome) {
            Ok(())
        } else {
            Err(Self::Unused(name.into(), names().join(", ")))
        }
    }
}

/// The nearest place to `near` that lies well inside `biome`: the block in which one would stand
/// there, on dry ground if the biome is land, or just above the water.
///
/// Where the biome only occurs in scraps, it is the roomiest of the nearest ones.
pub fn find(generator: &Generator, biome: BiomeId, near: ColumnPos) -> Result<BlockPos, NotFound> {
    let recipe = generator.recipe();
    NotFound::check_used(recipe, biome)?;
    let zone = recipe.biomes[biome.index()].zone;
    let close = match (zone, recipe.kind) {
        (Zone::Shore, _) => Level(1),
        (_, Kind::Continents) => Level(4),
        _ => Level(2),
    };
    let finder = Finder { generator, biome, near, close, wants_dry: zone != Zone::Sea };
    let (mut best, mut sweeps_left): (Option<Spot>, _) = (None, PATIENCE);
    let mut looked: Vec<Footprint> = Vec::new();
    for (level, radius) in SWEEPS {
        let sightings = finder.sweep(square_round(near, Level(level), radius));
        let looks_before = looked.len();
        for sighting in sightings {
            let middle = |look: &Footprint| look.column(CLOSE_RADIUS, CLOSE_RADIUS);
            let seen = ((CLOSE_RADIUS - CLEARANCE) as i64 * close.stride()).pow(2);
            if looked.iter().any(|look| distance_squared(middle(look), sighting) < seen) {
                continue;
            }
            let look = *looked.push_mut(square_round(sighting, close, CLOSE_RADIUS));
            match finder.look_closely(look, best.map_or(0, |spot| spot.clearance + 1)) {
                Some(Spot { place, clearance: CLEARANCE }) => return Ok(place),
                roomier => best = roomier.or(best),
            }
            if looked.len() - looks_before == CLOSE_LOOKS {
                break;
            }
        }
        if best.is_some() {
            let Some(left) = sweeps_left.checked_sub(1) else { break };
            sweeps_left = left;
        }
    }
    best.map(|spot| spot.place)
        .ok_or_else(|| NotFound::TooFar(recipe.biomes.name(biome.index()).into()))
}

struct Finder<'a> {
    generator: &'a Generator,
    biome: BiomeId,
    near: ColumnPos,
    /// The level of a close look.
    close: Level,
    wants_dry: bool,
}

impl Finder<'_> {
    /// The columns of the biome in the circle that fills `square`, nearest first.
    fn sweep(&self, square: Footprint) -> Vec<ColumnPos> {
        let reach = ((square.width as i64 / 2) << square.level.0).pow(2);
        let biomes = columns(square).zip(self.generator.biomes(square));
        let mut columns: Vec<_> = biomes.filter(|it| it.1 == self.biome).map(|it| it.0).collect();
        columns
            .retain(|&column| is_in_world(column) && distance_squared(column, self.near) <= reach);
        columns.sort_by_key(|&column| distance_squared(column, self.near));
        columns
    }

    /// The roomiest spot of `square` that has at least this clearance, and of those the nearest.
    fn look_closely(&self, square: Footprint, least: usize) -> Option<Spot> {
        let biomes = self.generator.biomes(square);
        let is_clear = |x: usize, z: usize, by: usize| {
            let row = |z| &biomes[square.index(x - by, z)..=square.index(x + by, z)];
            (z - by..=z + by).flat_map(row).all(|&biome| biome == self.biome)
        };
        let inner = CLEARANCE..square.width - CLEARANCE;
        let mut spots: Vec<_> = (square.cells())
            .filter(|(x, z)| {
                inner.contains(x) && inner.contains(z) && is_in_world(square.column(*x, *z))
            })
            .filter_map(|(x, z)| {
                let clearance = (least..=CLEARANCE).take_while(|&by| is_clear(x, z, by)).last()?;
                Some((clearance, square.column(x, z)))
            })
            .collect();
        spots.sort_by_key(|&(clearance, column)| {
            (CLEARANCE - clearance, distance_squared(column, self.near))
        });
        let stand = |&(clearance, column)| Some(Spot { place: self.stand(column)?, clearance });
        // Every few spots are enough to step out of a river or a pond.
        spots.iter().step_by(self.close.0 as usize).take(CLOSE_LOOKS).find_map(stand)
    }

    /// Where one would stand in a column, if it really is as wanted.
    fn stand(&self, position: ColumnPos) -> Option<BlockPos> {
        let column = self.generator.column_at(position);
        let suits = column.biome == self.biome && !(self.wants_dry && column.is_wet());
        let look = column.look();
        suits.then(|| position.at(((look.ground + 0.5) as i64).max(look.water.into())))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use blockpath_voxel::WORLD_LIMIT;

    use super::*;
    use crate::seed::WorldSeed;

    #[test]
    fn every_biome_is_found_with_itself_all_round() {
        for (preset, near) in
            [("continents", 0), ("continents", WORLD_LIMIT), ("islands", -9000), ("grown", 0)]
        {
            let generator =
                Generator::new(WorldSeed(11), Arc::new(Recipe::preset(preset).unwrap()));
            for biome in generator.recipe().biomes_in_use() {
                let place = find(&generator, biome, ColumnPos::new(near, 40)).unwrap();
                let around = generator.biomes(square_round(place.column(), Level::BLOCKS, 4));
                assert!(around.iter().all(|&it| it == biome), "{preset} {biome:?} {place:?}");
                // From there, the nearest such place is very near.
                let again = find(&generator, biome, place.column()).unwrap();
                assert!(
                    distance_squared(again.column(), place.column()) <= 64 * 64,
                    "{preset} {biome:?}: {place:?} and then {again:?}"
                );
            }
        }
    }

    #[test]
    fn what_does_not_exist_ends_in_a_reason() {
        let look = |change: &str| {
            let recipe = Recipe::default().with(&[change.parse().unwrap()]).unwrap();
            let desert = recipe.biome_named("desert").unwrap();
            find(&Generator::new(WorldSeed(1), Arc::new(recipe)), desert, ColumnPos::default())
        };
        assert_eq!(look("relief.sea_share=1"), Err(NotFound::TooFar("desert".into())));
        assert!(matches!(look("kind=grown"), Err(NotFound::Unused(..))));
    }
}
