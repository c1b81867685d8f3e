//! Colours as recipes and block definitions write them.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// An sRGB colour, written `(red, green, blue)` with each from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    /// The amounts of light that it stands for, each from 0 to 1.
    pub fn linear(self) -> Vec3 {
        Vec3::from(self.0.map(|channel| match f32::from(channel) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        }))
    }

    /// The nearest colour to these amounts of light.
    pub fn from_linear(light: Vec3) -> Self {
        let encode = |channel| match channel {
            dark @ ..=0.003_130_8 => dark * 12.92,
            bright => f32::powf(bright, 1.0 / 2.4) * 1.055 - 0.055,
        };
        Self(light.to_array().map(|channel| (encode(channel) * 255.0 + 0.5) as u8))
    }
}
