//! The sun's place and the colours of the sky at each hour.

use std::f32::consts::TAU;
use std::fmt;
use std::str::FromStr;

use bevy::math::{FloatExt, Vec3, vec3};
use serde::{Deserialize, Serialize};

/// How far the sun's path leans from overhead towards +z, in radians.
const SUN_TILT: f32 = 0.56;

/// A time of day, from 0 up to 24. The sun rises at 6 and sets at 18.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(try_from = "f32", into = "f32")]
pub struct Hour(f32);

/// Something that is not a time of day.
#[derive(Debug, thiserror::Error)]
#[error("a time is an hour from 0 to 24, such as 17.5 or 17:30")]
pub struct BadHour;

impl Hour {
    /// The time this many hours later.
    pub fn after(self, hours: f32) -> Self {
        Self((self.0 + hours).rem_euclid(24.0))
    }
}

impl Default for Hour {
    /// Mid-afternoon, when shadows are long enough to show the land's shape.
    fn default() -> Self {
        Self(15.5)
    }
}

impl TryFrom<f32> for Hour {
    type Error = BadHour;

    fn try_from(hour: f32) -> Result<Self, BadHour> {
        (0.0..=24.0).contains(&hour).then_some(Self(hour)).ok_or(BadHour)
    }
}

impl From<Hour> for f32 {
    fn from(hour: Hour) -> Self {
        hour.0
    }
}

impl FromStr for Hour {
    type Err = BadHour;

    fn from_str(text: &str) -> Result<Self, BadHour> {
        let hour = match text.trim().split_once(':') {
            None => text.trim().parse().ok(),
            Some((hours, minutes)) => (hours.parse::<u8>().ok())
                .zip(minutes.parse::<u8>().ok().filter(|&minutes| minutes < 60))
                .map(|(hours, minutes)| f32::from(hours) + f32::from(minutes) / 60.0),
        };
        hour.ok_or(BadHour)?.try_into()
    }
}

