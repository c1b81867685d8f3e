//! A box of opened blocks, as land that can be meshed or exported.

use blockpath_voxel::{
    CHUNK_SIDE, Chunk, ChunkPos, ColumnLook, Footprint, Landscape, Patch, Underground, Volume,
};
use glam::I64Vec3;

use super::Nest;

/// Some chunks of a nest, moved so that the lowest corner of the box is the origin. Only level 0
/// can be generated.
#[derive(Clone)]
pub struct Opening {
    /// What the chunks come from.
    pub nest: Nest,
    /// The first of them, in the nest's chunks.
    pub min: I64Vec3,
    /// How many there are along each axis.
    pub size: I64Vec3,
    /// The colours of grass and water.
    pub look: ColumnLook,
}

impl Opening {
    /// The inside of a nest's anchor, and nothing else.
    pub fn of_anchor(nest: Nest) -> Self {
        Self { nest, min: I64Vec3::ZERO, size: I64Vec3::ONE, look: ColumnLook::default() }
    }

    fn chunk(&self, at: I64Vec3) -> Chunk {
        let I64Vec3 { x, y, z } = self.min + at;
        self.nest.chunk(ChunkPos::new(x, y, z))
    }
}

impl Landscape for Opening {
    fn generate(&self, footprint: Footprint, _: Underground) -> Patch {
        let side = CHUNK_SIDE as usize;
        let mut volume = Volume::new(footprint, 0..(self.size.y * CHUNK_SIDE) as i32);
        let mut stack = (None, Vec::new());
        for (x, z) in footprint.cells() {
            let block = footprint.column(x, z).at(0);
            let (chunk, local) = (block.chunk(), block.local());
            if stack.0.replace(chunk) != Some(chunk) {
                stack.1 = (0..self.size.y)
                    .map(|y| self.chunk(I64Vec3::new(chunk.x, y, chunk.z)))
                    .collect();
            }
            for (column, chunk) in volume.column_mut(x, z).chunks_exact_mut(side).zip(&stack.1) {
                column.copy_from_slice(&chunk.column(local.x.into(), local.z.into()));
            }
        }
        Patch { volume, columns: vec![self.look; footprint.area()] }
    }
}
