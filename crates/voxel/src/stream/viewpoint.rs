//! Where the land is seen from, and how finely.

use glam::{DVec2, DVec3, I64Vec3, Vec3Swizzles};

use crate::{Anchor, BlockPos, CHUNK_SIDE, Level, NodeKey};

/// A wider view starts a level finer. Stacks that hold thousands of biome cells take as long as
/// their four quarters, and would be replaced at once.
const WIDE_RADIUS: f64 = 65_536.0;

/// Where the land is seen from, and how finely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewpoint {
    /// The camera's position, in blocks.
    pub eye: DVec3,
    /// The unit vector that it looks along.
    pub forward: DVec3,
    /// The angle from there to a corner of the picture, in radians.
    pub half_angle: f64,
    /// How far it sees along the ground, in blocks.
    pub radius: f64,
    /// A stack splits when it is nearer than this many times its own width. With a focal length of
    /// `f` pixels, no coarse voxel is then wider than `f / (32 * detail)` pixels.
    pub detail: f64,
    /// Blocks added to every distance. It thins the finest levels, which hold most of the quads,
    /// and leaves the far ones much as they were. It must be less than `64 * detail`.
    pub stand_off: f64,
    /// Whether the camera is under the ground, and so needs caves down to bedrock.
    pub underground: bool,
    /// Whether the camera will never move or turn. The plan then depends on nothing that came
    /// before, and what lies outside the picture is only fine enough to cast shadows.
    pub fixed: bool,
}

impl Viewpoint {
    /// The coarsest stacks, which together cover the view. There are a few dozen at any radius.
    pub(super) fn roots(&self, anchor: Anchor) -> impl Iterator<Item = NodeKey> + use<> {
        let to_rim = if self.radius > WIDE_RADIUS { 4 } else { 2 };
        let widths = (self.radius / (to_rim * CHUNK_SIDE) as f64).ceil() as u64;
        let level = Level(widths.next_power_of_two().ilog2() as i32);
        let middle = NodeKey::stack_over(anchor, level, BlockPos::containing(self.eye).column());
        let across = move || -to_rim - 1..=to_rim + 1;
        across().flat_map(move |z| across().map(move |x| middle.shifted(I64Vec3::new(x, 0, z))))
    }

    /// The distance along the ground to the nearest point of a stack.
    pub(super) fn ground_distance(&self, stack: NodeKey) -> f64 {
        let min = stack.min_corner_from(self.eye).xz();
        DVec2::ZERO.clamp(min, min + stack.width() as f64).length()
    }

    /// The distance to a stack between two heights, given its [`Viewpoint::ground_distance`].
    pub(super) fn distance(&self, along_ground: f64, [_, top]: [f32; 2]) -> f64 {
        let above = (self.eye.y - f64::from(top)).max(0.0);
        (along_ground.powi(2) + above.powi(2)).sqrt()
    }

    /// Whether any of a stack, between two heights, can be in the picture.
    pub(super) fn sees(&self, stack: NodeKey, [bottom, top]: [f32; 2]) -> bool {
        let half =
            DVec3::new(stack.width() as f64, f64::from(top - bottom), stack.width() as f64) / 2.0;
        let centre = stack.min_corner_from(self.eye) + DVec3::Y * f64::from(bottom) + half;
        let ahead = centre.dot(self.forward);
        let aside = (centre - self.forward * ahead).length();
        // The distance from the centre to the surface of the cone, or less if it is behind.
        let (sin, cos) = self.half_angle.sin_cos();
        aside * cos - ahead * sin <= half.length() || self.half_angle >= std::f64::consts::FRAC_PI_2
    }
}
