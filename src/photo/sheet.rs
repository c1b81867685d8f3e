//! Lays pictures out on one labelled page.

use bevy::math::{UVec2, uvec2};
use image::{Rgb, RgbImage, imageops};

use crate::photo::text::Pen;

const PAPER: Rgb<u8> = Rgb([24, 28, 35]);
const TITLE: Pen = Pen { size: 30.0, color: Rgb([232, 236, 241]) };
const LABEL: Pen = Pen { size: 20.0, ..TITLE };
const NOTE: Pen = Pen { size: 18.0, color: Rgb([156, 167, 181]) };
/// Around each picture, in pixels.
const GAP: u32 = 12;
/// The height of the heading, in pixels.
const HEADING: u32 = 56;
/// The height of the line under each picture, in pixels.
const FOOTING: u32 = 30;
/// How far the note stands under the top of the title, in pixels, so that they share a baseline.
const NOTE_DROP: u32 = 10;
/// Smaller pictures are given this much room all the same, in pixels, for their labels.
const NARROWEST: u32 = 170;

/// A page with a heading, and places of one size in rows.
pub(super) struct Sheet {
    pub page: RgbImage,
    columns: u32,
    picture: UVec2,
    step: UVec2,
}

impl Sheet {
    /// An empty page for `count` pictures of one size.
    pub fn new(title: &str, note: &str, count: usize, columns: usize, picture: UVec2) -> Self {
        let step = uvec2(picture.x.max(NARROWEST), picture.y + FOOTING) + GAP;
        let grid = uvec2(columns as u32, count.div_ceil(columns) as u32) * step;
        let note_left = GAP + TITLE.width(title) + 2 * GAP;
        let width = grid.x.max(note_left + NOTE.width(note)) + GAP;
        let mut page = RgbImage::from_pixel(width, grid.y + HEADING, PAPER);
        TITLE.write(&mut page, [GAP, GAP], title);
        NOTE.write(&mut page, [note_left, GAP + NOTE_DROP], note);
        Self { page, columns: columns as u32, picture, step }
    }

    /// Puts a picture in its place, over its label.
    pub fn place(&mut self, index: usize, picture: &RgbImage, label: &str) {
        let cell = uvec2(index as u32 % self.columns, index as u32 / self.columns);
        let corner = uvec2(GAP, HEADING) + cell * self.step;
        imageops::replace(&mut self.page, picture, corner.x.into(), corner.y.into());
        LABEL.write(&mut self.page, [corner.x, corner.y + self.picture.y + GAP / 2], label);
    }
}
