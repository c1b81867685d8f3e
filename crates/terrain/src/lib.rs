//! Bevy plugins for voxel land of any size.
//!
//! | plugin | job |
//! | --- | --- |
//! | [`FloatingOriginPlugin`] | keeps `Transform`s small, however far out the camera is |

mod origin;

pub use self::origin::{
    FloatingOrigin, FloatingOriginPlugin, OriginFocus, OriginSystems, Position,
};
