// The land at low quality. Software pays for every pixel, so the vertices do the shading.

struct QuickSurface {
    @builtin(position) clip: vec4f,
    // The light on the block's picture; or with no picture, the finished colour.
    @location(0) light: vec3f,
    @location(1) veil: vec3f,
    // In the picture, and in the column map.
    @location(2) places: vec4f,
    // The layer of the picture, how much the canopy shades it, and its tint.
    @location(3) @interpolate(flat) picture: vec3f,
    // Just inside the block, in hollow layers.
    @location(4) point: vec3f,
}

// What a column does to a block's colour: its climate tints it, and its leaves shade it.
fn column_factor(place: vec2f, canopy_shade: f32, tint: f32) -> vec3f {
    let column = column_at(place, 0u);
    return climate_tint(column.rgb, tint) * (1.0 - canopy_shade * (1.0 - column.a));
}

fn shade_vertex(surface: Surface) -> QuickSurface {
    let haze = haze_on(surface);
    let light = light_on(surface) * haze.clarity;
    // Leaves, lights and loose blocks take no shade.
    let canopy_shade = 0.55 * (1.0 - surface.traits.x) * (1.0 - surface.traits.y) * f32(surface.in_map.x > 0.0);

    var out: QuickSurface;
    out.clip = surface.clip;
    if TEXTURED {
        out.light = light;
        out.veil = haze.veil;
        out.places = vec4f(surface.in_picture, surface.in_map);
        out.picture = vec3f(surface.normal.w, canopy_shade, surface.color.w);
    } else {
        let column = column_factor(surface.in_map, canopy_shade, surface.color.w);
        out.light = expose(surface.color.rgb * column * light + haze.veil);
    }
    if HOLLOW {
        out.point = surface.point.xyz - surface.normal.xyz * 0.01;
    }
    return out;
}

@vertex
fn quick_land_vertex(@builtin(vertex_index) index: u32, node: Node) -> QuickSurface {
    return shade_vertex(quad_surface(index, node));
}

@vertex
fn quick_prop_vertex(@builtin(vertex_index) index: u32, prop: Prop) -> QuickSurface {
    return shade_vertex(prop_surface(index, prop));
}

@fragment
fn quick_land_fragment(in: QuickSurface) -> @location(0) vec4f {
    var color = vec4f(in.light, 1.0);
    if TEXTURED {
        let albedo = textureSample(pictures, picture_sampler, in.places.xy, u32(in.picture.x));
        let column = column_factor(in.places.zw, in.picture.y, in.picture.z * albedo.a);
        color = vec4f(expose(albedo.rgb * column * in.light + in.veil), albedo.a);
    }
    if (CUT_OUT && color.a < 0.5) || is_opened(in.point, vec3f(0.0)) {
        discard;
    }
    return vec4f(color.rgb, 1.0);
}

// Most triangles need only a colour, and software stores less for each if it has nothing else.
struct Painted {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn painted_vertex(@builtin(vertex_index) index: u32, node: Node) -> Painted {
    let shaded = shade_vertex(quad_surface(index, node));
    return Painted(shaded.clip, shaded.light);
}

@fragment
fn painted_fragment(in: Painted) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}
