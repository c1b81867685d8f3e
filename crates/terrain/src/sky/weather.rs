//! What an app sets about the sky.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::daylight::Hour;

/// The time of day and the state of the air.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Weather {
    /// Sets the sun and the colours of the sky.
    pub hour: Hour,
    /// How thick the haze is, as a multiple of the usual.
    pub haze: f32,
    /// How much brighter than usual the picture is, in stops.
    pub exposure: f32,
    /// How cloudy it is, from 0 to 1.
    pub clouds: f32,
}

impl Default for Weather {
    fn default() -> Self {
        Self { hour: Hour::default(), haze: 1.0, exposure: 0.0, clouds: 0.45 }
    }
}

/// The clock that moves waves, leaves and clouds. It runs with Bevy's [`Time`].
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct SkyClock {
    /// What it read when the app started, in seconds.
    pub start: f32,
}
