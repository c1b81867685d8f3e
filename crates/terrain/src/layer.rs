//! Land at one scale. A world is one layer; a camera that has shrunk into a block sees several.

use std::sync::Arc;

use bevy::math::DVec3;
use bevy::prelude::*;
use blockpath_voxel::stream::Drawn;

use crate::origin::Position;
use crate::stack::{Stack, StackHandle};

/// Where some stacks lie, in the units of [`Position`]. The layer of the largest scale is the world.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(DrawnStacks)]
pub struct Layer {
    /// The point among its blocks whose position is zero.
    pub offset: DVec3,
    /// The size of one of its blocks.
    pub scale: f32,
    /// The lowest and highest corner, among its blocks, of the box that a finer layer draws instead.
    pub hole: Option<[DVec3; 2]>,
}

/// The stacks that a [`Layer`] shows. No two in one list overlap.
#[derive(Component, Clone, Default)]
pub struct DrawnStacks {
    /// For the camera, and for shadows.
    pub seen: Arc<[Drawn<StackHandle>]>,
    /// Coarser ones for the water to mirror, if it has any.
    pub mirrored: Option<Arc<[Drawn<StackHandle>]>>,
}

impl Default for Layer {
    fn default() -> Self {
        Self { offset: DVec3::ZERO, scale: 1.0, hole: None }
    }
}

impl Layer {
    /// A position, among the layer's blocks.
    pub fn locate(&self, position: DVec3) -> DVec3 {
        self.offset + position / f64::from(self.scale)
    }

    fn place(&self, (stack, mut position, transform): (&Stack, Mut<Position>, Mut<Transform>)) {
        let corner = stack.0.min_corner().as_dvec3();
        position.set_if_neq(Position((corner - self.offset) * f64::from(self.scale)));
        transform.map_unchanged(|it| &mut it.scale).set_if_neq(Vec3::splat(self.scale));
    }
}

/// A stack is spawned where the default layer has it, so a world at full size needs no work.
pub(crate) fn place_stacks(
    layers: Query<(Ref<Layer>, Ref<DrawnStacks>)>,
    mut stacks: Query<(&Stack, &mut Position, &mut Transform)>,
) {
    let has_moved = layers.iter().any(|(layer, _)| layer.is_changed());
    if has_moved {
        stacks.iter_mut().for_each(|stack| Layer::default().place(stack));
    }
    for (layer, drawn) in &layers {
        if *layer != Layer::default() && (has_moved || drawn.is_changed()) {
            let all = drawn.seen.iter().chain(drawn.mirrored.iter().flat_map(|list| list.iter()));
            let mut stacks = stacks.iter_many_mut(all.map(|drawn| drawn.content.entity()));
            while let Some(stack) = stacks.fetch_next() {
                layer.place(stack);
            }
        }
    }
}
