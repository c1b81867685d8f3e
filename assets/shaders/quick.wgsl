// The land at low quality. Software pays for every pixel, so the vertices do the shading.

struct QuickSurface {
    @builtin(position) clip: vec4f,
    // The light on the block's picture; or with no picture, the finished colour.
    @location(0) light: vec3f,
    @location(1) veil: vec3f,
    @location(2) places: vec4f,
    // The layer of the picture, and how much the canopy shades it.
    @location(3) @interpolate(flat) picture: vec2f,
    // Just inside the block, in hollow layers.
    @location(4) point: vec3f,
}

fn shade_vertex(surface: Surface) -> QuickSurface {
    let column = column_at(surface.places.zw, 0u);
    let haze = haze_on(surface);
    let is_soil = TEXTURED && surface.color.w == 1.0 && u32(surface.normal.w) % 2u == 1u && !CUT_OUT;
    let light = light_on(surface) * climate_tint(column.rgb, surface.color.w * f32(!is_soil)) * haze.clarity;
    let canopy_shade = 0.5 * (1.0 - surface.traits.x) * (1.0 - surface.traits.y) * f32(surface.places.z > 0.0);

    var out: QuickSurface;
    out.clip = surface.clip;
    if TEXTURED {
        out.light = light;
        out.veil = haze.veil;
        out.places = surface.places;
        out.picture = vec2f(surface.normal.w, canopy_shade);
    } else {
        out.light = expose(surface.color.rgb * light * (1.0 - canopy_shade * (1.0 - column.a)) + haze.veil);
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
        let shade = in.picture.y * (1.0 - column_at(in.places.zw, 0u).a);
        color = vec4f(expose(albedo.rgb * in.light * (1.0 - shade) + in.veil), albedo.a);
    }
    if (CUT_OUT && color.a < 0.5) || is_opened(in.point, vec3f(0.0)) {
        discard;
    }
    return vec4f(color.rgb, 1.0);
}
