//! `blockpath map`: a map as a picture or as an array.

use std::path::PathBuf;

use blockpath_voxel::ColumnPos;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::map::{self, MapArea, MapLayer};
use blockpath_worldgen::names::find_name;
use clap::value_parser;
use image::{Rgb, RgbImage};
use rayon::prelude::*;

use super::{extension_among, progress_bar};
use crate::cli::{WorldArgs, column_position};
use crate::lettering::{Pen, fill};
use crate::photo::Caption;
use crate::{npy, output};

/// The largest map, in pixels along a side.
const MAX_SIZE: i64 = 8192;
/// Maps are made in tiles this wide, in pixels.
const TILE_SIDE: u32 = 64;
const PAPER: Rgb<u8> = Rgb([24, 27, 33]);
const INK: Rgb<u8> = Rgb([232, 234, 238]);

#[derive(clap::Args)]
pub struct Args {
    /// A picture with a legend, or an exact array indexed [z, x]
    #[arg(short, long, value_name = "F.png|F.npy")]
    output: PathBuf,
    /// The column in the middle
    #[arg(long, value_name = "X,Z", default_value = "0,0", value_parser = column_position, allow_hyphen_values = true)]
    center: ColumnPos,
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

pub fn run(world: &WorldArgs, args: Args) -> anyhow::Result<()> {
    let extension = extension_among(&args.output, &["png", "npy"])?;
    let generator = world.land()?.generator;
    if extension == "png" {
        write_picture(&generator, &args)
    } else {
        write_array(&generator, &args)
    }
}

impl Args {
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

fn write_array(generator: &Generator, args: &Args) -> anyhow::Result<()> {
    let (path, shape) = (&args.output, [args.size.into(); 2]);
    let values = args.pixels(|tile| map::values(generator, args.layer, tile));
    match args.layer {
        MapLayer::Biome => {
            npy::write(path, &shape, values.map(|biome| biome as u8))?;
            npy::write_names(path, generator.recipe().biomes.names())
        }
        MapLayer::Height => npy::write(path, &shape, values.map(|y| y as i32)),
        MapLayer::Cells => npy::write(path, &shape, values.map(|cell| cell as i64)),
        _ => npy::write(path, &shape, values.map(|value| value as f32)),
    }
}

fn write_picture(generator: &Generator, args: &Args) -> anyhow::Result<()> {
    output::write_whole(&args.output, |file| {
        let pixels = args.pixels(|tile| map::paint(generator, args.layer, tile));
        let land = RgbImage::from_raw(args.size, args.size, pixels.flat_map(|it| it.0).collect());
        let page = with_legend(&land.expect("there is a colour for each pixel"), generator, args);
        Caption::of_world(generator).write(&page, file)
    })
}

/// The map with a strip beside it for the caption and the legend, and one below for the scale.
fn with_legend(land: &RgbImage, generator: &Generator, args: &Args) -> RgbImage {
    let unit = (args.size / 56).max(15);
    let (pen, line) = (Pen { size: unit as f32, color: INK }, unit * 3 / 2);
    let ColumnPos { x, z } = args.center;
    let caption = [
        format!("{}, north up", layer_name(&args.layer)),
        format!("seed {}", generator.seed()),
        format!("centre {x},{z}"),
        format!("{} across", distance(args.span)),
        String::new(),
    ];
    let legend = map::legend(generator.recipe(), args.layer);
    let captions = caption.into_iter().map(|text| (text, None));
    let rows: Vec<_> =
        captions.chain(legend.into_iter().map(|(name, it)| (name, Some(Rgb(it.0))))).collect();
    let indent = |swatch: &Option<_>| if swatch.is_some() { line } else { 0 };
    let widest = rows.iter().map(|(text, swatch)| indent(swatch) + pen.width(text)).max();

    let left = args.size + unit;
    let height = args.size.max(unit + rows.len() as u32 * line) + 2 * line;
    let mut page = RgbImage::from_pixel(left + widest.unwrap_or(0) + unit, height, PAPER);
    image::imageops::replace(&mut page, land, 0, 0);
    for ((text, swatch), top) in rows.iter().zip((unit..).step_by(line as usize)) {
        if let Some(color) = *swatch {
            fill(&mut page, [left, top], [unit; 2], color);
        }
        pen.write(&mut page, [left + indent(swatch), top], text);
    }

    let blocks = round_length(args.span / 4);
    let length = (u64::from(blocks) * u64::from(args.size) / u64::from(args.span)) as u32;
    let (middle, thickness) = (height - line, unit / 6);
    fill(&mut page, [unit, middle], [length, thickness], INK);
    for end in [0, length.saturating_sub(thickness)] {
        fill(&mut page, [unit + end, middle - unit / 3], [thickness, unit / 3], INK);
    }
    pen.write(&mut page, [length + line, middle - unit * 2 / 3], &distance(blocks));
    page
}

/// The largest of 1, 2, 5, 10, 20 and so on that is at most `blocks`, or else 1.
fn round_length(blocks: u32) -> u32 {
    let power = 10_u32.pow(blocks.max(1).ilog10());
    [5 * power, 2 * power].into_iter().find(|&length| length <= blocks).unwrap_or(power)
}

fn distance(blocks: u32) -> String {
    match blocks {
        1 => "1 block".to_owned(),
        ..1000 => format!("{blocks} blocks"),
        _ => format!("{} km", (f64::from(blocks) / 100.0).round() / 10.0),
    }
}
