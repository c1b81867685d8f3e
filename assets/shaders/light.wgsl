// How much light from the sky, and from the sun or the moon, reaches a point.

@group(2) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

// The share of the sky's light at a vertex's level of it. `far` is 1 where caves are not loaded.
fn skylight(level: f32, far: f32) -> f32 {
    // It floods only a few blocks, so from outside the shade of an arch is kept from going black.
    return mix(frame.outdoors * (0.3 + 0.6 * far), 1.0, level * level);
}

// `margin` is how far the drawn surface may lie from the true one, in blocks.
fn land_shadow(point: vec3f, normal: vec3f, margin: f32) -> f32 {
    // The finest map that covers the point wins. Beyond them all, a depth of 2 is always lit.
    var place = vec4f(0.0, 0.0, 2.0, 0.0);
    let start = point + (frame.light + vec3f(0.0, 1.0, 0.0)) * margin;
    let lift = normal * 1.6 + frame.light;
    for (var cascade = i32(CASCADES) - 1; cascade >= 0; cascade--) {
        let texel = frame.shadow_texel[cascade].x;
        let here = (frame.shadow_from_point[cascade] * vec4f(start + lift * texel, 1.0)).xyz;
        let covers = texel > 0.0 && all(abs(here.xy) < vec2f(0.99)) && here.z > 0.0;
        place = select(place, vec4f(here, f32(cascade)), covers);
    }
    let uv = place.xy * vec2f(0.5, -0.5) + 0.5;
    let nudge = frame.shadow_texel[0].y * 0.4;
    let first = textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + nudge, u32(place.w), place.z);
    if !TEXTURED {
        return first;
    }
    return 0.5 * (first + textureSampleCompareLevel(shadow_maps, shadow_sampler, uv - nudge, u32(place.w), place.z));
}

fn sunlight(point: vec3f, normal: vec3f, margin: f32) -> vec3f {
    if !RICH {
        return frame.light_color;
    }
    let place = frame.world_eye + point * frame.world_scale;
    let to_cloud = frame.light.xz * (CLOUD_BASE - place.y) / max(frame.light.y, 0.15);
    let under_cloud = smoothstep(0.01, 0.12, cloudiness(place.xz + to_cloud, 1.0));
    return frame.light_color * land_shadow(point, normal, margin) * (1.0 - 0.55 * under_cloud);
}
