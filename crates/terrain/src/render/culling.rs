//! What one pass can see of a layer.

use bevy::math::{DVec3, Mat4, Vec3, Vec3A, Vec4};
use blockpath_voxel::CHUNK_SIDE;
use blockpath_voxel::cull::{Bounds, Horizon};

use super::scene::{Scene, SceneLayer, SceneStack};

/// A camera as one pass sees it.
#[derive(Clone, Copy)]
pub(super) struct PassView {
    /// From the scene's camera to this pass's eye.
    pub shift: DVec3,
    /// From points measured from the eye to clip space, with depth 1 nearest.
    pub clip_from_point: Mat4,
    /// From clip space at depth 1 to a direction.
    pub ray_from_clip: Mat4,
}

/// What a pass is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    /// The distances, in blocks, up to which plants and textures show.
    Picture { plant_reach: f32, texture_reach: f32 },
    /// Shadows of light from this direction, in a map with texels this many blocks wide.
    Shadow { light: Vec3, texel: f32 },
}

/// Its boxes are in the layer's blocks, counted from the eye.
pub(super) struct Culler {
    pub purpose: Purpose,
    /// The translation of the pass's eye.
    eye: Vec3A,
    scale: f32,
    parallel_sight: Option<Vec3>,
    /// The planes around what is in the picture, facing inwards.
    frustum: [Vec4; 6],
    horizon: Option<Horizon>,
}

impl PassView {
    /// The view of an eye at the scene's own camera.
    pub fn new(clip_from_point: Mat4) -> Self {
        Self { shift: DVec3::ZERO, clip_from_point, ray_from_clip: clip_from_point.inverse() }
    }

    /// From points of a layer, measured from the eye, to clip space.
    pub fn clip_from(self, layer: &SceneLayer) -> Mat4 {
        self.clip_from_point * Mat4::from_scale(Vec3::splat(layer.placement.scale))
    }
}

impl Culler {
    pub fn new(scene: &Scene, layer: &SceneLayer, view: PassView, purpose: Purpose) -> Self {
        let clip_from_point = view.clip_from(layer);
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_point.row(row));
        let mut culler = Self {
            purpose,
            eye: (scene.translation + view.shift.as_vec3()).into(),
            scale: layer.placement.scale,
            parallel_sight: scene.parallel_sight,
            frustum: [w + x, w - x, w + y, w - y, z, w - z],
            horizon: None,
        };
        let has_horizon = matches!(purpose, Purpose::Picture { .. })
            && scene.parallel_sight.is_none()
            && !scene.underground
            && layer.placement.hole.is_none()
            && layer.seen.first().is_some_and(|stack| stack.gpu.cull_data.is_some());
        if has_horizon {
            let stacks = layer.seen.iter().filter(|stack| culler.needs(stack));
            culler.horizon = Horizon::new(stacks.flat_map(|stack| culler.pillars(stack)));
        }
        culler
    }

    /// A stack's lowest corner.
    pub fn corner_of(&self, stack: &SceneStack) -> Vec3A {
        (stack.translation - self.eye) / self.scale
    }

    /// Whether any of a stack may show.
    pub fn needs(&self, stack: &SceneStack) -> bool {
        let (min, width) = (self.corner_of(stack), stack.voxel_size.x * CHUNK_SIDE as f32);
        // A finer map covers the small stacks in the middle of this one.
        let is_covered = matches!(self.purpose, Purpose::Shadow { texel, .. }
            if width < 6.0 * texel && min.with_y(0.0).length() < 200.0 * texel);
        !is_covered && self.takes_in(Bounds { min, max: min + Vec3A::new(width, stack.top, width) })
    }

    /// Whether any of a box may show.
    pub fn takes_in(&self, bounds: Bounds) -> bool {
        self.frustum.iter().all(|plane| bounds.reach(Vec3A::from_vec4(*plane)) + plane.w >= 0.0)
            && !self.horizon.as_ref().is_some_and(|horizon| horizon.hides(bounds))
    }

    /// For each of `Face::CUBE`, whether it sees the front of any face in a box that looks that way.
    pub fn facing(&self, bounds: Bounds) -> [bool; 6] {
        let Bounds { min, max } = match (self.purpose, self.parallel_sight) {
            (Purpose::Shadow { light, .. }, _) => {
                Bounds { min: (-light).into(), max: (-light).into() }
            }
            (_, Some(sight)) => Bounds { min: sight.into(), max: sight.into() },
            _ => bounds,
        };
        [max.x > 0.0, max.z > 0.0, min.y < 0.0, min.x < 0.0, min.z < 0.0, max.y > 0.0]
    }

    pub fn distance_to(&self, bounds: Bounds) -> f32 {
        let nearest = || Vec3A::ZERO.clamp(bounds.min, bounds.max).length();
        self.parallel_sight.map_or_else(nearest, Vec3::length)
    }

    fn pillars<'a>(&self, stack: &'a SceneStack) -> impl Iterator<Item = Bounds> + use<'a> {
        let corner = self.corner_of(stack);
        let pillars = stack.gpu.cull_data.iter().flat_map(|cull_data| &cull_data.pillars);
        pillars.map(move |pillar| pillar.placed(corner, stack.voxel_size))
    }
}
