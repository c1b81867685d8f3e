//! Loads all that a camera sees, and then draws it.

use std::io::Write;

use bevy::camera::SubCameraView;
use bevy::prelude::*;
use blockpath_terrain::{FloatingOrigin, Focus, Quality, SkyClock, Terrain, TerrainCamera};
use blockpath_voxel::stream::Viewpoint;
use image::{RgbImage, imageops};

use super::isometric::Isometric;
use super::offscreen::Offscreen;
use super::props::Props;
use super::tiles::{self, Tile};
use super::{Lens, Metadata, Shot, Watch};
use crate::core::gpu::Gpu;
use crate::world::land::Land;
use crate::world::scene::OpenedBoxes;
use crate::world::view::View;

/// Roughly the share of a picture's work that goes to loading.
const LOADING_SHARE: f32 = 0.4;
/// The longest side that is drawn at once, in pixels. Every device can make such a texture.
const TILE_SIDE: u32 = 2048;
/// The same where a software driver draws the window too, which waits for each tile.
const SHARED_SOFTWARE_TILE_SIDE: u32 = 640;
/// The side of the few pixels that are drawn while shaders compile and shadows are drawn.
const REHEARSAL_SIDE: u32 = 4;

/// Takes pictures of one land at one quality. It has its own stacks, so it works on any thread,
/// with or without a window.
pub struct Studio {
    land: Land,
    /// The app that draws them.
    pub scene: Offscreen,
    /// The longest side that it draws at once, in pixels.
    pub tile_side: u32,
}

impl Studio {
    /// For pictures of the land alone.
    pub fn new(land: Land, quality: Quality) -> anyhow::Result<Self> {
        Self::with_props(land, quality, &Props::default())
    }

    /// For pictures with these meshes in them.
    pub fn with_props(land: Land, quality: Quality, props: &Props) -> anyhow::Result<Self> {
        let gpu = Gpu::for_photographs()?;
        let stalls_window = gpu.is_shared() && Gpu::is_software() && quality > Quality::Low;
        let tile_side = if stalls_window { SHARED_SOFTWARE_TILE_SIDE } else { TILE_SIDE };
        let view = View { pose: default(), weather: default(), quality, radius: 0 };
        let mut scene = Offscreen::new(gpu, land.clone(), view, !props.is_empty())?;
        scene.camera_mut::<TerrainCamera>().exact = true;
        if !props.is_empty() {
            props.spawn(scene.app.world_mut());
        }
        Ok(Self { land, scene, tile_side })
    }

    /// Turns to another land.
    pub fn show(&mut self, land: Land) {
        *self.scene.terrain_mut() = Terrain::new(land.landscape());
        self.scene.app.insert_resource(OpenedBoxes::default()).insert_resource(land.clone());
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

    /// Writes one finished picture as a PNG with its metadata, never holding more than a band of its rows.
    /// `inspect` is shown each band, with the number of its top row.
    pub fn write(
        &mut self,
        shot: &Shot,
        file: impl Write,
        watch: Watch,
        mut inspect: impl FnMut(u32, &RgbImage),
    ) -> anyhow::Result<()> {
        Metadata::new(&self.land, *shot).write_rows(shot.size, file, |rows| {
            self.expose(shot, watch, |top, band| {
                inspect(top, band);
                rows.write_all(band)
            })
        })
    }

    fn expose(
        &mut self,
        shot: &Shot,
        watch: Watch,
        mut deliver: impl FnMut(u32, &RgbImage) -> std::io::Result<()>,
    ) -> anyhow::Result<()> {
        let tiles = self.set_up(shot, watch.between(0.0, LOADING_SHARE))?;
        let (watch, mut drawn_count) = (watch.between(LOADING_SHARE, 1.0), 0);
        let report = |drawn_count| Ok(watch.reach(drawn_count as f32 / tiles.len() as f32)?);
        self.rehearse(|| report(0))?;
        for row in tiles.chunk_by(|left, right| left.area.min.y == right.area.min.y) {
            let mut band = RgbImage::new(shot.size.x, row[0].area.height());
            for tile in row {
                self.scene.view_mut().pose = tile.pose;
                self.aim(tile.crop)?;
                self.scene.finished_frame(|| report(drawn_count))?;
                tile.resolve(&self.scene.picture()?, &mut band);
                drawn_count += 1;
                report(drawn_count)?;
            }
            deliver(row[0].area.min.y, &band)?;
        }
        Ok(())
    }

    /// Fits the lens, and waits until everything that it takes in is loaded.
    fn set_up(&mut self, shot: &Shot, watch: Watch) -> anyhow::Result<Vec<Tile>> {
        let in_world = &Shot { view: shot.view.in_world(&self.land), ..*shot };
        self.scene.app.insert_resource(SkyClock { start: shot.seconds });
        if shot.lens == Lens::Isometric {
            // It shows the land from far above, however small the camera is.
            let Isometric { view, viewpoint, lens, apparent_distance } =
                Isometric::new(&self.land, in_world);
            *self.scene.camera_mut() = Projection::Orthographic(lens);
            self.scene.camera_mut::<TerrainCamera>().apparent_distance = apparent_distance;
            self.load(self.land.at_full_size(), view, viewpoint, watch)?;
            return Ok(tiles::flat(&Shot { view, ..*shot }, self.tile_side));
        }
        *self.scene.camera_mut() = Projection::default();
        let underground = self.land.surroundings(in_world.view.pose.eye).underground;
        self.load(self.land.clone(), shot.view, in_world.viewpoint(underground), watch)?;
        let cut = if shot.lens == Lens::Panorama { tiles::panorama } else { tiles::flat };
        Ok(cut(shot, self.tile_side))
    }

    fn load(
        &mut self,
        land: Land,
        view: View,
        viewpoint: Viewpoint,
        watch: Watch,
    ) -> anyhow::Result<()> {
        if land.depth() != self.scene.app.world().resource::<Land>().depth() {
            self.scene.app.insert_resource(land);
        }
        // Positions then round alike, whatever was photographed before.
        self.scene.app.insert_resource(FloatingOrigin::default()).insert_resource(view);
        *self.scene.terrain_mut() = Focus(Some(viewpoint));
        self.scene.load(|progress| Ok(watch.reach(progress.share())?))
    }

    /// Gets shaders and shadows ready on a crop too small to cost anything, a slice each frame.
    fn rehearse(&mut self, go_on: impl Fn() -> anyhow::Result<()>) -> anyhow::Result<()> {
        let (full_size, size) = (UVec2::splat(TILE_SIDE), UVec2::splat(REHEARSAL_SIDE));
        self.aim(SubCameraView { full_size, size, offset: Vec2::ZERO })?;
        // Bevy asks for a material's shaders a frame after it first sees the material.
        self.scene.frame()?;
        self.scene.finished_frame(go_on)
    }

    fn aim(&mut self, crop: SubCameraView) -> anyhow::Result<()> {
        self.scene.camera_mut::<Camera>().sub_camera_view = Some(crop);
        self.scene.resize(crop.size)
    }
}
