//! Maps of a world, as numbers and as colours, from single blocks to thousands of kilometres.
//!
//! A map is cut into tiles that can be made in any order, on any thread:
//!
//! ```
//! # use std::sync::Arc;
//! # use blockpath_voxel::ColumnPos;
//! # use blockpath_worldgen::{generator::Generator, seed::WorldSeed};
//! use blockpath_worldgen::map::{self, MapArea, MapLayer};
//!
//! # let generator = Generator::new(WorldSeed(1), Arc::default());
//! for tile in MapArea::new(ColumnPos::new(0, 0), 8192, 100).tiles(64) {
//!     let pixels = map::paint(&generator, MapLayer::Relief, &tile);
//!     assert_eq!(pixels.len(), tile.across.len() * tile.down.len());
//! }
//! ```

mod area;
mod colors;
#[cfg(test)]
mod tests;

pub use area::MapArea;
use blockpath_voxel::{Footprint, Level, RegionPos, Rgb, spiral_number};
use colors::Palette;
pub use colors::legend;

use crate::generator::Generator;
use crate::ground::Column;
use crate::seed::scramble;
use crate::settings::choice;

/// An exact map skips the rows between its pixels once they lie this many columns apart.
const ROWS_FROM: i64 = 8;
/// From this many columns apart, it asks for each pixel's column alone.
const POINTS_FROM: i64 = 64;

choice! {
    /// What a map shows.
    pub enum MapLayer {
        /// The land in its own colours, lit from the north-west.
        Relief,
        /// The biome of each column.
        Biome,
        /// The y of the top ground block.
        Height,
        /// From 0 (frozen) to 1 (hot).
        Temperature,
        /// From 0 (arid) to 1 (drenched).
        Rainfall,
        /// The cells that biomes and rivers are laid out on.
        Cells,
    }
}

/// The exact value of a layer at the column of each pixel, row by row.
///
/// Relief is the unrounded height of the ground, a biome is its place in the recipe, and a cell
/// is its number on a spiral round the origin, modulo 2⁵³.
pub fn values(generator: &Generator, layer: MapLayer, area: &MapArea) -> Vec<f64> {
    let ground = |read: fn(&Column) -> f64| {
        exactly(area, Level::BLOCKS, |part| {
            generator.ground(part).columns.iter().map(read).collect()
        })
    };
    match layer {
        MapLayer::Relief => ground(|column| column.height.into()),
        MapLayer::Height => ground(|column| column.top_y().into()),
        MapLayer::Temperature => ground(|column| column.temperature.into()),
        MapLayer::Rainfall => ground(|column| column.rainfall.into()),
        MapLayer::Biome => exactly(area, generator.exact_biome_level(), |part| {
            generator.biomes(part).into_iter().map(|biome| biome.0.into()).collect()
        }),
        MapLayer::Cells => exactly(area, generator.exact_biome_level(), |part| {
            let fit = |number| (number % (1 << f64::MANTISSA_DIGITS)) as f64;
            cell_numbers(generator, part).into_iter().map(fit).collect()
        }),
    }
}

/// The colour of each pixel, row by row. It shows the land as a distant view does, at the level
/// of detail that suits a pixel, so it takes about as long at any span.
pub fn paint(generator: &Generator, layer: MapLayer, area: &MapArea) -> Vec<Rgb> {
    let recipe = generator.recipe();
    let biome_colors = |footprint| -> Vec<_> {
        let biomes = generator.biomes(footprint).into_iter();
        biomes.map(|biome| recipe.biomes[biome.index()].color).collect()
    };
    // Shading and borders look at the columns beside each.
    let around = area.footprint(area.level()).grown(1);
    let colors = match layer {
        MapLayer::Biome => biome_colors(around),
        MapLayer::Cells => {
            let cells = cell_numbers(generator, around);
            let color = |(index, biome): (usize, Rgb)| {
                let differs = |step| cells.get(index + step).is_some_and(|&it| it != cells[index]);
                colors::cell(biome, scramble(cells[index]), differs(1) || differs(around.width))
            };
            biome_colors(around).into_iter().enumerate().map(color).collect()
        }
        _ => Palette::new(recipe).paint(layer, &generator.ground(around)),
    };
    area.pick(around, &colors)
}

fn cell_numbers(generator: &Generator, footprint: Footprint) -> Vec<u64> {
    let cells = generator.cells(footprint).into_iter();
    cells.map(|cell| spiral_number(RegionPos::new(cell.x, cell.z))).collect()
}

/// What `sample` gives at the very column of each pixel. It is exact up to the level `coarsest`.
fn exactly(area: &MapArea, coarsest: Level, sample: impl Fn(Footprint) -> Vec<f64>) -> Vec<f64> {
    let level = area.aligned_level().min(coarsest);
    let read = |part: &MapArea| {
        let footprint = part.footprint(level);
        part.pick(footprint, &sample(footprint))
    };
    match area.level().stride() / level.stride() {
        ..ROWS_FROM => read(area),
        ROWS_FROM..POINTS_FROM => area.down.clone().flat_map(|z| read(&area.row(z))).collect(),
        _ => area.columns().map(|column| sample(Footprint::of_blocks(column, 1, 1))[0]).collect(),
    }
}
