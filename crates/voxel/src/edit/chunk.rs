//! One edited chunk, open and packed.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::{BlockId, CHUNK_SIDE, Chunk, LocalPos, UnknownBlock};

const SIDE: usize = CHUNK_SIDE as usize;
const BLOCKS: usize = SIDE * SIDE * SIDE;
/// A byte for each block, and two masks.
const UNPACKED_BYTES: usize = BLOCKS + 2 * BLOCKS / 8;

static BY_NAME: LazyLock<FxHashMap<&[u8], BlockId>> =
    LazyLock::new(|| BlockId::all().map(|block| (block.name().as_bytes(), block)).collect());

/// Bit y of word `[z][x]` stands for one block.
type Mask = [[u32; SIDE]; SIDE];

/// Who put a block where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    /// It is as it was generated.
    Generator,
    /// It flowed, fell or grew there.
    Nature,
    /// The player placed it, or dug it out.
    Player,
}

/// Every block of a chunk, and who put each there.
#[derive(Clone, Debug, PartialEq)]
pub struct EditedChunk {
    blocks: Chunk,
    /// The blocks that were changed, and those of them that the player changed.
    masks: Arc<[Mask; 2]>,
}

/// An edited chunk as a file holds it: a line of block names, and then one LZ4 block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedChunk(Box<[u8]>);

/// Bytes that are no edited chunk.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum UnpackError {
    /// It holds a block that this release lacks.
    #[error(transparent)]
    Unknown(#[from] UnknownBlock),
    /// It was never written by [`EditedChunk::pack`].
    #[error("the chunk is garbled")]
    Garbled,
}

impl EditedChunk {
    /// A chunk in which nothing is changed yet.
    pub fn new(generated: Chunk) -> Self {
        Self { blocks: generated, masks: Arc::default() }
    }

    /// Its blocks.
    pub fn blocks(&self) -> &Chunk {
        &self.blocks
    }

    /// Who put a block there.
    pub fn author(&self, LocalPos { x, y, z }: LocalPos) -> Author {
        match self.masks.each_ref().map(|mask| mask[usize::from(z)][usize::from(x)] >> y & 1) {
            [_, 1] => Author::Player,
            [1, _] => Author::Nature,
            _ => Author::Generator,
        }
    }

    /// Changes one block, and returns what was there.
    pub fn set(&mut self, place: LocalPos, block: BlockId, author: Author) -> (BlockId, Author) {
        let before = (self.blocks.get(place), self.author(place));
        self.blocks.set(place, block);
        let bits = [author != Author::Generator, author == Author::Player];
        for (mask, bit) in Arc::make_mut(&mut self.masks).iter_mut().zip(bits) {
            let word = &mut mask[usize::from(place.z)][usize::from(place.x)];
            *word = *word & !(1 << place.y) | u32::from(bit) << place.y;
        }
        before
    }

    /// Every block that is not the generator's, each column from the bottom up.
    pub fn changes(&self) -> impl Iterator<Item = (LocalPos, BlockId)> {
        let words = self.masks[0].as_flattened().iter().enumerate();
        words.filter(|(_, word)| **word != 0).flat_map(move |(column, &word)| {
            let (x, z) = ((column % SIDE) as u8, (column / SIDE) as u8);
            let heights = (0..SIDE as u8).filter(move |y| word >> y & 1 == 1);
            heights.map(move |y| LocalPos::new(x, y, z)).map(|at| (at, self.blocks.get(at)))
        })
    }

    /// Its bytes, which mean the same in every release.
    pub fn pack(&self) -> PackedChunk {
        let (mut names, mut numbers) = (Vec::new(), [None; 256]);
        let mut plain = Vec::with_capacity(UNPACKED_BYTES);
        for column in 0..SIDE * SIDE {
            plain.extend(self.blocks.column(column % SIDE, column / SIDE).map(|block| {
                *numbers[block.index()].get_or_insert_with(|| {
                    names.push(block.name());
                    (names.len() - 1) as u8
                })
            }));
        }
        plain.extend(
            self.masks.as_flattened().as_flattened().iter().flat_map(|it| it.to_le_bytes()),
        );
        let packed =
            [names.join(" ").as_bytes(), b"\n", &lz4_flex::block::compress(&plain)].concat();
        PackedChunk(packed.into())
    }
}

impl PackedChunk {
    /// Checks the names in `bytes`. The rest is read only by [`PackedChunk::unpack`].
    pub fn new(bytes: &[u8]) -> Result<Self, UnpackError> {
        let packed = Self(bytes.into());
        packed.parts()?;
        Ok(packed)
    }

    /// What to store.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The chunk that was packed.
    pub fn unpack(&self) -> Result<EditedChunk, UnpackError> {
        let (palette, compressed) = self.parts()?;
        let mut plain = vec![0; UNPACKED_BYTES];
        if lz4_flex::block::decompress_into(compressed, &mut plain).ok() != Some(UNPACKED_BYTES) {
            return Err(UnpackError::Garbled);
        }
        let (numbers, bits) = plain.split_at(BLOCKS);
        let (columns, words) = (numbers.as_chunks::<SIDE>().0, bits.as_chunks().0);
        let blocks =
            Chunk::from_columns(|x, z| columns[z * SIDE + x].map(|it| palette[usize::from(it)]));
        let mut masks = [Mask::default(); 2];
        for (word, bytes) in masks.as_flattened_mut().as_flattened_mut().iter_mut().zip(words) {
            *word = u32::from_le_bytes(*bytes);
        }
        Ok(EditedChunk { blocks, masks: Arc::new(masks) })
    }

    /// The block that each number stands for, and the LZ4 block.
    fn parts(&self) -> Result<([BlockId; 256], &[u8]), UnpackError> {
        let end = self.0.iter().position(|&byte| byte == b'\n').ok_or(UnpackError::Garbled)?;
        let mut palette = [BlockId::AIR; 256];
        for (block, name) in palette.iter_mut().zip(self.0[..end].split(|&byte| byte == b' ')) {
            let unknown = || UnknownBlock(String::from_utf8_lossy(name).into_owned());
            *block = *BY_NAME.get(name).ok_or_else(unknown)?;
        }
        Ok((palette, &self.0[end + 1..]))
    }
}
