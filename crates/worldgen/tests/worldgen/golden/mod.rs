//! The blocks of the first edition of each preset, near, far and inside.
//!
//! **These digests are never pinned again.** They are what release 9eab954 gives, and stored worlds
//! and pictures stand on that land. If one fails, the change is wrong: put it behind a setting
//! whose absent value leaves the land as it was. A new edition gets digests of its own.
//!
//! Blocks are hashed by name, so they can be renumbered. The digest of a box is the one that
//! `blockpath digest` prints.

mod census;
mod digests;

use std::sync::Arc;

use blockpath_voxel::{ColumnPos, Footprint};
use blockpath_worldgen::continents::Reach;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::{Change, Recipe};
use blockpath_worldgen::seed::WorldSeed;

use self::census::Census;
use crate::{PLACES, square};

/// The width of a transect, in blocks.
const TRANSECT_WIDTH: usize = 128;
/// The side of the squares that are pinned round lakes, and at remote places, in blocks.
const LAKE_SIDE: usize = 384;
const REMOTE_SIDE: usize = 128;

/// One world and its digests.
struct Golden {
    preset: &'static str,
    changes: &'static [&'static str],
    seed: u64,
    /// The length of its transect in blocks. A strip through the origin meets many more rivers and
    /// biomes than a square of the same area.
    length: usize,
    /// The middles of some lakes, which are too rare for a transect to meet.
    lakes: &'static [ColumnPos],
    /// Of the transect, the squares, the coarse levels and the insides.
    digests: [&'static str; 4],
}

const CONTINENTS: Golden = Golden {
    preset: "continents@1",
    changes: &[],
    seed: 20,
    length: 65_536,
    lakes: &[ColumnPos::new(1589, 573), ColumnPos::new(-1913, 447)],
    digests: ["613544f9ce43462a", "7b34a240e5303657", "979cf0c7cdc77759", "6112a0d9a67292f9"],
};
const ALPINE: Golden = Golden {
    preset: "alpine@1",
    changes: &[],
    seed: 4,
    length: 28_672,
    lakes: &[ColumnPos::new(579, -216), ColumnPos::new(-1535, -1221)],
    digests: ["f35422c54c13e964", "026e2132bad379d3", "c6988819480c51e6", "1940e6040ac5babe"],
};
const CANYONS: Golden = Golden {
    preset: "canyons@1",
    changes: &[],
    seed: 13,
    length: 28_672,
    lakes: &[ColumnPos::new(426, -413), ColumnPos::new(-595, 1525)],
    digests: ["1bf5e140e3c7d686", "ef54fe0a260c8b76", "e65d8218ba246369", "d2d82d223b9323d8"],
};
const ISLANDS: Golden = Golden {
    preset: "islands@1",
    changes: &[],
    seed: 10,
    length: 28_672,
    lakes: &[],
    digests: ["c97618eccab26b2c", "08ca4d60afcac54d", "4b161bc53c4290af", "7c7bf214bd5d77df"],
};
const GROWN: Golden = Golden {
    preset: "grown@1",
    changes: &[],
    seed: 2027,
    length: 6144,
    lakes: &[],
    digests: ["0fc24757b6ef55f8", "330b6a691bf19cb7", "1d76f0d4aaa897f8", "7e5ab14edde8ee9b"],
};
/// What stored recipes can choose and no preset does.
const TUNED_CONTINENTS: Golden = Golden {
    preset: "continents@1",
    changes: &[
        "seeds.mixing=PrimeSum",
        "seeds.tail=2",
        "seeds.climate=3",
        "cells.relaxation=6",
        "relief.sea_share=0.1",
        "relief.plateaus.style=Voronoi",
        "detail.hills.style=Cellular",
        "detail.bumps.style=Simplex",
        "detail.patches.style=Billow",
    ],
    seed: 2027,
    length: 2048,
    lakes: &[],
    digests: ["6c3f24f8e2472212", "25cdf8a4a95a1f10", "428b394e101bfd1f", "e94b009de1ec5ea4"],
};
const TUNED_ISLANDS: Golden = Golden {
    preset: "islands@1",
    changes: &["islands.noise=None", "islands.falloff=0.1", "islands.land_share=0.5"],
    seed: 2027,
    length: 2048,
    lakes: &[],
    digests: ["f7689527246a2267", "728f541d9c6d74a8", "4ed3e158eb451222", "e7867f27388e9521"],
};

/// The lower end of a reach of [`CONTINENTS`] that starts more than four cells away.
const LONG_RIVER: ColumnPos = ColumnPos::new(40_350, 82_765);

