//! Colours as recipes and block definitions write them.

use serde::{Deserialize, Serialize};

/// An sRGB colour, written `(red, green, blue)` with each from 0 to 255.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rgb(pub [u8; 3]);
