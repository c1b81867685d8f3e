// What every pass knows. Points are measured from the eye, in blocks; colours are linear.

// Whether there is time for shadows and per-pixel haze: medium and high quality.
override RICH: bool;
// Whether there is time for deep clouds and mirrored land: high quality.
override FINEST: bool;

// Whether the target takes the square roots of colours, having no sRGB encoding of its own.
override ROOTED: bool;

// These could be read from `frame`, but software drivers would pay for both sides of each branch.
override DIVING: bool;
override STARRY: bool;
// Whether the layer has a hole in it, where a finer layer is drawn.
override HOLLOW: bool;

const CASCADES = 5u;

// Mirrors `FrameUniform` in uniforms.rs, which explains each field.
struct Frame {
    clip_from_point: mat4x4f,
    ray_from_clip: mat4x4f,
    shadow_from_point: array<mat4x4f, CASCADES>,
    shadow_texel: array<vec4f, CASCADES>,
    eye: vec3f,
    seconds: f32,
    sun: vec3f,
    exposure: f32,
    light: vec3f,
    haze: f32,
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
    pixel_size: vec2f,
    smoothing: f32,
    cloud_cover: f32,
    hole_min: vec4f,
    hole_max: vec4f,
    parallel_sight: vec4f,
    world_eye: vec3f,
    world_scale: f32,
    scale: f32,
    outdoors: f32,
    murk: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var noise_texture: texture_2d<f32>;
@group(0) @binding(2) var smooth_sampler: sampler;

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
    return HOLLOW && all(within > frame.hole_min.xyz) && all(within < frame.hole_max.xyz);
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

// A film-like curve: a little contrast in the shadows, and a long shoulder in the highlights.
fn expose(light: vec3f) -> vec3f {
    let x = light * frame.exposure * 0.82;
    let exposed = x * (x * 2.0 + 0.34) / (x * (x * 1.82 + 0.8) + 0.38);
    return select(exposed, sqrt(exposed), ROOTED);
}
