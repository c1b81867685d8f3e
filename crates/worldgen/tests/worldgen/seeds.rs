//! No part of the world ignores any part of the seed.

use std::fmt::Debug;
use std::sync::Arc;

use blockpath_voxel::{BlockPos, ChunkPos};
use blockpath_worldgen::boxes::BlockBox;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::nest::Nest;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

use crate::{PLACES, preset, square, world};

const SEED: u64 = 0x1234_5678_9ABC_DEF0;

/// Checks that each thing that `look` sees changes with every bit of the seed.
fn every_bit_changes<T: PartialEq + Debug, const N: usize>(
    what: &str,
    look: impl Fn(u64) -> [T; N],
) {
    let before = look(SEED);
    for bit in 0..64 {
        let same = look(SEED ^ 1 << bit).iter().zip(&before).position(|(a, b)| a == b);
        assert_eq!(same, None, "bit {bit} does not reach {what}");
    }
}

/// One level meadow on plain stone, so that a layer which is added is all that a seed can change.
fn bare_recipe() -> Recipe {
    let mut recipe = Recipe::default();
    let (relief, caves) = (&mut recipe.relief, &mut recipe.underground);
    (relief.sea_share, relief.mountain_height) = (0.0, 0.0);
    (relief.plain_height, relief.plateau_height) = (0.0, 0.0);
    (caves.tunnels, caves.caverns, caves.strata) = (0.0, 0.0, Vec::new());
    (0..caves.ores.len()).for_each(|ore| caves.ores[ore].veins = 0);
    (recipe.rivers.amount, recipe.climate.contrast) = (0.0, 0.0);
    (recipe.plants.trees, recipe.plants.undergrowth) = (0.0, 0.0);
    let mut meadow = recipe.biomes.get("meadow").unwrap().clone();
    (meadow.shape.hills, meadow.shape.roughness, meadow.cover.patch_share) = (0.0, 0.0, 0.0);
    (0..recipe.biomes.len()).for_each(|biome| recipe.biomes[biome] = meadow.clone());
    recipe
}

#[test]
fn every_bit_of_the_seed_changes_every_stage_of_the_land() {
    every_bit_changes("the land", |seed| {
        let (world, footprint) = (world(seed), square(PLACES[0], 8, 24));
        let (land, last) = (world.continents(), footprint.column(23, 23));
        let climates = land.climates(footprint);
        [
            format!("{:?}", land.height_terms(PLACES[0]).continent),
            format!("{:?}", land.sites(footprint.min, last, 0)),
            format!("{:?}", climates.iter().map(|it| it.temperature).sum::<f32>()),
            format!("{:?}", climates.iter().map(|it| it.rainfall).sum::<f32>()),
            format!("{:?}", world.biomes(footprint)),
            format!("{:?}", land.reaches(PLACES[0].offset(900, 900), PLACES[0].offset(9000, 9000))),
        ]
    });
    for kind in ["islands", "grown"] {
        every_bit_changes(kind, |seed| {
            let columns = preset(kind, seed).ground(square(PLACES[0], 8, 16)).columns;
            [columns.iter().map(|column| column.is_wet()).collect::<Vec<_>>()]
        });
    }
}

#[test]
fn every_bit_of_the_seed_changes_every_layer_over_and_under_the_same_land() {
    let digest = |recipe: &Arc<Recipe>, seed, [low, high]: [i64; 2]| {
        let bounds = BlockBox::new(BlockPos::new(0, low, 0), BlockPos::new(63, high, 63));
        bounds.unwrap().digest(&Generator::new(WorldSeed(seed), recipe.clone()), drop)
    };
    let (bare, all) = (Arc::new(bare_recipe()), [4, 200]);
    assert!((0..64).all(|bit| digest(&bare, SEED ^ 1 << bit, all) == digest(&bare, SEED, all)));
    every_bit_changes("bedrock", |seed| [digest(&bare, seed, [0, 3])]);

    let growth = "(density: 0.5, range: 1)";
    let flora = |list, plant| {
        let rows =
            bare.biomes.names().map(|it| format!("{it:?}: ({list}: {{{plant:?}: {growth}}})"));
        let gone = bare.plants.flora.names().map(|biome| format!("plants.flora.{biome}=None"));
        let added = format!("plants.flora={{{}}}", rows.collect::<Vec<_>>().join(","));
        gone.chain([added, "plants.trees=1".into(), "plants.undergrowth=1".into()]).collect()
    };
    let layers: [(_, Vec<String>); 7] = [
        ("strata", vec!["underground.strata=[granite, slate]".into()]),
        ("ores", vec![format!("underground.ores.{}.veins=4", bare.underground.ores.name(0))]),
        ("tunnels", vec!["underground.tunnels=2".into()]),
        ("caverns", vec!["underground.caverns=0.6".into()]),
        ("trees", flora("trees", "oak")),
        ("shrubs", flora("shrubs", "oak")),
        ("herbs", flora("herbs", "poppy")),
    ];
    for (layer, changes) in layers {
        let changes: Vec<_> = changes.iter().map(|change| change.parse().unwrap()).collect();
        let recipe = Arc::new(bare.with(&changes).unwrap());
        every_bit_changes(layer, |seed| [digest(&recipe, seed, all)]);
    }
    every_bit_changes("insides", |seed| {
        let world = Nest::world(Arc::new(Generator::new(WorldSeed(seed), bare.clone())));
        [world.enter(BlockPos::new(5, 50, 5)).unwrap().chunk(ChunkPos::default())]
    });
}
