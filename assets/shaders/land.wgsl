// Solid blocks, leaves and plants.

// Whether the pictures of blocks are large enough on screen to be worth reading.
override TEXTURED: bool;
// Whether pictures have holes.
override CUT_OUT: bool;

// The grass colour that the block pictures are painted for, in sRGB.
const PLAIN_GRASS = vec3f(104.0, 152.0, 62.0) / 255.0;
const GLOW = vec3f(2.1, 0.95, 0.32);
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

struct LandVertex {
    @builtin(position) clip: vec4f,
    // The fourth is how much of the unrounded ground's shape replaces the voxel's own.
    @location(0) point: vec4f,
    // In the block's picture, and in the column map.
    @location(1) places: vec4f,
    // Openness, sky light, glow, and at low quality the clarity of the air.
    @location(2) light: vec4f,
    // At low quality, the haze's veil.
    @location(3) veil: vec3f,
    // The block's mean colour, and its tint.
    @location(4) @interpolate(flat) color: vec4f,
    // The fourth is the layer of the picture.
    @location(5) @interpolate(flat) normal: vec4f,
    // Leafiness, glow, and the margin of shadows.
    @location(6) @interpolate(flat) surface: vec3f,
}

// Stands half of a plant somewhere in its voxel. It sinks away with distance.
fn plant_point(vertex: QuadVertex) -> vec3f {
    let root = on_map(vertex.point);
    let chance = hash(vec3f(floor(root + 0.5) - 1024.0 * floor((root + 0.5) / 1024.0), 0.0));
    let angle = chance.z * 1.5 + f32(vertex.face - DIAGONAL) * 1.57;
    let across = vec2f(cos(angle), sin(angle)) * (vertex.corner.x - 0.5) * 1.1;
    let sway = sin(frame.seconds * 1.7 + (root.x + root.y * 0.5) * 0.3927) * 0.07 * vertex.corner.y;
    let height = smoothstep(1.0, 0.7, length(vertex.point) / frame.plant_reach);
    let ground = 0.3 + 0.4 * chance.xy + across + sway;
    return vertex.point + vec3f(ground.x, vertex.corner.y * height, ground.y);
}

@vertex
fn land_vertex(@builtin(vertex_index) index: u32, node: Node) -> LandVertex {
    var vertex = unpack(index, node, select(1e-4, 0.0, CUT_OUT));
    let block = blocks[vertex.material];
    let coarse = node.voxel_size.x > 1.0;
    let level = vertex.face == UP || vertex.face == DOWN;

    let within = vertex.voxel * node.voxel_size;
    var picture = select(vec2f(within.x + within.z, -within.y), within.xz, level);
    if CUT_OUT && vertex.face >= DIAGONAL {
        vertex.point = plant_point(vertex);
        // Each of the picture's sixteen blocks holds a different plant.
        picture = vertex.voxel.xz + vec2f(vertex.corner.x, 0.99 - 0.98 * vertex.corner.y);
        vertex.light.x = 0.55 + 0.45 * vertex.corner.y;
    }
    picture += block.glow * frame.seconds * vec2f(0.03, 0.05) * f32(level);
    // A coarse step stands for a grassy slope, not for a bank of bare soil.
    let layer = vertex.material * 2u + u32(!level && !(coarse && block.tint > 0.0));

    var out: LandVertex;
    out.clip = frame.clip_from_point * vec4f(vertex.point, 1.0);
    out.point = vec4f(vertex.point, smoothstep(40.0, 420.0, length(vertex.point)));
    out.places = vec4f(picture / PICTURE_BLOCKS, map_place(vertex, node));
    out.light = vec4f(vertex.light, 1.0);
    if !RICH {
        let haze = haze_to(vertex.point);
        out.light.w = haze.clarity.g;
        out.veil = haze.veil;
    }
    out.color = vec4f(block.color, block.tint);
    out.normal = vec4f(vertex.normal, f32(layer));
    out.surface = vec3f(block.leafy, block.glow, select(0.0, node.voxel_size.y * 0.8, coarse));
    return out;
}

fn picture_at(place: vec2f, layer: u32) -> vec4f {
    if !RICH {
        return textureSample(pictures, picture_sampler, place, layer);
    }
    // Square texels with edges one pixel wide: crisp, yet still under a moving camera.
    let texel = place * PICTURE_SIDE;
    let border = round(texel);
    let sharp = border + clamp((texel - border) / max(fwidth(texel), vec2f(1e-5)), vec2f(-0.5), vec2f(0.5));
    let magnified = f32(all(fwidth(texel) < vec2f(1.0)));
    let chosen = mix(texel, sharp, magnified) / PICTURE_SIDE;
    return textureSampleGrad(pictures, picture_sampler, chosen, layer, dpdx(place), dpdy(place));
}

