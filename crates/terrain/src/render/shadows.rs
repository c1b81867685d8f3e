//! Nested shadow maps, from the leaves overhead to the ranges on the horizon.
//!
//! Each is centred on the camera, so turning needs no new ones, and is kept until it goes stale. A
//! far one holds as many quads as the picture does, so it is drawn into a spare map a slice each
//! frame, and swapped in when it is whole.

use std::hash::BuildHasher;
use std::sync::{Arc, Weak};

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::math::DVec3;
use bevy::platform::hash::FixedHasher;
use bevy::prelude::*;
use bevy::render::render_resource::TextureView;
use bevy::render::renderer::RenderDevice;
use blockpath_voxel::MAX_HEIGHT;

use super::bindings::texture_descriptor;
use super::culling::{Culler, PassView, Purpose};
use super::scene::{Scene, SceneLayer, SceneStack};
use crate::quality::Quality;

pub(super) const CASCADES: usize = 5;
/// How far each map reaches, in blocks.
const RADII: [f32; CASCADES] = [48.0, 240.0, 1200.0, 6000.0, 30_000.0];
/// How far towards the light, beyond a map's own reach, land still casts shadows into it.
const CASTER_REACH: f32 = 6000.0;
/// A map is stale once the camera has moved this share of its radius.
const DRIFT: f32 = 0.1;
/// It is plainly wrong once the camera has moved this share, or the light by this many radians.
const WRONG: (f32, f32) = (0.5, 0.03);
/// The quads that a frame spends on shadows, and the least of them that goes to far maps.
const BUDGET: (u32, u32) = (160_000, 30_000);
/// The quads that it spends while a map is plainly wrong. A driver resets a GPU that takes too long.
const RUSHED_BUDGET: u32 = 2_000_000;

#[derive(Resource, Default)]
pub(super) struct Shadows {
    maps: Option<Maps>,
    drawn: [Option<Cascade>; CASCADES],
    /// The far map that is being drawn into the spare.
    redraw: Option<Slice>,
    /// The far map that was begun last.
    turn: usize,
}

struct Maps {
    quality: Quality,
    side: u32,
    all: TextureView,
    each: Vec<TextureView>,
    /// Which of them holds each cascade, and last which is spare.
    slots: Vec<usize>,
}

/// What a map was last drawn for.
struct Cascade {
    eye: DVec3,
    light: Vec3,
    clip_from_point: Mat4,
    stacks: Vec<Weak<[SceneStack]>>,
    /// For the nearest map, a hash of the stacks within it.
    casters: u64,
}

/// Part of the drawing of one map.
pub(super) struct Slice {
    /// As it was when the map was begun.
    pub scene: Arc<Scene>,
    pub view: PassView,
    pub target: TextureView,
    /// How many stacks earlier slices went through, over all the layers.
    pub done: usize,
    cascade: usize,
    /// The width of a texel, in blocks.
    texel: f32,
}

/// One map, as a shader reads it.
#[derive(Clone, Copy, Default)]
pub(super) struct ShadowMap {
    /// From points measured from the scene's camera.
    pub clip_from_point: Mat4,
    /// In blocks. It is 0 for a map that is not there.
    pub texel: f32,
    pub side: u32,
    pub array_layer: u32,
}

impl Shadows {
    /// Every map, once there are any.
    pub fn maps(&self) -> Option<&TextureView> {
        self.maps.as_ref().map(|maps| &maps.all)
    }

    /// Brings the maps nearer to `scene`, and tells whether they have caught up with it. `draw`
    /// takes a slice's next stacks up to about so many quads, and returns how many there were.
    pub fn refresh(
        &mut self,
        scene: &Arc<Scene>,
        device: &RenderDevice,
        mut draw: impl FnMut(&mut Slice, u32) -> u32,
    ) -> bool {
        let quality = scene.settings.quality;
        if self.maps.as_ref().map(|maps| maps.quality) != Some(quality) {
            *self = Self { maps: Maps::new(quality, device), ..default() };
        }
        let Some(count) = self.maps.as_ref().map(|maps| maps.slots.len() - 1) else { return true };
        let is_rushed = (1..count).any(|far| self.is_wrong(far, scene));
        let mut budget = if is_rushed { RUSHED_BUDGET } else { BUDGET.0 };
        if self.is_stale(0, scene) {
            let mut nearest = self.begin(0, scene);
            budget = budget.saturating_sub(draw(&mut nearest, u32::MAX)).max(BUDGET.1);
            self.finish(nearest);
        }
        while budget > 0 {
            let in_turn = (1..count).cycle().skip(self.turn).take(count - 1);
            let mut stale = in_turn.filter(|&far| self.is_stale(far, scene));
            let next = stale.next().filter(|_| self.redraw.is_none());
            let Some(mut slice) = self.redraw.take().or_else(|| Some(self.begin(next?, scene)))
            else {
                break;
            };
            self.turn = slice.cascade;
            // Going through the stacks is work too, even if none casts a shadow.
            budget = budget.saturating_sub(draw(&mut slice, budget).max(BUDGET.1));
            if slice.is_last() {
                self.finish(slice);
            } else {
                self.redraw = Some(slice);
            }
        }
        self.redraw.is_none() && !(1..count).any(|far| self.is_stale(far, scene))
    }

    pub fn seen_from(&self, eye: DVec3) -> [ShadowMap; CASCADES] {
        std::array::from_fn(|index| {
            let (Some(drawn), Some(maps)) = (&self.drawn[index], &self.maps) else {
                return default();
            };
            let moved = Mat4::from_translation((eye - drawn.eye).as_vec3());
            ShadowMap {
                clip_from_point: drawn.clip_from_point * moved,
                texel: maps.texel(index),
                side: maps.side,
                array_layer: maps.slots[index] as u32,
            }
        })
    }

