//! A small picture of a world from above, builds included. It needs no graphics device.

use std::io::Cursor;

use bevy::math::Vec3;
use blockpath_voxel::{BlockId, BlockKind, BlockPos, ColumnLook, Footprint, Rgb, Underground};
use image::{ImageFormat, ImageReader, Limits, RgbImage};

use crate::world::land::Land;

/// The columns that are drawn, across and from back to front.
const COLUMNS: (usize, usize) = (48, 112);
/// In pixels: the picture's size, the side of a block, and the depth of its top.
const SIZE: (u32, u32) = (144, 96);
const BLOCK: i64 = 3;
const TOP: i64 = 2;
/// A stored picture with a longer side than this, in pixels, is not unpacked.
const LONGEST_SIDE: u32 = 1024;
const SKY: [u8; 3] = [150, 190, 230];
/// How much darker walls are than tops.
const WALL_SHADE: f32 = 0.62;

/// A PNG of the land round `middle`, seen at a slant from the south.
pub(super) fn draw(land: &Land, middle: BlockPos) -> Vec<u8> {
    let (width, depth) = COLUMNS;
    let corner = middle.column().offset(-(width as i64) / 2, -(depth as i64) / 2);
    let footprint = Footprint::of_blocks(corner, width, depth);
    let patch = land.landscape().generate(footprint, Underground::Shallow);
    let (volume, bottom) = (&patch.volume, i64::from(patch.volume.heights().start));
    let under_middle = &patch.columns[footprint.index(width / 2, depth / 2)];
    let level = (under_middle.ground as i64).max(under_middle.water.into());

    let mut picture = RgbImage::from_pixel(SIZE.0, SIZE.1, SKY.into());
    // From back to front and from the bottom up, so that nearer blocks cover further ones.
    for (x, z) in footprint.cells() {
        let look = &patch.columns[footprint.index(x, z)];
        let blocks = (bottom..).zip(volume.column(x, z));
        for (y, &block) in blocks.filter(|(_, block)| block.kind() > BlockKind::Plant) {
            let top =
                i64::from(SIZE.1) * 3 / 5 + (z as i64 - depth as i64 / 2) * TOP - (y - level) * TOP;
            for row in (top..top + 2 * TOP).filter(|row| (0..SIZE.1.into()).contains(row)) {
                let shade = if row < top + TOP { 1.0 } else { WALL_SHADE };
                let pixel = (color(block, look) * shade).to_array().map(|channel| channel as u8);
                for column in x as i64 * BLOCK..(x as i64 + 1) * BLOCK {
                    picture.put_pixel(column as u32, row as u32, pixel.into());
                }
            }
        }
    }
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).expect("memory takes any picture");
    png.into_inner()
}

/// The pixels of a stored thumbnail, unless it is damaged or far too large.
pub fn read(png: &[u8]) -> Option<RgbImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(LONGEST_SIDE), Some(LONGEST_SIDE));
    let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    reader.limits(limits);
    Some(reader.decode().ok()?.into_rgb8())
}

fn color(block: BlockId, look: &ColumnLook) -> Vec3 {
    let vector = |Rgb(channels): Rgb| Vec3::from_array(channels.map(f32::from));
    match block.block() {
        _ if block.is_wet() => vector(look.water_color),
        block => vector(block.texture.1).lerp(vector(look.grass_color), block.tint),
    }
}
