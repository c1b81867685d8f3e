// How much of the sun, or the moon, reaches a point.

@group(2) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(2) @binding(1) var shadow_sampler: sampler_comparison;

// `margin` is how far the drawn surface may lie from the true one, in blocks.
fn land_shadow(point: vec3f, normal: vec3f, margin: f32) -> f32 {
    for (var cascade = 0u; cascade < CASCADES; cascade++) {
        let texel = frame.shadow_texel[cascade];
        let lifted = point + normal * texel.x * 1.6 + frame.light * (texel.x + margin) + vec3f(0.0, margin, 0.0);
        let place = (frame.shadow_from_point[cascade] * vec4f(lifted, 1.0)).xyz;
        if texel.x > 0.0 && all(abs(place.xy) < vec2f(0.99)) && place.z > 0.0 {
            let uv = place.xy * vec2f(0.5, -0.5) + 0.5;
            var lit = 0.0;
            for (var tap = 0u; tap < 4u; tap++) {
                let nudge = (vec2f(vec2u(tap & 1u, tap >> 1u)) - 0.5) * texel.y;
                lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + nudge, cascade, place.z);
            }
            return lit * 0.25;
        }
    }
    return 1.0;
}

fn sunlight(point: vec3f, normal: vec3f, margin: f32) -> vec3f {
    if !RICH {
        return frame.light_color;
    }
    let to_cloud = frame.light.xz * (CLOUD_BASE - frame.eye.y - point.y) / max(frame.light.y, 0.15);
    let under_cloud = smoothstep(0.01, 0.12, cloudiness(on_map(point) + to_cloud, 1.0));
    return frame.light_color * land_shadow(point, normal, margin) * (1.0 - 0.55 * under_cloud);
}
