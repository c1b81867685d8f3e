//! The world is a pure function: nothing depends on how, when or where from it is asked.

use blockpath_voxel::{BlockId, Footprint, Landscape, Underground};
use blockpath_worldgen::generator::Generator;
use rayon::prelude::*;

use crate::{PLACES, square, world};

/// The cuts that split 90 columns into pieces of odd sizes, as (first, count).
const PIECES: [(usize, usize); 4] = [(0, 1), (1, 36), (37, 2), (39, 51)];

fn pieces(whole: Footprint) -> impl Iterator<Item = Footprint> {
    PIECES.into_iter().flat_map(move |(x, width)| {
        PIECES.map(|(z, depth)| Footprint { min: whole.column(x, z), width, depth, ..whole })
    })
}

#[test]
fn odd_pieces_of_ground_stitch_into_the_whole_at_every_level() {
    for (level, place) in (0..=12).zip(PLACES.into_iter().cycle()) {
        let world = world(level as u64);
        let whole = world.ground(square(place, level, 90));
        for piece in pieces(whole.footprint) {
            let expected = whole.within(piece).map(|(_, _, column)| column);
            assert!(world.ground(piece).columns.iter().eq(expected), "{piece:?}");
        }
    }
}

#[test]
fn odd_boxes_of_blocks_stitch_into_the_whole_on_a_river() {
    for (seed, place) in (0..).zip(PLACES) {
        let world = world(seed);
        let river = &world.continents().reaches(place, place.offset(9000, 9000))[0];
        let footprint = square(world.continents().course(river.end), 0, 90);
        let whole = world.generate(footprint, Underground::Whole).volume;
        for piece in pieces(footprint) {
            let part = world.generate(piece, Underground::Whole).volume;
            for column in piece.cells().map(|(x, z)| piece.column(x, z)) {
                let differs = |&y: &i64| part.block(column.at(y)) != whole.block(column.at(y));
                assert_eq!((0..512).find(differs), None, "seed {seed} at {column:?}");
            }
        }
    }
}

#[test]
fn order_threads_and_what_was_asked_before_change_nothing() {
    // Some jobs share a cached tile of rivers, and some do not.
    let far = |step: i64| PLACES[1].offset(step % 6 * 86_016, step / 6 * 3000);
    let jobs: Vec<_> = (0..36).map(|step| square(far(step), (step % 4 * 2) as i32, 34)).collect();
    let voxels = |world: &Generator, job: Footprint| -> Vec<BlockId> {
        let volume = world.generate(job, Underground::Shallow).volume;
        job.cells().flat_map(|(x, z)| volume.column(x, z)).copied().collect()
    };
    let fresh: Vec<_> = jobs.iter().map(|&job| voxels(&world(9), job)).collect();
    let shared = world(9);
    let threads = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    let mut together: Vec<_> =
        threads.install(|| jobs.par_iter().rev().map(|&job| voxels(&shared, job)).collect());
    together.reverse();
    assert!(fresh == together);
}

#[test]
fn every_bit_of_the_seed_changes_every_stage_of_the_land() {
    const SEED: u64 = 0x1234_5678_9ABC_DEF0;
    let stages = |seed| {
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
    };
    let before = stages(SEED);
    for bit in 0..64 {
        let same = stages(SEED ^ 1 << bit).iter().zip(&before).position(|(a, b)| a == b);
        assert_eq!(same, None, "bit {bit}");
    }
}
