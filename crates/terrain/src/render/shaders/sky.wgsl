// Whatever is behind the land: air, sun, moon, stars and clouds.

#import terrain::frame::{DIVING, HIGH, fade_out, frame, full_screen_corner, hash, noise_at, output}
#import terrain::air::{CLOUD_BASE, air_color, cloudiness, dive_light}

const STARRY: bool = #{STARRY};
const CLOUD_THICKNESS = 260.0;
const CLOUD_LAYERS = 14;

struct SkyVertex {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> SkyVertex {
    let corner = full_screen_corner(index);
    return SkyVertex(vec4f(corner, 0.0, 1.0), (frame.ray_from_clip * vec4f(corner, 1.0, 1.0)).xyz);
}

fn stars(ray: vec3f) -> vec3f {
    // They turn with the sun.
    let side = normalize(cross(frame.sun, vec3f(0.0, 0.53, -0.85)));
    let place = vec3f(dot(ray, frame.sun), dot(ray, side), dot(ray, cross(frame.sun, side))) * 110.0;
    let chance = hash(floor(place));
    let offset = fract(place) - 0.3 - 0.4 * hash(floor(place) + 999.0);
    let brightness = pow(chance.x, 14.0) * fade_out(0.05, 0.26, length(offset));
    return mix(vec3f(1.0, 0.8, 0.6), vec3f(0.65, 0.8, 1.0), chance.y) * brightness * 1.4;
}

fn heavens(ray: vec3f) -> vec3f {
    var color = (frame.sun_glow + 0.3) * 24.0 * fade_out(0.021, 0.026, distance(ray, frame.sun));
    if STARRY {
        let from_moon = ray + frame.sun;
        let disc = fade_out(0.030, 0.033, length(from_moon));
        let seas = noise_at(vec2f(from_moon.x + from_moon.z, from_moon.y) * 2.2, 1.0).g;
        let moon = vec3f(0.8, 0.85, 0.95) * (disc * seas * seas * 3.0 + 0.0016 / (0.02 + length(from_moon)));
        color += (moon + stars(ray) * (1.0 - disc)) * frame.starlight;
    }
    return color * smoothstep(0.0, 0.03, ray.y);
}

fn cloud_color(ray: vec3f, sunlit: f32, thin: f32) -> vec3f {
    let sunward = max(dot(ray, frame.light), 0.0);
    let lining = thin * sunward * sunward * sunward * sunward;
    let shade = mix(frame.ambient, frame.horizon, 0.4) * 0.85;
    return shade + (frame.light_color * 0.85 + frame.sun_glow * 0.35) * (sunlit + lining);
}

// The clouds along a rising ray, premultiplied by how much they cover.
fn clouds(ray: vec3f, pixel: vec2f) -> vec4f {
    // They keep above the camera, however high it flies.
    let base = max(CLOUD_BASE - frame.eye.y, 900.0);
    // The layer bends down with distance, as a real one does, and so reaches the horizon.
    let run = ray.xz / (ray.y + 0.035);
    let fade = smoothstep(0.0, 0.16, ray.y);
    let blur = 2.0 * (1.0 - fade);
    if !HIGH {
        let depth = cloudiness(frame.eye.xz + run * base, blur);
        let cover = smoothstep(0.0, 0.07, depth) * fade;
        return vec4f(cloud_color(ray, saturate(1.0 - depth * 4.5), 1.0 - cover), 1.0) * cover;
    }
    let jitter = hash(vec3f(pixel, 1.0)).x;
    var seen = vec4f(0.0);
    for (var layer = 0; layer < CLOUD_LAYERS && seen.a < 0.98; layer++) {
        let height = (f32(layer) + jitter) / f32(CLOUD_LAYERS);
        let place = frame.eye.xz + run * (base + height * CLOUD_THICKNESS);
        // Flat underneath and domed on top.
        let depth = cloudiness(place, blur) - 0.26 * height * height * height - 0.03 * saturate(1.0 - height * 7.0);
        if depth > 0.0 {
            let towards_light = cloudiness(place + frame.light.xz * 150.0, blur + 1.0);
            let sunlit = 0.1 + saturate(0.3 + 0.8 * height - 2.6 * towards_light);
            let cover = smoothstep(0.0, 0.07, depth) * 0.45;
            seen += vec4f(cloud_color(ray, sunlit, 0.6 - cover), 1.0) * cover * (1.0 - seen.a);
        }
    }
    return seen * fade;
}

@fragment
fn fragment(in: SkyVertex) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    if DIVING && ray.y < 0.6 {
        return vec4f(output(dive_light(ray)), 1.0);
    }
    var color = air_color(ray);
    if ray.y > 0.0 {
        let cloud = clouds(ray, in.clip.xy);
        color = color * (1.0 - cloud.a) + heavens(ray) * (1.0 - cloud.a) * (1.0 - cloud.a) + cloud.rgb;
    }
    return vec4f(output(color), 1.0);
}
