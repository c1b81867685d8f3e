// How the land looks: its pictures, its tint, and the light that falls on it.

// Whether the pictures of blocks are large enough on screen to be worth reading.
override TEXTURED: bool;
// Whether pictures have holes.
override CUT_OUT: bool;

// The grass colour that the block pictures are painted for, in sRGB.
const PLAIN_GRASS = vec3f(104.0, 152.0, 62.0) / 255.0;
const GLOW = vec3f(3.4, 1.45, 0.45);
const HEADLAMP = vec3f(0.62, 0.54, 0.43);

// Mirrors `BlockLook` in textures.rs.
struct BlockLook {
    color: vec3f,
    tint: f32,
    leafy: f32,
    glow: f32,
    _spare: vec2f,
}

@group(0) @binding(3) var<uniform> blocks: array<BlockLook, 128>;
// Layer 2n is the top of block n, and the next is its side.
@group(0) @binding(4) var pictures: texture_2d_array<f32>;
@group(0) @binding(5) var picture_sampler: sampler;

// A point on a face. Finer qualities shade one for each pixel, and low quality for each vertex.
struct Surface {
    @builtin(position) @invariant clip: vec4f,
    // The fourth grows from 0 to 1 with distance, as single blocks stop mattering.
    @location(0) point: vec4f,
    @location(1) in_picture: vec2f,
    @location(6) in_map: vec2f,
    @location(7) @interpolate(flat) vertex_in_map: vec2f,
    // Openness, sky light and glow.
    @location(2) light: vec3f,
    // The block's mean colour, and its tint.
    @location(3) @interpolate(flat) color: vec4f,
    // The fourth is the layer of the picture.
    @location(4) @interpolate(flat) normal: vec4f,
    // Leafiness, glow, and how far the drawn surface may lie from the true one.
    @location(5) @interpolate(flat) traits: vec3f,
}

fn column_at(place: vec2f, layer: u32) -> vec4f {
    return textureSampleLevel(column_maps, smooth_sampler, place, layer, 0.0);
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
    let reached = select(sky * sky, max(sky, frame.outdoors), RICH);
    // Far steps cast no shadows on each other, which would show as stripes.
    let margin = max(surface.traits.z, far * 1.2 * (1.0 - leafy));
    if facing * reached > 0.0 {
        direct = sunlight(point, surface.normal.xyz, margin) * facing * reached * (0.55 + 0.45 * open);
    }
    // Walls see half of the sky, and sunlit ground in the other half.
    let bounce = frame.light_color * vec3f(0.2, 0.185, 0.13) * saturate(frame.light.y * 2.0 + 0.2);
    let ambient = mix(bounce + frame.ambient * 0.35, frame.ambient + bounce * 0.25, normal.y * 0.5 + 0.5);
    // Each plane differs a little, so that corners show in the shade too.
    let plane = 1.0 - 0.16 * abs(normal.z) + 0.3 * leafy;
    var daylight = direct + ambient * sky * open * plane;
    if DIVING {
        let depth = max(frame.dive_depth - point.y * frame.scale, 0.0) * frame.murk;
        if RICH {
            daylight += direct * (caustics(point) - 1.0) * saturate(depth);
        }
        daylight *= exp(-depth * vec3f(0.06, 0.022, 0.016));
    }

    let lamp_falloff = 1.0 / (1.0 + dot(point, point) * 0.006);
    let lamp = HEADLAMP * (0.05 + lamp_falloff * (0.72 + 0.28 * normal.y + 0.12 * normal.x));
    let glow = GLOW * surface.light.z * surface.light.z * (1.0 - saturate(daylight.g));
    let indoors = lamp * (1.0 - surface.light.y) * (1.0 - 0.6 * frame.outdoors) + glow;
    return mix(daylight + indoors * open / frame.exposure, vec3f(1.5 / frame.exposure), surface.traits.y);
}

// Caves have no daylight to scatter.
fn haze_on(surface: Surface) -> Haze {
    let haze = haze_to(sight_to(surface.point.xyz));
    return Haze(haze.clarity, haze.veil * select(max(surface.light.y, surface.point.w * frame.outdoors), 1.0, DIVING));
}
