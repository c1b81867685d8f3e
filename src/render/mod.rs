//! Draws the land, water and sky, for the window and for photographs alike.
//!
//! ```text
//! shadow maps → the mirrored land → solids → leaves and plants → sky → water
//! ```
//!
//! These are passes of our own on wgpu, because Bevy's general materials are too slow without a
//! GPU. Every position is measured from the eye, so precision is the same anywhere in the world.

mod composite;
mod daylight;
mod draw_list;
mod gpu;
mod interface_area;
mod pipelines;
mod props;
mod renderer;
mod scene;
mod shadows;
mod sight;
mod store;
mod textures;
mod uniforms;
mod window;

pub use daylight::{Hour, sun_direction};
pub use gpu::{Gpu, NoDriver};
pub use props::{Prop, Props};
pub use renderer::{Renderer, Target};
pub use scene::{Dive, Layer, Scene, Stacks, Weather};
pub use store::{GpuStack, Store};
pub use textures::block_icon;
pub use window::{WindowScene, plugin};