// The nets of light that waves throw on the sea bed.
fn caustics(point: vec3f) -> f32 {
    let place = on_map(point) / 64.0;
    let drift = frame.seconds * 0.004;
    let crossing = noise_at(place + drift, 0.0).b - noise_at(place.yx - drift, 0.0).a;
    return 0.7 + 1.1 * smoothstep(0.09, 0.0, abs(crossing));
}

@fragment
fn land_fragment(in: LandVertex) -> @location(0) vec4f {
    let point = in.point.xyz;
    let far = in.point.w;
    let leafy = in.surface.x;
    let column = textureSampleLevel(column_maps, smooth_sampler, in.places.zw, 0, 0.0);

    var albedo = vec4f(in.color.rgb, 1.0);
    if TEXTURED {
        var place = in.places.xy;
        if CUT_OUT && RICH {
            place += leafy * 0.004 * sin(frame.seconds * 1.3 + on_map(point).yx * 0.7854 + point.y + frame.eye.y);
        }
        albedo = picture_at(place, u32(in.normal.w));
        if !CUT_OUT {
            albedo = mix(albedo, vec4f(in.color.rgb, 1.0), saturate(far * 3.0) * f32(in.color.w == 1.0));
        }
    }
    let climate = column.rgb / PLAIN_GRASS;
    var color = albedo.rgb * mix(vec3f(1.0), climate * climate, in.color.w * select(albedo.a, 1.0, CUT_OUT));
    if RICH {
        color *= 0.76 + 0.48 * textureSample(noise_texture, smooth_sampler, on_map(point) / 1024.0).g;
    }
    if CUT_OUT && albedo.a < 0.5 {
        discard;
    }

    var normal = in.normal.xyz;
    if RICH || !TEXTURED {
        let ground = textureSampleLevel(column_maps, smooth_sampler, in.places.zw, 1, 0.0).xyz * 2.0 - 1.0;
        normal = normalize(mix(normal, ground, far * frame.smoothing * (1.0 - 0.4 * leafy)));
    }

    let sky = in.light.y * in.light.y;
    let open = mix(0.36 + 0.64 * in.light.x, 1.0, far * 0.55 * (1.0 - leafy));
    let canopy = mix(column.a, 1.0, leafy);
    // Light passes through leaves, so they never turn fully away from it.
    let facing = saturate((dot(normal, frame.light) + 0.45 * leafy) / (1.0 + 0.45 * leafy));
    var direct = vec3f(0.0);
    if facing * sky > 0.0 {
        direct = sunlight(point, in.normal.xyz, in.surface.z) * facing * sky * (0.55 + 0.45 * open);
    }
    if !RICH {
        direct *= 0.35 + 0.65 * canopy;
    }
    // Walls see half of the sky, and sunlit ground in the other half.
    let bounce = frame.light_color * vec3f(0.2, 0.18, 0.13) * saturate(frame.light.y * 2.0 + 0.2);
    let upness = normal.y * 0.5 + 0.5;
    let ambient = mix(bounce + frame.ambient * 0.3, frame.ambient, upness) * (0.8 + 0.2 * canopy);
    var daylight = direct + ambient * sky * open;
    if frame.dive_depth > 0.0 {
        let depth = max(frame.dive_depth - point.y, 0.0);
        if RICH {
            daylight += direct * (caustics(point) - 1.0) * saturate(depth);
        }
        daylight *= exp(-depth * vec3f(0.06, 0.022, 0.016));
    }
    let lamp_falloff = 1.0 / (1.0 + dot(point, point) * 0.006);
    let lamp = HEADLAMP * (0.05 + lamp_falloff * (0.72 + 0.28 * normal.y + 0.12 * normal.x));
    let indoors = lamp * (1.0 - in.light.y) + GLOW * in.light.z * in.light.z * (1.0 - 0.7 * sky);
    color *= mix(daylight + indoors * open / frame.exposure, vec3f(2.6 / frame.exposure), in.surface.y);

    var haze = Haze(vec3f(in.light.w), in.veil);
    if RICH {
        haze = haze_to(point);
    }
    return vec4f(expose(color * haze.clarity + haze.veil * max(in.light.y, far)), 1.0);
}

struct ShadowVertex {
    @builtin(position) clip: vec4f,
}

@vertex
fn shadow_vertex(@builtin(vertex_index) index: u32, node: Node) -> ShadowVertex {
    return ShadowVertex(frame.clip_from_point * vec4f(unpack(index, node, 0.0).point, 1.0));
}

// Dapples the shade of leaves.
@fragment
fn leaf_shadow_fragment(in: LandVertex) {
    if textureSampleLevel(pictures, picture_sampler, in.places.xy, u32(in.normal.w), 0.0).a < 0.5 {
        discard;
    }
}
