//! What one pass can see of a layer.

use std::sync::Arc;

use bevy::math::{DVec3, Vec3, Vec3A, Vec4};
use blockpath_voxel::cull::{Bounds, Horizon};
use blockpath_voxel::mesh::Face;
use blockpath_voxel::stream::Drawn;

use super::uniforms::PassView;
use super::{GpuStack, Layer};

type Stack = Drawn<Arc<GpuStack>>;

/// What a pass is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Picture {
        plant_reach: f32,
        texture_reach: f32,
        /// See `Scene::parallel_sight`.
        sight: Option<Vec3>,
        underground: bool,
    },
    /// Shadows of light from this direction, in a map with texels this many blocks wide.
    Shadow { light: Vec3, texel: f32 },
}

/// Its boxes are in the layer's blocks, counted from the eye.
pub(super) struct Sight {
    pub eye: DVec3,
    pub purpose: Purpose,
    /// The planes around what is in the picture, facing inwards.
    frustum: [Vec4; 6],
    horizon: Option<Horizon>,
}

impl Sight {
    /// Also returns the stacks that are in the picture.
    pub fn new(layer: &Layer, view: PassView, purpose: Purpose) -> (Self, Vec<&Stack>) {
        let clip_from_point = view.clip_from(layer);
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_point.row(row));
        let frustum = [w + x, w - x, w + y, w - y, z, w - z];
        let mut sight = Self { eye: view.eye_in(layer), purpose, frustum, horizon: None };
        let stacks: Vec<_> = layer.stacks.iter().filter(|stack| sight.needs(stack)).collect();
        if matches!(purpose, Purpose::Picture { sight: None, underground: false, .. })
            && layer.hole.is_none()
            && stacks.first().is_some_and(|stack| stack.content.outline.is_some())
        {
            sight.horizon = Horizon::new(stacks.iter().flat_map(|stack| sight.pillars(stack)));
        }
        (sight, stacks)
    }

    /// Whether any of a box may show.
    pub fn takes_in(&self, bounds: Bounds) -> bool {
        self.frustum.iter().all(|plane| bounds.reach(Vec3A::from_vec4(*plane)) + plane.w >= 0.0)
            && !self.horizon.as_ref().is_some_and(|horizon| horizon.hides(bounds))
    }

    /// Whether it sees the front of any face in a box that looks this way.
    pub fn faces(&self, face: Face, bounds: Bounds) -> bool {
        let normal = face.normal().as_vec3a();
        match self.purpose {
            Purpose::Picture { sight: Some(sight), .. } => normal.dot(sight.into()) < 0.0,
            Purpose::Picture { .. } => bounds.reach(-normal) > 0.0,
            Purpose::Shadow { light, .. } => normal.dot(light.into()) > 0.0,
        }
    }

    pub fn distance_to(&self, bounds: Bounds) -> f32 {
        match self.purpose {
            Purpose::Picture { sight: Some(sight), .. } => sight.length(),
            _ => Vec3A::ZERO.clamp(bounds.min, bounds.max).length(),
        }
    }

    fn needs(&self, stack: &Stack) -> bool {
        let min = stack.key.min_corner_from(self.eye).as_vec3a();
        let width = stack.key.width() as f32;
        // A finer map covers the small stacks in the middle of this one.
        let is_covered = matches!(self.purpose, Purpose::Shadow { texel, .. }
            if width < 6.0 * texel && min.x.hypot(min.z) < 200.0 * texel);
        let max = min + Vec3A::new(width, stack.content.heights[1], width);
        !is_covered && self.takes_in(Bounds { min, max })
    }

    fn pillars<'a>(&self, stack: &'a Stack) -> impl Iterator<Item = Bounds> + use<'a> {
        let corner = stack.key.min_corner_from(self.eye).as_vec3a();
        let voxel_size = stack.key.voxel_size().as_vec3a();
        let pillars = stack.content.outline.iter().flat_map(|outline| &outline.pillars);
        pillars.map(move |pillar| pillar.placed(corner, voxel_size))
    }
}
