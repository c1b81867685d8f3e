// Unpacks the quads of mesh/quad.rs. There is no vertex buffer: four vertices read one quad.

#define_import_path terrain::quads
#import terrain::frame::{frame, smooth_sampler}

const UP: u32 = 2u;
const DOWN: u32 = 5u;
const DIAGONAL: u32 = 6u;
const ATLAS_SIDE = f32(#{ATLAS_SIDE});
const MAP_SIDE = f32(#{MAP_SIDE});

@group(1) @binding(0) var<storage, read> quads: array<vec2u>;
// The layers are those of `ColumnMap`.
@group(1) @binding(1) var column_maps: texture_2d_array<f32>;

// Mirrors `NodeInstance` in draw_list.rs.
struct Node {
    @location(0) corner: vec3f,
    @location(1) voxel_size: vec3f,
    @location(2) map_corner: vec2f,
}

struct QuadVertex {
    // In voxels from the node's corner.
    voxel: vec3f,
    // In blocks from the eye.
    point: vec3f,
    normal: vec3f,
    // Which corner of the quad this is, along its width and height.
    corner: vec2f,
    // Ambient occlusion, sky light and block light, from 0 to 1.
    light: vec3f,
    face: u32,
    material: u32,
    // From -0.5 to 0.5, different for each quad.
    speckle: f32,
}

struct Axes {
    normal: vec3f,
    width: vec3f,
    height: vec3f,
}

fn axes_of(face: u32) -> Axes {
    let axis = vec3f(vec3u(face % 3u) == vec3u(0u, 2u, 1u));
    let normal = axis * select(-1.0, 1.0, face >= UP && face < DOWN);
    return Axes(normal, vec3f(1.0 - axis.x, 0.0, axis.x), vec3f(0.0, 1.0 - axis.y, axis.y));
}

// The corner that is this many steps round a quad.
fn corner_of(steps: u32) -> vec2u {
    return vec2u(steps ^ (steps >> 1u), steps >> 1u) & vec2u(1u);
}

// `overlap` grows the quad by about that many pixels, closing the pinholes of T-junctions.
fn unpack(index: u32, node: Node, overlap: f32) -> QuadVertex {
    let quad = quads[index >> 2u];
    let face = quad.y >> 28u;

    // Start from the next corner where that puts the diagonal between the more alike two.
    let open = vec4i((vec4u(quad.y) >> vec4u(0u, 7u, 14u, 21u)) & vec4u(3u));
    let steps = index + u32(abs(open.x - open.w) > abs(open.y - open.z));
    // Three of the faces go round the other way, to be anticlockwise from outside.
    let corner = corner_of(select(steps, 0u - steps, face >= 1u && face <= 3u));
    let light = quad.y >> (7u * (corner.x + 2u * corner.y));
    let axes = axes_of(face);
    let fields = vec3u(quad.x) >> vec3u(0u, 5u, 10u);
    let reach = vec2f(corner * (((vec2u(quad.x) >> vec2u(15u, 20u)) & vec2u(31u)) + 1u));

    var out: QuadVertex;
    out.voxel = vec3f(fields & vec3u(31u));
    out.corner = vec2f(corner);
    out.normal = vec3f(0.0, 1.0, 0.0);
    if face < DIAGONAL {
        out.voxel += saturate(axes.normal) + axes.width * reach.x + axes.height * reach.y;
        out.normal = axes.normal;
    }
    out.point = node.corner + out.voxel * node.voxel_size;
    let away = axes.width * (out.corner.x * 2.0 - 1.0) + axes.height * (out.corner.y * 2.0 - 1.0);
    out.point += away * overlap * frame.pixel_size.y * length(out.point);
    out.light = vec3f((vec3u(light) >> vec3u(0u, 2u, 5u)) & vec3u(3u, 7u, 3u)) / vec3f(3.0, 7.0, 3.0);
    out.speckle = f32((quad.x * 0x9e3779b1u) >> 24u) / 255.0 - 0.5;
    out.face = face;
    out.material = quad.x >> 25u;
    return out;
}

fn map_place(vertex: QuadVertex, node: Node) -> vec2f {
    return (node.map_corner + 1.0 + vertex.voxel.xz) / ATLAS_SIDE;
}

// A far quad can miss its pixel's centre by many blocks, which would read another stack's map.
// `inside` is any one place on the quad.
fn within_map(place: vec2f, inside: vec2f) -> vec2f {
    let corner = floor(inside * ATLAS_SIDE / MAP_SIDE) * MAP_SIDE;
    return clamp(place, (corner + 0.5) / ATLAS_SIDE, (corner + MAP_SIDE - 0.5) / ATLAS_SIDE);
}

fn column_at(place: vec2f, layer: u32) -> vec4f {
    return textureSampleLevel(column_maps, smooth_sampler, place, layer, 0.0);
}
