//! Where a camera is and how it is held.

use bevy::camera::PerspectiveProjection;
use bevy::math::{DVec3, EulerRot, Quat, UVec2, Vec2, Vec3, Vec4};
use blockpath_voxel::{BlockPos, WORLD_LIMIT};
use serde::{Deserialize, Serialize};

/// The distance to the nearest thing that can be drawn, in blocks.
pub const NEAR_PLANE: f32 = 0.05;
/// How far a standing player's eye is above the ground, in blocks.
pub const EYE_HEIGHT: f64 = 1.62;
/// How high a camera can fly, in blocks.
pub const CEILING: f64 = 100_000.0;

/// Where a camera is and how it is held. Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// In blocks. At the very edge of the world this is still exact to a ten-thousandth of one.
    pub eye: DVec3,
    /// 0 looks along -z, and it grows clockwise as seen from above.
    pub yaw: f32,
    /// Positive looks up.
    pub pitch: f32,
    /// Positive leans the camera to the right.
    pub roll: f32,
    /// From the bottom of the picture to the top.
    pub field_of_view: f32,
}

impl Default for Pose {
    fn default() -> Self {
        Self { eye: DVec3::ZERO, yaw: 0.0, pitch: 0.0, roll: 0.0, field_of_view: 68.0 }
    }
}

impl Pose {
    /// The turn from looking along -z.
    pub fn rotation(self) -> Quat {
        let [yaw, pitch, roll] = [-self.yaw, self.pitch, -self.roll].map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    }

    /// The unit vector that it looks along.
    pub fn forward(self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }

    /// The block that the eye is in.
    pub fn block(self) -> BlockPos {
        BlockPos::containing(self.eye)
    }

    /// Moves the eye, stopping at the edges of the world. Inside a block, heights can be negative.
    pub fn move_to(&mut self, eye: DVec3) {
        let limit = WORLD_LIMIT as f64;
        self.eye =
            eye.clamp(DVec3::new(-limit, -CEILING, -limit), DVec3::new(limit, CEILING, limit));
    }

    /// Turns by so many degrees to the right and up, but never over its head.
    pub fn turn(&mut self, by: Vec2) {
        self.yaw = (self.yaw + by.x).rem_euclid(360.0);
        self.pitch = (self.pitch + by.y).clamp(-90.0, 90.0);
    }

    /// The unit vector, or zero, of a flight to the right, straight up and back by `travel`.
    pub fn heading(self, travel: Vec3) -> Vec3 {
        let upright = Self { roll: 0.0, ..self }.rotation();
        (upright * travel.with_y(0.0) + Vec3::Y * travel.y).normalize_or_zero()
    }

    /// Takes the place and the direction of `other`, and keeps its own lens.
    pub fn stand_as(&mut self, other: Self) {
        (self.eye, self.yaw, self.pitch) = (other.eye, other.yaw, other.pitch);
    }

    /// Its lens, for Bevy's camera.
    pub fn lens(self) -> PerspectiveProjection {
        // The lens itself sees for ever. This only culls meshes.
        let far = 2.0 * CEILING as f32;
        let near_clip_plane = Vec4::new(0.0, 0.0, -1.0, -NEAR_PLANE);
        let fov = self.field_of_view.to_radians();
        PerspectiveProjection { fov, near: NEAR_PLANE, far, near_clip_plane, ..Default::default() }
    }

    /// The focal length for a picture of this size, in pixels.
    pub fn focal_length(self, size: UVec2) -> f32 {
        size.y as f32 / 2.0 / (self.field_of_view.to_radians() / 2.0).tan()
    }

    /// The angle from the middle of such a picture to a corner, in radians.
    pub fn half_angle(self, size: UVec2) -> f32 {
        (size.as_vec2().length() / 2.0).atan2(self.focal_length(size))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn yaw_turns_clockwise_from_minus_z_and_pitch_looks_up() {
        let forward = |yaw, pitch| Pose { yaw, pitch, ..Pose::default() }.forward();
        assert!(forward(0.0, 0.0).abs_diff_eq(Vec3::NEG_Z, 1e-6));
        assert!(forward(90.0, 0.0).abs_diff_eq(Vec3::X, 1e-6));
        assert!(forward(90.0, 90.0).abs_diff_eq(Vec3::Y, 1e-6));
    }
}
