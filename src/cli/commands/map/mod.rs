//! `blockpath map`: a map as a picture or as an array.

mod legend;

use std::io::Write;
use std::path::{Path, PathBuf};

use bevy::math::uvec2;
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::map::{self, MapArea, MapLayer};
use blockpath_worldgen::names::find_name;
use clap::value_parser;
use rayon::prelude::*;

use self::legend::{Margins, PAPER};
use super::{extension_among, progress_bar};
use crate::cli::WorldArgs;
use crate::core::coordinates::column_position;
use crate::io::npy;
use crate::io::output;
use crate::io::pipeline::consume_while_making;
use crate::photo::Metadata;

/// The largest map, in pixels along a side.
const MAX_SIZE: i64 = 8192;
/// Maps are made in tiles this wide, in pixels.
const TILE_SIDE: u32 = 64;

#[derive(clap::Args)]
pub struct Args {
    /// A picture with a legend, or an exact array indexed [z, x]
    #[arg(short, long, value_name = "F.png|F.npy")]
    output: PathBuf,
    /// The column in the middle [default: 0,0, or where the opened picture or world stands]
    #[arg(long, value_name = "X,Z", value_parser = column_position, allow_hyphen_values = true)]
    center: Option<ColumnPos>,
    /// The width of the land shown
    #[arg(long, value_name = "BLOCKS", default_value_t = 16_384)]
    #[arg(value_parser = value_parser!(u32).range(1..=i64::from(MapArea::MAX_SPAN)))]
    span: u32,
    /// The width of the map, without its legend
    #[arg(long, value_name = "PIXELS", default_value_t = 1024)]
    #[arg(value_parser = value_parser!(u32).range(1..=MAX_SIZE))]
    size: u32,
    /// One of relief, biome, height, temperature, rainfall, cells
    #[arg(long, value_name = "L", default_value = "relief", value_parser = layer)]
    layer: MapLayer,
}

fn layer(name: &str) -> Result<MapLayer, String> {
    Ok(MapLayer::ALL[find_name("layer", name, MapLayer::ALL.iter().map(layer_name))?])
}

fn layer_name(layer: &MapLayer) -> String {
    format!("{layer:?}").to_lowercase()
}

/// One layer of a square of a world.
struct Map<'a> {
    generator: &'a Generator,
    layer: MapLayer,
    center: ColumnPos,
    /// In blocks.
    span: u32,
    /// In pixels.
    size: u32,
}

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    let Args { output, center, span, size, layer } = args;
    let extension = extension_among(&output, &["png", "npy"])?;
    let land = world.land()?;
    let center = world.place(center, &land)?;
    let map = Map { generator: &land.generator, layer, center, span, size };
    match extension {
        "png" => output::write_whole(&output, |file| map.write_picture(file)),
        _ => map.write_array(&output),
    }
}

impl Map<'_> {
    fn write_array(&self, path: &Path) -> anyhow::Result<()> {
        let shape = [self.size.into(); 2];
        match self.layer {
            MapLayer::Biome => {
                let names = self.generator.recipe().biomes.names();
                npy::write_named(path, &shape, self.values(|biome| biome as u8), names)
            }
            MapLayer::Height => npy::write(path, &shape, self.values(|y| y as i32)),
            MapLayer::Cells => npy::write(path, &shape, self.values(|cell| cell as i64)),
            _ => npy::write(path, &shape, self.values(|value| value as f32)),
        }
    }

    fn values<T: Copy + Send>(&self, narrow: fn(f64) -> T) -> impl Iterator<Item = Vec<T>> {
        self.bands(move |tile| {
            map::values(self.generator, self.layer, tile).into_iter().map(narrow).collect()
        })
    }

    fn write_picture(&self, file: impl Write) -> anyhow::Result<()> {
        let paint = |tile: &MapArea| map::paint(self.generator, self.layer, tile);
        let bands = self.bands(|tile| paint(tile).into_iter().map(|color| color.0).collect());
        let Margins { beside, below } = Margins::of(self);
        let page_size = uvec2(below.width(), beside.height() + below.height());
        let blank = vec![PAPER.0; self.size as usize];
        Metadata::of_world(self.generator).write_rows(page_size, file, |png| {
            let mut legend = beside.chunks(3 * beside.width() as usize);
            let mut write_row = |(land, legend): (&[[u8; 3]], &[u8])| {
                png.write_all(land.as_flattened()).and_then(|()| png.write_all(legend))
            };
            consume_while_making(bands, |band| {
                band.chunks(self.size as usize).zip(&mut legend).try_for_each(&mut write_row)
            })?;
            legend.try_for_each(|legend| write_row((&blank, legend)))?;
            Ok(png.write_all(&below)?)
        })
    }

    /// Every pixel row by row, in bands of one row of tiles, which are made on all threads.
    fn bands<T: Copy + Send>(
        &self,
        make: impl Fn(&MapArea) -> Vec<T> + Send + Sync,
    ) -> impl Iterator<Item = Vec<T>> {
        let tiles = MapArea::new(self.center, self.span, self.size).tiles(TILE_SIDE);
        let count = self.size.div_ceil(TILE_SIDE) as usize;
        let bar = progress_bar("mapping", tiles.len() as u64);
        (0..count).map(move |row| {
            let tiles = &tiles[row * count..][..count];
            let made: Vec<_> = tiles.par_iter().map(&make).inspect(|_| bar.inc(1)).collect();
            let mut band = Vec::new();
            for line in 0..tiles[0].down.len() {
                for (tile, made) in tiles.iter().zip(&made) {
                    band.extend_from_slice(&made[line * tile.across.len()..][..tile.across.len()]);
                }
            }
            band
        })
    }
}
