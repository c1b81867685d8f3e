//! Sorts the quads that a pass can see by pipeline, and draws them in few calls.

use std::ops::Range;
use std::sync::Arc;

use blockpath_voxel::CHUNK_SIDE;
use blockpath_voxel::cull::Bounds;
use blockpath_voxel::mesh::{Face, Part};
use blockpath_voxel::stream::Drawn;
use bytemuck::{Pod, Zeroable};

use super::sight::{Purpose, Sight};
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

impl<'a> DrawList<'a> {
    pub fn new(layer: &'a Layer, view: PassView, purpose: Purpose) -> Self {
        let (sight, mut stacks) = Sight::new(layer, view, purpose);
        // Near to far spares hidden pixels; by page within a level spares rebinding.
        stacks.sort_by_cached_key(|drawn| {
            let middle = drawn.key.min_corner_from(sight.eye) + drawn.key.width() as f64 / 2.0;
            (drawn.key.level, drawn.content.page.number, middle.with_y(0.0).length_squared() as u64)
        });
        let mut list = Self::default();
        stacks.into_iter().for_each(|drawn| list.add(drawn, &sight));
        list
    }

    fn add(&mut self, drawn: &'a Drawn<Arc<GpuStack>>, sight: &Sight) {
        let (stack, purpose) = (&*drawn.content, sight.purpose);
        let voxel_size = drawn.key.voxel_size().as_vec3a();
        for node in &stack.nodes {
            let min = node.key.min_corner_from(sight.eye).as_vec3a();
            let whole = Bounds { min, max: min + voxel_size * CHUNK_SIDE as f32 };
            if !sight.takes_in(whole) {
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
            let distance = sight.distance_to(whole);
            let solid = match purpose {
                Purpose::Picture { texture_reach, .. } if distance < texture_reach => {
                    &mut self.textured
                }
                _ => &mut self.plain,
            };
            for face in Face::CUBE.into_iter().filter(|&face| sight.faces(face, whole)) {
                let Some(outline) = &stack.outline else {
                    solid.push(call(Part::Opaque(face)));
                    continue;
                };
                for cluster in outline.clusters(node.quads(Part::Opaque(face))) {
                    let bounds = cluster.bounds.placed(min, voxel_size);
                    if sight.faces(face, bounds) && sight.takes_in(bounds) {
                        solid.push(call_for(cluster.quads.clone()));
                    }
                }
            }
            let open_sides = Face::WALLS.into_iter().zip(drawn.seams).filter(|side| side.1);
            let seams = open_sides.map(|side| side.0).filter(|&face| sight.faces(face, whole));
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
