// Lays the interface over the scene, on the window's own surface.

// Whether the scene holds the square roots of its colours.
override ROOTED: bool;
// Whether the interface touches this part of the window.
override OVERLAID: bool;

@group(0) @binding(0) var scene: texture_2d<f32>;
// Premultiplied by its alpha.
@group(0) @binding(1) var overlay: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let under = textureLoad(scene, vec2u(pixel.xy), 0).rgb;
    var over = vec4f(0.0);
    if OVERLAID {
        over = textureLoad(overlay, vec2u(pixel.xy), 0);
    }
    return vec4f(select(under, under * under, ROOTED) * (1.0 - over.a) + over.rgb, 1.0);
}
