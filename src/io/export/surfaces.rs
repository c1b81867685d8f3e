//! The faces of a model that show, merged by the game's own mesher.

use std::collections::BTreeMap;

use bevy::math::Vec3;
use blockpath_voxel::mesh::{Face, MeshStyle, Mesher, Occlusion, Part, Quad};
use blockpath_voxel::{
    Anchor, BlockId, CHUNK_SIDE, ColumnLook, ColumnPos, Level, NodeKey, Patch, Volume,
};
use rayon::prelude::*;

use super::Model;

/// With no picture to cut it out, a plant is a tuft: this wide at the top, and this high.
const TUFT_WIDTH: f32 = 0.5;
const TUFT_HEIGHT: f32 = 0.75;
/// The box is meshed this far up, since under a volume is stone, which would hide its underside.
const LIFT: usize = 1;

/// A block, and whether these are its sides, where those have a colour of their own.
pub(super) type Look = (BlockId, bool);

/// A rectangle, or a plant's triangle. It stays packed, at a sixth of its size in a file.
pub(super) struct Facet {
    quad: Quad,
    /// The lowest corner of the quad's node.
    node: Vec3,
}

/// The facets of each look.
pub(super) fn surfaces(model: &Model) -> BTreeMap<Look, Vec<Facet>> {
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
    let mut surfaces = BTreeMap::<Look, Vec<Facet>>::new();
    for mesh in meshes {
        for (node, part) in
            mesh.nodes.iter().flat_map(|it| parts.clone().map(move |part| (it, part)))
        {
            let corner = node.key.min_corner().as_vec3() - Vec3::Y * LIFT as f32;
            for quad in node.quads(part).map(|index| mesh.quads[index as usize]) {
                let block = if part == Part::Water { BlockId::WATER } else { quad.block() };
                let is_side = block.block().side.is_some() && quad.face() != Face::Up;
                surfaces.entry((block, is_side)).or_default().push(Facet { quad, node: corner });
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
            return self.quad.face().normal().as_vec3();
        }
        let [first, second, third, _] = self.outline();
        (second - first).cross(third - first).normalize()
    }

    fn is_plant(&self) -> bool {
        Face::PLANT.contains(&self.quad.face())
    }

    /// Its corners. A triangle ends with its first again.
    fn outline(&self) -> [Vec3; 4] {
        let Self { quad, node } = *self;
        let (face, voxel) = (quad.face(), node + quad.voxel().as_vec3());
        if self.is_plant() {
            let turn = if face == Face::Diagonal { 1.0 } else { -1.0 };
            let across = Vec3::new(1.0, 0.0, turn) * 0.5 * TUFT_WIDTH;
            let root = voxel + Vec3::new(0.5, 0.0, 0.5);
            let top = root + Vec3::Y * TUFT_HEIGHT;
            return [root, top + across, top - across, root];
        }
        let normal = face.normal().as_vec3();
        let [mut along, mut up] =
            [0, 1].map(|it| face.axes()[it].as_vec3() * quad.size()[it] as f32);
        if along.cross(up).dot(normal) < 0.0 {
            (along, up) = (up, along);
        }
        let corner = voxel + normal.max(Vec3::ZERO);
        [corner, corner + along, corner + along + up, corner + up]
    }
}
