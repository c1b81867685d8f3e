// The colour of the air, shared by the sky and by the haze so that they meet with no line.

#define_import_path terrain::air
#import terrain::frame::{DIVING, frame, noise_at}

const HAZE_HEIGHT = f32(#{HAZE_HEIGHT});
const CLOUD_BASE: f32 = 1500.0;
const CLOUD_SPAN = 16384.0;
const WIND = vec2f(9.0, 3.0);

fn air_color(ray: vec3f) -> vec3f {
    let low = 1.0 - max(ray.y, 0.0);
    let low_squared = low * low;
    let low_fourth = low_squared * low_squared;
    let near_horizon = low_fourth * low_fourth;
    let sunward = dot(ray, frame.sun) * 0.5 + 0.5;
    let sunward_squared = sunward * sunward;
    let wide = sunward_squared * sunward_squared;
    let halo = 0.008 / (1.012 - sunward);
    let plain = mix(frame.zenith, frame.horizon, 0.45 * low_squared * low + 0.55 * near_horizon);
    let warm = saturate(wide * (0.05 + 0.9 * near_horizon));
    return plain * (1.0 - 0.45 * warm * saturate(frame.sun_glow.r - frame.sun_glow.b))
        + frame.sun_glow * (warm + halo);
}

// Something seen through air or water becomes `color * clarity + veil`.
struct Haze {
    clarity: vec3f,
    veil: vec3f,
}

fn dive_light(ray: vec3f) -> vec3f {
    return frame.dive_color * (0.85 + 0.7 * ray.y);
}

fn haze_to(point: vec3f) -> Haze {
    let distance = length(point);
    let ray = point / distance;
    if DIVING {
        let clarity = exp(-distance * frame.scale * frame.water_haze);
        return Haze(clarity, dive_light(ray) * (1.0 - clarity));
    }
    let start = max(frame.eye.y - frame.sea_level, 0.0) / HAZE_HEIGHT;
    let end = max(frame.eye.y + point.y - frame.sea_level, 0.0) / HAZE_HEIGHT;
    let climb = max(abs(end - start), 0.01);
    let mean_density = 0.12 + exp(-min(start, end)) * (1.0 - exp(-climb)) / climb;
    let rim = smoothstep(0.62, 1.0, length(point.xz) / frame.view_radius);
    let clarity = exp(-frame.haze * distance * mean_density) * (1.0 - rim);
    return Haze(clarity, air_color(ray) * (1.0 - clarity));
}

// How far a column of sky is inside a cloud. It is clear below 0.
fn cloudiness(place: vec2f, blur: f32) -> f32 {
    let drifted = (place + WIND * frame.seconds) / CLOUD_SPAN;
    return noise_at(drifted, blur).r - 1.0 + frame.cloud_cover;
}

// The share of the direct light on a point that clouds take.
fn cloud_shade(point: vec3f) -> f32 {
    let place = frame.world_eye + point * frame.world_scale;
    let to_cloud = frame.light.xz * (CLOUD_BASE - place.y) / max(frame.light.y, 0.15);
    return 0.55 * smoothstep(0.01, 0.12, cloudiness(place.xz + to_cloud, 1.0));
}
