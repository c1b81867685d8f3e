//! Loads all that a camera sees, and then draws it.

use std::ops::ControlFlow;
use std::sync::Arc;

use bevy::math::UVec2;
use blockpath_voxel::stream::Viewpoint;
use image::RgbaImage;

use crate::land::Land;
use crate::quality::Quality;
use crate::render::{Gpu, GpuStack, Renderer, Scene, Store};
use crate::streaming::{Progress, Stream};
use crate::view::View;

/// Takes pictures of one land at one quality. It has its own graphics device and its own stacks,
/// so it works on any thread, with or without a window.
pub struct Studio {
    land: Land,
    store: Store,
    stream: Stream<Arc<GpuStack>>,
    /// Draws the scenes that [`Studio::load`] gives.
    pub renderer: Renderer,
}

impl Studio {
    /// Opens a graphics device.
    pub fn new(land: Land, quality: Quality) -> anyhow::Result<Self> {
        let gpu = Gpu::headless()?;
        let mut stream = Stream::default();
        stream.show(land.landscape(), quality);
        let renderer = Renderer::new(gpu.clone(), quality, Renderer::PHOTO_FORMAT);
        Ok(Self { land, store: Store::new(gpu), stream, renderer })
    }

    /// Waits until everything in a picture of `size` is loaded.
    pub fn load(&mut self, view: &View, size: UVec2, mut report: impl FnMut(Progress)) -> Scene {
        let surroundings = self.land.surroundings(view.pose.eye);
        let viewpoint = Viewpoint { fixed: true, ..view.viewpoint(size, surroundings) };
        let report = |progress| {
            report(progress);
            ControlFlow::<()>::Continue(())
        };
        let _ = self.stream.settle(&viewpoint, |built| self.store.upload(built), report);
        view.scene(&self.land, surroundings, self.stream.drawn())
    }

    /// One finished picture.
    pub fn take(
        &mut self,
        view: &View,
        size: UVec2,
        report: impl FnMut(Progress),
    ) -> anyhow::Result<RgbaImage> {
        let scene = self.load(view, size, report);
        self.renderer.photograph(&scene, size, view.pose.projection(size))
    }
}
