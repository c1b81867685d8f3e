// Copies the shadows of land and clouds into one of Bevy's shadow maps, so that they fall on meshes.
// Both kinds of map look along the light, so each texel of Bevy's is one texel of ours.

#import terrain::frame::{frame, full_screen_corner, land_shadow_maps}
#import terrain::air::cloud_shade

struct Texel {
    @builtin(position) clip: vec4f,
    // Where its line of light leaves Bevy's map, at depth 0, and where it enters, at depth 1.
    @location(0) far: vec3f,
    @location(1) near: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Texel {
    let corner = full_screen_corner(index);
    let far = frame.ray_from_clip * vec4f(corner, 0.0, 1.0);
    let near = frame.ray_from_clip * vec4f(corner, 1.0, 1.0);
    return Texel(vec4f(corner, 0.0, 1.0), far.xyz / frame.scale, near.xyz / frame.scale);
}

@fragment
fn fragment(in: Texel) -> @builtin(frag_depth) f32 {
    // A map knows only light and dark, so clouds cover some of every four texels. Bevy blurs them.
    let odd = vec2u(in.clip.xy) & vec2u(1u);
    if cloud_shade(in.far) > (f32(2u * (odd.x ^ odd.y) + odd.y) + 0.5) / 4.0 {
        return 1.0;
    }
    for (var cascade = 0; cascade < #{CASCADES}; cascade++) {
        let map = frame.land_shadows[cascade];
        let far = (map.clip_from_point * vec4f(in.far, 1.0)).xyz;
        let near = (map.clip_from_point * vec4f(in.near, 1.0)).xyz;
        let place = (far.xy + near.xy) / 2.0;
        if map.texel > 0.0 && all(abs(place) < vec2f(0.99)) && far.z > 0.0 {
            let texel = vec2u((place * vec2f(0.5, -0.5) + 0.5) / map.texel_share);
            let land = textureLoad(land_shadow_maps, texel, map.array_layer, 0);
            // Sunk a little, so that the ground does not shade the feet of what stands on it.
            let sunk = 2.0 * map.texel / distance(in.near, in.far);
            return saturate((land - far.z) / (near.z - far.z) - sunk);
        }
    }
    return 0.0;
}
