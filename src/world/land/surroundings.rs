//! Whether a camera is in the air, under water or under the ground.

use bevy::math::DVec3;
use blockpath_terrain::{Dive, Surroundings};
use blockpath_voxel::{BlockPos, CHUNK_SIDE, Chunk};

use super::Land;

impl Land {
    /// What a camera at `eye`, in the world's own coordinates, is in.
    pub fn surroundings(&self, eye: DVec3) -> Surroundings {
        let block = BlockPos::containing(eye);
        let column = self.generator.column_at(block.column());
        let underground = eye.y < f64::from(column.height) - 1.0;
        let generated = (!underground).then_some(f32::from(column.water));
        // At any other depth, the edited chunks count in smaller blocks than `eye` does.
        let edited = (self.depth() == 0).then(|| self.edited_chunk(block.chunk())).flatten();
        let top = match edited {
            None => generated,
            Some(chunk) => {
                water_top(chunk.blocks(), block).map(|top| top.max(generated.unwrap_or(top)))
            }
        };
        let dive =
            top.map(|top| Dive { surface: top - Dive::SURFACE_DROP, color: column.water_color });
        Surroundings { underground, dive: dive.filter(|dive| eye.y < f64::from(dive.surface)) }
    }
}

/// The height at which the water in `block` ends, or its chunk does. A dry block has none.
fn water_top(chunk: &Chunk, block: BlockPos) -> Option<f32> {
    let above = 0..CHUNK_SIDE - i64::from(block.local().y);
    let wet = above.take_while(|&up| chunk.get(block.offset(0, up, 0).local()).is_wet()).count();
    (wet > 0).then(|| (block.y + wet as i64) as f32)
}
