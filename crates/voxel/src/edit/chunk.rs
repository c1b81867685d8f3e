//! One edited chunk, open and packed.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;

use crate::{BlockId, CHUNK_SIDE, Chunk, LocalPos, UnknownBlock};

const SIDE: usize = CHUNK_SIDE as usize;
const BLOCKS: usize = SIDE * SIDE * SIDE;
/// A packed run: x, y, z, its length, its block's number, and 1 if it is the player's.
const RUN_BYTES: usize = 6;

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

/// An edited chunk as a file holds it: a line of block names, the runs of changed blocks, and
/// every block in LZ4. Distant views read only the runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackedChunk(Box<[u8]>);

/// Changed blocks of one kind and one author, one above another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The lowest of them.
    pub start: LocalPos,
    /// How many they are.
    pub length: u8,
    /// What they are.
    pub block: BlockId,
    /// Who put them there.
    pub author: Author,
}

/// The parts of a [`PackedChunk`].
struct Parts<'a> {
    /// The block that each number stands for.
    palette: [BlockId; 256],
    runs: &'a [[u8; RUN_BYTES]],
    compressed: &'a [u8],
}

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

    /// The same blocks, in runs.
    pub fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::<Run>::new();
        for (start, block) in self.changes() {
            let (author, above) = (self.author(start), |run: &Run| LocalPos {
                y: run.start.y + run.length,
                ..run.start
            });
            match runs.last_mut() {
                Some(run) if (above(run), run.block, run.author) == (start, block, author) => {
                    run.length += 1
                }
                _ => runs.push(Run { start, length: 1, block, author }),
            }
        }
        runs
    }

    /// Its bytes, which mean the same in every release.
    pub fn pack(&self) -> PackedChunk {
        let (mut names, mut numbers) = (Vec::new(), [None; 256]);
        let mut number = |block: BlockId| {
            *numbers[block.index()].get_or_insert_with(|| {
                names.push(block.name());
                (names.len() - 1) as u8
            })
        };
        let columns = (0..SIDE * SIDE).map(|at| self.blocks.column(at % SIDE, at / SIDE));
        let plain: Vec<_> = columns.map(|column| column.map(&mut number)).collect();
        let pack_run = |Run { start, length, block, author }| {
            [start.x, start.y, start.z, length, number(block), (author == Author::Player).into()]
        };
        let runs: Vec<_> = self.runs().into_iter().map(pack_run).collect();
        let (names, count) = (names.join(" "), (runs.len() as u16).to_le_bytes());
        let compressed = lz4_flex::block::compress(plain.as_flattened());
        PackedChunk(
            [names.as_bytes(), b"\n", &count, runs.as_flattened(), &compressed].concat().into(),
        )
    }
}

impl PackedChunk {
    /// Checks the names and the runs in `bytes`. The rest is read only by [`PackedChunk::unpack`].
    pub fn new(bytes: &[u8]) -> Result<Self, UnpackError> {
        let fits = |&[x, y, z, length, ..]: &[u8; RUN_BYTES]| {
            usize::from(x.max(z)) < SIDE
                && length > 0
                && usize::from(y) + usize::from(length) <= SIDE
        };
        let is_sound = Parts::of(bytes)?.runs.iter().all(fits);
        is_sound.then(|| Self(bytes.into())).ok_or(UnpackError::Garbled)
    }

    /// What to store.
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    /// The blocks that are not the generator's.
    pub fn runs(&self) -> Vec<Run> {
        Parts::of(&self.0).iter().flat_map(Parts::runs).collect()
    }

    /// The chunk that was packed.
    pub fn unpack(&self) -> Result<EditedChunk, UnpackError> {
        let parts = Parts::of(&self.0)?;
        let mut plain = vec![[0; SIDE]; SIDE * SIDE];
        let length = lz4_flex::block::decompress_into(parts.compressed, plain.as_flattened_mut());
        if length.ok() != Some(BLOCKS) {
            return Err(UnpackError::Garbled);
        }
        let blocks = Chunk::from_columns(|x, z| {
            plain[z * SIDE + x].map(|it| parts.palette[usize::from(it)])
        });
        let mut masks = [Mask::default(); 2];
        for Run { start, length, author, .. } in parts.runs() {
            let bits = u32::MAX >> (u32::BITS - u32::from(length)) << start.y;
            for mask in &mut masks[..if author == Author::Player { 2 } else { 1 }] {
                mask[usize::from(start.z)][usize::from(start.x)] |= bits;
            }
        }
        Ok(EditedChunk { blocks, masks: Arc::new(masks) })
    }
}

impl<'a> Parts<'a> {
    fn of(bytes: &'a [u8]) -> Result<Self, UnpackError> {
        let end = bytes.iter().position(|&byte| byte == b'\n').ok_or(UnpackError::Garbled)?;
        let mut palette = [BlockId::AIR; 256];
        for (block, name) in palette.iter_mut().zip(bytes[..end].split(|&byte| byte == b' ')) {
            let unknown = || UnknownBlock(String::from_utf8_lossy(name).into_owned());
            *block = *BY_NAME.get(name).ok_or_else(unknown)?;
        }
        let (count, rest) = bytes[end + 1..].split_first_chunk().ok_or(UnpackError::Garbled)?;
        let length = usize::from(u16::from_le_bytes(*count)) * RUN_BYTES;
        let (runs, compressed) = rest.split_at_checked(length).ok_or(UnpackError::Garbled)?;
        Ok(Self { palette, runs: runs.as_chunks().0, compressed })
    }

    fn runs(&self) -> impl Iterator<Item = Run> {
        self.runs.iter().map(|&[x, y, z, length, number, own]| Run {
            start: LocalPos::new(x, y, z),
            length,
            block: self.palette[usize::from(number)],
            author: if own == 1 { Author::Player } else { Author::Nature },
        })
    }
}
