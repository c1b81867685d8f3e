//! Binary glTF 2.0: one mesh, with a primitive and a named material for each look of a block.
//!
//! A block is one metre, y is up, and the box's lowest corner is the origin.

use std::collections::BTreeMap;
use std::io::{self, Write};

use bevy::color::{ColorToComponents, LinearRgba, Srgba};
use bevy::math::Vec3;
use blockpath_voxel::mesh::{Face, MeshStyle, Mesher, Occlusion, Part, Quad};
use blockpath_voxel::{
    Anchor, BlockId, BlockKind, CHUNK_SIDE, ColumnLook, ColumnPos, Level, NodeKey, Patch, Volume,
};
use serde_json::{Value, json};

use super::{Model, color_of, length};

const VERSION: u32 = 2;
// glTF names its types and buffer targets by their numbers in OpenGL.
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

const WATER_OPACITY: f32 = 0.65;
/// With no picture to cut it out, a plant is a tuft: this wide at the top, and this high.
const TUFT: [f32; 2] = [0.5, 0.75];
/// The box is meshed this far up, since under a volume is stone, which would hide its underside.
const LIFT: usize = 1;

/// A block, and whether these are its sides, where those have a colour of their own.
type Look = (BlockId, bool);

#[derive(Default)]
struct Surface {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    indices: Vec<u32>,
}

pub(super) fn write(model: &Model, file: &mut impl Write) -> io::Result<()> {
    let surfaces = surfaces(model);
    let mut document = Document::default();
    surfaces.iter().for_each(|(&look, surface)| document.add(look, surface));
    let mut json = document.json().to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let binary_length = if document.bytes == 0 { 0 } else { 8 + document.bytes };
    let total = length(20 + json.len() + binary_length)?;
    file.write_all(
        [*b"glTF", VERSION.to_le_bytes(), total, length(json.len())?, *b"JSON"].as_flattened(),
    )?;
    file.write_all(&json)?;
    if document.bytes > 0 {
        file.write_all([length(document.bytes)?, *b"BIN\0"].as_flattened())?;
    }
    for Surface { positions, normals, indices } in surfaces.values() {
        let floats = positions.iter().chain(normals).flatten().map(|it| it.to_le_bytes());
        floats
            .chain(indices.iter().map(|it| it.to_le_bytes()))
            .try_for_each(|it| file.write_all(&it))?;
    }
    Ok(())
}

/// The faces that show, merged by the game's own mesher.
fn surfaces(model: &Model) -> BTreeMap<Look, Surface> {
    let style = MeshStyle { occlusion: Occlusion::Off, cut_out_leaves: false };
    let parts = Face::CUBE.map(Part::Opaque).into_iter().chain([Part::Plants, Part::Water]);
    let (mut mesher, mut surfaces) = (Mesher::new(), BTreeMap::<Look, Surface>::new());
    let starts = |axis: usize| (0..model.size[axis] as i64).step_by(CHUNK_SIDE as usize);
    for column in starts(0).flat_map(|x| starts(2).map(move |z| ColumnPos::new(x, z))) {
        let stack = NodeKey::stack_over(Anchor::WORLD, Level::BLOCKS, column);
        let mesh = mesher.mesh(stack, &patch(model, stack), style);
        for (node, part) in
            mesh.nodes.iter().flat_map(|it| parts.clone().map(move |part| (it, part)))
        {
            let corner = node.key.min_corner().as_vec3() - Vec3::Y * LIFT as f32;
            for quad in node.quads(part).map(|index| mesh.quads[index as usize]) {
                let block = if part == Part::Water { BlockId::WATER } else { quad.block() };
                let is_side = block.block().side.is_some() && quad.face() != Face::Up;
                surfaces.entry((block, is_side)).or_default().add(quad, corner);
            }
        }
    }
    surfaces
}

/// The part of the box that meshing a stack reads, with air all round.
fn patch(model: &Model, stack: NodeKey) -> Patch {
    let ([width, height, depth], footprint) = (model.size, Mesher::footprint(stack));
    let mut volume = Volume::new(footprint, 0..(LIFT + height) as i32);
    for (x, z) in footprint.cells() {
        let place = footprint.column(x, z);
        if (0..width as i64).contains(&place.x) && (0..depth as i64).contains(&place.z) {
            for (y, voxel) in volume.column_mut(x, z)[LIFT..].iter_mut().enumerate() {
                *voxel = model.block([place.x as usize, y, place.z as usize]);
            }
        }
    }
    Patch { volume, columns: vec![ColumnLook::default(); footprint.area()] }
}

