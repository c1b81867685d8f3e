//! The faces of a model that show, merged by the game's own mesher.

use std::collections::BTreeMap;

use bevy::math::{U16Vec3, Vec3};
use blockpath_voxel::mesh::{Face, MeshStyle, Mesher, Occlusion, Part};
use blockpath_voxel::{
    Anchor, BlockId, CHUNK_SIDE, ColumnLook, ColumnPos, Level, NodeKey, Patch, Volume,
};
use rayon::prelude::*;

use super::Model;
use super::colors::Material;

/// With no picture to cut it out, a plant is a tuft: this wide at the top, and this high.
const TUFT_WIDTH: f32 = 0.5;
const TUFT_HEIGHT: f32 = 0.75;
/// The box is meshed this far up, since under a volume is stone, which would hide its underside.
const LIFT: usize = 1;
/// How far a blended colour may be from the true one, as a share of the range that the eye sees.
const COLOR_TOLERANCE: f32 = 0.02;

/// A rectangle, or a plant's triangle. It stays packed, at a tenth of its size in a file.
#[derive(Clone, Copy)]
pub(super) struct Facet {
    face: Face,
    /// Its lowest block, in the box.
    voxel: U16Vec3,
    /// In blocks, along [`Face::axes`].
    size: [u8; 2],
}

/// The facets of each material.
pub(super) fn surfaces(model: &Model) -> BTreeMap<Material, Vec<Facet>> {
    let starts = |axis: usize| (0..model.size[axis] as i64).step_by(CHUNK_SIDE as usize);
    let corners = starts(0).flat_map(|x| starts(2).map(move |z| ColumnPos::new(x, z)));
    let stacks: Vec<_> =
        corners.map(|corner| NodeKey::stack_over(Anchor::WORLD, Level::BLOCKS, corner)).collect();
    let style = MeshStyle { occlusion: Occlusion::Off, cut_out_leaves: false };
    let meshes: Vec<_> = stacks
        .into_par_iter()
        .map_init(Mesher::new, |mesher, stack| mesher.mesh(stack, &patch(model, stack), style))
        .collect();

    let parts = Face::CUBE.map(Part::Opaque).into_iter().chain([Part::Plants, Part::Water]);
    let mut surfaces = BTreeMap::<Material, Vec<Facet>>::new();
    for mesh in meshes {
        for (node, part) in
            mesh.nodes.iter().flat_map(|it| parts.clone().map(move |part| (it, part)))
        {
            let corner = node.key.min_corner().as_vec3() - Vec3::Y * LIFT as f32;
            for quad in node.quads(part).map(|index| mesh.quads[index as usize]) {
                let block = if part == Part::Water { BlockId::WATER } else { quad.block() };
                let is_side = block.block().side.is_some() && quad.face() != Face::Up;
                let material = Material { block, is_side };
                let voxel = (corner + quad.voxel().as_vec3()).as_u16vec3();
                let facet =
                    Facet { face: quad.face(), voxel, size: quad.size().map(|it| it as u8) };
                facet.divide(model, material, surfaces.entry(material).or_default());
            }
        }
    }
    surfaces
}

/// The part of the box that meshing a stack reads, with air all round.
fn patch(model: &Model, stack: NodeKey) -> Patch {
    let ([width, height, depth], footprint) = (model.size, Mesher::footprint(stack));
    let mut volume = Volume::new(footprint, 0..(LIFT + height) as i32);
    // Columns that follow each other along z read the same lines of the cache.
    for (x, z) in (0..footprint.width).flat_map(|x| (0..footprint.depth).map(move |z| (x, z))) {
        let place = footprint.column(x, z);
        if (0..width as i64).contains(&place.x) && (0..depth as i64).contains(&place.z) {
            let column = model.column(place.x as usize, place.z as usize);
            volume.column_mut(x, z)[LIFT..].iter_mut().zip(column).for_each(|(to, it)| *to = it);
        }
    }
    Patch { volume, columns: vec![ColumnLook::default(); footprint.area()] }
}

