//! Reads the metadata of any file, in bounded memory and without unpacking its pixels.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;
use std::str::FromStr;

use blockpath_worldgen::GENERATOR_VERSION;
use blockpath_worldgen::recipe::{self, Recipe};
use blockpath_worldgen::seed::WorldSeed;
use png::DecodingError;

use super::edits::{CarriedEdits, Tally};
use super::{FORMAT, Metadata, PREFIX, camera};
use crate::gameplay::inside::block_path;

/// The most bytes of text in all: a recipe, edits, and the deepest path.
const MAX_TEXT_BYTES: usize =
    recipe::MAX_BYTES + (CarriedEdits::MAX_BYTES + (1 << 20)).next_multiple_of(1 << 20);
/// More chunks than this are not ours.
const MAX_TEXTS: usize = 32;
/// The most bytes that the decoder keeps: every chunk but the pixels, and one row of those.
const MAX_DECODER_BYTES: usize = MAX_TEXT_BYTES + (8 << 20);
/// How many characters of a fault a message repeats, since that may quote the file.
const QUOTED_CHARS: usize = 300;

/// Why a file gave no world.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    /// It could not be read at all.
    #[error(transparent)]
    File(#[from] std::io::Error),
    /// It is some other kind of file.
    #[error("it is not a PNG picture")]
    NotPng,
    /// It is a PNG with no metadata.
    #[error(
        "it carries no world. Only Blockpath's own pictures do, and many sites and editors \
         remove it, so try the original file"
    )]
    NoWorld,
    /// Its metadata is incomplete or makes no sense.
    #[error("the world that it carries is damaged: {0}")]
    Damaged(String),
    /// It is larger than any picture that Blockpath writes.
    #[error(
        "it is too wide, or has too much text; allowed: {MAX_TEXTS} chunks with {} MiB in all",
        MAX_TEXT_BYTES >> 20
    )]
    Oversized,
    /// It was made by a later release.
    #[error("it needs a newer Blockpath: its {0} version is {1}, and this one knows up to {2}")]
    Newer(&'static str, u32, u32),
}

/// The chunks that start with [`PREFIX`], each under the rest of its keyword.
#[derive(Default)]
struct Texts(Vec<(String, String)>);

impl Metadata {
    /// Reads the metadata of a picture.
    pub fn open(path: &Path) -> Result<Self, Unreadable> {
        Texts::open(path)?.metadata()
    }

    /// What to tell whoever took the picture at `path`, if it shows more edits than it carries.
    pub fn shortfall_of(path: &Path) -> Option<String> {
        Texts::open(path).ok()?.tally().ok()??.shortfall()
    }
}

impl Texts {
    fn open(path: &Path) -> Result<Self, Unreadable> {
        // Opening a pipe would wait for its writer.
        if !std::fs::metadata(path)?.is_file() {
            return Err(Unreadable::NotPng);
        }
        let mut file = BufReader::new(File::open(path)?);
        if image::guess_format(file.fill_buf()?).ok() != Some(image::ImageFormat::Png) {
            return Err(Unreadable::NotPng);
        }
        Self::read(file)
    }

    fn read(file: impl BufRead + Seek) -> Result<Self, Unreadable> {
        let mut options = png::DecodeOptions::default();
        options.set_skip_ancillary_crc_failures(false);
        options.set_ignore_iccp_chunk(true);
        let mut decoder = png::Decoder::new_with_options(file, options);
        decoder.set_limits(png::Limits { bytes: MAX_DECODER_BYTES });
        let mut png = decoder.read_info()?;
        // Editors move some or all of the text behind the pixels. Faulty pixels spoil no world.
        let ending = png.finish();
        match (Self::among(png.info())?, ending) {
            (_, Err(DecodingError::LimitsExceeded)) => Err(Unreadable::Oversized),
            (texts, Err(error)) if texts.0.is_empty() => Err(error.into()),
            (texts, _) => Ok(texts),
        }
    }

