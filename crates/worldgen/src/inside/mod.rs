//! The worlds inside blocks. Every block opens into 32³ smaller ones, and so does each of those.
//!
//! ```text
//! a block, its 26 neighbours and their path seeds ─ body ─ hollows ─ growths ─ a chunk
//! ```
//!
//! This stage makes one inside. The `nest` module finds its neighbours and seeds at any depth.

pub(crate) mod body;
pub(crate) mod brush;
mod growth;
pub(crate) mod neighbourhood;
mod settings;
mod shapes;
#[cfg(test)]
mod tests;

use blockpath_voxel::{BlockId, BlockKind, Chunk};

use self::body::Body;
use self::brush::{Voxels, Window};
use self::neighbourhood::Neighbourhood;
pub use self::settings::{Filling, Growth, Hollows, Inside, Member, Relief, Root, Shape};
use crate::settings::Named;

/// The recipe's insides, by block.
pub(crate) struct Insides {
    rows: Named<Inside>,
    /// For each block number, its row and its accent.
    by_block: Vec<Option<(usize, BlockId)>>,
}

/// What one block is like inside.
#[derive(Clone, Copy)]
struct BlockTraits<'a> {
    block: BlockId,
    accent: BlockId,
    inside: &'a Inside,
}

impl Insides {
    pub fn new(rows: &Named<Inside>) -> Self {
        let members = || {
            let rows = rows.values().enumerate();
            rows.flat_map(|(row, inside)| inside.blocks.iter().map(move |member| (row, member)))
        };
        let place = |block: BlockId| {
            let listed = members().find(|(_, member)| member.block == block);
            let alike = || members().find(|(_, member)| member.block.kind() == block.kind());
            let (row, member) = listed.or_else(alike).filter(|_| block.kind() != BlockKind::Air)?;
            Some((row, member.accent))
        };
        Self { rows: rows.clone(), by_block: BlockId::all().map(place).collect() }
    }

    fn traits(&self, block: BlockId) -> Option<BlockTraits<'_>> {
        let (row, accent) = self.by_block[block.index()]?;
        Some(BlockTraits { block, accent, inside: &self.rows[row] })
    }

    /// The inside of the block in the middle. Only the columns of `window` are right.
    pub fn generate(&self, neighbourhood: &Neighbourhood, window: Window) -> Chunk {
        if neighbourhood.blocks.iter().all(|&block| block == BlockId::AIR) {
            return Chunk::Uniform(BlockId::AIR);
        }
        let mut voxels = Voxels::new(window, neighbourhood.block(neighbourhood::MIDDLE));
        if let Some(traits) = self.traits(neighbourhood.block(neighbourhood::MIDDLE)) {
            Body::new(self, neighbourhood, neighbourhood::MIDDLE, traits).fill(&mut voxels);
        }
        growth::grow(self, neighbourhood, &mut voxels);
        voxels.into_chunk()
    }
}
