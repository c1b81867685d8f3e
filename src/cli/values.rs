//! Reads the values of flags: lists of numbers, such as `-40,90,-7` and `1280x720`.

use bevy::math::{DVec3, UVec2, Vec2};

use crate::core::camera::CEILING;
use crate::core::coordinates::{numbers, within_world};
use crate::photo::Shot;

/// `X,Y,Z` of a camera.
pub fn eye_position(text: &str) -> Result<DVec3, String> {
    let [x, y, z] = numbers(text, &[','], "three numbers, such as -40,90.5,7")?;
    within_world([x, z])?;
    let in_range = y.abs() <= CEILING;
    in_range
        .then_some(DVec3::new(x, y, z))
        .ok_or_else(|| format!("y runs from 0 to {CEILING}, and inside a block as far down"))
}

/// `YAW,PITCH` in degrees.
pub fn look_angles(text: &str) -> Result<Vec2, String> {
    let [yaw, pitch]: [f32; 2] =
        numbers(text, &[','], "a yaw and a pitch in degrees, such as 90,-15")?;
    let valid = yaw.is_finite() && pitch.abs() <= 90.0;
    valid
        .then_some(Vec2::new(yaw, pitch))
        .ok_or_else(|| "yaw is any angle, and pitch runs from -90 to 90".to_owned())
}

/// `WIDTHxHEIGHT` in pixels.
pub fn picture_size(text: &str) -> Result<UVec2, String> {
    let sides = numbers(text, &['x', 'X', '×'], "a width and a height, such as 1920x1080")?;
    let valid = sides.iter().all(|side| Shot::SIDES.contains(side));
    valid
        .then_some(sides.into())
        .ok_or_else(|| format!("each side runs from 1 to {} pixels", Shot::SIDES.end()))
}

#[cfg(test)]
mod tests {
    use blockpath_voxel::BlockPos;

    use super::*;
    use crate::core::coordinates::{block_position, column_position};

    #[test]
    fn lists_are_read_as_typed_and_refused_past_their_limits() {
        assert_eq!(block_position("-40, 90,-7"), Ok(BlockPos::new(-40, 90, -7)));
        assert_eq!(eye_position("1e11,90.5,-7"), Ok(DVec3::new(1e11, 90.5, -7.0)));
        assert_eq!(picture_size("1920X1080"), Ok(UVec2::new(1920, 1080)));
        for text in ["1,2", "1,2,3,4", "1,,3", "NaN,0,0", "0,NaN,0", "0,-1e6,0", "2e12,0,0"] {
            assert!(eye_position(text).is_err(), "{text}");
        }
        assert!(column_position("-9223372036854775808,0").is_err());
        assert!(look_angles("0,91").is_err() && look_angles("inf,0").is_err());
        assert!(picture_size("0x10").is_err() && picture_size("16385x10").is_err());
    }
}
