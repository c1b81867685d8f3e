//! What shading needs to know about each column of a stack, as three small textures.

use glam::Vec3;

use super::grid::SIDE;
use crate::{BlockKind, ColumnLook, Patch, Rgb};

/// Per-column shading of a stack and of one column around it, so that filtering has no seams.
///
/// Keeping this out of the quads lets faces merge across changes of climate.
///
/// | layer | red, green, blue | alpha |
/// | --- | --- | --- |
/// | 0 | the colour of grass | 0 under leaves, else 255 |
/// | 1 | the normal of the unrounded ground | 0 |
/// | 2 | the colour of water | the square root of depth over 64 blocks |
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ColumnMap(Vec<[u8; 4]>);

impl ColumnMap {
    /// Texels along one side.
    pub const SIDE: usize = SIDE;
    /// The number of textures.
    pub const LAYERS: usize = 3;

    /// The map of the stack in the middle of `patch`.
    pub fn new(patch: &Patch) -> Self {
        let footprint = patch.volume.footprint();
        let (inset, last) = ((footprint.width - SIDE) / 2, footprint.width - 1);
        let look = |x: usize, z: usize| &patch.columns[footprint.index(x, z)];
        let with_alpha = |Rgb([red, green, blue]), alpha| [red, green, blue, alpha];
        let byte = |unit: f32| (unit * 255.0 + 0.5) as u8;

        let mut texels = vec![[0; 4]; SIDE * SIDE * Self::LAYERS];
        for texel in 0..SIDE * SIDE {
            let (x, z) = (texel % SIDE + inset, texel / SIDE + inset);
            let here = look(x, z);

            let (west, north) = (x.min(last - 1), z.min(last - 1));
            let [near_left, near_right, far_left, far_right] = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|(east, south)| look(west + east, north + south).ground);
            let normal = Vec3::new(
                near_left + far_left - near_right - far_right,
                2.0 * footprint.level.stride() as f32,
                near_left + near_right - far_left - far_right,
            );
            let normal = Rgb((normal.normalize() * 0.5 + 0.5).to_array().map(byte));

            let depth = here.water_depth() / ColumnLook::MAX_DEPTH;
            let open_sky = if is_under_leaves(patch, x, z) { 0 } else { 255 };
            texels[texel] = with_alpha(here.grass_color, open_sky);
            texels[texel + SIDE * SIDE] = with_alpha(normal, 0);
            texels[texel + 2 * SIDE * SIDE] = with_alpha(here.water_color, byte(depth.sqrt()));
        }
        Self(texels)
    }

    /// RGBA bytes: row after row, and layer after layer.
    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

fn is_under_leaves(patch: &Patch, x: usize, z: usize) -> bool {
    // Looking at every voxel with no early exit is one short vector loop.
    let column = patch.volume.column(x, z).iter();
    column.fold(false, |found, block| found | (block.kind() == BlockKind::Leaves))
}
