//! The floating origin. A `Transform` counts in `f32`, which cannot tell one block from the next
//! past 2²⁴, so it counts from a block that follows the camera.

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use blockpath_voxel::BlockPos;

/// The origin jumps once its focus is this many blocks from it along any axis. So far out, an `f32`
/// still resolves 0.00003 of a block.
const SLACK: f32 = 256.0;

/// Keeps [`FloatingOrigin`] near the [`OriginFocus`], and places whatever has a [`Position`].
pub struct FloatingOriginPlugin;

impl Plugin for FloatingOriginPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<FloatingOrigin>()
            .configure_sets(PostUpdate, OriginSystems.before(TransformSystems::Propagate))
            .add_systems(PostUpdate, (follow_focus, place_entities).chain().in_set(OriginSystems));
    }
}

/// Moves the origin and then derives translations, in [`PostUpdate`] before transforms propagate.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OriginSystems;

/// The block at whose lowest corner a `Transform` is zero. Its coordinates are multiples of 32.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FloatingOrigin(BlockPos);

impl FloatingOrigin {
    /// The block itself.
    pub fn block(&self) -> BlockPos {
        self.0
    }

    /// The translation that stands for a place in the world.
    pub fn translation(&self, position: DVec3) -> Vec3 {
        (position - self.corner()).as_vec3()
    }

    /// The place in the world that a translation stands for.
    pub fn position(&self, translation: Vec3) -> DVec3 {
        self.corner() + translation.as_dvec3()
    }

    fn corner(&self) -> DVec3 {
        I64Vec3::from(self.0).as_dvec3()
    }
}

/// The exact place of an entity with no parent, in blocks. Its `Transform::translation` is derived
/// from this whenever either this or the origin has changed.
///
/// An entity without one is shifted when the origin jumps, and so keeps its place only as exactly
/// as an `f32` holds its distance from the focus.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[require(Transform)]
pub struct Position(pub DVec3);

/// Marks the one entity that the origin keeps near.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Position)]
pub struct OriginFocus;

fn follow_focus(
    focus: Single<&Position, With<OriginFocus>>,
    mut origin: ResMut<FloatingOrigin>,
    mut roots: Query<&mut Transform, (Without<Position>, Without<ChildOf>)>,
) {
    if origin.translation(focus.0).abs().max_element() > SLACK {
        let before = origin.corner();
        origin.0 = BlockPos::containing(focus.0).chunk().min_block();
        let shift = origin.translation(before);
        for mut transform in &mut roots {
            transform.translation += shift;
        }
    }
}

fn place_entities(origin: Res<FloatingOrigin>, mut placed: Query<(Ref<Position>, &mut Transform)>) {
    for (position, mut transform) in &mut placed {
        if origin.is_changed() || position.is_changed() {
            transform.translation = origin.translation(position.0);
        }
    }
}
