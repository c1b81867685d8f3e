//! Rivers, lakes and waterfalls.

use std::collections::BTreeMap;

use blockpath_voxel::{BlockId, ColumnPos, Landscape, Underground};
use blockpath_worldgen::biome::Zone;
use blockpath_worldgen::continents::{Reach, STRETCHES};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::map::{self, MapArea, MapLayer};

use crate::{PLACES, neighbours, square, tweaked, world};

fn reaches(world: &Generator, centre: ColumnPos, radius: i64) -> Vec<Reach> {
    world.continents().reaches(centre.offset(-radius, -radius), centre.offset(radius, radius))
}

#[test]
fn every_river_falls_and_widens_until_it_ends_in_a_lake_or_the_sea() {
    for (seed, place) in (0..12).zip(PLACES.into_iter().cycle()) {
        let world = world(seed);
        // Where a lake and a river start together, the river comes last and is the one kept.
        let all = reaches(&world, place, 18_000).into_iter().map(|it| (it.start, it));
        let from: BTreeMap<_, _> = all.collect();
        let rivers = reaches(&world, place, 16_000);
        assert!(rivers.len() > 300, "seed {seed} has {} reaches", rivers.len());
        for river in rivers.iter().filter(|it| !it.is_lake()) {
            assert!(river.levels.is_sorted_by(|a, b| a >= b) && river.radii.is_sorted());
            let last = *river.levels.last().unwrap();
            assert_eq!(river.levels[STRETCHES * 3 / 4], last, "rivers meet at one height");
            if let Some(next) = from.get(&river.end) {
                assert_eq!(next.levels[0], last);
            } else {
                let biome = world.biome_at(world.continents().course(river.end));
                assert_eq!(world.recipe().biomes[biome.index()].zone, Zone::Sea, "{river:?}");
                assert_eq!(last, world.recipe().sea_level as f32);
            }
        }
    }
}

#[test]
fn the_generated_water_is_unbroken_and_never_rises_downstream() {
    const STEPS: usize = 24;
    let (mut walked, mut waterfalls, mut faults) = (0, 0, Vec::new());
    for (seed, place) in (0..8).zip(PLACES.into_iter().cycle()) {
        let world = world(seed);
        for river in reaches(&world, place, 4000).iter().filter(|it| !it.is_lake()) {
            let water = |step| {
                let at = world.continents().course(river.point(step as f32 / STEPS as f32));
                world.ground(square(at, 0, 3)).columns.iter().map(|it| it.water).max().unwrap()
            };
            let levels: Vec<_> = (0..=STEPS).map(water).collect();
            if levels.contains(&0) || !levels.is_sorted_by(|a, b| a >= b) {
                faults.push(format!("seed {seed} at {:?}: {levels:?}", river.start));
            }
            walked += 1;
            waterfalls += levels.array_windows().filter(|[a, b]| *a >= b + 5).count();
        }
    }
    assert!(faults.is_empty(), "{} of {walked}:\n{}", faults.len(), faults.join("\n"));
    assert!(walked > 200 && waterfalls > 50, "{walked} reaches, {waterfalls} waterfalls");
}

#[test]
fn the_longest_reaches_are_whole_however_little_of_them_is_asked_for() {
    for (seed, rounds) in [(41, 3), (42, 3), (43, 6)] {
        let world = tweaked(seed, |it| it.cells.relaxation = rounds);
        let length = |it: &Reach| (it.end.x - it.start.x).abs().max((it.end.z - it.start.z).abs());
        let mut longest = reaches(&world, PLACES[0], 60_000);
        longest.sort_by_key(|it| -length(it));
        for river in &longest[..4] {
            assert!(length(river) > 3 * i64::from(world.recipe().cells.size), "{river:?}");
            let at = world.continents().course(river.point(0.9));
            assert!(world.column_at(at).is_wet(), "seed {seed}: {river:?}");
            let (whole, piece) = (world.ground(square(at, 5, 300)), square(at, 5, 9));
            let expected = whole.within(piece).map(|(_, _, column)| column);
            assert!(world.ground(piece).columns.iter().eq(expected), "seed {seed}: {river:?}");
        }
    }
}

#[test]
fn water_meets_air_only_at_its_surface_and_in_waterfalls() {
    let mut falling = 0;
    for (seed, level) in (0..12).zip([0, 0, 2, 5].into_iter().cycle()) {
        let world = tweaked(seed, |it| it.rivers.lakes = 0.5);
        let rivers = reaches(&world, PLACES[0], 6000);
        let drop = |it: &&Reach| (it.levels[0] - it.levels.last().unwrap()) as i32;
        let steepest = rivers.iter().max_by_key(drop).unwrap();
        let footprint = square(world.continents().course(steepest.point(0.5)), level, 192);
        let volume = world.generate(footprint, Underground::Shallow).volume;
        let ground = world.ground(footprint).columns;
        let voxels: Vec<_> = footprint.cells().map(|(x, z)| volume.column(x, z)).collect();
        for (here, there) in neighbours(footprint).flat_map(|(a, b)| [(a, b), (b, a)]) {
            for y in (1..voxels[here].len()).filter(|&y| voxels[here][y].is_wet()) {
                assert_ne!(voxels[here][y - 1], BlockId::AIR, "water hangs in seed {seed}");
                if voxels[there][y] == BlockId::AIR {
                    let pool = ground[there].water;
                    assert!((1..ground[here].water).contains(&pool), "a leak in seed {seed}");
                    falling += 1;
                }
            }
        }
    }
    assert!(falling > 100);
}

#[test]
fn a_height_map_shows_the_banks_that_hold_a_waterfall() {
    let world = world(3);
    let (rivers, mut banks) = (reaches(&world, PLACES[0], 6000), 0);
    let stretches = rivers.iter().flat_map(|it| (0..STRETCHES).map(move |stretch| (it, stretch)));
    let falls = stretches.filter(|&(it, at)| it.levels[at] - it.levels[at + 1] > 8.0);
    for (river, stretch) in falls.take(12) {
        let lip = river.point(stretch as f32 / STRETCHES as f32);
        let area = MapArea::new(world.continents().course(lip), 60, 20);
        for (at, height) in area.columns().zip(map::values(&world, MapLayer::Relief, &area)) {
            let column = world.column_at(at);
            assert_eq!(height, column.height.into(), "{at:?}");
            if !column.is_wet() && column.waterline > 0 {
                assert!(column.top_y() + 1 >= column.waterline.into(), "{at:?}");
                banks += 1;
            }
        }
    }
    assert!(banks > 50, "{banks}");
}

#[test]
fn the_amount_of_rivers_goes_from_none_to_many() {
    let count =
        |amount| reaches(&tweaked(1, |it| it.rivers.amount = amount), PLACES[0], 9000).len();
    let counts = [0.0, 0.2, 0.6, 1.0].map(count);
    assert!(counts[0] == 0 && counts.is_sorted_by(|a, b| a < b), "{counts:?}");
}
