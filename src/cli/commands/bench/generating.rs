//! The rows that time the generator and the mesher, on one thread.

use std::hint::black_box;

use blockpath_terrain::Quality;
use blockpath_voxel::mesh::Mesher;
use blockpath_voxel::{Anchor, ColumnPos, Footprint, Landscape, Level, NodeKey, Underground};

use super::peer::{LUANTI_MAPGEN, compare};
use super::{Bench, Outcome, milliseconds};

/// Tiles that make up a square around the origin.
fn tiles(level: Level, per_side: i64, columns: usize) -> impl Iterator<Item = Footprint> {
    let corner = move |tile: i64| (tile - per_side / 2) * columns as i64 * level.stride();
    (0..per_side * per_side).map(move |tile| {
        let min = ColumnPos::new(corner(tile % per_side), corner(tile / per_side));
        Footprint { level, min, width: columns, depth: columns }
    })
}

/// How many columns a second `work` gets through.
fn columns_per_second<T>(
    tiles: impl Iterator<Item = Footprint>,
    work: impl Fn(Footprint) -> T,
) -> f64 {
    let tiles: Vec<_> = tiles.collect();
    let time = milliseconds(|| tiles.iter().for_each(|&tile| drop(black_box(work(tile)))));
    tiles.iter().map(|tile| tile.area() as f64).sum::<f64>() / time * 1e3
}

pub fn generate(bench: &Bench) -> anyhow::Result<Outcome> {
    let ours = bench.median(|land| {
        columns_per_second(tiles(Level::BLOCKS, 16, 128), |tile| {
            land.generator.generate(tile, Underground::Whole)
        })
    });
    Ok(compare(ours, LUANTI_MAPGEN))
}

pub fn map(bench: &Bench) -> anyhow::Result<Outcome> {
    let rate = bench.median(|land| {
        columns_per_second(tiles(Level(2), 8, 256), |tile| land.generator.biomes(tile))
    });
    Ok(Outcome::Measured(rate))
}

pub fn mesh(bench: &Bench) -> anyhow::Result<Outcome> {
    let (mut mesher, style) = (Mesher::new(), Quality::High.mesh_style(Level::BLOCKS));
    Ok(Outcome::Measured(bench.median(|land| {
        let (mut time, mut chunks) = (0.0, 0);
        for tile in tiles(Level(4), 16, 32) {
            let stack = NodeKey::stack_over(Anchor::WORLD, Level::BLOCKS, tile.min);
            let patch = land.generator.generate(Mesher::footprint(stack), Underground::Shallow);
            time += milliseconds(|| {
                let mesh = mesher.mesh(stack, &patch, style);
                chunks += mesh.nodes.iter().filter(|node| node.has_surface()).count();
            });
        }
        time * 1e3 / chunks as f64
    })))
}
