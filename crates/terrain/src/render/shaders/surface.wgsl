// How the land looks: its shape, its tint, and the light that falls on it.

#define_import_path terrain::surface
#import terrain::frame::{DIVING, MEDIUM_AND_UP, blocks, fade_out, frame, hash, noise_at, on_map, sight_to}
#import terrain::air::{Haze, haze_to}
#import terrain::light::{skylight, sunlight}
#import terrain::quads::{DIAGONAL, DOWN, Node, QuadVertex, UP, column_at, map_place, unpack}

// Whether the textures of blocks are large enough on screen to be worth reading.
const TEXTURED: bool = #{TEXTURED};
// Whether textures have holes.
const CUT_OUT: bool = #{CUT_OUT};
const TEXTURE_BLOCKS = f32(#{TEXTURE_BLOCKS});

// The grass colour that the block textures are painted for, in sRGB.
const PLAIN_GRASS = vec3f(104.0, 152.0, 62.0) / 255.0;
const BLOCK_LIGHT = vec3f(3.4, 1.45, 0.45);

// A point on a face. Finer qualities shade one for each pixel, and low quality for each vertex.
struct Surface {
    @builtin(position) @invariant clip: vec4f,
    // The fourth grows from 0 to 1 with distance, as single blocks stop mattering.
    @location(0) point: vec4f,
    @location(1) uv: vec2f,
    @location(6) in_map: vec2f,
    @location(7) @interpolate(flat) vertex_in_map: vec2f,
    // Ambient occlusion, sky light and block light.
    @location(2) light: vec3f,
    // The block's mean colour, and its tint.
    @location(3) @interpolate(flat) color: vec4f,
    // The fourth is the layer of the texture.
    @location(4) @interpolate(flat) normal: vec4f,
    // Leafiness, emission, and how far the drawn surface may lie from the true one.
    @location(5) @interpolate(flat) traits: vec3f,
}

// Stands half of a plant somewhere in its voxel. It sinks away with distance.
fn plant_point(vertex: QuadVertex) -> vec3f {
    let root = on_map(vertex.point);
    let chance = hash(vec3f(floor(root + 0.5) - 1024.0 * floor((root + 0.5) / 1024.0), 0.0));
    // Torches stand still, in the middle.
    let wild = 1.0 - blocks[vertex.material].emission;
    let angle = chance.z * 1.5 + f32(vertex.face - DIAGONAL) * 1.57;
    let across = vec2f(cos(angle), sin(angle)) * (vertex.corner.x - 0.5) * 1.1;
    let sway = sin(frame.seconds * 1.7 + (root.x + root.y * 0.5) * 0.3927) * 0.07 * vertex.corner.y;
    let height = fade_out(0.7, 1.0, length(sight_to(vertex.point)) / frame.plant_reach);
    let ground = 0.5 + across + (0.4 * chance.xy - 0.2 + sway) * wild;
    return vertex.point + vec3f(ground.x, vertex.corner.y * height, ground.y);
}

fn surface_at(point: vec3f, normal: vec3f, material: u32, is_side: bool) -> Surface {
    let block = blocks[material];
    var out: Surface;
    out.clip = frame.clip_from_point * vec4f(point, 1.0);
    out.point = vec4f(point, sqrt(smoothstep(24.0, 380.0, length(sight_to(point)))));
    out.color = vec4f(block.color, block.tint);
    out.normal = vec4f(normal, f32(material * 2u + u32(is_side)));
    out.traits = vec3f(block.leafy, block.emission, 0.0);
    return out;
}

fn quad_surface(index: u32, node: Node) -> Surface {
    var vertex = unpack(index, node, select(0.1, 0.0, CUT_OUT));
    let block = blocks[vertex.material];
    let coarse = node.voxel_size.x > 1.0;
    let level = vertex.face == UP || vertex.face == DOWN;

    let within = vertex.voxel * node.voxel_size;
    var uv = select(vec2f(within.x + within.z, -within.y), within.xz, level);
    uv += block.emission * frame.seconds * vec2f(0.03, 0.05) * f32(level);
    if CUT_OUT && vertex.face >= DIAGONAL {
        vertex.point = plant_point(vertex);
        // Each of the texture's sixteen blocks holds a different plant.
        uv = vertex.voxel.xz + vec2f(vertex.corner.x, 0.96 - 0.92 * vertex.corner.y);
        vertex.light.x = 0.35 + 0.65 * vertex.corner.y;
    }

    // A coarse step stands for a grassy slope, not for a bank of bare soil.
    var out = surface_at(vertex.point, vertex.normal, vertex.material, !level && !(coarse && block.tint > 0.0));
    out.uv = uv / TEXTURE_BLOCKS;
    out.in_map = map_place(vertex, node);
    out.vertex_in_map = out.in_map;
    if !TEXTURED {
        // Stands in for the texture's grain.
        out.color *= vec4f(vec3f(1.0 + vertex.speckle * (0.06 + 0.24 * block.leafy)), 1.0);
    }
    out.light = vertex.light;
    out.traits.z = select(0.0, node.voxel_size.y * 0.8, coarse);
    return out;
}

// The factor that turns a colour painted for plain grass into that of this climate.
fn climate_tint(grass: vec3f, strength: f32) -> vec3f {
    let ratio = grass / PLAIN_GRASS;
    return mix(vec3f(1.0), ratio * ratio, strength);
}

// The nets of light that waves throw on the sea bed.
fn caustics(point: vec3f) -> f32 {
    let place = on_map(point) / 64.0;
    let drift = frame.seconds * 0.004;
    let crossing = noise_at(place + drift, 0.0).b - noise_at(place.yx - drift, 0.0).a;
    return 0.7 + 1.1 * fade_out(0.0, 0.09, abs(crossing));
}

fn light_on(surface: Surface) -> vec3f {
    let point = surface.point.xyz;
    let far = surface.point.w;
    let leafy = surface.traits.x;
    // Far steps are lit as the slope that they stand for.
    let ground = column_at(surface.in_map, 1u).xyz * 2.0 - 1.0;
    let normal = normalize(mix(surface.normal.xyz, ground, far * frame.smoothing * (1.0 - 0.4 * leafy)));

    let sky = skylight(surface.light.y, far);
    let open = mix(0.4 + 0.6 * surface.light.x, 1.0, far * 0.8 * (1.0 - leafy));
    // Light passes through leaves, so they never turn fully away from it.
    let facing = saturate((dot(normal, frame.light) + 0.45 * leafy) / (1.0 + 0.45 * leafy));
    var direct = vec3f(0.0);
    // Where there are shadow maps, they know better than sky light how far the sun shines in.
    let reached = select(sky * sky, max(sky, frame.outdoors), MEDIUM_AND_UP);
    // Far steps cast no shadows on each other, which would show as stripes.
    let margin = max(surface.traits.z, far * 1.2 * (1.0 - leafy));
    if facing * reached > 0.0 {
        direct = sunlight(point, surface.normal.xyz, margin, TEXTURED) * facing * reached * (0.55 + 0.45 * open);
    }
    // Walls see half of the sky, and sunlit ground in the other half.
    let bounce = frame.light_color * vec3f(0.2, 0.185, 0.13) * saturate(frame.light.y * 2.0 + 0.2);
    let ambient = mix(bounce + frame.ambient * 0.35, frame.ambient + bounce * 0.25, normal.y * 0.5 + 0.5);
    // Each plane differs a little, so that corners show in the shade too.
    let plane = 1.0 - 0.16 * abs(normal.z) + 0.3 * leafy;
    var daylight = direct + ambient * sky * open * plane;
    if DIVING {
        let depth = max(frame.dive_depth - point.y * frame.scale, 0.0) * frame.murk;
        if MEDIUM_AND_UP {
            daylight += direct * (caustics(point) - 1.0) * saturate(depth);
        }
        daylight *= exp(-depth * vec3f(0.06, 0.022, 0.016));
    }

    let lamp_falloff = 1.0 / (1.0 + dot(point, point) * 0.006);
    let lamp = frame.headlamp * (0.05 + lamp_falloff * (0.72 + 0.28 * normal.y + 0.12 * normal.x));
    let block_light = BLOCK_LIGHT * surface.light.z * surface.light.z * (1.0 - saturate(daylight.g));
    let indoors = lamp * (1.0 - surface.light.y) * (1.0 - 0.6 * frame.outdoors) + block_light;
    return mix(daylight + indoors * open / frame.exposure, vec3f(1.5 / frame.exposure), surface.traits.y);
}

// Caves have no daylight to scatter.
fn haze_on(surface: Surface) -> Haze {
    let haze = haze_to(sight_to(surface.point.xyz));
    return Haze(haze.clarity, haze.veil * select(max(surface.light.y, surface.point.w * frame.outdoors), 1.0, DIVING));
}
