@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(0.012, 0.012, 0.014, 1.0);
}
