//! Binary greedy meshing, with ambient occlusion and light.
//!
//! A column of voxels is a bit mask, so finding faces and deciding which may merge are a few
//! whole-array bit operations. Only finished quads are looked at one by one.

mod classify;
mod column_map;
mod greedy;
mod grid;
mod light;
mod quad;
mod shade;
#[cfg(test)]
mod tests;

use std::ops::Range;

use fearless_simd::{Simd, dispatch};
use glam::{I64Vec3, UVec3};

use self::classify::Classes;
pub use self::column_map::ColumnMap;
use self::greedy::{Faces, Rectangle};
use self::grid::{Masks, NODE, X, Z};
use self::light::{LIGHT_MARGIN, Light};
pub use self::quad::{Corner, Face, Quad};
use self::shade::{Creases, Shade};
use crate::volume::Windows;
use crate::{BlockId, BlockKind, Footprint, Level, NodeKey, Patch};

const UNLIT: Corner = Corner { sky: 0, ..Corner::DAYLIT };
/// The corners of a seam that lies deep, where only a cave can show it.
const BURIED: u32 = Corner::pack([UNLIT; 4]);
/// The corners of a seam that comes up to the surface.
const SURFACING: u32 = Corner::pack([UNLIT, UNLIT, Corner::DAYLIT, Corner::DAYLIT]);

/// What to spend quads on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MeshStyle {
    /// What darkens the corners beside it. The less does, the more faces merge.
    pub occlusion: Occlusion,
    /// Whether leaves can be seen through, or are solid.
    pub cut_out_leaves: bool,
}

/// The voxels that darken the corners beside them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occlusion {
    /// None do.
    Off,
    /// Solids do.
    Solids,
    /// Solids and leaves do.
    Cubes,
}

/// A set of a node's quads that is drawn, or skipped, as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// Solid faces that look one way.
    Opaque(Face),
    /// Buried faces on one side of the node. They close the gap to a neighbour of another level.
    Seam(Face),
    /// Leaves with holes, seen from both sides.
    Leaves,
    /// Grass, flowers and weed.
    Plants,
    /// The surface of water.
    Water,
}

impl Part {
    const COUNT: usize = 15;

    const fn index(self) -> usize {
        match self {
            Self::Opaque(face) => face as usize,
            Self::Seam(face) => Face::CUBE.len() + face as usize,
            Self::Leaves => 12,
            Self::Plants => 13,
            Self::Water => 14,
        }
    }
}

/// Where one node's quads are among those of its stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NodeMesh {
    /// The node.
    pub key: NodeKey,
    starts: [u32; Part::COUNT + 1],
}

impl NodeMesh {
    /// The quads of one part, as a range of [`StackMesh::quads`].
    pub fn quads(&self, part: Part) -> Range<u32> {
        self.starts[part.index()]..self.starts[part.index() + 1]
    }

    /// Whether it has any quads but seams.
    pub fn has_surface(&self) -> bool {
        let seams: usize = Face::WALLS.iter().map(|&face| self.quads(Part::Seam(face)).len()).sum();
        (self.starts[0]..self.starts[Part::COUNT]).len() > seams
    }
}

/// The meshes of a stack of nodes.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StackMesh {
    /// The nodes that have any quads, from the top down.
    pub nodes: Vec<NodeMesh>,
    /// The quads of them all.
    pub quads: Vec<Quad>,
}

impl StackMesh {
    /// Drops every part of a node that `keep` refuses.
    pub fn retain(&mut self, keep: impl Fn(NodeKey, Part) -> bool) {
        let all = std::mem::take(&mut self.quads);
        let sided = [Part::Opaque, Part::Seam].into_iter().flat_map(|part| Face::CUBE.map(part));
        let parts = sided.chain([Part::Leaves, Part::Plants, Part::Water]);
        self.nodes.retain_mut(|node| {
            let mut starts = [self.quads.len() as u32; Part::COUNT + 1];
            for part in parts.clone() {
                let Range { start, end } = node.quads(part);
                if start < end && keep(node.key, part) {
                    self.quads.extend(&all[start as usize..end as usize]);
                }
                starts[part.index() + 1] = self.quads.len() as u32;
            }
            node.starts = starts;
            starts[0] < starts[Part::COUNT]
        });
    }
}

