//! Reads the values of flags: lists of numbers, such as `-40,90,-7` and `1280x720`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use bevy::math::{DVec3, UVec2, Vec2};
use blockpath_voxel::{BlockPos, ColumnPos, WORLD_LIMIT};

use crate::core::camera::CEILING;
use crate::photo::Shot;

fn numbers<T: FromStr, const N: usize>(
    text: &str,
    separators: &[char],
    form: &str,
) -> Result<[T; N], String> {
    let parts: Option<Vec<T>> =
        text.split(separators).map(|part| part.trim().parse().ok()).collect();
    parts.and_then(|parts| parts.try_into().ok()).ok_or_else(|| format!("expected {form}"))
}

/// Refuses a value that is outside its range, by name.
pub fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: &RangeInclusive<T>,
) -> Result<(), String> {
    let refusal = || format!("{name} is {value}; allowed: {} to {}", range.start(), range.end());
    range.contains(&value).then_some(()).ok_or_else(refusal)
}

fn within_world(coordinates: [f64; 2]) -> Result<(), String> {
    let inside = coordinates.iter().all(|coordinate| coordinate.abs() <= WORLD_LIMIT as f64);
    inside.then_some(()).ok_or_else(|| format!("x and z run from -{WORLD_LIMIT} to {WORLD_LIMIT}"))
}

/// `X,Y,Z` in whole blocks.
pub fn block_position(text: &str) -> Result<BlockPos, String> {
    let [x, y, z] = numbers(text, &[','], "three whole numbers, such as -40,90,7")?;
    within_world([x as f64, z as f64]).map(|()| BlockPos::new(x, y, z))
}

/// `X,Z` in whole blocks.
pub fn column_position(text: &str) -> Result<ColumnPos, String> {
    let [x, z] = numbers(text, &[','], "two whole numbers, such as -400,750")?;
    within_world([x as f64, z as f64]).map(|()| ColumnPos::new(x, z))
}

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
    use super::*;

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
