//! Nested shadow maps, from the leaves overhead to the ranges on the horizon.
//!
//! Each is centred on the camera, so turning needs no new ones, and is kept until it goes stale.

use std::sync::{Arc, Weak};

use bevy::math::{DVec3, Mat4, UVec2, Vec3};
use blockpath_voxel::MAX_HEIGHT;
use blockpath_voxel::stream::Drawn;

use super::daylight::Daylight;
use super::gpu::{Gpu, TextureShape, whole};
use super::pipelines::DEPTH_FORMAT;
use super::uniforms::PassView;
use super::{GpuStack, Scene};
use crate::core::quality::Quality;

pub(super) const CASCADES: usize = 5;
/// How far each map reaches, in blocks.
const RADII: [f32; CASCADES] = [48.0, 240.0, 1200.0, 6000.0, 30_000.0];
/// How far towards the light, beyond a map's own reach, land still casts shadows into it.
const CASTER_REACH: f32 = 6000.0;
/// A map is stale once the camera has moved this share of its radius.
const DRIFT: f32 = 0.1;

pub(super) struct Shadows {
    pub maps: wgpu::TextureView,
    texture: wgpu::Texture,
    /// How many of the maps this quality uses.
    count: usize,
    drawn: [Option<Cascade>; CASCADES],
    turn: usize,
}

/// What a map was last drawn for.
struct Cascade {
    eye: DVec3,
    clip_from_point: Mat4,
    light: Vec3,
    stacks: Vec<Weak<[Drawn<Arc<GpuStack>>]>>,
}

/// A map to draw.
pub(super) struct ShadowPass {
    pub view: PassView,
    pub light: Vec3,
    pub target: wgpu::TextureView,
    /// The width of a texel, in blocks.
    pub texel: f32,
}

impl Shadows {
    pub fn new(gpu: &Gpu, quality: Quality) -> Self {
        let (count, side) = match quality {
            Quality::Low => (0, 1),
            Quality::Medium => (CASCADES - 1, 1024),
            Quality::High => (CASCADES, 2048),
        };
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let shape = TextureShape::new(UVec2::splat(side), DEPTH_FORMAT, usage);
        let texture = gpu.texture("shadows", TextureShape { layers: CASCADES as u32, ..shape });
        Self { maps: whole(&texture), texture, count, drawn: Default::default(), turn: 0 }
    }

    /// The maps to draw again. In a hurry, those are the nearest and one other, taking turns.
    pub fn refresh(&mut self, scene: &Scene, hurry: bool) -> Vec<ShadowPass> {
        let (eye, light) = (scene.pose.eye, Daylight::light_direction(scene.weather.hour));
        let stacks: Vec<_> =
            scene.layers.iter().map(|layer| Arc::downgrade(&layer.stacks)).collect();
        let is_stale = |index: usize| {
            self.drawn[index].as_ref().is_none_or(|drawn| {
                let drift = if hurry { RADII[index] * DRIFT } else { 0.0 };
                let moved = drawn.eye.distance(eye) > f64::from(drift);
                moved
                    || drawn.light != light
                    || !drawn.stacks.iter().map(Weak::as_ptr).eq(stacks.iter().map(Weak::as_ptr))
            })
        };
        let mut stale: Vec<_> = (0..self.count).filter(|&index| is_stale(index)).collect();
        if hurry {
            let mut far = stale.iter().copied().filter(|&index| index > 0);
            self.turn = far.clone().find(|&index| index > self.turn).or(far.next()).unwrap_or(0);
            stale.retain(|&index| index == 0 || index == self.turn);
        }
        let pass = |index: usize| {
            let view = self.light_view(index, eye, light);
            self.drawn[index] = Some(Cascade {
                eye,
                clip_from_point: view.clip_from_point,
                light,
                stacks: stacks.clone(),
            });
            let target = self.texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: index as u32,
                array_layer_count: Some(1),
                ..Default::default()
            });
            ShadowPass { view, light, target, texel: self.texel(index) }
        };
        stale.into_iter().map(pass).collect()
    }

    /// For each map, the matrix from points measured from `eye` in blocks of size `scale`, and
    /// its `shadow_texel`.
    pub fn seen_from(&self, eye: DVec3, scale: f32) -> [(Mat4, [f32; 4]); CASCADES] {
        std::array::from_fn(|index| {
            let Some(drawn) = &self.drawn[index] else { return Default::default() };
            let moved = Mat4::from_translation((eye - drawn.eye).as_vec3());
            let matrix = drawn.clip_from_point * moved * Mat4::from_scale(Vec3::splat(scale));
            (matrix, [self.texel(index) / scale, 1.0 / self.texture.width() as f32, 0.0, 0.0])
        })
    }

    fn texel(&self, index: usize) -> f32 {
        2.0 * RADII[index] / self.texture.width() as f32
    }

    fn light_view(&self, index: usize, eye: DVec3, light: Vec3) -> PassView {
        let radius = RADII[index];
        // Seen from a low sun the land is a thin strip, and the map need be no taller.
        let relief = (eye.y as f32).abs().max(MAX_HEIGHT as f32 / 2.0);
        let height = (radius * light.y + relief).min(radius);
        let turn = Mat4::look_to_rh(Vec3::ZERO, -light, Vec3::Y);
        // Moving in whole texels keeps the edges of shadows still.
        let texel = f64::from(self.texel(index));
        let place = turn.as_dmat4().transform_vector3(eye.rem_euclid(DVec3::splat(65_536.0)));
        let shift = place.rem_euclid(DVec3::splat(texel)).with_z(0.0).as_vec3();
        let lens =
            Mat4::orthographic_rh(-radius, radius, -height, height, radius, -radius - CASTER_REACH);
        let clip_from_point = lens * Mat4::from_translation(shift) * turn;
        PassView { shift: DVec3::ZERO, clip_from_point, ray_from_clip: Mat4::IDENTITY }
    }
}
