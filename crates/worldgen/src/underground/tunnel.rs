//! The cross-section of a tunnel.

use std::ops::Range;

/// How far from a tunnel's middle its field is read as a wall, at the usual width.
const TUNNEL_WIDTH: f32 = 0.062;
/// Half the height of a tunnel of the usual width, in blocks.
const TUNNEL_RADIUS: f32 = 2.9;

/// Half the height of a tunnel where its field reads `winding`, if it passes there.
#[inline]
pub(super) fn tunnel_radius(winding: f32, width: f32) -> Option<f32> {
    let wall = TUNNEL_WIDTH * width;
    (winding.abs() < wall).then(|| {
        let across = winding / wall;
        TUNNEL_RADIUS * (width * (1.0 - across * across)).sqrt()
    })
}

/// The heights that a tunnel takes. Its floor is flatter than its vault.
#[inline]
pub(super) fn tunnel_heights(middle: f32, radius: f32) -> Range<i32> {
    (middle - 0.7 * radius) as i32..tunnel_vault(middle, radius) as i32
}

/// The height of a tunnel's vault, before it is rounded to blocks.
#[inline]
pub(super) fn tunnel_vault(middle: f32, radius: f32) -> f32 {
    middle + 1.3 * radius
}
