//! The world that a PNG carries in its text chunks. docs/photographs.md gives the format.

mod camera;
mod reading;

use std::io::Write;
use std::sync::Arc;

use bevy::math::UVec2;
use blockpath_voxel::BlockPath;
use blockpath_worldgen::GENERATOR_VERSION;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;
use image::RgbImage;
use png::text_metadata::ITXtChunk;

pub use self::reading::Unreadable;
use super::{Lens, Shot};
use crate::world::land::Land;

/// The version of the format. It rises only when older programs would misread a picture.
const FORMAT: u32 = 1;
/// Every keyword starts with this.
const PREFIX: &str = "blockpath:";
/// The most bytes of compressed pixels in one chunk.
const CHUNK_BYTES: usize = 1 << 18;
/// The usual 6 takes longer than making a map does, for a file that is little smaller.
const DEFLATE_LEVEL: u8 = 2;
/// Tells photo viewers to wrap the picture round a sphere.
const SPHERE: &str = r#"<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description rdf:about="" xmlns:GPano="http://ns.google.com/photos/1.0/panorama/" GPano:ProjectionType="equirectangular" GPano:UsePanoramaViewer="True"/></rdf:RDF></x:xmpmeta>"#;

/// What a picture says about itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    /// Its world's seed.
    pub seed: WorldSeed,
    /// Its world's recipe.
    pub recipe: Arc<Recipe>,
    /// The version of the generator that made it.
    pub generator: u32,
    /// How it was taken. Maps and contact sheets have no one camera.
    pub shot: Option<Shot>,
    /// The block that the camera had shrunk into, from whose corner its place counts.
    pub inside: Option<BlockPath>,
    /// The biome that the camera was in.
    pub biome: Option<String>,
}

impl Caption {
    /// The caption of a photograph of `land`.
    pub fn new(land: &Land, shot: Shot) -> Self {
        let biome = land.generator.biome_at(shot.view.in_world(land).pose.block().column());
        let biome = land.generator.recipe().biomes.name(biome.index()).to_owned();
        let inside = land.nest().path();
        Self { shot: Some(shot), inside, biome: Some(biome), ..Self::of_world(&land.generator) }
    }

    /// The caption of a picture that has no one camera.
    pub fn of_world(generator: &Generator) -> Self {
        let (seed, recipe) = (generator.seed(), generator.recipe().clone());
        Self { seed, recipe, generator: GENERATOR_VERSION, shot: None, inside: None, biome: None }
    }

    /// What to tell whoever opens it, if its land may have changed since.
    pub fn warning(&self) -> Option<String> {
        let older = self.generator;
        (older < GENERATOR_VERSION).then(|| {
            format!(
                "This is from generator {older}, not {GENERATOR_VERSION}, so the land may differ."
            )
        })
    }

    /// Writes a picture that is in memory, with this caption.
    pub fn write(&self, picture: &RgbImage, file: impl Write) -> anyhow::Result<()> {
        self.write_rows(picture.dimensions().into(), file, |rows| Ok(rows.write_all(picture)?))
    }

    /// Writes a picture whose RGB bytes `fill` gives, top row first, with this caption.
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
        let mut png = encoder.write_header()?;
        for chunk in self.chunks(size)? {
            png.write_text_chunk(&chunk)?;
        }
        let mut rows = png.stream_writer_with_size(CHUNK_BYTES)?;
        fill(&mut rows)?;
        rows.finish()?;
        Ok(png.finish()?)
    }

    fn chunks(&self, size: UVec2) -> anyhow::Result<Vec<ITXtChunk>> {
        let chunk = |key, text: String| ITXtChunk::new(format!("{PREFIX}{key}"), text);
        let mut recipe = chunk("recipe", self.recipe.to_ron());
        recipe.compressed = true;
        let mut chunks = vec![
            ITXtChunk::new("Software", concat!("Blockpath ", env!("CARGO_PKG_VERSION"))),
            chunk("format", FORMAT.to_string()),
            chunk("generator", self.generator.to_string()),
            chunk("seed", self.seed.to_string()),
            recipe,
        ];
        chunks.extend(self.inside.as_ref().map(|path| chunk("inside", path.to_string())));
        chunks.extend(self.biome.clone().map(|biome| chunk("biome", biome)));
        if let Some(shot) = self.shot {
            chunks.push(chunk("camera", camera::write(shot)?));
            let is_sphere =
                shot.lens == Lens::Panorama && shot.size == size && size.x == 2 * size.y;
            chunks.extend(is_sphere.then(|| ITXtChunk::new("XML:com.adobe.xmp", SPHERE)));
        }
        Ok(chunks)
    }
}
