// Solid blocks, leaves and plants, shaded for each pixel, and their shadows.

#import terrain::frame::{block_sampler, block_textures, frame, is_opened, noise_texture, on_map, output, smooth_sampler}
#import terrain::quads::{Node, column_at, unpack, within_map}
#import terrain::surface::{CUT_OUT, Surface, TEXTURED, climate_tint, haze_on, light_on, quad_surface}

const TEXTURE_SIDE = f32(#{TEXTURE_SIDE});

@vertex
fn vertex(@builtin(vertex_index) index: u32, node: Node) -> Surface {
    return quad_surface(index, node);
}

fn albedo_at(surface: Surface) -> vec4f {
    var place = surface.uv;
    if CUT_OUT {
        // Leaves stir in their texture, since moving merged quads would tear them apart.
        let phase = on_map(surface.point.xyz).yx * 0.7854 + surface.point.y + frame.eye.y;
        place += surface.traits.x * 0.003 * sin(frame.seconds * 1.3 + phase);
    }
    // Square texels with edges one pixel wide: crisp, yet still under a moving camera.
    let texel = place * TEXTURE_SIDE;
    let border = round(texel);
    let pixel = clamp(fwidth(texel), vec2f(1e-5), vec2f(1.0));
    let sharp = (border + clamp((texel - border) / pixel, vec2f(-0.5), vec2f(0.5))) / TEXTURE_SIDE;
    let blur = log2(max(length(dpdx(texel)), length(dpdy(texel)))) - 0.5;
    return textureSampleLevel(block_textures, block_sampler, sharp, u32(surface.normal.w), blur);
}

// Finds the nearest leaf or petal in each pixel, so that only that one is shaded.
@fragment
fn depth_fragment(in: Surface) {
    if albedo_at(in).a < 0.5 || is_opened(in.point.xyz, in.normal.xyz) {
        discard;
    }
}

@fragment
fn fragment(interpolated: Surface) -> @location(0) vec4f {
    var in = interpolated;
    in.in_map = within_map(in.in_map, in.vertex_in_map);
    in.light = saturate(in.light);
    let point = in.point.xyz;
    var albedo = vec4f(in.color.rgb, 1.0);
    if TEXTURED {
        albedo = albedo_at(in);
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
    return vec4f(output(albedo.rgb * tint * patches * light_on(in) * haze.clarity + haze.veil), 1.0);
}

@vertex
fn shadow_vertex(@builtin(vertex_index) index: u32, node: Node) -> @builtin(position) vec4f {
    return frame.clip_from_point * vec4f(unpack(index, node, 0.0).point, 1.0);
}

// Dapples the shade of leaves, and keeps opened blocks from shading their own insides.
@fragment
fn shadow_fragment(in: Surface) {
    let alpha = textureSampleLevel(block_textures, block_sampler, in.uv, u32(in.normal.w), 0.0).a;
    if (CUT_OUT && alpha < 0.5) || is_opened(in.point.xyz, in.normal.xyz) {
        discard;
    }
}
