//! Writes a PNG, with its metadata in chunks that picture editors keep.

use std::io::Write;

use bevy::math::UVec2;
use image::RgbImage;
use png::text_metadata::{ITXtChunk, ZTXtChunk};

use super::{FORMAT, Metadata, PREFIX, camera, panorama};
use crate::photo::shot::Lens;

/// The most bytes of compressed pixels in one chunk.
const CHUNK_BYTES: usize = 1 << 18;
/// The most bytes of edits in one chunk. Some libraries refuse a picture with a text past 1 MiB.
const PART_BYTES: usize = 1_000_000;
/// The usual 6 takes longer than making a map does, for a file that is little smaller.
const DEFLATE_LEVEL: u8 = 2;

impl Metadata {
    /// Writes a picture that is in memory, with this metadata.
    pub fn write(&self, picture: &RgbImage, file: impl Write) -> anyhow::Result<()> {
        self.write_rows(picture.dimensions().into(), file, |rows| Ok(rows.write_all(picture)?))
    }

    /// Writes a picture whose RGB bytes `fill` gives, top row first, with this metadata.
    pub(crate) fn write_rows(
        &self,
        size: UVec2,
        file: impl Write,
        fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut encoder = png::Encoder::new(file, size.x, size.y);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(DEFLATE_LEVEL));
        encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
        let software = concat!("Blockpath ", env!("CARGO_PKG_VERSION"));
        encoder.add_text_chunk("Software".to_owned(), software.to_owned())?;
        let mut png = encoder.write_header()?;
        // ImageMagick drops `iTXt`.
        for (key, text) in self.texts()? {
            png.write_text_chunk(&ZTXtChunk::new(format!("{PREFIX}{key}"), text))?;
        }
        // A sweep of panoramas is none itself.
        if self.shot.is_some_and(|shot| shot.lens == Lens::Panorama && shot.size == size) {
            png.write_text_chunk(&ITXtChunk::new("XML:com.adobe.xmp", panorama::xmp(size)))?;
        }
        let mut rows = png.stream_writer_with_size(CHUNK_BYTES)?;
        fill(&mut rows)?;
        rows.finish()?;
        Ok(png.finish()?)
    }

    /// Each key and its text, all in ASCII.
    fn texts(&self) -> ron::Result<Vec<(String, String)>> {
        let has_edits = !self.edits.is_empty();
        let single = [
            ("format", Some(FORMAT.to_string())),
            ("generator", Some(self.generator.to_string())),
            ("seed", Some(self.seed.to_string())),
            ("recipe", Some(ron_in_ascii(&self.recipe.to_ron()))),
            ("inside", self.inside.as_ref().map(ToString::to_string)),
            ("biome", self.biome.clone()),
            ("camera", self.shot.map(camera::write).transpose()?),
            ("edits", has_edits.then(|| ron::to_string(&self.edits.tally())).transpose()?),
        ];
        let single = single.into_iter().filter_map(|(key, text)| Some((key.to_owned(), text?)));
        let edits = self.edits.text();
        let parts = edits.as_bytes().chunks(PART_BYTES).map(String::from_utf8_lossy);
        let parts = parts.zip(1..).map(|(part, number)| (format!("edits.{number}"), part.into()));
        Ok(single.chain(parts).collect())
    }
}

/// `zTXt` holds only Latin-1. Other letters can stand only in RON's strings, which take escapes.
fn ron_in_ascii(text: &str) -> String {
    let mut ascii = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_ascii() { ascii.push(letter) } else { ascii.extend(letter.escape_unicode()) }
    }
    ascii
}
