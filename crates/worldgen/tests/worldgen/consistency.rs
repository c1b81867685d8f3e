//! The world is a pure function: nothing depends on how, when or where from it is asked.

use blockpath_voxel::{BlockId, Footprint, Landscape, Underground};
use blockpath_worldgen::biome::Biome;
use blockpath_worldgen::boxes::BlockBox;
use blockpath_worldgen::generator::Generator;
use rayon::prelude::*;

use crate::{KINDS, PLACES, preset, square, tweaked, world};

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
        for kind in KINDS {
            let world = preset(kind, level as u64);
            let whole = world.ground(square(place, level, 90));
            for piece in pieces(whole.footprint) {
                let expected = whole.within(piece).map(|(_, _, column)| column);
                assert!(world.ground(piece).columns.iter().eq(expected), "{kind}: {piece:?}");
            }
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
fn odd_boxes_stitch_into_a_big_one_vertically_too_in_every_kind_of_world() {
    const SIDE: usize = 90;
    const LAYERS: [(usize, usize); 4] = [(0, 33), (33, 70), (103, 14), (117, 183)];
    for (kind, seed) in KINDS.into_iter().flat_map(|kind| [(kind, 1), (kind, 2)]) {
        let world = preset(kind, seed);
        let footprint = square(world.spawn().feet.column(), 0, SIDE);
        let blocks = |part: Footprint, (low, height): (usize, usize)| {
            let last = part.column(part.width - 1, part.depth - 1).at((low + height - 1) as i64);
            BlockBox::new(part.min.at(low as i64), last).unwrap().blocks(&world)
        };
        let whole = blocks(footprint, (0, 300));
        for (piece, (low, height)) in pieces(footprint).flat_map(|it| LAYERS.map(|y| (it, y))) {
            let (left, top) = footprint.locate(piece.min).unwrap();
            for (row, found) in blocks(piece, (low, height)).chunks(piece.depth).enumerate() {
                let (x, y) = (left + row / height, low + row % height);
                assert_eq!(found, &whole[(x * 300 + y) * SIDE + top..][..piece.depth], "{kind}");
            }
        }
    }
}

#[test]
fn odd_columns_of_bare_rock_have_the_ores_and_caves_that_reach_in_from_other_chunks() {
    // Wide plants would lend their margin, and soil would keep ore from the top of the ground.
    let world = tweaked(3, |recipe| {
        (0..recipe.plants.species.len()).for_each(|it| recipe.plants.species[it].spread = 1.0);
        // The lowest land is level with the top of a chunk.
        let relief = &mut recipe.relief;
        (recipe.sea_level, relief.sea_share, recipe.rivers.amount) = (158, 0.0, 0.0);
        (relief.plain_height, relief.plateau_height, relief.mountain_height) = (0.0, 0.0, 0.0);
        for biome in 0..recipe.biomes.len() {
            let Biome { cover, shape, .. } = &mut recipe.biomes[biome];
            (shape.hills, shape.roughness, shape.dunes) = (2.0, 0.0, 0.0);
            (cover.soil, cover.rock) = (BlockId::STONE, Vec::new());
        }
        for ore in 0..recipe.underground.ores.len() {
            let ore = &mut recipe.underground.ores[ore];
            (ore.veins, ore.highest) = (32, 512);
        }
    });
    let mut tried = 0;
    for footprint in PLACES.map(|place| square(place, 0, 300)) {
        let (ground, whole) =
            (world.ground(footprint), world.generate(footprint, Underground::Whole));
        let ends_a_chunk = |&(x, z): &(usize, usize)| ground.column(x, z).top_y() % 32 == 31;
        for (x, z) in footprint.cells().filter(ends_a_chunk).take(600) {
            let column = footprint.column(x, z);
            let alone = world.generate(square(column, 0, 1), Underground::Whole).volume;
            let differs = |&y: &i32| alone.voxel(0, y, 0) != whole.volume.voxel(x, y, z);
            assert_eq!((0..512).find(differs), None, "{column:?}");
            tried += 1;
        }
    }
    assert!(tried > 1000, "{tried}");
}

#[test]
fn a_look_from_afar_changes_no_later_look_from_nearby() {
    let (fresh, used, far) = (world(4), world(4), square(PLACES[1], 9, 12));
    for column in far.cells().map(|(x, z)| far.column(x, z)) {
        used.cells(square(column, 9, 1));
        assert_eq!(used.cells(square(column, 0, 1)), fresh.cells(square(column, 0, 1)));
    }
}

#[test]
fn order_threads_and_what_was_asked_before_change_nothing() {
    // Some jobs share a cached tile of rivers or an array of islands, and some do not.
    let place = |step: i64| PLACES[1].offset(step / 5 % 3 * 86_016, step / 15 * 17_000);
    let jobs: Vec<_> = (0..45).map(|step| square(place(step), (step % 5 * 2) as i32, 34)).collect();
    let voxels = |world: &Generator, job: Footprint| -> Vec<BlockId> {
        let volume = world.generate(job, Underground::Shallow).volume;
        job.cells().flat_map(|(x, z)| volume.column(x, z)).copied().collect()
    };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    for kind in KINDS {
        let fresh: Vec<_> = jobs.iter().map(|&job| voxels(&preset(kind, 9), job)).collect();
        let shared = preset(kind, 9);
        let mut together: Vec<_> =
            threads.install(|| jobs.par_iter().rev().map(|&job| voxels(&shared, job)).collect());
        together.reverse();
        assert!(fresh == together, "{kind}");
    }
}
