//! The world that a PNG carries in its text chunks. docs/photographs.md gives the format.

use std::fs::File;
use std::io::{BufRead, BufReader, Seek, Write};
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use bevy::math::UVec2;
use blockpath_voxel::BlockPath;
use blockpath_worldgen::GENERATOR_VERSION;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::{self, Recipe};
use blockpath_worldgen::seed::WorldSeed;
use image::RgbImage;
use png::DecodingError;
use png::text_metadata::ITXtChunk;
use serde::{Deserialize, Serialize};

use super::{Lens, Shot};
use crate::camera::Pose;
use crate::inside::block_path;
use crate::land::Land;
use crate::quality::Quality;
use crate::render::{Hour, Weather};
use crate::view::View;

/// The version of the format. It rises only when older programs would misread a picture.
const FORMAT: u32 = 1;
/// Every keyword starts with this.
const PREFIX: &str = "blockpath:";
/// The most bytes of compressed pixels in one chunk.
const CHUNK_BYTES: usize = 1 << 18;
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

/// Why a file gave no world.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    /// It could not be read at all.
    #[error("cannot read it: {0}")]
    File(#[from] std::io::Error),
    /// It is some other kind of file.
    #[error("it is not a PNG picture")]
    NotPng,
    /// It is a PNG with no caption.
    #[error(
        "it carries no world. Only Blockpath's own pictures do, and many sites and editors \
         remove it, so try the original file"
    )]
    NoWorld,
    /// Its caption is incomplete or makes no sense.
    #[error("the world that it carries is damaged: {0}")]
    Damaged(String),
    /// Its caption is larger than any that Blockpath writes.
    #[error("its text is too large; allowed: {} KiB a chunk", recipe::MAX_BYTES / 1024)]
    Oversized,
    /// It was made by a later release.
    #[error("it needs a newer Blockpath: its {0} version is {1}, and this one knows up to {2}")]
    Newer(&'static str, u32, u32),
}

/// The `camera` chunk. It is apart from [`Shot`] so that the game can change while the format does
/// not. Unknown fields are skipped, and any new one must have a default.
#[derive(Serialize, Deserialize)]
struct Camera {
    at: [f64; 3],
    yaw: f32,
    pitch: f32,
    roll: f32,
    fov: f32,
    hour: Hour,
    haze: f32,
    exposure: f32,
    clouds: f32,
    seconds: f32,
    quality: Quality,
    view: u32,
    lens: Lens,
    span: u32,
    size: [u32; 2],
    supersample: u32,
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
    pub(super) fn write_rows(
        &self,
        size: UVec2,
        file: impl Write,
        fill: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let mut encoder = png::Encoder::new(file, size.x, size.y);
        encoder.set_color(png::ColorType::Rgb);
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
            chunks.push(chunk("camera", ron::to_string(&Camera::from(shot))?));
            let is_sphere =
                shot.lens == Lens::Panorama && shot.size == size && size.x == 2 * size.y;
            chunks.extend(is_sphere.then(|| ITXtChunk::new("XML:com.adobe.xmp", SPHERE)));
        }
        Ok(chunks)
    }

    /// Reads the caption of a picture, without unpacking its pixels.
    pub fn open(path: &Path) -> Result<Self, Unreadable> {
        // Opening a pipe would wait for its writer.
        if !std::fs::metadata(path)?.is_file() {
            return Err(Unreadable::NotPng);
        }
        let mut file = BufReader::new(File::open(path)?);
        if image::guess_format(file.fill_buf()?).ok() != Some(image::ImageFormat::Png) {
            return Err(Unreadable::NotPng);
        }
        Texts::read(file)?.caption()
    }
}

/// The chunks that start with [`PREFIX`], each under the rest of its keyword.
struct Texts(Vec<(String, String)>);

impl Texts {
    /// More chunks than this are no caption, and could unpack to any size.
    const MOST: usize = 32;

    fn read(file: impl BufRead + Seek) -> Result<Self, Unreadable> {
        let mut options = png::DecodeOptions::default();
        options.set_skip_ancillary_crc_failures(false);
        let mut png = png::Decoder::new_with_options(file, options).read_info()?;
        let texts = Self::among(png.info())?;
        if !texts.0.is_empty() {
            return Ok(texts);
        }
        // Some editors keep the text but move it behind the pixels.
        png.finish()?;
        Self::among(png.info())
    }

