// The surface of water, from above and from below.

#import terrain::frame::{DIVING, GAMMA_TARGET, HIGH, MEDIUM_AND_UP, frame, is_opened, mirror, noise_at, noise_texture, on_map, output, sight_to, smooth_sampler}
#import terrain::air::{Haze, air_color, dive_light, haze_to}
#import terrain::light::{skylight, sunlight}
#import terrain::quads::{Node, column_at, map_place, unpack, within_map}

const WATER_DROP = 1.0 / f32(#{WATER_DROPS_PER_BLOCK});

struct WaterVertex {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    // The place in the column map, sky light, and at low quality the clarity of the air.
    @location(1) column: vec4f,
    // At low quality, the haze's veil.
    @location(2) veil: vec3f,
    @location(3) @interpolate(flat) normal: vec3f,
    @location(4) @interpolate(flat) vertex_in_map: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, node: Node) -> WaterVertex {
    let corner = unpack(index, node, 0.025);
    let point = corner.point - vec3f(0.0, f32(corner.material) + WATER_DROP, 0.0);
    var out = WaterVertex(
        frame.clip_from_point * vec4f(point, 1.0),
        point,
        vec4f(map_place(corner, node), corner.light.y, 1.0),
        vec3f(0.0),
        corner.normal,
        map_place(corner, node),
    );
    if !MEDIUM_AND_UP {
        let haze = haze_to(sight_to(point));
        out.column.w = haze.clarity.g;
        out.veil = haze.veil;
    }
    return out;
}

fn wave_slope(point: vec3f) -> vec2f {
    let place = on_map(point);
    let drift = frame.seconds * vec2f(0.0035, 0.0012);
    var slope = textureSample(noise_texture, smooth_sampler, place / 128.0 + drift).ba - 0.5;
    if MEDIUM_AND_UP {
        slope += textureSample(noise_texture, smooth_sampler, place.yx / 64.0 - drift * 1.3).ab - 0.5;
        slope += (textureSample(noise_texture, smooth_sampler, place / 1024.0 + drift * 0.2).ba - 0.5) * 0.6;
        slope *= 0.6;
    }
    return slope;
}

// The colour of the surface, premultiplied by how much of the bed it hides.
@fragment
fn fragment(in: WaterVertex) -> @location(0) vec4f {
    let sight = sight_to(in.point);
    let distance = length(sight);
    let ray = sight / distance;
    let column = column_at(select(in.column.xy, within_map(in.column.xy, in.vertex_in_map), HIGH), 2u);
    let depth = column.a * column.a * 64.0;
    let slope = wave_slope(in.point);
    let sky = skylight(in.column.z, 0.8);
    var haze = Haze(vec3f(in.column.w), in.veil);
    if MEDIUM_AND_UP {
        haze = haze_to(sight);
    }

    if is_opened(in.point, in.normal) {
        discard;
    }
    if DIVING {
        // The sky shows through a circle overhead; outside it the surface mirrors the deep.
        let window = smoothstep(0.6, 0.8, ray.y + dot(slope, ray.xz) * 0.5);
        let mirrored = dive_light(ray * 0.5) * (1.15 + 1.4 * slope.x);
        let cover = 1.0 - window * haze.clarity.g * 0.85;
        return vec4f(output(mirrored * haze.clarity + haze.veil), 1.0) * cover;
    }

    let sun = sunlight(in.point, in.normal, 0.0, true) * sky;
    let daylight = frame.ambient * sky + sun * (0.12 + 0.75 * frame.light.y) + 0.02;
    let own = column.rgb * column.rgb;
    let shallow = own * vec3f(0.9, 1.45, 1.1) + vec3f(0.01, 0.05, 0.03);
    var body = mix(own * vec3f(0.3, 0.42, 0.56), shallow, exp(-depth * 0.11));
    var cover = saturate(1.03 - 0.86 * exp(-depth * (0.15 + 0.16 * (1.0 + ray.y))));
    if in.normal.y < 0.5 {
        // Falling water is white with streaks that run down it.
        let place = vec2f(dot(on_map(in.point), vec2f(1.0)) / 64.0, (in.point.y + frame.eye.y + frame.seconds * 7.0) / 512.0);
        let foam = smoothstep(0.3, 0.75, noise_at(place, 0.0).b) * saturate(1.3 - distance / 3000.0);
        body = mix(shallow, vec3f(0.85), foam * 0.75 + 0.1);
        cover = 0.85;
    }

    let normal = normalize(in.normal + vec3f(slope.x, 0.0, slope.y) * 0.3);
    var bounced = reflect(ray, normal);
    bounced.y = abs(bounced.y);
    let grazing = 1.0 - abs(dot(ray, normal));
    let grazing_squared = grazing * grazing;
    let fresnel = (0.012 + 0.74 * grazing_squared * grazing_squared * grazing) * sky * max(in.normal.y, 0.0);
    // Waves too far off to see still spread the glint.
    let spread = 0.0006 + 0.012 * saturate(distance / 1500.0);
    let near_sun = spread / (1.0 + spread - dot(bounced, frame.light));
    let glint = sun * near_sun * near_sun * (0.15 + fresnel) * (1.5 + 0.012 / spread);

    var reflection = output(air_color(bounced) * haze.clarity + haze.veil);
    if HIGH && abs(in.point.y + frame.eye.y - frame.mirror_height) < 0.6 {
        let pixel = in.clip.xy * frame.pixel_size;
        let ripple = slope * vec2f(0.012, 0.04) / (1.0 + distance * 0.004);
        let place = clamp(vec2f(1.0 - pixel.x, pixel.y) + ripple, frame.pixel_size, 1.0 - frame.pixel_size);
        reflection = textureSampleLevel(mirror, smooth_sampler, place, 0.0).rgb;
    }
    let water = vec4f(output(body * daylight * haze.clarity + haze.veil), 1.0) * cover;
    let surface = mix(water, vec4f(reflection, 1.0), fresnel * haze.clarity.g);
    let shine = glint * haze.clarity;
    if !GAMMA_TARGET {
        return surface + vec4f(min(shine * 0.6, vec3f(6.0)), 0.0);
    }
    return mix(surface, vec4f(1.0), vec4f(shine, shine.g) / (1.0 + vec4f(shine, shine.g)));
}
