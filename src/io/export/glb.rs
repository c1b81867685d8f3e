//! Binary glTF 2.0: one mesh, with a primitive and a named material for each look of a block.
//!
//! A block is one metre, y is up, and the box's lowest corner is the origin. Where the climate
//! varies a colour, the material holds its brightest value and the vertices their shares of that.

use std::io::{self, Write};

use bevy::math::Vec3;
use blockpath_voxel::BlockKind;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::colors::Material;
use super::surfaces::{Facet, surfaces};
use super::{Model, length};

const VERSION: u32 = 2;
// glTF names its types and buffer targets by their numbers in OpenGL.
const UNSIGNED_BYTE: u32 = 5121;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;

const WATER_OPACITY: f32 = 0.65;
/// The bytes of the file's header, and of each chunk's.
const FILE_HEADER: usize = 12;
const CHUNK_HEADER: usize = 8;

/// What an array of the binary chunk holds.
#[derive(Clone, Copy, PartialEq)]
enum Items {
    Vectors,
    Colors,
    Indices,
}

/// The facets of one material.
struct Primitive {
    material: Material,
    facets: Vec<Facet>,
    /// In linear light.
    color: Vec3,
    /// Each vertex's linear share of `color`, unless they all have the whole of it.
    shares: Option<Vec<[u8; 4]>>,
}

impl Primitive {
    fn new(model: &Model, material: Material, facets: Vec<Facet>) -> Self {
        if !material.varies() {
            return Self { material, facets, color: material.plain(), shares: None };
        }
        let colors = || facets.iter().flat_map(|facet| facet.colors(model, material));
        let color = colors().fold(Vec3::splat(f32::EPSILON), Vec3::max);
        let share = |own: Vec3| ((own / color).extend(1.0) * 255.0 + 0.5).as_u8vec4().to_array();
        let shares: Vec<_> = colors().map(share).collect();
        let is_even = shares.iter().all(|share| *share == [u8::MAX; 4]);
        Self { material, facets, color, shares: (!is_even).then_some(shares) }
    }
}

pub(super) fn write(model: &Model, file: &mut impl Write) -> io::Result<()> {
    let primitive = |(material, facets)| Primitive::new(model, material, facets);
    let primitives: Vec<_> = surfaces(model).into_par_iter().map(primitive).collect();
    let mut document = Document::default();
    primitives.iter().for_each(|primitive| document.add(primitive));
    let mut json = document.json().to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let binary_length = if document.bytes == 0 { 0 } else { CHUNK_HEADER + document.bytes };
    let total = length(FILE_HEADER + CHUNK_HEADER + json.len() + binary_length)?;
    file.write_all(
        [*b"glTF", VERSION.to_le_bytes(), total, length(json.len())?, *b"JSON"].as_flattened(),
    )?;
    file.write_all(&json)?;
    if document.bytes > 0 {
        file.write_all([length(document.bytes)?, *b"BIN\0"].as_flattened())?;
    }
    primitives.iter().try_for_each(|primitive| write_arrays(primitive, file))
}

/// Writes the positions, the normals, the indices and any colours of a primitive.
fn write_arrays(primitive: &Primitive, file: &mut impl Write) -> io::Result<()> {
    let surface = &primitive.facets;
    let mut write = |words: [u32; 3]| file.write_all(words.map(u32::to_le_bytes).as_flattened());
    let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
    surface.iter().flat_map(Facet::corners).try_for_each(|corner| write(bits(corner)))?;
    for facet in surface {
        let normal = bits(facet.normal());
        (0..facet.corner_count()).try_for_each(|_| write(normal))?;
    }
    let mut first = 0;
    for corners in surface.iter().map(|facet| facet.corner_count() as u32) {
        (first + 2..first + corners).try_for_each(|last| write([first, last - 1, last]))?;
        first += corners;
    }
    primitive.shares.iter().try_for_each(|shares| file.write_all(shares.as_flattened()))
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
    fn add(&mut self, primitive: &Primitive) {
        let surface = &primitive.facets;
        let corners = surface.iter().map(Facet::corner_count).sum();
        let triangles = corners - 2 * surface.len();
        let positions = self.add_array(corners, Items::Vectors);
        let normals = self.add_array(corners, Items::Vectors);
        let indices = self.add_array(3 * triangles, Items::Indices);
        let points = surface.iter().flat_map(Facet::corners);
        let (min, max) =
            points.fold((Vec3::MAX, Vec3::MIN), |(min, max), it| (min.min(it), max.max(it)));
        self.accessors[positions]["min"] = json!(min.to_array());
        self.accessors[positions]["max"] = json!(max.to_array());
        let mut attributes = json!({ "POSITION": positions, "NORMAL": normals });
        if primitive.shares.is_some() {
            attributes["COLOR_0"] = json!(self.add_array(corners, Items::Colors));
        }
        self.primitives.push(json!({
            "attributes": attributes,
            "indices": indices,
            "material": self.materials.len(),
        }));
        self.materials.push(material(primitive));
    }

    /// Describes the next array of the binary chunk.
    fn add_array(&mut self, count: usize, items: Items) -> usize {
        let (shape, component, bytes, target) = match items {
            Items::Vectors => ("VEC3", FLOAT, count * size_of::<[f32; 3]>(), ARRAY_BUFFER),
            Items::Colors => ("VEC4", UNSIGNED_BYTE, count * size_of::<[u8; 4]>(), ARRAY_BUFFER),
            Items::Indices => {
                ("SCALAR", UNSIGNED_INT, count * size_of::<u32>(), ELEMENT_ARRAY_BUFFER)
            }
        };
        let index = self.views.len();
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.bytes, "byteLength": bytes, "target": target }),
        );
        self.accessors.push(json!({ "bufferView": index, "componentType": component, "count": count, "type": shape }));
        if items == Items::Colors {
            self.accessors[index]["normalized"] = json!(true);
        }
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

fn material(&Primitive { material, color, .. }: &Primitive) -> Value {
    let (block, kind, is_side) = (material.block.block(), material.block.kind(), material.is_side);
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