    /// Editors also change one kind of text chunk into another, so all three are read.
    fn among(info: &png::Info) -> Result<Self, Unreadable> {
        let mut texts = Vec::new();
        let mut add = |keyword: &str, text: &dyn Fn() -> Result<String, DecodingError>| {
            let Some(key) = keyword.strip_prefix(PREFIX) else { return Ok(()) };
            let text = text().map_err(|error| {
                let limit = recipe::MAX_BYTES / 1024;
                Unreadable::Damaged(format!(
                    "a chunk does not unpack to {limit} KiB or less: {error}"
                ))
            })?;
            if text.len() > recipe::MAX_BYTES || texts.len() == Self::MOST {
                return Err(Unreadable::Oversized);
            }
            texts.push((key.to_owned(), text));
            Ok(())
        };
        for chunk in &info.uncompressed_latin1_text {
            add(&chunk.keyword, &|| Ok(chunk.text.clone()))?;
        }
        for chunk in &info.compressed_latin1_text {
            add(&chunk.keyword, &|| {
                let mut chunk = chunk.clone();
                chunk.decompress_text_with_limit(recipe::MAX_BYTES).and_then(|()| chunk.get_text())
            })?;
        }
        for chunk in &info.utf8_text {
            add(&chunk.keyword, &|| {
                let mut chunk = chunk.clone();
                chunk.decompress_text_with_limit(recipe::MAX_BYTES).and_then(|()| chunk.get_text())
            })?;
        }
        Ok(Self(texts))
    }

    fn caption(&self) -> Result<Caption, Unreadable> {
        if self.0.is_empty() {
            return Err(Unreadable::NoWorld);
        }
        self.version("format", FORMAT)?;
        let generator = self.version("generator", GENERATOR_VERSION)?;
        let camera = |text| -> Result<Shot, String> {
            let shot = Shot::from(ron::from_str::<Camera>(text).map_err(|it| it.code.to_string())?);
            shot.check().map(|()| shot)
        };
        Ok(Caption {
            seed: self.parse("seed", WorldSeed::from_str)?,
            recipe: self.parse("recipe", Recipe::from_ron)?.into(),
            generator,
            shot: self.get("camera").map(|_| self.parse("camera", camera)).transpose()?,
            inside: self.get("inside").map(|_| self.parse("inside", block_path)).transpose()?,
            biome: self.get("biome").map(str::to_owned),
        })
    }

    fn version(&self, key: &'static str, known: u32) -> Result<u32, Unreadable> {
        match self.parse(key, u32::from_str)? {
            newer if newer > known => Err(Unreadable::Newer(key, newer, known)),
            version => Ok(version),
        }
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| other == key).map(|(_, text)| text.as_str())
    }

    fn parse<'a, T, E: std::fmt::Display>(
        &'a self,
        key: &str,
        parse: impl FnOnce(&'a str) -> Result<T, E>,
    ) -> Result<T, Unreadable> {
        let text =
            self.get(key).ok_or_else(|| Unreadable::Damaged(format!("its {key} is missing")))?;
        parse(text).map_err(|error| {
            Unreadable::Damaged(format!("in its {key}, {error:.300}", error = error.to_string()))
        })
    }
}

impl From<DecodingError> for Unreadable {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::LimitsExceeded => Self::Oversized,
            error => Self::Damaged(error.to_string()),
        }
    }
}

impl From<Shot> for Camera {
    fn from(Shot { view, lens, size, supersample, span, seconds }: Shot) -> Self {
        let View { pose, weather, quality, radius: view } = view;
        let Pose { eye, yaw, pitch, roll, field_of_view: fov } = pose;
        let Weather { hour, haze, exposure, clouds } = weather;
        let (at, size) = (eye.into(), size.into());
        Self {
            at,
            yaw,
            pitch,
            roll,
            fov,
            hour,
            haze,
            exposure,
            clouds,
            seconds,
            quality,
            view,
            lens,
            span,
            size,
            supersample,
        }
    }
}

impl From<Camera> for Shot {
    fn from(camera: Camera) -> Self {
        let Camera { yaw, pitch, roll, hour, haze, exposure, clouds, quality, .. } = camera;
        let Camera { lens, supersample, span, seconds, .. } = camera;
        let pose = Pose { eye: camera.at.into(), yaw, pitch, roll, field_of_view: camera.fov };
        let weather = Weather { hour, haze, exposure, clouds };
        let view = View { pose, weather, quality, radius: camera.view };
        Self { view, lens, size: camera.size.into(), supersample, span, seconds }
    }
}
