// The land at low quality. Software pays for every pixel, so the vertices do the shading.

#import terrain::frame::{HOLLOW, block_sampler, block_textures, is_opened, output}
#import terrain::quads::{Node, column_at}
#import terrain::surface::{CUT_OUT, Surface, TEXTURED, climate_tint, haze_on, light_on, quad_surface}

struct ShadedVertex {
    @builtin(position) clip: vec4f,
    // The light on the block's texture; or with no texture, the finished colour.
    @location(0) light: vec3f,
    @location(1) veil: vec3f,
    // In the texture, and in the column map.
    @location(2) places: vec4f,
    // The layer of the texture, how much the canopy shades it, and its tint.
    @location(3) @interpolate(flat) look: vec3f,
    // Just inside the block, in hollow layers.
    @location(4) point: vec3f,
}

// What a column does to a block's colour: its climate tints it, and its leaves shade it.
fn column_factor(place: vec2f, canopy_shade: f32, tint: f32) -> vec3f {
    let column = column_at(place, 0u);
    return climate_tint(column.rgb, tint) * (1.0 - canopy_shade * (1.0 - column.a));
}

fn shade_vertex(surface: Surface) -> ShadedVertex {
    let haze = haze_on(surface);
    let light = light_on(surface) * haze.clarity;
    // Leaves and lights take no shade.
    let canopy_shade = 0.55 * (1.0 - surface.traits.x) * (1.0 - surface.traits.y);

    var out: ShadedVertex;
    out.clip = surface.clip;
    if TEXTURED {
        out.light = light;
        out.veil = haze.veil;
        out.places = vec4f(surface.uv, surface.in_map);
        out.look = vec3f(surface.normal.w, canopy_shade, surface.color.w);
    } else {
        let column = column_factor(surface.in_map, canopy_shade, surface.color.w);
        out.light = output(surface.color.rgb * column * light + haze.veil);
    }
    if HOLLOW {
        out.point = surface.point.xyz - surface.normal.xyz * 0.01;
    }
    return out;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, node: Node) -> ShadedVertex {
    return shade_vertex(quad_surface(index, node));
}

@fragment
fn fragment(in: ShadedVertex) -> @location(0) vec4f {
    var color = vec4f(in.light, 1.0);
    if TEXTURED {
        let albedo = textureSample(block_textures, block_sampler, in.places.xy, u32(in.look.x));
        let column = column_factor(in.places.zw, in.look.y, in.look.z * albedo.a);
        color = vec4f(output(albedo.rgb * column * in.light + in.veil), albedo.a);
    }
    if (CUT_OUT && color.a < 0.5) || is_opened(in.point, vec3f(0.0)) {
        discard;
    }
    return vec4f(color.rgb, 1.0);
}

// Most triangles need only a colour, and software stores less for each if it has nothing else.
struct PlainVertex {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn plain_vertex(@builtin(vertex_index) index: u32, node: Node) -> PlainVertex {
    let shaded = shade_vertex(quad_surface(index, node));
    return PlainVertex(shaded.clip, shaded.light);
}

@fragment
fn plain_fragment(in: PlainVertex) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}
