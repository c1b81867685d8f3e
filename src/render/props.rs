//! Loose blocks, and the outline of the block in the crosshair.

use bevy::math::{DVec3, I64Vec3, Quat, Vec3};
use bevy::prelude::Resource;
use blockpath_voxel::{BlockId, BlockPos};
use bytemuck::{Pod, Zeroable};

/// How thick the outline's edges are, in blocks.
const OUTLINE_WIDTH: f32 = 0.016;

/// What is drawn besides the land. Positions are in the same units as the camera's.
#[derive(Resource, Clone, Debug, Default)]
pub struct Props {
    /// Falling and thrown blocks, and particles.
    pub blocks: Vec<Prop>,
    /// The block to outline.
    pub outline: Option<BlockPos>,
}

/// One loose block.
#[derive(Clone, Copy, Debug)]
pub struct Prop {
    /// What it is made of.
    pub block: BlockId,
    /// Where its middle is.
    pub center: DVec3,
    /// How it is turned.
    pub rotation: Quat,
    /// The length of its side, in blocks.
    pub size: f32,
    /// How much of the sky's light reaches it, from 0 to 1.
    pub sky_light: f32,
}

/// Mirrors `Prop` in land.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PropInstance {
    center: [f32; 3],
    size: [f32; 3],
    rotation: [f32; 4],
    block: f32,
    sky_light: f32,
}

impl Props {
    pub(super) fn instances(&self, eye: DVec3, underground: bool) -> Vec<PropInstance> {
        let instance = |block: BlockId, center: DVec3, size: Vec3, rotation: Quat| PropInstance {
            center: (center - eye).as_vec3().into(),
            size: size.into(),
            rotation: rotation.into(),
            block: block.index() as f32,
            sky_light: (!underground).into(),
        };
        let loose = |prop: &Prop| PropInstance {
            sky_light: if underground { 0.0 } else { prop.sky_light },
            ..instance(prop.block, prop.center, Vec3::splat(prop.size), prop.rotation)
        };
        let mut instances: Vec<_> = self.blocks.iter().map(loose).collect();
        // The outline is twelve thin bars of the darkest block.
        if let Some((outlined, dark)) = self.outline.zip(BlockId::named("bedrock")) {
            for edge in 0..12 {
                let [along, first, second] =
                    [0, 1, 2].map(|turn| DVec3::AXES[(edge / 4 + turn) % 3]);
                let offset =
                    along / 2.0 + first * (edge % 2) as f64 + second * (edge / 2 % 2) as f64;
                let center = I64Vec3::from(outlined).as_dvec3() + offset;
                instances.push(instance(
                    dark,
                    center,
                    along.as_vec3() + OUTLINE_WIDTH,
                    Quat::IDENTITY,
                ));
            }
        }
        instances
    }
}
