// Unpacks the quads of mesh/quad.rs. There is no vertex buffer: four vertices read one quad.

const UP = 2u;
const DOWN = 5u;
const DIAGONAL = 6u;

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
    // Openness, sky light and glow, from 0 to 1.
    light: vec3f,
    face: u32,
    material: u32,
}

// `overlap` grows the quad by that share of its distance, closing the pinholes of T-junctions.
fn unpack(index: u32, node: Node, overlap: f32) -> QuadVertex {
    let quad = quads[index >> 2u];
    let face = quad.y >> 28u;
    let lights = (vec4u(quad.y) >> vec4u(0u, 7u, 14u, 21u)) & vec4u(127u);

    // Start from the next corner where that puts the diagonal between the more alike two.
    let open = vec4i(lights & vec4u(3u));
    var turn = index + u32(abs(open.x - open.w) > abs(open.y - open.z));
    if face == 1u || face == UP || face == 3u {
        turn = 0u - turn;
    }
    let corner = vec2u((turn ^ (turn >> 1u)) & 1u, (turn >> 1u) & 1u);
    let light = quad.y >> (7u * (corner.x + 2u * corner.y));

    let axis = vec3f(vec3u(face % 3u) == vec3u(0u, 2u, 1u));
    let width = vec3f(1.0 - axis.x, 0.0, axis.x);
    let height = vec3f(0.0, 1.0 - axis.y, axis.y);
    let outward = f32(face >= UP && face < DOWN);
    let fields = vec3u(quad.x) >> vec3u(0u, 5u, 10u);
    let reach = vec2f(corner * (((vec2u(quad.x) >> vec2u(15u, 20u)) & vec2u(31u)) + 1u));

    var out: QuadVertex;
    out.voxel = vec3f(fields & vec3u(31u));
    out.corner = vec2f(corner);
    out.normal = vec3f(0.0, 1.0, 0.0);
    if face < DIAGONAL {
        out.voxel += axis * outward + width * reach.x + height * reach.y;
        out.normal = axis * (outward * 2.0 - 1.0);
    }
    out.point = node.corner + out.voxel * node.voxel_size;
    let away = width * (out.corner.x * 2.0 - 1.0) + height * (out.corner.y * 2.0 - 1.0);
    out.point += away * overlap * length(out.point);
    out.light = vec3f((vec3u(light) >> vec3u(0u, 2u, 5u)) & vec3u(3u, 7u, 3u)) / vec3f(3.0, 7.0, 3.0);
    out.face = face;
    out.material = quad.x >> 25u;
    return out;
}

fn map_place(vertex: QuadVertex, node: Node) -> vec2f {
    return (node.map_corner + 1.0 + vertex.voxel.xz) / ATLAS_SIDE;
}
