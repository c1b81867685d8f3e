//! A Bevy plugin that streams and draws voxel land of any size, with its sky, sun and water.
//!
//! Add [`TerrainPlugin`], and spawn a [`Terrain`] and a [`TerrainCamera`]. Ordinary meshes share the
//! land's depth, sun, haze and shadows. `examples/hills.rs` is a whole program.
//!
//! | plugin | job |
//! | --- | --- |
//! | [`FloatingOriginPlugin`] | keeps `Transform`s small, however far out the camera is |
//! | [`StreamingPlugin`] | chooses, generates, meshes and despawns [`Stack`]s; it needs no GPU |
//! | `camera` | equips the camera for the [`Quality`] |
//! | `sky` | moves the [`Sun`], and gives Bevy's meshes the land's light and haze |
//! | `render` | uploads stacks, and draws them between Bevy's own passes |

mod camera;
mod layer;
mod origin;
mod quality;
mod render;
mod sky;
mod stack;
mod streaming;

use bevy::prelude::*;

pub use self::camera::{Dive, Surroundings, TerrainCamera};
pub use self::layer::{DrawnStacks, Layer};
pub use self::origin::{
    FloatingOrigin, FloatingOriginPlugin, OriginFocus, OriginSystems, Position,
};
pub use self::quality::{Quality, TerrainSettings};
pub use self::render::{FrameWork, LastFrame};
pub use self::sky::{BadHour, HEADLAMP, Hour, SkyClock, Sun, Weather, sun_direction};
pub use self::stack::{Meshed, Stack, StackHandle, StackSpawner};
pub use self::streaming::{Focus, Progress, Streaming, StreamingPlugin, StreamingSystems, Terrain};

/// Streams and draws every [`Terrain`] for the one [`TerrainCamera`]. Add it after `DefaultPlugins`.
pub struct TerrainPlugin;

impl Plugin for TerrainPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((StreamingPlugin, camera::plugin, sky::plugin, render::plugin));
    }
}
