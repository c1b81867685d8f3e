//! `blockpath map`: a map as a picture or as an array.

mod legend;

use std::path::{Path, PathBuf};

use blockpath_voxel::ColumnPos;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::map::{self, MapArea, MapLayer};
use blockpath_worldgen::names::find_name;
use clap::value_parser;
use image::RgbImage;
use rayon::prelude::*;

use super::{extension_among, progress_bar};
use crate::cli::{WorldArgs, column_position};
use crate::photo::Caption;
use crate::{npy, output};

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
    if extension == "png" { map.write_picture(&output) } else { map.write_array(&output) }
}

impl Map<'_> {
    fn write_array(&self, path: &Path) -> anyhow::Result<()> {
        let shape = [self.size.into(); 2];
        let values = self.pixels(|tile| map::values(self.generator, self.layer, tile));
        match self.layer {
            MapLayer::Biome => {
                let names = self.generator.recipe().biomes.names();
                npy::write_named(path, &shape, values.map(|biome| biome as u8), names)
            }
            MapLayer::Height => npy::write(path, &shape, values.map(|y| y as i32)),
            MapLayer::Cells => npy::write(path, &shape, values.map(|cell| cell as i64)),
            _ => npy::write(path, &shape, values.map(|value| value as f32)),
        }
    }

    fn write_picture(&self, path: &Path) -> anyhow::Result<()> {
        output::write_whole(path, |file| {
            let pixels = self.pixels(|tile| map::paint(self.generator, self.layer, tile));
            let land =
                RgbImage::from_raw(self.size, self.size, pixels.flat_map(|it| it.0).collect());
            let mut page = legend::page(self);
            image::imageops::replace(&mut page, &land.unwrap(), 0, 0);
            Caption::of_world(self.generator).write(&page, file)
        })
    }

    /// Every pixel row by row, from tiles that are made on all threads, a row of them at a time.
    fn pixels<T: Copy + Send>(
        &self,
        make: impl Fn(&MapArea) -> Vec<T> + Sync,
    ) -> impl Iterator<Item = T> {
        let tiles = MapArea::new(self.center, self.span, self.size).tiles(TILE_SIDE);
        let count = self.size.div_ceil(TILE_SIDE) as usize;
        let bar = progress_bar("mapping", count as u64);
        (0..count).flat_map(move |row| {
            let tiles = &tiles[row * count..][..count];
            let made: Vec<_> = tiles.par_iter().map(&make).collect();
            bar.inc(1);
            let mut pixels = Vec::new();
            for line in 0..tiles[0].down.len() {
                for (tile, made) in tiles.iter().zip(&made) {
                    pixels
                        .extend_from_slice(&made[line * tile.across.len()..][..tile.across.len()]);
                }
            }
            pixels
        })
    }
}
