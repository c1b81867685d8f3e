// The colour of the air, shared by the sky and by the haze so that they meet with no line.

// Haze thins to a third over this many blocks of height.
const HAZE_HEIGHT = 420.0;
// Blue scatters first, which is what turns far hills blue.
const SCATTERING = vec3f(0.72, 0.92, 1.32);

const CLOUD_BASE = 1500.0;
const CLOUD_SPAN = 16384.0;
const WIND = vec2f(9.0, 3.0);

fn air_color(ray: vec3f) -> vec3f {
    let low = 1.0 - max(ray.y, 0.0);
    let low2 = low * low;
    let low4 = low2 * low2;
    let near_horizon = low4 * low4;
    let sunward = dot(ray, frame.sun) * 0.5 + 0.5;
    let sunward2 = sunward * sunward;
    let wide = sunward2 * sunward2;
    let halo = 0.008 / (1.012 - sunward);
    let plain = mix(frame.zenith, frame.horizon, 0.45 * low2 * low + 0.55 * near_horizon);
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
    let daylight = frame.ambient + 0.3 * frame.light_color;
    return frame.dive_color * daylight * (0.85 + 0.7 * ray.y) * exp(-0.018 * frame.dive_depth);
}

fn haze_to(point: vec3f) -> Haze {
    let distance = length(point);
    let ray = point / distance;
    if DIVING {
        let clarity = exp(-distance * frame.scale * frame.murk * vec3f(0.055, 0.03, 0.026));
        return Haze(clarity, dive_light(ray) * (1.0 - clarity));
    }
    let start = max(frame.eye.y - frame.sea_level, 0.0) / HAZE_HEIGHT;
    let end = max(frame.eye.y + point.y - frame.sea_level, 0.0) / HAZE_HEIGHT;
    let climb = max(abs(end - start), 0.01);
    let mean_density = 0.12 + exp(-min(start, end)) * (1.0 - exp(-climb)) / climb;
    let rim = smoothstep(0.62, 1.0, length(point.xz) / frame.view_radius);
    let clarity = exp(-frame.haze * distance * mean_density * SCATTERING) * (1.0 - rim);
    return Haze(clarity, air_color(ray) * (1.0 - clarity));
}

// How far a column of sky is inside a cloud. It is clear below 0.
fn cloudiness(place: vec2f, blur: f32) -> f32 {
    let drifted = (place + WIND * frame.seconds) / CLOUD_SPAN;
    return noise_at(drifted, blur).r - 1.0 + frame.cloud_cover;
}
