//! Draws labels and boxes on pictures, in the font that the panel uses.

use std::sync::LazyLock;

use ab_glyph::{Font, FontArc, FontVec, Glyph, ScaleFont, point};
use bevy_egui::egui::{FontDefinitions, FontFamily};
use image::{Pixel, Rgb, RgbImage};

static FONT: LazyLock<FontArc> = LazyLock::new(|| {
    let fonts = FontDefinitions::default();
    let data = &fonts.font_data[&fonts.families[&FontFamily::Proportional][0]];
    FontVec::try_from_vec(data.font.to_vec()).expect("egui's own font is valid").into()
});

/// A size and a colour of text.
#[derive(Clone, Copy, Debug)]
pub struct Pen {
    /// The height of a line, in pixels.
    pub size: f32,
    /// The colour of the letters.
    pub color: Rgb<u8>,
}

impl Pen {
    /// How wide a line of text is, in pixels.
    pub fn width(self, text: &str) -> u32 {
        self.lay_out(text).1.ceil() as u32
    }

    /// Writes one line whose top left corner is at `(left, top)`. What falls outside is dropped.
    pub fn write(self, picture: &mut RgbImage, [left, top]: [u32; 2], text: &str) {
        for outline in
            self.lay_out(text).0.into_iter().filter_map(|glyph| FONT.outline_glyph(glyph))
        {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let x = (left + x).wrapping_add_signed(corner.x as i32);
                let y = (top + y).wrapping_add_signed(corner.y as i32);
                if let Some(pixel) = picture.get_pixel_mut_checked(x, y) {
                    // The font is a light one; the root gives it some weight.
                    let ink = coverage.clamp(0.0, 1.0).sqrt();
                    pixel.apply2(&self.color, |old, new| {
                        (f32::from(old) * (1.0 - ink) + f32::from(new) * ink).round() as u8
                    });
                }
            });
        }
    }

    fn lay_out(self, text: &str) -> (Vec<Glyph>, f32) {
        let font = FONT.as_scaled(self.size);
        let mut right = 0.0;
        let place = |letter| {
            let id = font.glyph_id(letter);
            let glyph = id.with_scale_and_position(self.size, point(right, font.ascent().round()));
            right += font.h_advance(id);
            glyph
        };
        (text.chars().map(place).collect(), right)
    }
}

/// Fills a rectangle. What falls outside the picture is dropped.
pub fn fill(
    picture: &mut RgbImage,
    [left, top]: [u32; 2],
    [width, height]: [u32; 2],
    color: Rgb<u8>,
) {
    image::imageops::replace(
        picture,
        &RgbImage::from_pixel(width, height, color),
        left.into(),
        top.into(),
    );
}
