//! The choices of the pause menu.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::bad_input::within;
use super::bindings::Bindings;
use super::camera::Pose;

/// The choices of the pause menu.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    /// The keys that differ from the usual ones.
    pub keys: Bindings,
    /// How fast the mouse turns the camera, beside the usual.
    pub sensitivity: f32,
    /// Whether pushing the mouse looks down.
    pub inverted_look: bool,
    /// From the bottom of the window to the top, in degrees.
    pub field_of_view: f32,
    /// Whether the window fills the screen.
    pub full_screen: bool,
    /// The most frames a second, where that is fewer than the screen shows.
    pub frame_cap: Option<u32>,
    /// Whether walking climbs single blocks without a jump.
    pub auto_step: bool,
    /// How far water and lava spread from an edit, in blocks.
    pub liquid_reach: u32,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            keys: Bindings::default(),
            sensitivity: 1.0,
            inverted_look: false,
            field_of_view: Pose::default().field_of_view,
            full_screen: false,
            frame_cap: None,
            auto_step: true,
            liquid_reach: 8,
        }
    }
}

impl Controls {
    /// The values of [`Controls::sensitivity`].
    pub const SENSITIVITIES: RangeInclusive<f32> = 0.1..=5.0;
    /// The values of [`Controls::field_of_view`].
    pub const FIELDS_OF_VIEW: RangeInclusive<f32> = 30.0..=110.0;
    /// The values of [`Controls::frame_cap`].
    pub const FRAME_CAPS: RangeInclusive<u32> = 15..=240;
    /// The values of [`Controls::liquid_reach`].
    pub const LIQUID_REACHES: RangeInclusive<u32> = 1..=48;

    /// Refuses values that the menu could not have set.
    pub fn check(&self) -> Result<(), String> {
        within("sensitivity", self.sensitivity, &Self::SENSITIVITIES)?;
        within("field_of_view", self.field_of_view, &Self::FIELDS_OF_VIEW)?;
        within("liquid_reach", self.liquid_reach, &Self::LIQUID_REACHES)?;
        self.frame_cap.map_or(Ok(()), |cap| within("frame_cap", cap, &Self::FRAME_CAPS))
    }
}
