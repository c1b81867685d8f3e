//! Writes a box of blocks as a model for other programs.

mod colors;
mod glb;
mod palette;
mod surfaces;
#[cfg(test)]
mod tests;
mod vox;

use std::io::{self, Write};

use blockpath_voxel::{BlockId, Landscape};
use blockpath_worldgen::boxes::BlockBox;

use self::colors::Climate;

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
    /// At `[x, y, z]`.
    blocks: Vec<BlockId>,
    /// At `[x, z]`.
    climates: Vec<Climate>,
}

impl Model {
    /// Cuts a box out of a landscape. `advance` is told of each further stretch along x, in blocks.
    pub fn cut(
        bounds: BlockBox,
        landscape: &dyn Landscape,
        mut advance: impl FnMut(usize),
    ) -> Result<Self, TooLarge> {
        let size @ [width, height, depth] = bounds.size();
        Self::check_size(size)?;
        let mut blocks = Vec::with_capacity(width * height * depth);
        let mut climates = vec![Climate::default(); width * depth];
        for slab in bounds.slabs() {
            let climates = &mut climates[blocks.len() / height..];
            let note = |[x, z]: [usize; 2], look: &_| climates[x * depth + z] = Climate::from(look);
            blocks.extend(slab.blocks_and_looks(landscape, note));
            advance(slab.size()[0]);
        }
        Ok(Self { size, blocks, climates })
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

    /// The climate of a column. The far edges of the box have that of their neighbours.
    fn climate(&self, x: usize, z: usize) -> Climate {
        let [width, _, depth] = self.size;
        self.climates[x.min(width - 1) * depth + z.min(depth - 1)]
    }

    /// The blocks from the bottom up.
    fn column(&self, x: usize, z: usize) -> impl Iterator<Item = BlockId> {
        let [_, height, depth] = self.size;
        let rows = self.blocks[x * height * depth..][..height * depth].chunks_exact(depth);
        rows.map(move |row| row[z])
    }
}

/// A length as both formats store it.
fn length(bytes: usize) -> io::Result<[u8; 4]> {
    let too_long = |_| io::Error::other("the model would pass 2 GB; export a smaller box");
    i32::try_from(bytes).map(i32::to_le_bytes).map_err(too_long)
}
