//! Sorts the quads that a pass can see by how they are shaded.

use std::ops::Range;

use bevy::math::Vec3A;
use blockpath_voxel::CHUNK_SIDE;
use blockpath_voxel::cull::Bounds;
use blockpath_voxel::mesh::{Face, Part};
use bytemuck::{Pod, Zeroable};

use super::arena::Page;
use super::culling::{Culler, Purpose};
use super::scene::SceneStack;

/// Mirrors `Node` in quads.wgsl.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct NodeInstance {
    corner: [f32; 3],
    voxel_size: [f32; 3],
    map_corner: [f32; 2],
}

/// The draws of one layer in one pass.
#[derive(Default)]
pub(super) struct DrawList<'a> {
    pub textured: Draws<'a>,
    pub plain: Draws<'a>,
    pub cut_out: Draws<'a>,
    pub water: Draws<'a>,
}

#[derive(Default)]
pub(super) struct Draws<'a> {
    pub list: Vec<Draw<'a>>,
    pub quads: u32,
}

/// Quads of one node that lie together in a page.
pub(super) struct Draw<'a> {
    pub page: &'a Page,
    pub instance: u32,
    pub quads: Range<u32>,
}

impl<'a> DrawList<'a> {
    /// Adds what `culler` sees of a stack, with an instance for each of its nodes that shows.
    pub fn add(&mut self, stack: &'a SceneStack, culler: &Culler, nodes: &mut Vec<NodeInstance>) {
        if !culler.needs(stack) {
            return;
        }
        let (gpu, voxel_size, corner) = (&*stack.gpu, stack.voxel_size, culler.corner_of(stack));
        let size = voxel_size * CHUNK_SIDE as f32;
        // Most nodes are buried rock, of which only a seam could show.
        let has_seams = stack.seams != [false; 4];
        for node in gpu.nodes.iter().filter(|node| has_seams || node.has_surface()) {
            let min = corner + Vec3A::Y * size.y * node.key.offset.y as f32;
            let whole = Bounds { min, max: min + size };
            if !culler.takes_in(whole) {
                continue;
            }
            let instance = nodes.len() as u32;
            nodes.push(NodeInstance {
                corner: min.into(),
                voxel_size: voxel_size.into(),
                map_corner: gpu.map_corner.as_vec2().into(),
            });
            let draw_of = |quads| Draw { page: &gpu.page, instance, quads: gpu.in_page(quads) };
            let draw = |part| draw_of(node.quads(part));
            let distance = culler.distance_to(whole);
            let solid = match culler.purpose {
                Purpose::Picture { texture_reach, .. } if distance < texture_reach => {
                    &mut self.textured
                }
                _ => &mut self.plain,
            };
            let facing = culler.facing(whole);
            for face in Face::CUBE.into_iter().filter(|&face| facing[face as usize]) {
                let Some(cull_data) = &gpu.cull_data else {
                    solid.push(draw(Part::Opaque(face)));
                    continue;
                };
                for cluster in cull_data.clusters(node.quads(Part::Opaque(face))) {
                    let bounds = cluster.bounds.placed(min, voxel_size);
                    if culler.facing(bounds)[face as usize] && culler.takes_in(bounds) {
                        solid.push(draw_of(cluster.quads.clone()));
                    }
                }
            }
            let open_sides = Face::WALLS.into_iter().zip(stack.seams).filter(|side| side.1);
            let seams = open_sides.map(|side| side.0).filter(|&face| facing[face as usize]);
            seams.for_each(|face| solid.push(draw(Part::Seam(face))));

            match culler.purpose {
                // Holes smaller than a texel would only make noise.
                Purpose::Shadow { texel, .. } if texel > 0.1 => solid.push(draw(Part::Leaves)),
                Purpose::Shadow { .. } => self.cut_out.push(draw(Part::Leaves)),
                Purpose::Picture { plant_reach, .. } => {
                    self.cut_out.push(draw(Part::Leaves));
                    if distance < plant_reach {
                        self.cut_out.push(draw(Part::Plants));
                    }
                    self.water.push(draw(Part::Water));
                }
            }
        }
    }
}

impl<'a> Draws<'a> {
    fn push(&mut self, draw: Draw<'a>) {
        self.quads += draw.quads.len() as u32;
        match self.list.last_mut() {
            _ if draw.quads.is_empty() => {}
            Some(last) if last.instance == draw.instance && last.quads.end == draw.quads.start => {
                last.quads.end = draw.quads.end;
            }
            _ => self.list.push(draw),
        }
    }
}