impl Surface {
    /// Adds a quad of the node whose lowest corner is at `node`.
    fn add(&mut self, quad: Quad, node: Vec3) {
        let (face, voxel) = (quad.face(), node + quad.voxel().as_vec3());
        if Face::PLANT.contains(&face) {
            let turn = if face == Face::Diagonal { 1.0 } else { -1.0 };
            let across = Vec3::new(1.0, 0.0, turn) * 0.5 * TUFT[0];
            let root = voxel + Vec3::new(0.5, 0.0, 0.5);
            let top = root + Vec3::Y * TUFT[1];
            return self.add_fan(&[root, top + across, top - across]);
        }
        let normal = face.normal().as_vec3();
        let [mut along, mut up] =
            [0, 1].map(|it| face.axes()[it].as_vec3() * quad.size()[it] as f32);
        if along.cross(up).dot(normal) < 0.0 {
            (along, up) = (up, along);
        }
        let corner = voxel + normal.max(Vec3::ZERO);
        self.add_fan(&[corner, corner + along, corner + along + up, corner + up]);
    }

    /// Adds a flat shape whose corners run anticlockwise, seen from its front.
    fn add_fan(&mut self, corners: &[Vec3]) {
        let normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize();
        let first = self.positions.len() as u32;
        self.positions.extend(corners.iter().map(Vec3::to_array));
        self.normals.extend(corners.iter().map(|_| normal.to_array()));
        self.indices
            .extend((2..corners.len() as u32).flat_map(|it| [first, first + it - 1, first + it]));
    }
}

/// The lists of the JSON chunk, and the length of the binary chunk that they describe.
#[derive(Default)]
struct Document {
    primitives: Vec<Value>,
    materials: Vec<Value>,
    accessors: Vec<Value>,
    views: Vec<Value>,
    bytes: usize,
}

impl Document {
    fn add(&mut self, look: Look, surface: &Surface) {
        let positions = self.add_array(surface.positions.len(), true);
        let normals = self.add_array(surface.normals.len(), true);
        let indices = self.add_array(surface.indices.len(), false);
        let points = || surface.positions.iter().copied().map(Vec3::from);
        self.accessors[positions]["min"] = json!(points().fold(Vec3::MAX, Vec3::min).to_array());
        self.accessors[positions]["max"] = json!(points().fold(Vec3::MIN, Vec3::max).to_array());
        self.primitives.push(json!({
            "attributes": { "POSITION": positions, "NORMAL": normals },
            "indices": indices,
            "material": self.materials.len(),
        }));
        self.materials.push(material(look));
    }

    /// Describes the next array of the binary chunk, of vectors or else of indices.
    fn add_array(&mut self, count: usize, of_vectors: bool) -> usize {
        let (shape, component, bytes, target) = match of_vectors {
            true => ("VEC3", FLOAT, count * size_of::<[f32; 3]>(), ARRAY_BUFFER),
            false => ("SCALAR", UNSIGNED_INT, count * size_of::<u32>(), ELEMENT_ARRAY_BUFFER),
        };
        let index = self.views.len();
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes, "byteLength": bytes, "target": target }),
        );
        self.accessors.push(json!({ "bufferView": index, "componentType": component, "count": count, "type": shape }));
        self.bytes += bytes;
        index
    }

    fn json(&self) -> Value {
        let mut json = json!({
            "asset": { "version": "2.0", "generator": "Blockpath" },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "blocks" }],
        });
        // The format forbids empty lists, so a box of air has no mesh at all.
        if !self.primitives.is_empty() {
            json["nodes"][0]["mesh"] = json!(0);
            json["meshes"] = json!([{ "primitives": self.primitives }]);
            json["materials"] = json!(self.materials);
            json["accessors"] = json!(self.accessors);
            json["bufferViews"] = json!(self.views);
            json["buffers"] = json!([{ "byteLength": self.bytes }]);
        }
        json
    }
}

fn material((id, is_side): Look) -> Value {
    let (block, kind) = (id.block(), id.kind());
    let [red, green, blue] = color_of(block.side.filter(|_| is_side).unwrap_or(block.texture)).0;
    let color = LinearRgba::from(Srgba::rgb_u8(red, green, blue)).to_vec3();
    let is_water = kind == BlockKind::Water;
    json!({
        "name": if is_side { format!("{}_side", block.name) } else { block.name.clone() },
        "pbrMetallicRoughness": {
            "baseColorFactor": color.extend(if is_water { WATER_OPACITY } else { 1.0 }).to_array(),
            "metallicFactor": 0.0,
            "roughnessFactor": if is_water { 0.1 } else { 1.0 },
        },
        "emissiveFactor": (color * f32::from(kind == BlockKind::Glowing)).to_array(),
        "alphaMode": if is_water { "BLEND" } else { "OPAQUE" },
        "doubleSided": kind <= BlockKind::Water,
    })
}