impl fmt::Display for Hour {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The unit vector towards the sun. It rises at +x, and the moon is opposite.
pub fn sun_direction(hour: Hour) -> Vec3 {
    let (height, east) = ((hour.0 - 6.0) / 24.0 * TAU).sin_cos();
    vec3(east, height * SUN_TILT.cos(), height * SUN_TILT.sin())
}

/// The light of one moment. Colours are linear.
#[derive(Clone, Copy, Default)]
pub(crate) struct Daylight {
    /// The y of the direction to the sun.
    sun_height: f32,
    /// From the sun by day and the moon by night.
    pub direct: Vec3,
    /// From the whole sky, on level ground.
    pub ambient: Vec3,
    pub zenith: Vec3,
    pub horizon: Vec3,
    /// Added to the sky on the sun's side.
    pub sun_glow: Vec3,
    /// Eyes adjust to the dark.
    pub exposure: f32,
}

/// The sun lights the land until it is this far under the horizon, and the moon from there on.
const LAST_SUNLIGHT: f32 = -0.05;

#[rustfmt::skip]
const PALETTE: [Daylight; 7] = [
    // Night.
    Daylight { sun_height: -0.3, direct: vec3(0.075, 0.105, 0.17), ambient: vec3(0.03, 0.045, 0.09), zenith: vec3(0.003, 0.007, 0.024), horizon: vec3(0.018, 0.03, 0.065), sun_glow: Vec3::ZERO, exposure: 2.0 },
    // The blue hour.
    Daylight { sun_height: -0.14, direct: vec3(0.03, 0.04, 0.07), ambient: vec3(0.07, 0.085, 0.17), zenith: vec3(0.012, 0.025, 0.09), horizon: vec3(0.07, 0.075, 0.16), sun_glow: vec3(0.14, 0.045, 0.025), exposure: 1.9 },
    // Afterglow.
    Daylight { sun_height: LAST_SUNLIGHT, direct: Vec3::ZERO, ambient: vec3(0.2, 0.17, 0.27), zenith: vec3(0.035, 0.065, 0.2), horizon: vec3(0.24, 0.17, 0.27), sun_glow: vec3(0.7, 0.17, 0.04), exposure: 1.6 },
    // Sunset.
    Daylight { sun_height: 0.03, direct: vec3(1.45, 0.52, 0.17), ambient: vec3(0.25, 0.23, 0.3), zenith: vec3(0.035, 0.105, 0.29), horizon: vec3(0.44, 0.28, 0.24), sun_glow: vec3(1.3, 0.36, 0.03), exposure: 1.25 },
    // The golden hour.
    Daylight { sun_height: 0.17, direct: vec3(1.9, 1.2, 0.58), ambient: vec3(0.27, 0.31, 0.45), zenith: vec3(0.07, 0.18, 0.52), horizon: vec3(0.55, 0.56, 0.66), sun_glow: vec3(0.9, 0.48, 0.14), exposure: 1.15 },
    // Day.
    Daylight { sun_height: 0.42, direct: vec3(1.62, 1.42, 1.1), ambient: vec3(0.27, 0.36, 0.54), zenith: vec3(0.06, 0.2, 0.68), horizon: vec3(0.5, 0.69, 0.98), sun_glow: vec3(0.42, 0.35, 0.22), exposure: 1.0 },
    // Noon.
    Daylight { sun_height: 0.85, direct: vec3(1.36, 1.27, 1.1), ambient: vec3(0.28, 0.37, 0.55), zenith: vec3(0.055, 0.2, 0.72), horizon: vec3(0.5, 0.71, 1.02), sun_glow: vec3(0.32, 0.3, 0.25), exposure: 0.95 },
];

impl Daylight {
    pub fn at(hour: Hour) -> Self {
        let sun_height = sun_direction(hour).y;
        let next = PALETTE.partition_point(|key| key.sun_height < sun_height);
        let next = next.clamp(1, PALETTE.len() - 1);
        let (from, to) = (PALETTE[next - 1], PALETTE[next]);
        let share = f32::inverse_lerp(from.sun_height, to.sun_height, sun_height).clamp(0.0, 1.0);
        Self {
            sun_height,
            direct: from.direct.lerp(to.direct, share),
            ambient: from.ambient.lerp(to.ambient, share),
            zenith: from.zenith.lerp(to.zenith, share),
            horizon: from.horizon.lerp(to.horizon, share),
            sun_glow: from.sun_glow.lerp(to.sun_glow, share),
            exposure: from.exposure.lerp(to.exposure, share),
        }
    }

    /// How well the stars show, from 0 to 1.
    pub fn starlight(self) -> f32 {
        f32::inverse_lerp(-0.02, -0.22, self.sun_height).clamp(0.0, 1.0)
    }

    /// The unit vector towards whichever of sun and moon casts the shadows.
    pub fn light_direction(hour: Hour) -> Vec3 {
        let sun = sun_direction(hour);
        let light = if sun.y > LAST_SUNLIGHT { sun } else { -sun };
        // Light from under the horizon would shine up through the ground.
        light.with_y(light.y.max(0.045)).normalize()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hours_are_read_as_people_write_them() {
        let read = |text: &str| text.parse::<Hour>().ok().map(f32::from);
        assert_eq!(["17.5", " 17:30", "0", "24"].map(read), [17.5, 17.5, 0.0, 24.0].map(Some));
        assert_eq!(["25", "-1", "NaN", "7:60", "dusk", ""].map(read), [None; 6]);
    }

    #[test]
    fn light_never_jumps_from_one_minute_to_the_next() {
        let on_a_wall = |minute: u32| {
            let hour = Hour(0.0).after(minute as f32 / 60.0);
            Daylight::at(hour).direct * Daylight::light_direction(hour).x
        };
        assert!(
            (0..24 * 60).all(|minute| on_a_wall(minute).distance(on_a_wall(minute + 1)) < 0.09)
        );
    }
}
