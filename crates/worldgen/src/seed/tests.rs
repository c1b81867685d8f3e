use rand::Rng;

use super::*;
use crate::recipe::Recipe;

fn seeds(world: u64, mixing: Mixing, tail: Option<u8>) -> Seeds {
    let settings = SeedSettings { mixing, tail, ..Recipe::default().seeds };
    Seeds::new(WorldSeed(world), &settings, Stage::Land)
}

/// How many different seeds the chunks of a box round the origin have.
fn distinct(seeds: Seeds, side: i64, height: i64) -> usize {
    let chunk = |i| ChunkPos::new(i % side - side / 2, i / side / side, i / side % side - side / 2);
    let mut all: Vec<_> = (0..side * side * height).map(|i| seeds.chunk(chunk(i)).0).collect();
    all.sort_unstable();
    all.dedup();
    all.len()
}

#[test]
fn ten_million_neighbouring_chunks_have_ten_million_seeds() {
    assert_eq!(distinct(seeds(0, Mixing::Hash, None), 1000, 10), 10_000_000);
}

#[test]
fn prime_sums_repeat_and_a_tail_of_one_makes_all_regions_alike() {
    let all = distinct(seeds(7, Mixing::PrimeSum, None), 256, 8);
    assert!(all < 256 * 256 * 8 / 2, "{all}");
    let tiled = seeds(7, Mixing::PrimeSum, Some(1));
    assert_eq!(distinct(tiled, 256, 8), distinct(tiled, 32, 8));
}

#[test]
fn positions_paths_and_descents_agree_on_every_seed() {
    let rules = [(Mixing::Hash, None), (Mixing::PrimeSum, None), (Mixing::PrimeSum, Some(2))];
    for seeds in rules.map(|(mixing, tail)| seeds(3, mixing, tail)) {
        let chunk = ChunkPos::new(-1, 4, 31_000_000_000);
        let path = BlockPath::of_chunk(chunk).unwrap();
        assert_eq!(seeds.path(&path, Form::Full), seeds.chunk(chunk));
        let beside = ChunkPos { x: 0, ..chunk };
        assert_eq!(seeds.nearby(&path, [1, 0, 0], Form::Full), Some(seeds.chunk(beside)));
        assert_eq!(seeds.nearby(&path, [1, 9, 0], Form::Column), Some(seeds.column(beside)));
        assert_ne!(seeds.nearby(&path, [0, 1, 0], Form::Full), Some(seeds.chunk(chunk)));
        assert_eq!(seeds.nearby(&path, [0, -5, 0], Form::Full), None);

        // A descent is `Copy`, so it holds no path: a child cannot cost more further down.
        let deep: BlockPath = format!("5{}", "/1.2.3/31.0.9".repeat(10_000)).parse().unwrap();
        let step = LocalPos::new(4, 5, 6);
        let child = seeds.descend(&deep, Form::Full).child(step);
        assert_eq!(child.seed(), seeds.path(&deep.child(step), Form::Full));
    }
}

#[test]
fn every_bit_of_the_world_seed_reaches_fields_and_streams() {
    for &mixing in Mixing::ALL {
        let draw = |world| {
            let seeds = seeds(world, mixing, None);
            let mut stream = seeds.column(ChunkPos::new(2, 0, 3)).stream(Layer::named("trees"));
            [seeds.field("hills").0, stream.next_u64()]
        };
        for flipped in (0..64).map(|bit| draw(1 << bit)) {
            assert!(flipped.iter().zip(draw(0)).all(|(a, b)| (a ^ b).count_ones() > 12));
        }
    }
}

#[test]
fn a_reroll_changes_its_own_stage_alone() {
    let stages = [Stage::Land, Stage::Climate, Stage::Plants, Stage::Underground];
    let before = Recipe::default().seeds;
    for rerolled in stages {
        let mut after = before.clone();
        *after.rerolls_mut(rerolled) += 1;
        let field = |settings, stage| Seeds::new(WorldSeed(1), settings, stage).field("any");
        for stage in stages {
            assert_eq!(field(&before, stage) != field(&after, stage), stage == rerolled);
        }
    }
}
