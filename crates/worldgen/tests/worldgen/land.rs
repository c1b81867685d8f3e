//! The shape and cover of the land.

use blockpath_voxel::BlockId;
use blockpath_worldgen::ground::Column;
use blockpath_worldgen::seed::Stage;

use crate::{PLACES, neighbours, spread, square, tweaked, world};

#[test]
fn peaks_use_the_height_of_the_world_and_stay_inside_it() {
    for (seed, height) in (0..6).zip([256, 512, 1024].into_iter().cycle()) {
        let ground = tweaked(seed, |it| it.height = height).ground(square(PLACES[0], 6, 400));
        let highest = ground.columns.iter().map(Column::top_y).max().unwrap() as u32;
        assert!((height * 4 / 5..height).contains(&highest), "{highest} of {height}");
    }
}

#[test]
fn biomes_of_very_different_heights_meet_without_a_step() {
    // Every other biome is a slab 100 blocks high, on land that is otherwise flat.
    let world = tweaked(4, |recipe| {
        let relief = &mut recipe.relief;
        (relief.sea_share, relief.mountain_height, relief.plateau_height) = (0.0, 0.0, 0.0);
        (recipe.rivers.amount, recipe.climate.biome_size) = (0.0, 0.25);
        for (index, name) in recipe.biomes.clone().names().enumerate() {
            let shape = &mut recipe.biomes.get_mut(name).unwrap().shape;
            (shape.roughness, shape.dunes, shape.terraces) = (0.0, 0.0, 0.0);
            shape.hills = 100.0 * (index % 2) as f32;
            shape.curve.points = vec![(0.0, 1.0), (1.0, 1.0)];
        }
    });
    let mut borders = 0;
    for place in PLACES {
        let ground = world.ground(square(place, 0, 600));
        for (a, b) in
            neighbours(ground.footprint).map(|(a, b)| (ground.columns[a], ground.columns[b]))
        {
            assert!((a.height - b.height).abs() < 5.0, "{a:?} beside {b:?}");
            borders += usize::from(a.biome.0 % 2 != b.biome.0 % 2);
        }
    }
    assert!(borders > 1000);
}

#[test]
fn cliffs_are_bare_and_snow_lies_only_where_it_is_cold() {
    let [grass, snow] = ["grass", "snow"].map(|name| BlockId::named(name).unwrap());
    let columns = world(7).ground(square(PLACES[0], 5, 500)).columns;
    let cliffs: Vec<_> = columns.iter().filter(|it| it.slope > 1.5 && !it.is_wet()).collect();
    assert!(cliffs.len() > 20 && cliffs.iter().all(|it| it.top != grass));
    let snowy: Vec<_> = columns.iter().filter(|it| it.top == snow).collect();
    assert!(snowy.len() > 1000 && snowy.iter().all(|it| it.temperature < 0.15));
}

#[test]
fn coarse_levels_show_the_same_land_as_blocks_do() {
    for (seed, place) in (0..).zip(PLACES) {
        let world = world(seed);
        for (level, tolerance) in [(1, 0.5), (3, 1.5), (5, 4.0), (7, 9.0)] {
            let (mut errors, mut floods) = (Vec::new(), 0);
            for (x, z) in square(place, 11, 10).cells() {
                let at = square(place, 11, 10).column(x, z);
                let [fine, coarse] =
                    [0, level].map(|it| world.ground(square(at, it, 1)).columns[0]);
                assert_eq!((fine.biome, fine.biome), (coarse.biome, world.biome_at(at)));
                errors.push((fine.height - coarse.height).abs());
                floods += usize::from(fine.is_wet() != coarse.is_wet());
            }
            let error = spread(errors).0;
            assert!(error < tolerance && floods < 12, "level {level}: {error}, {floods}");
        }
    }
}

#[test]
fn rerolling_the_climate_keeps_the_coasts_ranges_and_rivers() {
    let before = world(5);
    let after = tweaked(5, |it| *it.seeds.rerolls_mut(Stage::Climate) += 1);
    let footprint = square(PLACES[0], 10, 12);
    assert_ne!(before.biomes(footprint), after.biomes(footprint));
    for at in footprint.cells().map(|(x, z)| footprint.column(x, z)) {
        let [a, b] = [&before, &after].map(|it| it.continents().height_terms(at));
        assert_eq!((a.continent, a.plateau, a.mountains), (b.continent, b.plateau, b.mountains));
    }
    let (min, max) = (footprint.min, footprint.column(11, 11));
    assert_eq!(before.continents().reaches(min, max), after.continents().reaches(min, max));
}
