//! What stands round a map's picture: a caption and a legend beside it, and a scale below.

use blockpath_voxel::ColumnPos;
use blockpath_worldgen::map;
use image::{Rgb, RgbImage};

use super::{Map, layer_name};
use crate::photo::text::{Pen, fill};

pub(super) const PAPER: Rgb<u8> = Rgb([24, 27, 33]);
const INK: Rgb<u8> = Rgb([232, 234, 238]);
/// Letters are this many times smaller than the map, but no smaller than the next, in pixels.
const LETTERS_PER_SIDE: u32 = 56;
const SMALLEST_LETTERS: u32 = 15;

/// The page less the map itself, which is never all in memory.
pub(super) struct Margins {
    /// To the right of the map. It is taller than a small one.
    pub beside: RgbImage,
    /// Under both.
    pub below: RgbImage,
}

impl Margins {
    pub fn of(map: &Map) -> Self {
        let unit = (map.size / LETTERS_PER_SIDE).max(SMALLEST_LETTERS);
        let pen = Pen { size: unit as f32, color: INK };
        let beside = legend(map, pen, unit);
        let below = scale(map, pen, unit, map.size + beside.width());
        Self { beside, below }
    }
}

fn line_height(unit: u32) -> u32 {
    unit * 3 / 2
}

fn legend(map: &Map, pen: Pen, unit: u32) -> RgbImage {
    let (rows, line) = (rows(map), line_height(unit));
    let indent = |swatch: &Option<_>| if swatch.is_some() { line } else { 0 };
    let widest = rows.iter().map(|(text, swatch)| indent(swatch) + pen.width(text)).max();
    let height = map.size.max(unit + rows.len() as u32 * line);
    let mut legend = RgbImage::from_pixel(widest.unwrap_or(0) + 2 * unit, height, PAPER);
    for ((text, swatch), top) in rows.iter().zip((unit..).step_by(line as usize)) {
        if let Some(color) = *swatch {
            fill(&mut legend, [unit, top], [unit; 2], color);
        }
        pen.write(&mut legend, [unit + indent(swatch), top], text);
    }
    legend
}

fn scale(map: &Map, pen: Pen, unit: u32, width: u32) -> RgbImage {
    let (line, thickness) = (line_height(unit), unit / 6);
    let blocks = round_length(map.span / 4);
    let length = (u64::from(blocks) * u64::from(map.size) / u64::from(map.span)) as u32;
    let mut scale = RgbImage::from_pixel(width, 2 * line, PAPER);
    fill(&mut scale, [unit, line], [length, thickness], INK);
    for end in [0, length.saturating_sub(thickness)] {
        fill(&mut scale, [unit + end, line - unit / 3], [thickness, unit / 3], INK);
    }
    pen.write(&mut scale, [length + line, line - unit * 2 / 3], &distance(blocks));
    scale
}

/// The lines beside the map, each with its swatch if it has one.
fn rows(map: &Map) -> Vec<(String, Option<Rgb<u8>>)> {
    let ColumnPos { x, z } = map.center;
    let caption = [
        format!("{}, north up", layer_name(&map.layer)),
        format!("seed {}", map.generator.seed()),
        format!("centre {x},{z}"),
        format!("{} across", distance(map.span)),
        String::new(),
    ];
    let legend = map::legend(map.generator.recipe(), map.layer).into_iter();
    let swatches = legend.map(|(name, color)| (name, Some(Rgb(color.0))));
    caption.into_iter().map(|text| (text, None)).chain(swatches).collect()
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
