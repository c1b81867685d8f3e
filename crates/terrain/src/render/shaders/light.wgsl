// How much light from the sky, and from the sun or the moon, reaches a point.

#define_import_path terrain::light
#import terrain::frame::{MEDIUM_AND_UP, frame, land_shadow_maps, mesh_shadow_maps, shadow_sampler}
#import terrain::air::cloud_shade

// Whether Bevy has drawn any mesh into its own shadow maps.
const MESH_SHADOWS: bool = #{MESH_SHADOWS};

// The share of the sky's light at a vertex's level of it. `far` is 1 where caves are not loaded.
fn skylight(level: f32, far: f32) -> f32 {
    // It floods only a few blocks, so from outside the shade of an arch is kept from going black.
    return mix(frame.outdoors * (0.3 + 0.6 * far), 1.0, level * level);
}

// `margin` is how far the drawn surface may lie from the true one, in blocks.
fn land_shadow(point: vec3f, normal: vec3f, margin: f32, soft: bool) -> f32 {
    // The finest map that covers the point wins. Beyond them all, a depth of 2 is always lit.
    var place = vec4f(0.0, 0.0, 2.0, 0.0);
    let start = point + (frame.light + vec3f(0.0, 1.0, 0.0)) * margin;
    let lift = normal * 1.6 + frame.light;
    for (var cascade = #{CASCADES} - 1; cascade >= 0; cascade--) {
        let map = frame.land_shadows[cascade];
        let here = (map.clip_from_point * vec4f(start + lift * map.texel, 1.0)).xyz;
        let covers = map.texel > 0.0 && all(abs(here.xy) < vec2f(0.99)) && here.z > 0.0;
        place = select(place, vec4f(here, f32(map.array_layer)), covers);
    }
    let uv = place.xy * vec2f(0.5, -0.5) + 0.5;
    let nudge = frame.land_shadows[0].texel_share * 0.4;
    let first = textureSampleCompareLevel(land_shadow_maps, shadow_sampler, uv + nudge, u32(place.w), place.z);
    if !soft {
        return first;
    }
    return 0.5 * (first + textureSampleCompareLevel(land_shadow_maps, shadow_sampler, uv - nudge, u32(place.w), place.z));
}

// The land is in none of these maps, so it cannot shade itself and needs no margin.
fn mesh_shadow(point: vec3f) -> f32 {
    var place = vec4f(0.0, 0.0, 2.0, 0.0);
    for (var cascade = #{MESH_CASCADES} - 1; cascade >= 0; cascade--) {
        let map = frame.mesh_shadows[cascade];
        let here = (map.clip_from_point * vec4f(point, 1.0)).xyz;
        let covers = map.texel > 0.0 && all(abs(here.xy) < vec2f(0.99)) && here.z > 0.0 && here.z < 1.0;
        place = select(place, vec4f(here, f32(map.array_layer)), covers);
    }
    let uv = place.xy * vec2f(0.5, -0.5) + 0.5;
    return textureSampleCompareLevel(mesh_shadow_maps, shadow_sampler, uv, u32(place.w), place.z);
}

fn sunlight(point: vec3f, normal: vec3f, margin: f32, soft: bool) -> vec3f {
    if !MEDIUM_AND_UP {
        return frame.light_color;
    }
    var lit = land_shadow(point, normal, margin, soft) * (1.0 - cloud_shade(point));
    if MESH_SHADOWS {
        lit *= mesh_shadow(point);
    }
    return frame.light_color * lit;
}
