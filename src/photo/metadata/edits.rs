//! The edited chunks that a picture carries, and their text.

use blockpath_voxel::BlockPath;
use blockpath_voxel::edit::{Edits, PackedChunk};
use blockpath_worldgen::nest::MAX_DEPTH;
use data_encoding::BASE64;
use serde::{Deserialize, Serialize};

use super::shown::shown_chunks;
use crate::photo::shot::Shot;
use crate::world::land::Land;

/// The edited chunks that a picture carries, the nearest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CarriedEdits {
    chunks: Vec<(BlockPath, PackedChunk)>,
    /// How many more it shows, which did not fit.
    pub left_out: usize,
}

/// The text of the `edits` chunk. The count tells when an editor has dropped one of the parts.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub chunks: usize,
    pub left_out: usize,
}

impl CarriedEdits {
    /// The most chunks in one picture.
    pub const MAX_CHUNKS: usize = 4096;
    /// The most bytes in their text.
    pub const MAX_BYTES: usize = 4_000_000;

    /// What `shots` show of the edits of `land`, as far as it fits.
    pub fn shown_in(land: &Land, shots: &[Shot]) -> Self {
        if land.edits.is_empty() {
            return Self::default();
        }
        let (mut chunks, mut bytes) = (Vec::new(), 0);
        let shown = shown_chunks(land, shots);
        for (place, chunk) in shown.iter().enumerate() {
            let Some(packed) = chunk.pack() else { continue };
            bytes += line(&chunk.path, &packed).len();
            if bytes > Self::MAX_BYTES || chunks.len() == Self::MAX_CHUNKS {
                return Self { chunks, left_out: shown.len() - place };
            }
            chunks.push((chunk.path.clone(), packed));
        }
        Self { chunks, left_out: 0 }
    }

    /// Whether the picture shows no edits.
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty() && self.left_out == 0
    }

    /// Them, as a land holds them.
    pub fn to_edits(&self) -> Edits {
        let mut edits = Edits::default();
        self.chunks.iter().cloned().for_each(|(path, chunk)| edits.insert(path, chunk));
        edits
    }

    pub(super) fn tally(&self) -> Tally {
        Tally { chunks: self.chunks.len(), left_out: self.left_out }
    }

    /// A line for each chunk.
    pub(super) fn text(&self) -> String {
        self.chunks.iter().map(|(path, chunk)| line(path, chunk)).collect()
    }

    /// Reads what [`CarriedEdits::text`] gave. The chunks are checked whole, and stay packed.
    pub(super) fn read(
        Tally { chunks: count, left_out }: Tally,
        text: &str,
    ) -> Result<Self, String> {
        if count > Self::MAX_CHUNKS || text.len() > Self::MAX_BYTES {
            let (chunks, megabytes) = (Self::MAX_CHUNKS, Self::MAX_BYTES / 1_000_000);
            return Err(format!("there is too much; allowed: {chunks} chunks in {megabytes} MB"));
        }
        let found = text.lines().count();
        if found != count {
            return Err(format!("there are {found} chunks, not {count}"));
        }
        let chunks = text.lines().map(read_line).collect::<anyhow::Result<_>>();
        Ok(Self { chunks: chunks.map_err(|error| error.to_string())?, left_out })
    }
}

impl Tally {
    /// What to tell the user, if anything is left out.
    pub fn shortfall(self) -> Option<String> {
        let Self { chunks, left_out } = self;
        (left_out > 0).then(|| {
            format!(
                "The picture carries only the nearest {chunks} of the {} edited chunks that it \
                 shows. Share the saved world for the rest.",
                chunks.saturating_add(left_out)
            )
        })
    }
}

fn line(path: &BlockPath, chunk: &PackedChunk) -> String {
    format!("{path} {}\n", BASE64.encode(chunk.bytes()))
}

fn read_line(line: &str) -> anyhow::Result<(BlockPath, PackedChunk)> {
    let (path, bytes) = line.split_once(' ').unwrap_or((line, ""));
    let path: BlockPath = path.parse()?;
    anyhow::ensure!((1..=MAX_DEPTH + 1).contains(&path.depth()), "a path names no chunk");
    let chunk = PackedChunk::new(&BASE64.decode(bytes.as_bytes())?)?;
    chunk.unpack()?;
    Ok((path, chunk))
}