impl Golden {
    fn world(&self) -> Arc<Generator> {
        let changes: Vec<Change> = self.changes.iter().map(|it| it.parse().unwrap()).collect();
        let recipe = Recipe::preset(self.preset).unwrap().with(&changes).unwrap();
        Arc::new(Generator::new(WorldSeed(self.seed), Arc::new(recipe)))
    }

    const fn transect(&self) -> Footprint {
        let min = ColumnPos::new(-(self.length as i64) / 2, -(TRANSECT_WIDTH as i64) / 2);
        Footprint::of_blocks(min, self.length, TRANSECT_WIDTH)
    }

    /// Compares its digests, and tells what its land holds.
    fn check(&self) -> Census {
        let world = self.world();
        let mut census = Census::default();
        let lakes = self.lakes.iter().map(|&at| square(at, 0, LAKE_SIDE));
        let squares = lakes.chain([PLACES[2], PLACES[3]].map(|at| square(at, 0, REMOTE_SIDE)));
        let found = [
            census.digest(&world, self.transect()),
            squares.map(|it| census.digest(&world, it)).fold(0, u64::wrapping_add),
            digests::of_coarse_levels(&world),
            digests::of_insides(&world, census.highest.values().copied()),
        ];
        let found = found.map(|digest| format!("{digest:016x}"));
        assert_eq!(found, self.digests, "{}: transect, squares, far, insides", self.preset);
        census
    }
}

fn assert_has_rivers_lakes_coasts_and_caves(census: &Census) {
    let Census { rivers, lakes, coasts, caves, .. } = *census;
    assert!(rivers >= 10 && lakes >= 2 && coasts >= 10 && caves >= 10_000, "{census:?}");
}

#[test]
fn the_transects_of_the_presets_cover_twenty_square_kilometres() {
    let area = [CONTINENTS, ALPINE, CANYONS, ISLANDS, GROWN].map(|it| it.transect().area());
    assert!(area.iter().sum::<usize>() >= 20_000_000);
}

#[test]
fn continents_are_as_released_in_every_biome_and_every_kind_of_inside() {
    let (census, world) = (CONTINENTS.check(), CONTINENTS.world());
    assert_has_rivers_lakes_coasts_and_caves(&census);
    assert!(census.biomes.iter().eq(&world.recipe().biomes_in_use()), "{census:?}");
    for (name, inside) in world.recipe().insides.iter() {
        let is_met = inside.blocks.iter().any(|it| census.highest.contains_key(it.block.name()));
        assert!(is_met, "no block has the inside {name}");
    }
}

#[test]
fn alpine_is_as_released() {
    assert_has_rivers_lakes_coasts_and_caves(&ALPINE.check());
}

#[test]
fn canyons_are_as_released() {
    assert_has_rivers_lakes_coasts_and_caves(&CANYONS.check());
}

#[test]
fn islands_are_as_released() {
    let census = ISLANDS.check();
    assert!(census.coasts >= 20 && census.caves >= 10_000, "{census:?}");
    assert!(census.biomes.iter().eq(&ISLANDS.world().recipe().biomes_in_use()), "{census:?}");
}

#[test]
fn grown_land_is_as_released() {
    let census = GROWN.check();
    assert!(census.coasts >= 20 && census.caves >= 100, "{census:?}");
    assert!(census.biomes.iter().eq(&GROWN.world().recipe().biomes_in_use()), "{census:?}");
    assert!(["lava", "oak_log", "coal_ore"].iter().all(|it| census.highest.contains_key(it)));
}

#[test]
fn tuned_recipes_are_as_released() {
    assert!(TUNED_CONTINENTS.check().caves > 0);
    assert!(TUNED_ISLANDS.check().coasts > 0);
}

/// About one reach in a thousand is this long, too few for a transect to meet one.
#[test]
fn the_far_end_of_a_long_river_is_as_released() {
    let (world, footprint) = (CONTINENTS.world(), square(LONG_RIVER, 0, REMOTE_SIDE));
    let (land, cell) = (world.continents(), i64::from(world.recipe().cells.size));
    let ends_here = |reach: &Reach| {
        let length = (reach.end.x - reach.start.x).abs().max((reach.end.z - reach.start.z).abs());
        length > 4 * cell && land.course(reach.point(0.9)) == LONG_RIVER
    };
    let [min, max] = [-9 * cell, 9 * cell].map(|by| LONG_RIVER.offset(by, by));
    assert_eq!(format!("{:016x}", digests::of_box(&*world, footprint)), "962c341f8eab2713");
    assert!(land.reaches(min, max).iter().any(ends_here));
    assert!(
        u32::from(world.column_at(LONG_RIVER).water) > world.recipe().sea_level,
        "it is inland"
    );
}
