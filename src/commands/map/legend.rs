//! What stands round a map's picture: a caption and a legend beside it, and a scale below.

use blockpath_voxel::ColumnPos;
use blockpath_worldgen::map;
use image::{Rgb, RgbImage};

use super::{Map, layer_name};
use crate::lettering::{Pen, fill};

const PAPER: Rgb<u8> = Rgb([24, 27, 33]);
const INK: Rgb<u8> = Rgb([232, 234, 238]);
/// Letters are this many times smaller than the map, but no smaller than the next, in pixels.
const LETTERS_PER_SIDE: u32 = 56;
const SMALLEST_LETTERS: u32 = 15;

/// The whole page, with its top left corner left blank for the map.
pub(super) fn page(map: &Map) -> RgbImage {
    let unit = (map.size / LETTERS_PER_SIDE).max(SMALLEST_LETTERS);
    let (pen, line) = (Pen { size: unit as f32, color: INK }, unit * 3 / 2);
    let rows = rows(map);
    let indent = |swatch: &Option<_>| if swatch.is_some() { line } else { 0 };
    let widest = rows.iter().map(|(text, swatch)| indent(swatch) + pen.width(text)).max();

    let left = map.size + unit;
    let height = map.size.max(unit + rows.len() as u32 * line) + 2 * line;
    let mut page = RgbImage::from_pixel(left + widest.unwrap_or(0) + unit, height, PAPER);
    for ((text, swatch), top) in rows.iter().zip((unit..).step_by(line as usize)) {
        if let Some(color) = *swatch {
            fill(&mut page, [left, top], [unit; 2], color);
        }
        pen.write(&mut page, [left + indent(swatch), top], text);
    }

    let blocks = round_length(map.span / 4);
    let length = (u64::from(blocks) * u64::from(map.size) / u64::from(map.span)) as u32;
    let (middle, thickness) = (height - line, unit / 6);
    fill(&mut page, [unit, middle], [length, thickness], INK);
    for end in [0, length.saturating_sub(thickness)] {
        fill(&mut page, [unit + end, middle - unit / 3], [thickness, unit / 3], INK);
    }
    pen.write(&mut page, [length + line, middle - unit * 2 / 3], &distance(blocks));
    page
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
