//! The 32³ blocks of a chunk, or of the inside of a block.

use std::sync::Arc;

use crate::{BlockId, CHUNK_SIDE, ChunkPos, LocalPos, Volume};

const SIDE: usize = CHUNK_SIDE as usize;

/// 32³ blocks. Cloning shares them until one copy is changed, and a uniform chunk holds one byte.
#[derive(Clone, Debug)]
pub enum Chunk {
    /// The same block throughout.
    Uniform(BlockId),
    /// Each block, at `[z][x][y]`.
    Mixed(Arc<[[[BlockId; SIDE]; SIDE]; SIDE]>),
}

impl Chunk {
    /// The chunk whose column at `(x, z)` is `column(x, z)`, from the bottom up.
    pub fn from_columns(mut column: impl FnMut(usize, usize) -> [BlockId; SIDE]) -> Self {
        let blocks: Arc<[[_; SIDE]; SIDE]> =
            Arc::new(std::array::from_fn(|z| std::array::from_fn(|x| column(x, z))));
        let first = blocks[0][0][0];
        let is_uniform = blocks.as_flattened().iter().all(|column| *column == [first; SIDE]);
        if is_uniform { Self::Uniform(first) } else { Self::Mixed(blocks) }
    }

    /// Copies one chunk out of a volume of blocks, if that covers it.
    pub fn cut_from(volume: &Volume, chunk: ChunkPos) -> Option<Self> {
        let (footprint, min) = (volume.footprint(), chunk.min_block());
        let (left, top) = footprint.locate(min.column())?;
        footprint.locate(min.column().offset(CHUNK_SIDE - 1, CHUNK_SIDE - 1))?;
        let bottom = i32::try_from(min.y).ok()?;
        Some(Self::from_columns(|x, z| {
            std::array::from_fn(|y| volume.voxel(left + x, bottom + y as i32, top + z))
        }))
    }

    /// One column, from the bottom up.
    #[inline]
    pub fn column(&self, x: usize, z: usize) -> [BlockId; SIDE] {
        match self {
            Self::Uniform(block) => [*block; SIDE],
            Self::Mixed(blocks) => blocks[z][x],
        }
    }

    /// One block.
    #[inline]
    pub fn get(&self, LocalPos { x, y, z }: LocalPos) -> BlockId {
        match self {
            Self::Uniform(block) => *block,
            Self::Mixed(blocks) => blocks[usize::from(z)][usize::from(x)][usize::from(y)],
        }
    }

    /// Changes one block.
    pub fn set(&mut self, place: LocalPos, block: BlockId) {
        if let Self::Uniform(old) = *self {
            *self = Self::Mixed(Arc::new([[[old; SIDE]; SIDE]; SIDE]));
        }
        if let Self::Mixed(blocks) = self {
            Arc::make_mut(blocks)[usize::from(place.z)][usize::from(place.x)]
                [usize::from(place.y)] = block;
        }
    }
}

impl PartialEq for Chunk {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Uniform(one), Self::Uniform(other)) => one == other,
            (Self::Mixed(one), Self::Mixed(other)) if Arc::ptr_eq(one, other) => true,
            _ => (0..SIDE).all(|z| (0..SIDE).all(|x| self.column(x, z) == other.column(x, z))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BlockPos, ColumnPos, Footprint};

    #[test]
    fn a_chunk_holds_the_blocks_of_its_volume_and_a_changed_copy_leaves_it_alone() {
        let mut volume =
            Volume::new(Footprint::of_blocks(ColumnPos::new(-40, -32), 40, 32), 30..50);
        volume.fill(10, 5, 35..36, BlockId::LAVA);
        let lava = BlockPos::new(-30, 35, -27);
        let chunk = Chunk::cut_from(&volume, lava.chunk()).unwrap();
        assert_eq!(chunk.get(lava.local()), BlockId::LAVA);

        let mut copy = chunk.clone();
        copy.set(lava.local(), BlockId::AIR);
        assert_eq!(copy, Chunk::Uniform(BlockId::AIR));
        assert_eq!(chunk.get(lava.local()), BlockId::LAVA);
        assert!(matches!(
            Chunk::cut_from(&volume, ChunkPos::new(-1, 5, -1)),
            Some(Chunk::Uniform(_))
        ));
        assert_eq!(Chunk::cut_from(&volume, ChunkPos::new(-2, 1, -1)), None);
    }
}