    fn is_stale(&self, index: usize, scene: &Arc<Scene>) -> bool {
        self.drawn[index].as_ref().is_none_or(|drawn| {
            let drift = if scene.options.exact { 0.0 } else { RADII[index] * DRIFT };
            let lists = scene.layers.iter().map(|layer| Arc::as_ptr(&layer.seen));
            let has_same_stacks = drawn.stacks.iter().map(Weak::as_ptr).eq(lists)
                || index == 0 && self.casters_now(drawn, scene) == drawn.casters;
            drawn.eye.distance(scene.eye) > f64::from(drift)
                || drawn.light != scene.lighting.light
                || !has_same_stacks
        })
    }

    fn is_wrong(&self, index: usize, scene: &Scene) -> bool {
        self.drawn[index].as_ref().is_none_or(|drawn| {
            scene.options.exact
                || scene.is_changing
                || drawn.eye.distance(scene.eye) > f64::from(RADII[index] * WRONG.0)
                || drawn.light.distance(scene.lighting.light) > WRONG.1
        })
    }

    /// A hash of the stacks of `scene` that lie within the nearest map.
    fn casters_now(&self, drawn: &Cascade, scene: &Scene) -> u64 {
        let view =
            PassView { shift: drawn.eye - scene.eye, ..PassView::new(drawn.clip_from_point) };
        let purpose = Purpose::Shadow { light: drawn.light, texel: 0.0 };
        let hash_layer = |layer: &SceneLayer| {
            let culler = Culler::new(scene, layer, view, purpose);
            let hole = layer.placement.hole.map(|corners| corners.map(|it| it.as_i64vec3()));
            // A sum, since their order follows the camera.
            let within = layer.seen.iter().filter(|stack| culler.needs(stack));
            within
                .map(|it| FixedHasher.hash_one(it.entity))
                .fold(FixedHasher.hash_one(hole), u64::wrapping_add)
        };
        scene.layers.iter().map(hash_layer).fold(0, u64::wrapping_add)
    }

    fn begin(&self, cascade: usize, scene: &Arc<Scene>) -> Slice {
        let maps = self.maps.as_ref().expect("only qualities with maps draw any");
        let slot = if cascade == 0 { 0 } else { maps.slots.len() - 1 };
        let texel = maps.texel(cascade);
        Slice {
            view: light_view(RADII[cascade], texel, scene.eye, scene.lighting.light),
            target: maps.each[maps.slots[slot]].clone(),
            scene: scene.clone(),
            done: 0,
            cascade,
            texel,
        }
    }

    fn finish(&mut self, Slice { scene, view, cascade, .. }: Slice) {
        let mut drawn = Cascade {
            eye: scene.eye,
            light: scene.lighting.light,
            clip_from_point: view.clip_from_point,
            stacks: scene.layers.iter().map(|layer| Arc::downgrade(&layer.seen)).collect(),
            casters: 0,
        };
        if cascade == 0 {
            drawn.casters = self.casters_now(&drawn, &scene);
        } else if let Some(Maps { slots, .. }) = &mut self.maps {
            let spare = slots.len() - 1;
            slots.swap(cascade, spare);
        }
        self.drawn[cascade] = Some(drawn);
    }
}

impl Slice {
    pub fn purpose(&self, layer: &SceneLayer) -> Purpose {
        Purpose::Shadow {
            light: self.scene.lighting.light,
            texel: self.texel / layer.placement.scale,
        }
    }

    fn is_last(&self) -> bool {
        self.done == self.scene.layers.iter().map(|layer| layer.seen.len()).sum::<usize>()
    }
}

impl Maps {
    fn new(quality: Quality, device: &RenderDevice) -> Option<Self> {
        let (cascades, side) = match quality {
            Quality::Low => return None,
            Quality::Medium => (CASCADES - 1, 1024),
            Quality::High => (CASCADES, 2048),
        };
        let (size, usage) =
            (UVec3::new(side, side, cascades as u32 + 1), wgpu::TextureUsages::RENDER_ATTACHMENT);
        let texture = device.create_texture(&texture_descriptor(
            "land shadows",
            size,
            CORE_3D_DEPTH_FORMAT,
            usage,
        ));
        let one = |base_array_layer| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer,
                array_layer_count: Some(1),
                ..default()
            })
        };
        let (all, each) = (texture.create_view(&default()), (0..size.z).map(one).collect());
        Some(Self { quality, side, all, each, slots: (0..=cascades).collect() })
    }

    fn texel(&self, cascade: usize) -> f32 {
        2.0 * RADII[cascade] / self.side as f32
    }
}

fn light_view(radius: f32, texel: f32, eye: DVec3, light: Vec3) -> PassView {
    // Seen from a low sun the land is a thin strip, and the map need be no taller.
    let relief = (eye.y as f32).abs().max(MAX_HEIGHT as f32 / 2.0);
    let height = (radius * light.y + relief).min(radius);
    let turn = Mat4::look_to_rh(Vec3::ZERO, -light, Vec3::Y);
    // Moving in whole texels keeps the edges of shadows still.
    let place = turn.as_dmat4().transform_vector3(eye.rem_euclid(DVec3::splat(65_536.0)));
    let shift = place.rem_euclid(DVec3::splat(texel.into())).with_z(0.0).as_vec3();
    let lens =
        Mat4::orthographic_rh(-radius, radius, -height, height, radius, -radius - CASTER_REACH);
    PassView::new(lens * Mat4::from_translation(shift) * turn)
}
