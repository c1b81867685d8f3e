//! Chooses the quads that a pass can see, and draws them in few calls.

use std::ops::Range;
use std::sync::Arc;

use bevy::math::{DVec3, Mat4, Vec3, Vec3A, Vec4};
use blockpath_voxel::CHUNK_SIDE;
use blockpath_voxel::mesh::{Cluster, Face, Part};
use blockpath_voxel::stream::Drawn;
use bytemuck::{Pod, Zeroable};

use super::store::Page;
use super::uniforms::PassView;
use super::{GpuStack, Layer};

/// The most quads that one call can draw with 16-bit indices.
pub(super) const QUADS_PER_DRAW: u32 = 1 << 14;

/// Mirrors `Node` in quads.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct NodeInstance {
    corner: [f32; 3],
    voxel_size: [f32; 3],
    map_corner: [f32; 2],
}

/// What a pass is for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Picture {
        plant_reach: f32,
        texture_reach: f32,
        /// See `Scene::parallel_sight`.
        sight: Option<Vec3>,
    },
    /// Shadows of light from this direction, in a map with texels this many blocks wide.
    Shadow { light: Vec3, texel: f32 },
}

/// The calls of one pass, by pipeline.
#[derive(Default)]
pub(super) struct DrawList<'a> {
    pub instances: Vec<NodeInstance>,
    pub textured: Calls<'a>,
    pub plain: Calls<'a>,
    pub cut_out: Calls<'a>,
    pub water: Calls<'a>,
}

#[derive(Default)]
pub(super) struct Calls<'a>(Vec<Call<'a>>);

struct Call<'a> {
    page: &'a Page,
    instance: u32,
    quads: Range<u32>,
}

impl Purpose {
    /// Whether any face that looks this way, in a box counted from the eye, is turned to the pass.
    fn can_show(self, face: Face, min: Vec3A, size: Vec3A) -> bool {
        let normal = face.normal().as_vec3a();
        match self {
            Self::Picture { sight: Some(sight), .. } => normal.dot(sight.into()) < 0.0,
            Self::Picture { .. } => normal.dot(min + size * (-normal).max(Vec3A::ZERO)) < 0.0,
            Self::Shadow { light, .. } => normal.dot(light.into()) > 0.0,
        }
    }
}

impl<'a> DrawList<'a> {
    pub fn new(layer: &'a Layer, view: PassView, purpose: Purpose) -> Self {
        let (eye, frustum) = (view.eye_in(layer), Frustum::of(view.clip_from(layer)));
        let mut visible: Vec<_> = (layer.stacks.iter())
            .filter(|drawn| {
                let min = drawn.key.min_corner_from(eye).as_vec3a();
                let width = drawn.key.width() as f32;
                // A finer map covers the small stacks in the middle of this one.
                let matters = !matches!(purpose, Purpose::Shadow { texel, .. }
                    if width < 6.0 * texel && min.x.hypot(min.z) < 200.0 * texel);
                matters && frustum.touches(min, Vec3A::new(width, drawn.content.heights[1], width))
            })
            .collect();
        // Near to far spares hidden pixels; by page within a level spares rebinding.
        visible.sort_by_cached_key(|drawn| {
            let middle = drawn.key.min_corner_from(eye) + drawn.key.width() as f64 / 2.0;
            (drawn.key.level, drawn.content.page.number, middle.with_y(0.0).length_squared() as u64)
        });
        let mut list = Self::default();
        visible.into_iter().for_each(|drawn| list.add(drawn, eye, &frustum, purpose));
        list
    }

    fn add(
        &mut self,
        drawn: &'a Drawn<Arc<GpuStack>>,
        eye: DVec3,
        frustum: &Frustum,
        purpose: Purpose,
    ) {
        let stack = &*drawn.content;
        let voxel_size = drawn.key.voxel_size().as_vec3a();
        let size = voxel_size * CHUNK_SIDE as f32;
        for node in &stack.nodes {
            let min = node.key.min_corner_from(eye).as_vec3a();
            if !frustum.touches(min, size) {
                continue;
            }
            let instance = self.instances.len() as u32;
            self.instances.push(NodeInstance {
                corner: min.into(),
                voxel_size: voxel_size.into(),
                map_corner: stack.map_corner.as_vec2().into(),
            });
            let call_for =
                |quads| Call { page: &stack.page, instance, quads: stack.in_page(quads) };
            let call = |part| call_for(node.quads(part));
            let can_show = |face: &Face| purpose.can_show(*face, min, size);
            let distance = match purpose {
                Purpose::Picture { sight: Some(sight), .. } => sight.length(),
                _ => Vec3A::ZERO.clamp(min, min + size).length(),
            };
            let solid = match purpose {
                Purpose::Picture { texture_reach, .. } if distance < texture_reach => {
                    &mut self.textured
                }
                _ => &mut self.plain,
            };
            for face in Face::CUBE.into_iter().filter(can_show) {
                if stack.clusters.is_empty() {
                    solid.push(call(Part::Opaque(face)));
                }
                for cluster in Cluster::within(&stack.clusters, node.quads(Part::Opaque(face))) {
                    let min = min + cluster.min.as_vec3a() * voxel_size;
                    let size = (cluster.max - cluster.min).as_vec3a() * voxel_size;
                    if purpose.can_show(face, min, size) && frustum.touches(min, size) {
                        solid.push(call_for(cluster.quads.clone()));
                    }
                }
            }
            let open_sides = Face::WALLS.into_iter().zip(drawn.seams).filter(|side| side.1);
            let seams = open_sides.map(|side| side.0).filter(can_show);
            seams.for_each(|face| solid.push(call(Part::Seam(face))));

            match purpose {
                // Holes smaller than a texel would only make noise.
                Purpose::Shadow { texel, .. } if texel > 0.1 => solid.push(call(Part::Leaves)),
                Purpose::Shadow { .. } => self.cut_out.push(call(Part::Leaves)),
                Purpose::Picture { plant_reach, .. } => {
                    self.cut_out.push(call(Part::Leaves));
                    if distance < plant_reach {
                        self.cut_out.push(call(Part::Plants));
                    }
                    self.water.push(call(Part::Water));
                }
            }
        }
    }
}

impl<'a> Calls<'a> {
    fn push(&mut self, call: Call<'a>) {
        match self.0.last_mut() {
            _ if call.quads.is_empty() => {}
            Some(last) if last.instance == call.instance && last.quads.end == call.quads.start => {
                last.quads.end = call.quads.end;
            }
            _ => self.0.push(call),
        }
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: impl FnOnce() -> wgpu::RenderPipeline,
    ) {
        if !self.0.is_empty() {
            pass.set_pipeline(&pipeline());
        }
        for calls in self.0.chunk_by(|first, second| first.page.number == second.page.number) {
            pass.set_bind_group(1, &calls[0].page.bind_group, &[]);
            for Call { instance, quads, .. } in calls {
                for first in quads.clone().step_by(QUADS_PER_DRAW as usize) {
                    let count = (quads.end - first).min(QUADS_PER_DRAW);
                    pass.draw_indexed(0..count * 6, first as i32 * 4, *instance..instance + 1);
                }
            }
        }
    }
}

/// The planes around what a pass can see, facing inwards.
struct Frustum([Vec4; 6]);

impl Frustum {
    fn of(clip_from_point: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_point.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    fn touches(&self, min: Vec3A, size: Vec3A) -> bool {
        self.0.iter().all(|plane| {
            let normal = Vec3A::from_vec4(*plane);
            normal.dot(min) + normal.max(Vec3A::ZERO).dot(size) + plane.w >= 0.0
        })
    }
}
