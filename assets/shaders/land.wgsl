// The vertices of solid blocks, leaves, plants and loose blocks.

// Stands half of a plant somewhere in its voxel. It sinks away with distance.
fn plant_point(vertex: QuadVertex) -> vec3f {
    let root = on_map(vertex.point);
    let chance = hash(vec3f(floor(root + 0.5) - 1024.0 * floor((root + 0.5) / 1024.0), 0.0));
    // Torches stand still, in the middle.
    let wild = 1.0 - blocks[vertex.material].glow;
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
    out.traits = vec3f(block.leafy, block.glow, 0.0);
    return out;
}

fn quad_surface(index: u32, node: Node) -> Surface {
    var vertex = unpack(index, node, select(0.1, 0.0, CUT_OUT));
    let block = blocks[vertex.material];
    let coarse = node.voxel_size.x > 1.0;
    let level = vertex.face == UP || vertex.face == DOWN;

    let within = vertex.voxel * node.voxel_size;
    var picture = select(vec2f(within.x + within.z, -within.y), within.xz, level);
    picture += block.glow * frame.seconds * vec2f(0.03, 0.05) * f32(level);
    if CUT_OUT && vertex.face >= DIAGONAL {
        vertex.point = plant_point(vertex);
        // Each of the picture's sixteen blocks holds a different plant.
        picture = vertex.voxel.xz + vec2f(vertex.corner.x, 0.96 - 0.92 * vertex.corner.y);
        vertex.light.x = 0.35 + 0.65 * vertex.corner.y;
    }

    // A coarse step stands for a grassy slope, not for a bank of bare soil.
    var out = surface_at(vertex.point, vertex.normal, vertex.material, !level && !(coarse && block.tint > 0.0));
    out.in_picture = picture / PICTURE_BLOCKS;
    out.in_map = map_place(vertex, node);
    out.vertex_in_map = out.in_map;
    if !TEXTURED {
        // Stands in for the picture's grain.
        out.color *= vec4f(vec3f(1.0 + vertex.speckle * (0.06 + 0.24 * block.leafy)), 1.0);
    }
    out.light = vertex.light;
    out.traits.z = select(0.0, node.voxel_size.y * 0.8, coarse);
    return out;
}

// Mirrors `PropInstance` in props.rs.
struct Prop {
    @location(0) center: vec3f,
    @location(1) size: vec3f,
    @location(2) rotation: vec4f,
    // The block's number, and the sky light on it.
    @location(3) look: vec2f,
}

fn rotate(vector: vec3f, rotation: vec4f) -> vec3f {
    return vector + 2.0 * cross(rotation.xyz, cross(rotation.xyz, vector) + rotation.w * vector);
}

fn prop_surface(index: u32, prop: Prop) -> Surface {
    let face = index >> 2u;
    let corner = vec2f(corner_of(index));
    let axes = axes_of(face);
    let offset = axes.normal * 0.5 + axes.width * (corner.x - 0.5) + axes.height * (corner.y - 0.5);
    let point = prop.center + rotate(offset * prop.size, prop.rotation);
    var out = surface_at(point, rotate(axes.normal, prop.rotation), u32(prop.look.x), axes.normal.y == 0.0);
    out.point.w = 0.0;
    out.in_picture = vec2f(corner.x, 1.0 - corner.y) * prop.size.x / PICTURE_BLOCKS;
    out.light = vec3f(1.0, prop.look.y, 0.0);
    // It stands in no column, and so has no climate.
    out.color.w = 0.0;
    return out;
}

@vertex
fn land_vertex(@builtin(vertex_index) index: u32, node: Node) -> Surface {
    return quad_surface(index, node);
}

@vertex
fn prop_vertex(@builtin(vertex_index) index: u32, prop: Prop) -> Surface {
    return prop_surface(index, prop);
}

fn picture_at(surface: Surface) -> vec4f {
    var place = surface.in_picture;
    if CUT_OUT {
        // Leaves stir in their picture, since moving merged quads would tear them apart.
        let phase = on_map(surface.point.xyz).yx * 0.7854 + surface.point.y + frame.eye.y;
        place += surface.traits.x * 0.003 * sin(frame.seconds * 1.3 + phase);
    }
    // Square texels with edges one pixel wide: crisp, yet still under a moving camera.
    let texel = place * PICTURE_SIDE;
    let border = round(texel);
    let pixel = clamp(fwidth(texel), vec2f(1e-5), vec2f(1.0));
    let sharp = (border + clamp((texel - border) / pixel, vec2f(-0.5), vec2f(0.5))) / PICTURE_SIDE;
    let blur = log2(max(length(dpdx(texel)), length(dpdy(texel)))) - 0.5;
    return textureSampleLevel(pictures, picture_sampler, sharp, u32(surface.normal.w), blur);
}

// Finds the nearest leaf or petal in each pixel, so that only that one is shaded.
@fragment
fn cut_out_depth_fragment(in: Surface) {
    if picture_at(in).a < 0.5 || is_opened(in.point.xyz, in.normal.xyz) {
        discard;
    }
}

@fragment
fn land_fragment(interpolated: Surface) -> @location(0) vec4f {
    var in = interpolated;
    in.in_map = within_map(in.in_map, in.vertex_in_map);
    in.light = saturate(in.light);
    let point = in.point.xyz;
    var albedo = vec4f(in.color.rgb, 1.0);
    if TEXTURED {
        albedo = picture_at(in);
        if !CUT_OUT {
            // The soil of grassy steps fades before the coarse levels, which show none.
            albedo = mix(albedo, vec4f(in.color.rgb, 1.0), smoothstep(14.0, 70.0, length(point)) * f32(in.color.w == 1.0) * (1.0 - 0.8 * albedo.a * (1.0 - in.point.w)));
        }
    }
    let mottle = textureSample(noise_texture, smooth_sampler, on_map(point) / 1024.0).g - 0.5;
    if is_opened(point, in.normal.xyz) {
        discard;
    }
    let tint = climate_tint(column_at(in.in_map, 0u).rgb, in.color.w * select(albedo.a, 1.0, CUT_OUT));
    // Living things vary in hue as well as in brightness.
    let patches = 1.0 + mottle * mix(vec3f(0.36), vec3f(0.85, 0.45, 0.3), max(in.color.w, in.traits.x));
    let haze = haze_on(in);
    return vec4f(expose(albedo.rgb * tint * patches * light_on(in) * haze.clarity + haze.veil), 1.0);
}

@vertex
fn shadow_vertex(@builtin(vertex_index) index: u32, node: Node) -> @builtin(position) vec4f {
    return frame.clip_from_point * vec4f(unpack(index, node, 0.0).point, 1.0);
}

// Dapples the shade of leaves, and keeps opened blocks from shading their own insides.
@fragment
fn pierced_shadow_fragment(in: Surface) {
    let alpha = textureSampleLevel(pictures, picture_sampler, in.in_picture, u32(in.normal.w), 0.0).a;
    if (CUT_OUT && alpha < 0.5) || is_opened(in.point.xyz, in.normal.xyz) {
        discard;
    }
}