fn color_at(model: &Model, material: Material, point: Vec3) -> Vec3 {
    material.color(model.climate(point.x as usize, point.z as usize))
}

impl Facet {
    pub fn corner_count(&self) -> usize {
        if self.is_plant() { 3 } else { 4 }
    }

    /// They run anticlockwise, seen from its front.
    pub fn corners(&self) -> impl Iterator<Item = Vec3> + use<> {
        self.outline().into_iter().take(self.corner_count())
    }

    pub fn normal(&self) -> Vec3 {
        if !self.is_plant() {
            return self.face.normal().as_vec3();
        }
        let [first, second, third, _] = self.outline();
        (second - first).cross(third - first).normalize()
    }

    /// The linear colour at each of its corners.
    pub fn colors(&self, model: &Model, material: Material) -> impl Iterator<Item = Vec3> {
        self.corners().map(move |corner| color_at(model, material, corner))
    }

    /// Adds it to `surface`, in pieces that can each be shaded from their corners.
    fn divide(self, model: &Model, material: Material, surface: &mut Vec<Self>) {
        // The climate is the same all the way up a wall.
        let spans = [self.size[0], if self.face.is_level() { self.size[1] } else { 1 }];
        if spans == [1, 1] || !material.varies() || self.blends_truly(model, material, spans) {
            return surface.push(self);
        }
        let side = usize::from(spans[1] > spans[0]);
        let (mut first, mut second) = (self, self);
        first.size[side] /= 2;
        second.size[side] -= first.size[side];
        second.voxel += self.face.axes()[side].as_u16vec3() * u16::from(first.size[side]);
        [first, second].into_iter().for_each(|half| half.divide(model, material, surface));
    }

    /// Whether its two triangles give nearly the right colour at every block's corner.
    fn blends_truly(&self, model: &Model, material: Material, [width, height]: [u8; 2]) -> bool {
        let corner = self.outline()[0];
        let [along, up] = self.face.axes().map(|axis| axis.as_vec3());
        let color = |i: u8, k: u8| {
            color_at(model, material, corner + along * f32::from(i) + up * f32::from(k))
        };
        let (first, last) = (color(0, 0), color(width, height));
        let (end_along, end_up) = (color(width, 0), color(0, height));
        (0..=width).flat_map(|i| (0..=height).map(move |k| (i, k))).all(|(i, k)| {
            let (u, v) = (f32::from(i) / f32::from(width), f32::from(k) / f32::from(height));
            let between = if u > v { end_along } else { end_up };
            let blend = first + (between - first) * u.max(v) + (last - between) * u.min(v);
            blend.map(f32::sqrt).abs_diff_eq(color(i, k).map(f32::sqrt), COLOR_TOLERANCE)
        })
    }

    fn is_plant(&self) -> bool {
        Face::PLANT.contains(&self.face)
    }

    /// Its corners. A triangle ends with its first again.
    fn outline(&self) -> [Vec3; 4] {
        let (face, voxel) = (self.face, self.voxel.as_vec3());
        if self.is_plant() {
            let turn = if face == Face::Diagonal { 1.0 } else { -1.0 };
            let across = Vec3::new(1.0, 0.0, turn) * 0.5 * TUFT_WIDTH;
            let root = voxel + Vec3::new(0.5, 0.0, 0.5);
            let top = root + Vec3::Y * TUFT_HEIGHT;
            return [root, top + across, top - across, root];
        }
        let normal = face.normal().as_vec3();
        let [mut along, mut up] =
            [0, 1].map(|it| face.axes()[it].as_vec3() * f32::from(self.size[it]));
        if along.cross(up).dot(normal) < 0.0 {
            (along, up) = (up, along);
        }
        let corner = voxel + normal.max(Vec3::ZERO);
        [corner, corner + along, corner + along + up, corner + up]
    }
}
