//! Takes a stack through the stages of meshing, a node at a time.

use fearless_simd::{Simd, dispatch};
use glam::I64Vec3;

use super::classify::Classes;
use super::creases::Creases;
use super::greedy::{Faces, Rectangle};
use super::light::{LIGHT_MARGIN, Light};
use super::node::Node;
use super::queue::Queue;
use super::shade::{DAYLIGHT, Front, UNOCCLUDED};
use super::{Face, MeshStyle, Part, Quad, StackMesh, grid, seam};
use crate::{BlockId, Footprint, Level, NodeKey, Patch};

/// Builds meshes. It holds a few hundred kilobytes of scratch space, so keep one per thread.
pub struct Mesher {
    pub(super) instructions: fearless_simd::Level,
    classes: Classes,
    light: Light,
    creases: Creases,
    faces: Faces,
    queue: Queue,
    parts: [Vec<Quad>; Part::COUNT],
}

impl Mesher {
    /// A mesher that uses the widest vector instructions of this processor.
    pub fn new() -> Box<Self> {
        Box::new(Self {
            instructions: fearless_simd::Level::new(),
            classes: Classes::EMPTY,
            light: Light::DAYLIT,
            creases: Creases::NONE,
            faces: Faces::NONE,
            queue: Queue::EMPTY,
            parts: Default::default(),
        })
    }

    /// How many columns around a stack meshing reads. Coarse levels have no caves to light.
    pub fn margin(level: Level) -> usize {
        if level == Level::BLOCKS { LIGHT_MARGIN } else { 1 }
    }

    /// The columns that meshing a stack reads.
    pub fn footprint(stack: NodeKey) -> Footprint {
        stack.footprint().grown(Self::margin(stack.level))
    }

    /// Meshes a stack from the patch over its [`Mesher::footprint`].
    pub fn mesh(&mut self, stack: NodeKey, patch: &Patch, style: MeshStyle) -> StackMesh {
        let footprint = patch.volume.footprint();
        assert_eq!(footprint, Self::footprint(stack), "the patch must be the stack's own");
        let layers = patch.volume.layers();
        let mut mesh = StackMesh::default();
        self.light.start_stack();
        for layer in (0..layers.end).rev() {
            if layers.contains(&layer) {
                dispatch!(self.instructions, simd => self.mesh_node(simd, patch, layer, style));
            } else {
                for face in Face::WALLS {
                    self.parts[Part::Seam(face).index()].push(seam::of_stone(face));
                }
            }
            mesh.append(stack.shifted(I64Vec3::Y * i64::from(layer)), &mut self.parts);
        }
        mesh
    }

    #[inline(always)]
    fn mesh_node<S: Simd>(&mut self, simd: S, patch: &Patch, layer: i32, style: MeshStyle) {
        let node = Node::new(patch, layer);
        if node.level() == Level::BLOCKS && !self.light.read(simd, &patch.volume, layer) {
            return;
        }
        self.classes.read(simd, node, style);
        for face in Face::WALLS {
            seam::mesh(node, face, &self.classes, &mut self.parts[Part::Seam(face).index()]);
        }
        if self.classes.is_blank() {
            return;
        }
        self.light.flood();
        self.find_creases(style);
        // Spelt out, so that each direction compiles to its own straight loops.
        self.mesh_faces(simd, node, Face::West, style);
        self.mesh_faces(simd, node, Face::East, style);
        self.mesh_faces(simd, node, Face::North, style);
        self.mesh_faces(simd, node, Face::South, style);
        self.mesh_faces(simd, node, Face::Up, style);
        self.mesh_faces(simd, node, Face::Down, style);
        self.mesh_plants(simd, node);
    }

    #[inline(always)]
    fn find_creases(&mut self, style: MeshStyle) {
        let Light { sky: [high, middle, low], block_light: [bright, faint], .. } = &self.light;
        let occluders = self.classes.occluders(style.occlusion);
        if self.light.has_emitters {
            self.creases.find([occluders, high, middle, low, bright, faint]);
        } else if self.light.varies() {
            self.creases.find([occluders, high, middle, low]);
        } else {
            self.creases.find([occluders]);
        }
    }

    #[inline(always)]
    fn mesh_faces<S: Simd>(&mut self, simd: S, node: Node, face: Face, style: MeshStyle) {
        let Self { classes, light, creases, faces, queue, parts, .. } = self;
        if !faces.find(face, classes, creases) {
            return;
        }
        let occluders = classes.occluders(style.occlusion);
        let leaves = if style.cut_out_leaves { Part::Leaves } else { Part::Opaque(face) };
        faces.merge(
            simd,
            face,
            queue,
            light.varies().then_some(&light.shaded),
            #[inline(always)]
            |Rectangle { column, y, size, daylit }| {
                let voxel = column.voxel(y);
                let bit = (voxel.y + grid::FLOOR).wrapping_add_signed(face.normal().y);
                let front = Front { face, column: grid::ahead(column.index(), face), bit };
                let corners = front.ambient_occlusion(occluders)
                    | if daylit { DAYLIGHT } else { front.light(light) };
                let block = node.block(voxel);
                let (part, material) = if block.0 < BlockId::FIRST_LEAVES {
                    (Part::Water.index(), node.water_drop(voxel))
                } else {
                    let opaque = Part::Opaque(face).index();
                    (
                        std::hint::select_unpredictable(block.is_opaque(), opaque, leaves.index()),
                        block.0,
                    )
                };
                parts[part].push(Quad::new(face, voxel, size, material, corners));
            },
        );
    }

    #[inline(always)]
    fn mesh_plants<S: Simd>(&mut self, simd: S, node: Node) {
        let Self { classes, light, queue, parts, .. } = self;
        queue.drain(
            simd,
            &mut classes.plant,
            #[inline(always)]
            |column, y| {
                let voxel = column.voxel(y);
                let front =
                    Front { face: Face::Up, column: column.index(), bit: voxel.y + grid::FLOOR };
                let (block, corners) = (node.block(voxel), UNOCCLUDED | front.light(light));
                let halves =
                    Face::PLANT.map(|face| Quad::new(face, voxel, [1, 1], block.0, corners));
                parts[Part::Plants.index()].extend(halves);
            },
        );
    }
}