    /// Editors also change one kind of text chunk into another, so all three are read.
    fn among(info: &png::Info) -> Result<Self, Unreadable> {
        let mut texts = Self::default();
        for chunk in &info.uncompressed_latin1_text {
            texts.add(&chunk.keyword, |_| Ok(chunk.text.clone()))?;
        }
        for mut chunk in info.compressed_latin1_text.iter().cloned() {
            texts.add(&chunk.keyword.clone(), |room| {
                chunk.decompress_text_with_limit(room).and_then(|()| chunk.get_text())
            })?;
        }
        for mut chunk in info.utf8_text.iter().cloned() {
            texts.add(&chunk.keyword.clone(), |room| {
                chunk.decompress_text_with_limit(room).and_then(|()| chunk.get_text())
            })?;
        }
        Ok(texts)
    }

    /// Unpacks and keeps a chunk, if it is one of ours.
    fn add(
        &mut self,
        keyword: &str,
        unpack: impl FnOnce(usize) -> Result<String, DecodingError>,
    ) -> Result<(), Unreadable> {
        let Some(key) = keyword.strip_prefix(PREFIX) else { return Ok(()) };
        let room = MAX_TEXT_BYTES - self.0.iter().map(|(_, text)| text.len()).sum::<usize>();
        let text = unpack(room).map_err(|error| {
            let limit = MAX_TEXT_BYTES >> 20;
            Unreadable::Damaged(format!("its text does not unpack to {limit} MiB or less: {error}"))
        })?;
        if text.len() > room || self.0.len() == MAX_TEXTS {
            return Err(Unreadable::Oversized);
        }
        self.0.push((key.to_owned(), text));
        Ok(())
    }

    fn metadata(&self) -> Result<Metadata, Unreadable> {
        if self.0.is_empty() {
            return Err(Unreadable::NoWorld);
        }
        self.version("format", FORMAT)?;
        let generator = self.version("generator", GENERATOR_VERSION)?;
        Ok(Metadata {
            seed: self.required("seed", WorldSeed::from_str)?,
            recipe: self.required("recipe", Recipe::from_ron)?.into(),
            generator,
            shot: self.optional("camera", camera::read)?,
            inside: self.optional("inside", block_path)?,
            biome: self.optional("biome", String::from_str)?,
            edits: self.edits()?,
        })
    }

    fn tally(&self) -> Result<Option<Tally>, Unreadable> {
        self.optional("edits", |text| ron::from_str(text).map_err(|error| error.code))
    }

    fn edits(&self) -> Result<CarriedEdits, Unreadable> {
        let text: String = (1..).map_while(|number| self.get(&format!("edits.{number}"))).collect();
        let tally = self.tally()?.unwrap_or_default();
        CarriedEdits::read(tally, &text).map_err(|error| damaged("edits", error))
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(other, _)| other == key).map(|(_, text)| text.as_str())
    }

    fn version(&self, key: &'static str, known: u32) -> Result<u32, Unreadable> {
        match self.required(key, u32::from_str)? {
            newer if newer > known => Err(Unreadable::Newer(key, newer, known)),
            version => Ok(version),
        }
    }

    fn required<T, E: Display>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, Unreadable> {
        let missing = || Unreadable::Damaged(format!("its {key} is missing"));
        self.optional(key, parse)?.ok_or_else(missing)
    }

    fn optional<T, E: Display>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Unreadable> {
        self.get(key).map(parse).transpose().map_err(|error| damaged(key, error))
    }
}

fn damaged(key: &str, error: impl Display) -> Unreadable {
    Unreadable::Damaged(format!("in its {key}, {:.QUOTED_CHARS$}", error.to_string()))
}

impl From<DecodingError> for Unreadable {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::LimitsExceeded => Self::Oversized,
            error => Self::Damaged(error.to_string()),
        }
    }
}
