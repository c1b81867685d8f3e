//! Loads all that a camera sees, and then draws it.

use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;

use blockpath_voxel::stream::Viewpoint;
use image::{RgbImage, imageops};

use super::isometric::Isometric;
use super::tiles::{self, Tile};
use super::{Cancelled, Caption, Lens, Shot, Watch};
use crate::core::quality::Quality;
use crate::gameplay::inside::Openings;
use crate::render::{Gpu, GpuStack, Renderer, Scene, Store};
use crate::world::land::{Land, Surroundings};
use crate::world::streaming::{Progress, Stream};
use crate::world::view::View;

/// Roughly the share of a picture's work that goes to loading.
const LOADING_SHARE: f32 = 0.4;

/// Takes pictures of one land at one quality. It has its own graphics device and its own stacks,
/// so it works on any thread, with or without a window.
pub struct Studio {
    land: Land,
    store: Store,
    stream: Stream<Arc<GpuStack>>,
    openings: Openings,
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
        Ok(Self { land, store: Store::new(gpu), stream, openings: Openings::default(), renderer })
    }

    /// Turns to another land.
    pub fn show(&mut self, land: Land) {
        (self.stream, self.openings) = Default::default();
        self.stream.show(land.landscape(), self.renderer.quality());
        self.land = land;
    }

    /// One finished picture, in memory.
    pub fn picture(&mut self, shot: &Shot, watch: Watch) -> anyhow::Result<RgbImage> {
        let mut picture = RgbImage::new(shot.size.x, shot.size.y);
        self.expose(shot, watch, |top, band| {
            imageops::replace(&mut picture, band, 0, top.into());
            Ok(())
        })?;
        Ok(picture)
    }

    /// Writes one finished picture as a captioned PNG, never holding more than a band of its rows.
    /// `inspect` is shown each band, with the number of its top row.
    pub fn write(
        &mut self,
        shot: &Shot,
        file: impl Write,
        watch: Watch,
        mut inspect: impl FnMut(u32, &RgbImage),
    ) -> anyhow::Result<()> {
        Caption::new(&self.land, *shot).write_rows(shot.size, file, |rows| {
            self.expose(shot, watch, |top, band| {
                inspect(top, band);
                rows.write_all(band)
            })
        })
    }

    /// Waits until everything in a plain picture or a panorama is loaded.
    pub fn load(&mut self, shot: &Shot, watch: Watch) -> Result<Scene, Cancelled> {
        let (View { pose, quality, .. }, view) = (shot.view, shot.view.in_world(&self.land));
        let (shot, surroundings) = (&Shot { view, ..*shot }, self.land.surroundings(view.pose.eye));
        let scene = self.settle(shot, &shot.viewpoint(surroundings), surroundings, watch)?;
        self.openings.settle(&self.land, pose.eye, quality, |built| self.store.upload(built));
        Ok(self.openings.compose(scene, &self.land, pose))
    }

    fn expose(
        &mut self,
        shot: &Shot,
        watch: Watch,
        mut deliver: impl FnMut(u32, &RgbImage) -> std::io::Result<()>,
    ) -> anyhow::Result<()> {
        let (scene, tiles) = self.set_up(shot, watch.between(0.0, LOADING_SHARE))?;
        let mut drawn_count = 0;
        for row in tiles.chunk_by(|left, right| left.area.min.y == right.area.min.y) {
            let mut band = RgbImage::new(shot.size.x, row[0].area.height());
            for tile in row {
                let drawn = self.renderer.photograph(&scene, tile.drawn_size, tile.projection)?;
                tile.resolve(&drawn, &mut band);
                drawn_count += 1;
                watch.between(LOADING_SHARE, 1.0).reach(drawn_count as f32 / tiles.len() as f32)?;
            }
            deliver(row[0].area.min.y, &band)?;
        }
        Ok(())
    }

    fn set_up(&mut self, shot: &Shot, watch: Watch) -> Result<(Scene, Vec<Tile>), Cancelled> {
        Ok(match shot.lens {
            Lens::Plain => {
                (self.load(shot, watch)?, tiles::flat(shot, shot.view.pose.projection(shot.size)))
            }
            Lens::Panorama => (self.load(shot, watch)?, tiles::panorama(shot)),
            Lens::Isometric => {
                // It shows the land from far above, however small the camera is.
                let shot = &Shot { view: shot.view.in_world(&self.land), ..*shot };
                let Isometric { view, viewpoint, projection, sight } =
                    Isometric::new(&self.land, shot);
                let shot = &Shot { view, ..*shot };
                let scene = self.settle(shot, &viewpoint, Surroundings::default(), watch)?;
                (Scene { parallel_sight: Some(sight), ..scene }, tiles::flat(shot, projection))
            }
        })
    }

    fn settle(
        &mut self,
        shot: &Shot,
        viewpoint: &Viewpoint,
        surroundings: Surroundings,
        watch: Watch,
    ) -> Result<Scene, Cancelled> {
        let report = |progress: Progress| {
            watch.reach(progress.share()).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        };
        let outcome = self.stream.settle(viewpoint, |built| self.store.upload(built), report);
        outcome.continue_value().ok_or(Cancelled)?;
        let scene = shot.view.scene(&self.land, surroundings, self.stream.drawn());
        Ok(Scene { seconds: shot.seconds, ..scene })
    }
}
