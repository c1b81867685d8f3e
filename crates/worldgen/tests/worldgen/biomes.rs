//! Cells, climate, and the share of each biome.

use std::collections::BTreeMap;

use blockpath_worldgen::biome::{Climate, Span, Zone};
use blockpath_worldgen::continents::{FROZEN, HOT};
use blockpath_worldgen::generator::Generator;

use crate::{PLACES, neighbours, spread, square, tweaked, world};

/// The share of a 32 km square that each biome covers, and the share that is sea.
fn shares(world: &Generator, place: usize) -> (Vec<f32>, f32) {
    let biomes = world.biomes(square(PLACES[place % PLACES.len()], 7, 250));
    let mut shares = vec![0.0; world.recipe().biomes.len()];
    biomes.iter().for_each(|biome| shares[biome.index()] += 1.0 / biomes.len() as f32);
    let zones = world.recipe().biomes.values().map(|biome| biome.zone);
    let sea = zones.zip(&shares).filter(|(zone, _)| *zone == Zone::Sea).map(|(_, it)| it).sum();
    (shares, sea)
}

/// The deviation of the cells' areas over their mean, measured by counting columns.
fn cell_spread(world: &Generator) -> f32 {
    let cells = world.continents().cells(square(PLACES[0], 4, 720));
    let mut areas = BTreeMap::new();
    let whole = cells.into_iter().filter(|cell| cell.x.abs().max(cell.z.abs()) <= 10);
    whole.for_each(|cell| *areas.entry(cell).or_insert(0.0) += 1.0);
    let (mean, deviation) = spread(areas.into_values());
    deviation / mean
}

#[test]
fn a_32_km_square_has_every_biome_and_none_takes_over() {
    for seed in 0..100 {
        let world = world(seed);
        let (shares, sea) = shares(&world, seed as usize);
        assert!((0.25..=0.55).contains(&sea), "seed {seed} is {sea} sea");
        for ((name, biome), share) in world.recipe().biomes.iter().zip(shares) {
            assert!(share > 0.0, "seed {seed} has no {name}");
            let is_fair = biome.zone == Zone::Sea || share <= 0.25 * (1.0 - sea);
            assert!(is_fair, "{name} has {share} of seed {seed}");
        }
    }
}

#[test]
fn each_round_of_relaxation_evens_out_the_cells() {
    let after = |rounds| {
        cell_spread(&tweaked(1, |it| (it.cells.relaxation, it.cells.warp) = (rounds, 0.0)))
    };
    let spreads = [0, 1, 2, 4].map(after);
    assert!(spreads.is_sorted_by(|a, b| *a > b * 1.1), "{spreads:?}");
}

#[test]
fn cell_areas_spread_by_at_most_13_in_100_even_with_ragged_borders() {
    for seed in 0..6 {
        let spread = cell_spread(&world(seed));
        assert!(spread <= 0.13, "seed {seed}: {spread}");
    }
}

#[test]
fn hot_land_never_touches_frozen_land() {
    for seed in 0..16 {
        // Small biomes bring the two as close together as they can come.
        let world = tweaked(seed, |it| it.climate.biome_size = [1.0, 0.25][seed as usize % 2]);
        let footprint = square(PLACES[0], 5, 500);
        let climates = world.continents().climates(footprint);
        for (a, b) in neighbours(footprint) {
            let (a, b) = (climates[a].temperature, climates[b].temperature);
            assert!(a.min(b) >= FROZEN || a.max(b) < HOT, "seed {seed}: {a} beside {b}");
        }
    }
}

#[test]
fn the_main_settings_do_what_they_say() {
    for wanted in [0.0, 0.15, 0.7, 1.0] {
        let (_, sea) = shares(&tweaked(3, |it| it.relief.sea_share = wanted), 0);
        assert!((sea - wanted).abs() < 0.05, "asked for {wanted} sea and got {sea}");
    }
    let footprint = square(PLACES[0], 8, 250);
    let mean = |world: Generator, part: fn(&Climate) -> f32| {
        spread(world.continents().climates(footprint).iter().map(part)).0
    };
    let heat = |shift| mean(tweaked(3, |it| it.climate.warmth = shift), |it| it.temperature);
    let rain = |shift| mean(tweaked(3, |it| it.climate.wetness = shift), |it| it.rainfall);
    assert!(heat(-0.5) + 0.6 < heat(0.5) && rain(-0.5) + 0.6 < rain(0.5));

    let borders = |world: Generator| {
        let biomes = world.biomes(footprint);
        neighbours(footprint).filter(|&(a, b)| biomes[a] != biomes[b]).count()
    };
    let all_land = |size| {
        tweaked(3, |it| {
            (it.climate.biome_size, it.relief.sea_share, it.relief.mountain_height) =
                (size, 0.0, 0.0)
        })
    };
    assert!(borders(all_land(0.5)) > 2 * borders(all_land(2.0)));
    let continents = |size| tweaked(3, |it| it.relief.continent_size = size);
    assert!(borders(continents(0.25)) > borders(continents(4.0)));
}

#[test]
fn a_biome_with_a_narrow_climate_wins_it_from_the_others() {
    let world = tweaked(2, |recipe| {
        let desert = recipe.biomes.get_mut("desert").unwrap();
        desert.temperature = Span { from: 0.52, to: 0.62 };
        desert.rainfall = Span { from: 0.3, to: 0.5 };
    });
    let footprint = square(PLACES[0], 8, 125);
    let cells = world.biomes(footprint).into_iter().zip(world.continents().climates(footprint));
    let biomes = &world.recipe().biomes;
    let inside = cells.filter(|(biome, climate)| {
        biomes[biome.index()].zone == Zone::Land
            && (0.52..0.62).contains(&climate.temperature)
            && (0.3..0.5).contains(&climate.rainfall)
    });
    let mut names: Vec<_> = inside.map(|(biome, _)| biomes.name(biome.index())).collect();
    names.dedup();
    assert_eq!(names, ["desert"]);
}
