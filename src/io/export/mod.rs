//! Writes a box of blocks as a model for other programs.

mod glb;
mod surfaces;
#[cfg(test)]
mod tests;
mod vox;

use std::io::{self, Write};

use blockpath_voxel::{BlockId, Pattern, Rgb, Texture};

/// The longest side of a model, in blocks. MagicaVoxel's scene is not much larger.
pub const MAX_SIDE: usize = 2000;
/// The most blocks in a model, which is made in memory.
pub const MAX_BLOCKS: usize = 1 << 26;

/// A kind of model file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// MagicaVoxel: every block, as a voxel of its colour.
    Vox,
    /// Binary glTF: the visible faces, with a material for each block.
    Glb,
}

/// A box that no model can hold.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the box is {}x{}x{}, but a .vox or .glb holds at most {MAX_SIDE} blocks a side and \
     {MAX_BLOCKS} in all, such as 512x256x512; a .npy holds more",
    .0[0], .0[1], .0[2]
)]
pub struct TooLarge([usize; 3]);

/// A box of blocks that is small enough to be written.
pub struct Model {
    size: [usize; 3],
    blocks: Vec<BlockId>,
}

impl Model {
    /// The model of `size` blocks along x, y and z. `blocks` gives them all, indexed `[x, y, z]`;
    /// it is not called for a box that is too large.
    pub fn new(size: [usize; 3], blocks: impl FnOnce() -> Vec<BlockId>) -> Result<Self, TooLarge> {
        Self::check_size(size)?;
        let blocks = blocks();
        assert_eq!(blocks.len(), size.iter().product::<usize>(), "the blocks must fill the box");
        Ok(Self { size, blocks })
    }

    /// Refuses a size that no model can have.
    pub fn check_size(size: [usize; 3]) -> Result<(), TooLarge> {
        let is_short = size.iter().all(|&side| side <= MAX_SIDE);
        let fits = is_short && size.iter().product::<usize>() <= MAX_BLOCKS;
        fits.then_some(()).ok_or(TooLarge(size))
    }

    /// Writes it as a whole file.
    pub fn write(&self, format: Format, file: &mut impl Write) -> io::Result<()> {
        match format {
            Format::Vox => vox::write(self, file),
            Format::Glb => glb::write(self, file),
        }
    }

    /// The blocks along z.
    fn row(&self, x: usize, y: usize) -> &[BlockId] {
        &self.blocks[(x * self.size[1] + y) * self.size[2]..][..self.size[2]]
    }

    /// The blocks from the bottom up.
    fn column(&self, x: usize, z: usize) -> impl Iterator<Item = BlockId> {
        let [_, height, depth] = self.size;
        let rows = self.blocks[x * height * depth..][..height * depth].chunks_exact(depth);
        rows.map(move |row| row[z])
    }
}

/// The one colour that a picture is known by.
fn color_of(Texture(pattern, main, accent): Texture) -> Rgb {
    match pattern {
        Pattern::Ore | Pattern::Flower | Pattern::Mushroom => accent,
        _ => main,
    }
}

/// A length as both formats store it.
fn length(bytes: usize) -> io::Result<[u8; 4]> {
    let too_long = |_| io::Error::other("the model would pass 2 GB; export a smaller box");
    i32::try_from(bytes).map(i32::to_le_bytes).map_err(too_long)
}
