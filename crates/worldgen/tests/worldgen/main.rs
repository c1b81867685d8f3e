//! What the generator promises, checked from outside over many seeds.

mod biomes;
mod consistency;
mod extremes;
mod fields;
mod framing;
mod golden;
mod land;
mod plants;
mod rivers;
mod scenes;
mod seeds;
mod spawn;
mod underground;

use std::sync::Arc;

use blockpath_voxel::{ColumnPos, Footprint, Level};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

/// Places near the origin and very far from it, in every quadrant.
const PLACES: [ColumnPos; 4] = [
    ColumnPos::new(0, 0),
    ColumnPos::new(-14_336, 7_000),
    ColumnPos::new(100_000_000_000, -100_000_000_000),
    ColumnPos::new(-999_999_900_000, -999_999_900_000),
];

/// A preset of each kind of world.
const KINDS: [&str; 3] = ["continents", "islands", "grown"];

fn world(seed: u64) -> Generator {
    tweaked(seed, |_| {})
}

fn preset(name: &str, seed: u64) -> Generator {
    tweaked(seed, |recipe| *recipe = Recipe::preset(name).unwrap())
}

/// A world of the default recipe with some settings changed.
fn tweaked(seed: u64, tweak: impl FnOnce(&mut Recipe)) -> Generator {
    let mut recipe = Recipe::default();
    tweak(&mut recipe);
    recipe.validate().expect("the tweak is allowed");
    Generator::new(WorldSeed(seed), Arc::new(recipe))
}

/// A square of `side` columns of `level` around `centre`.
fn square(centre: ColumnPos, level: i32, side: usize) -> Footprint {
    let first = |at: i64| ((at >> level) - side as i64 / 2) << level;
    let min = ColumnPos::new(first(centre.x), first(centre.z));
    Footprint { level: Level(level), min, width: side, depth: side }
}

/// The indices of every two columns of `footprint` that share a side.
fn neighbours(footprint: Footprint) -> impl Iterator<Item = (usize, usize)> {
    footprint.cells().flat_map(move |(x, z)| {
        let index = footprint.index(x, z);
        let east = (x + 1 < footprint.width).then_some((index, index + 1));
        let south = (z + 1 < footprint.depth).then_some((index, index + footprint.width));
        east.into_iter().chain(south)
    })
}

/// The mean of `values` and their standard deviation.
fn spread(values: impl IntoIterator<Item = f32>) -> (f32, f32) {
    let values: Vec<f64> = values.into_iter().map(f64::from).collect();
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    let variance = values.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / values.len() as f64;
    (mean as f32, variance.sqrt() as f32)
}