/// Builds meshes. It holds a few hundred kilobytes of scratch space, so keep one per thread.
pub struct Mesher {
    instructions: fearless_simd::Level,
    classes: Classes,
    light: Light,
    creases: Creases,
    faces: Faces,
    parts: [Vec<Quad>; Part::COUNT],
}

/// One node of a patch.
#[derive(Clone, Copy)]
struct Node<'a> {
    patch: &'a Patch,
    /// Columns between the patch's edge and the grid's.
    inset: usize,
    layer: i32,
    windows: Windows<'a>,
    style: MeshStyle,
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
        let inset = (footprint.width - grid::SIDE) / 2;
        let layers = patch.volume.layers();
        let mut mesh = StackMesh::default();
        self.light.start_stack();
        for layer in (0..layers.end).rev() {
            if layers.contains(&layer) {
                let (node, instructions) = (
                    Node {
                        patch,
                        inset,
                        layer,
                        windows: patch.volume.windows(inset, layer),
                        style,
                    },
                    self.instructions,
                );
                dispatch!(instructions, simd => self.mesh_node(simd, node));
            } else {
                self.mesh_buried_node();
            }
            self.finish_node(stack.shifted(I64Vec3::Y * i64::from(layer)), &mut mesh);
        }
        mesh
    }

    #[inline(always)]
    fn mesh_node<S: Simd>(&mut self, simd: S, node: Node) {
        self.classes.read(simd, node.patch, node.inset, node.layer, node.style);
        if node.inset > 0 {
            self.light.read(simd, &node.patch.volume, node.layer);
        }
        for face in Face::WALLS {
            self.mesh_seam(node, face);
        }
        if self.classes.is_buried() {
            return;
        }
        self.light.flood();
        self.creases.find(Shade { occluders: &self.classes.occluding, light: &self.light });
        // Spelt out, so that each direction compiles to its own straight loop.
        self.creases.face(Face::West);
        self.mesh_faces(node, Face::West, |masks, column| masks[column - X]);
        self.mesh_faces(node, Face::East, |masks, column| masks[column + X]);
        self.creases.face(Face::North);
        self.mesh_faces(node, Face::North, |masks, column| masks[column - Z]);
        self.mesh_faces(node, Face::South, |masks, column| masks[column + Z]);
        self.creases.face(Face::Up);
        self.mesh_faces(node, Face::Up, |masks, column| masks[column] >> 1);
        self.mesh_faces(node, Face::Down, |masks, column| masks[column] << 1);
        self.mesh_plants(node);
    }

    #[inline(always)]
    fn mesh_faces(&mut self, node: Node, face: Face, in_front: impl Fn(&Masks, usize) -> u64) {
        let Self { classes, light, creases, faces, parts, .. } = self;
        let mut any_shown = 0;
        for column in grid::COLUMNS {
            faces.shown[column] = classes.faces(column, |masks| in_front(masks, column));
            any_shown |= faces.shown[column];
        }
        if any_shown == 0 {
            return;
        }
        for (side, axis) in face.axes().into_iter().enumerate() {
            let (same, ends) = (&classes.same[axis.max_position()], &creases.ends[side]);
            grid::fill(&mut faces.joins[side], |column| same[column] & !in_front(ends, column));
        }

        let shade = Shade { occluders: &classes.occluding, light };
        let normal = face.normal();
        let ahead = normal.x as isize + normal.z as isize * Z as isize;
        faces.merge(
            face,
            #[inline(always)]
            |rectangle| {
                let Rectangle { x, z, bit, size } = rectangle;
                let front = grid::index(x, z).wrapping_add_signed(ahead);
                let corners = shade.corners(face, front, bit.wrapping_add_signed(normal.y));
                let block = node.block(x, bit, z);
                let (part, material) = match block.kind() {
                    BlockKind::Leaves if node.style.cut_out_leaves => (Part::Leaves, block.0),
                    BlockKind::Water | BlockKind::SeaPlant => (Part::Water, node.water_drop(x, z)),
                    _ => (Part::Opaque(face), block.0),
                };
                let quad = Quad::new(face, voxel(x, bit, z), size, material, corners);
                parts[part.index()].push(quad);
            },
        );
    }

    /// Seams show only as slivers, so each run of solids is one quad of its top block.
    fn mesh_seam(&mut self, node: Node, face: Face) {
        let edge = if face.normal().element_sum() < 0 { 1 } else { NODE };
        let place = |along| if face.normal().x == 0 { (along, edge) } else { (edge, along) };
        let buried = |along| {
            let (x, z) = place(along);
            let outside = glam::IVec3::new(x as i32, 0, z as i32) + face.normal();
            let outside = grid::index(outside.x as usize, outside.z as usize);
            self.classes.cube[grid::index(x, z)] & self.classes.hiding[outside] & grid::OWN
        };
        let mut along = 1;
        while along <= NODE {
            let (mut solids, (x, z)) = (buried(along), place(along));
            let width = (along..=NODE).take_while(|&next| buried(next) == solids).count();
            while solids != 0 {
                let bit = solids.trailing_zeros();
                let height = (solids >> bit).trailing_ones();
                solids &= u64::MAX << (bit + height);
                let (size, top) = ([width as u32, height], node.block(x, bit + height - 1, z));
                let over = !self.classes.cube[grid::index(x, z)] & grid::ALL;
                let light = if over >> (bit + height) == 0 { BURIED } else { SURFACING };
                let quad = Quad::new(face, voxel(x, bit, z), size, top.0, light);
                self.parts[Part::Seam(face).index()].push(quad);
            }
            along += width;
        }
    }

    #[inline(always)]
    fn mesh_plants(&mut self, node: Node) {
        for z in 1..NODE + 1 {
            for x in 1..NODE + 1 {
                let column = grid::index(x, z);
                let mut plants = self.classes.plant[column] & grid::OWN;
                while plants != 0 {
                    let bit = plants.trailing_zeros();
                    plants &= plants - 1;
                    let shade = Shade { occluders: &grid::EMPTY, light: &self.light };
                    let (corners, block) =
                        (shade.corners(Face::Up, column, bit), node.block(x, bit, z));
                    let halves = Face::PLANT
                        .map(|face| Quad::new(face, voxel(x, bit, z), [1, 1], block.0, corners));
                    self.parts[Part::Plants.index()].extend(halves);
                }
            }
        }
    }

    /// A node of plain stone has nothing but its seams.
    fn mesh_buried_node(&mut self) {
        for face in Face::WALLS {
            let voxel = face.normal().max(glam::IVec3::ZERO).as_uvec3() * (NODE as u32 - 1);
            let quad = Quad::new(face, voxel, [NODE as u32; 2], BlockId::STONE.0, BURIED);
            self.parts[Part::Seam(face).index()].push(quad);
        }
    }

    fn finish_node(&mut self, key: NodeKey, mesh: &mut StackMesh) {
        let mut starts = [mesh.quads.len() as u32; Part::COUNT + 1];
        mesh.quads.reserve(self.parts.iter().map(Vec::len).sum());
        for (part, end) in self.parts.iter_mut().zip(&mut starts[1..]) {
            mesh.quads.append(part);
            *end = mesh.quads.len() as u32;
        }
        if starts[0] < starts[Part::COUNT] {
            mesh.nodes.push(NodeMesh { key, starts });
        }
    }
}

impl Node<'_> {
    #[inline(always)]
    fn block(self, x: usize, bit: u32, z: usize) -> BlockId {
        BlockId(self.windows.at(x, z)[bit as usize])
    }

    /// How many blocks the water's surface lies under the top of the voxel that holds it.
    fn water_drop(self, x: usize, z: usize) -> u8 {
        let footprint = self.patch.volume.footprint();
        let surface = self.patch.columns[footprint.index(x + self.inset, z + self.inset)].water;
        (-i64::from(surface)).rem_euclid(footprint.level.voxel_height()) as u8
    }
}

/// A place in the grid, counted from the node's lowest corner.
#[inline(always)]
fn voxel(x: usize, bit: u32, z: usize) -> UVec3 {
    UVec3::new(x as u32 - 1, bit - grid::FLOOR, z as u32 - 1)
}
