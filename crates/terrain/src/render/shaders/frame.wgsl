// What every pass knows. Points are measured from the eye, in blocks; colours are linear.

#define_import_path terrain::frame

// Whether the target takes colours that are already tonemapped and encoded as sRGB.
const GAMMA_TARGET: bool = #{GAMMA_TARGET};
const MEDIUM_AND_UP: bool = #{MEDIUM_AND_UP};
const HIGH: bool = #{HIGH};
const DIVING: bool = #{DIVING};
// Whether the layer has a hole in it, where a finer layer is drawn.
const HOLLOW: bool = #{HOLLOW};

// These two mirror uniforms.rs, which explains each field.
struct ShadowMap {
    clip_from_point: mat4x4f,
    texel: f32,
    texel_share: f32,
    array_layer: u32,
}

struct Frame {
    clip_from_point: mat4x4f,
    ray_from_clip: mat4x4f,
    land_shadows: array<ShadowMap, #{CASCADES}>,
    mesh_shadows: array<ShadowMap, #{MESH_CASCADES}>,
    eye: vec3f,
    seconds: f32,
    sun: vec3f,
    exposure: f32,
    light: vec3f,
    scale: f32,
    light_color: vec3f,
    view_radius: f32,
    zenith: vec3f,
    starlight: f32,
    horizon: vec3f,
    sea_level: f32,
    sun_glow: vec3f,
    mirror_height: f32,
    ambient: vec3f,
    plant_reach: f32,
    dive_color: vec3f,
    dive_depth: f32,
    haze: vec3f,
    smoothing: f32,
    water_haze: vec3f,
    murk: f32,
    headlamp: vec3f,
    cloud_cover: f32,
    world_eye: vec3f,
    world_scale: f32,
    hole_min: vec3f,
    outdoors: f32,
    hole_max: vec3f,
    parallel_sight: vec4f,
    pixel_size: vec2f,
}

// Mirrors `BlockLook` in textures.rs.
struct BlockLook {
    color: vec3f,
    tint: f32,
    leafy: f32,
    emission: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var noise_texture: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;
@group(0) @binding(3) var<uniform> blocks: array<BlockLook, 128>;
// Layer 2n is the top of block n, and the next is its side.
@group(0) @binding(4) var block_textures: texture_2d_array<f32>;
@group(0) @binding(5) var block_sampler: sampler;
@group(0) @binding(6) var land_shadow_maps: texture_depth_2d_array;
@group(0) @binding(7) var mesh_shadow_maps: texture_depth_2d_array;
@group(0) @binding(8) var shadow_sampler: sampler_comparison;
// The land mirrored in the water at `frame.mirror_height`, flipped left to right.
@group(0) @binding(9) var mirror: texture_2d<f32>;

// Red is clouds, green is mottling, blue and alpha are the slopes of waves. It repeats every 1.
fn noise_at(place: vec2f, blur: f32) -> vec4f {
    return textureSampleLevel(noise_texture, smooth_sampler, place, blur);
}

// Where a point is on the map, modulo a distance that every repeating pattern divides.
fn on_map(point: vec3f) -> vec2f {
    return frame.eye.xz + point.xz;
}

// Whether the face at `point` belongs to a block in the hole.
fn is_opened(point: vec3f, normal: vec3f) -> bool {
    let within = point - normal * 0.01;
    return HOLLOW && all(within > frame.hole_min) && all(within < frame.hole_max);
}

// The line from the viewer to a point. An isometric picture sees every point along the same one.
fn sight_to(point: vec3f) -> vec3f {
    return select(point, frame.parallel_sight.xyz, frame.parallel_sight.w > 0.0);
}

// `smoothstep` with its edges swapped is undefined on Vulkan and Metal.
fn fade_out(start: f32, end: f32, x: f32) -> f32 {
    return 1.0 - smoothstep(start, end, x);
}

fn hash(cell: vec3f) -> vec3f {
    var bits = bitcast<vec3u>(vec3i(cell)) * vec3u(0x8da6b343u, 0xd8163841u, 0xcb1ab31fu);
    bits = vec3u(bits.x ^ bits.y ^ bits.z) * vec3u(0x7feb352du, 0x846ca68bu, 0x9e3779b1u);
    bits = (bits ^ (bits >> vec3u(15u))) * 0x2c1b3c6du;
    return vec3f(bits >> vec3u(8u)) / 16777216.0;
}

// The corners of a triangle that covers the target.
fn full_screen_corner(index: u32) -> vec2f {
    return vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
}

// What the target takes for some light. Bevy tonemaps an HDR one afterwards.
fn output(light: vec3f) -> vec3f {
    let x = light * frame.exposure;
    if !GAMMA_TARGET {
        return x;
    }
    // Fits to `film_curve` in camera.rs and to sRGB that need no powers.
    let root = sqrt(x * (x * 1.345 + 0.279) / (x * (x * 1.29 + 0.63) + 0.38));
    return root * (1.19 - 0.18 * root) - 0.014;
}
