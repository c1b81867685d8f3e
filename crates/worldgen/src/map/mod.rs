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
use crate::recipe::Kind;
use crate::seed::scramble;
use crate::settings::choice;

/// An exact map of grown land is made in bands this deep, in blocks.
const GROWN_BAND: u32 = 128;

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
    let kind = generator.recipe().kind;
    let ground = |read: fn(&Column) -> f64| {
        exactly(area, kind, Level::BLOCKS, |part, footprint| {
            let wanted = part.read(footprint, |x, z| (x, z));
            generator.ground_at(footprint, &wanted).iter().map(read).collect()
        })
    };
    let coarsest = generator.exact_biome_level();
    match layer {
        MapLayer::Relief => ground(|column| column.height.into()),
        MapLayer::Height => ground(|column| column.top_y().into()),
        MapLayer::Temperature => ground(|column| column.temperature.into()),
        MapLayer::Rainfall => ground(|column| column.rainfall.into()),
        MapLayer::Biome => exactly(area, kind, coarsest, |part, footprint| {
            let biomes = generator.biomes(footprint);
            part.read(footprint, |x, z| biomes[footprint.index(x, z)].0.into())
        }),
        MapLayer::Cells => exactly(area, kind, coarsest, |part, footprint| {
            let cells = cell_numbers(generator, footprint);
            let fit = |number| (number % (1 << f64::MANTISSA_DIGITS)) as f64;
            part.read(footprint, |x, z| fit(cells[footprint.index(x, z)]))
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

/// What `sample` gives for each part of a map, from a footprint that has the very column of each
/// of its pixels. Its level is `coarsest` at most.
fn exactly(
    area: &MapArea,
    kind: Kind,
    coarsest: Level,
    sample: impl Fn(&MapArea, Footprint) -> Vec<f64>,
) -> Vec<f64> {
    let level = area.aligned_level().min(coarsest);
    // The further apart pixels lie, the less it pays to make the land between them. Grown land
    // needs wide margins, so its rows always share a footprint.
    let parts = match (kind, (area.level().stride() / level.stride()) as u32) {
        (Kind::Grown, gap @ ..32) => area.bands(GROWN_BAND / gap).collect(),
        (_, ..8) => vec![area.clone()],
        (Kind::Continents, ..128) | (Kind::Islands, ..64) => area.bands(1).collect(),
        _ => area.tiles(1),
    };
    parts.iter().flat_map(|part| sample(part, part.footprint(level))).collect()
}
