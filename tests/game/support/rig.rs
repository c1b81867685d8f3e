//! The scene as the window draws it, with no window.

use std::sync::Arc;

use bevy::math::DVec3;
use bevy::prelude::*;
use blockpath::core::gpu::Gpu;
use blockpath::core::schedule::GameSystems;
use blockpath::photo::Offscreen;
use blockpath::world::land::Land;
use blockpath::world::view::View;
use blockpath_terrain::{Focus, Quality, Surroundings, TerrainCamera};
use blockpath_voxel::stream::Viewpoint;
use blockpath_voxel::{BlockId, ColumnLook, Footprint, Landscape, Patch, Rgb, Underground, Volume};
use blockpath_worldgen::seed::WorldSeed;
use image::{Rgba, RgbaImage};

pub const SIZE: UVec2 = UVec2::new(320, 180);
pub const MAGENTA: Color = Color::srgb(1.0, 0.0, 1.0);

/// A camera that is always in the open air.
pub struct Rig {
    pub land: Land,
    pub view: View,
    pub scene: Offscreen,
}

impl Rig {
    pub fn new(seed: u64, quality: Quality) -> Self {
        Self::of(Land::new(WorldSeed(seed), default()), quality, false)
    }

    /// The [`Yard`] under a clear sky.
    pub fn yard(quality: Quality, with_meshes: bool) -> Self {
        let land = Land::new(WorldSeed(1), default()).with_source(Arc::new(Yard));
        let mut rig = Self::of(land, quality, with_meshes);
        rig.view.weather.clouds = 0.0;
        rig
    }

    fn of(land: Land, quality: Quality, with_meshes: bool) -> Self {
        let view = View { pose: default(), weather: default(), quality, radius: 1024 };
        let gpu = Gpu::for_photographs().unwrap();
        let mut scene = Offscreen::new(gpu, land.clone(), view, with_meshes).unwrap();
        let in_the_open = |mut camera: Single<&mut Surroundings>| **camera = default();
        scene.app.add_systems(Update, in_the_open.after(GameSystems::Compose));
        scene.resize(SIZE).unwrap();
        Self { land, view, scene }
    }

    /// Shows magenta in place of the sky.
    pub fn remove_sky(&mut self) {
        self.scene.camera_mut::<Camera>().clear_color = MAGENTA.into();
    }

    pub fn settled_picture(&mut self, eye: DVec3, pitch: f32) -> RgbaImage {
        (self.view.pose.eye, self.view.pose.pitch) = (eye, pitch);
        let usual = self.view.viewpoint(SIZE, false);
        let quick = Viewpoint { detail: usual.detail.min(2.0), fixed: true, ..usual };
        *self.scene.terrain_mut() = Focus(Some(quick));
        *self.scene.view_mut() = self.view;
        self.scene.camera_mut::<TerrainCamera>().exact = true;
        self.scene.load(|_| Ok(())).unwrap();
        // A mesh that is new to the camera asks for its shaders a frame later.
        self.scene.frame().unwrap();
        super::wait_until("a frame is complete", || self.scene.frame().unwrap().complete);
        self.scene.picture().unwrap()
    }

    /// One frame of a moving camera, with whatever has loaded by now.
    pub fn picture(&mut self) -> RgbaImage {
        *self.scene.terrain_mut() = Focus(None);
        *self.scene.view_mut() = self.view;
        self.scene.camera_mut::<TerrainCamera>().exact = false;
        self.scene.frame().unwrap();
        self.scene.picture().unwrap()
    }
}

/// A meadow that repeats every 1024 blocks, with a wall along x = 0 and a pool where z < 0.
struct Yard;

impl Landscape for Yard {
    fn generate(&self, footprint: Footprint, _: Underground) -> Patch {
        let voxels = |blocks: i64| (blocks / footprint.level.voxel_height()) as i32;
        let mut volume = Volume::new(footprint, voxels(64)..voxels(144));
        let [grass, sand] = ["grass", "white_sand"].map(|name| BlockId::named(name).unwrap());
        let columns = footprint.cells().map(|(x, z)| {
            let column = footprint.column(x, z);
            let [east, south] = [column.x, column.z].map(|at| (at + 512).rem_euclid(1024) - 512);
            let (ground, top, water) = match (east, south) {
                (0..8, 0..) => (128, sand, 0),
                (_, ..0) => (64, sand, 96),
                _ => (96, grass, 0),
            };
            volume.fill(x, z, 0..voxels(ground), top);
            volume.fill(x, z, voxels(ground)..voxels(water.into()), BlockId::WATER);
            let (grass_color, water_color) = (Rgb([104, 152, 62]), Rgb([44, 104, 168]));
            ColumnLook { ground: ground as f32, water, grass_color, water_color }
        });
        Patch { columns: columns.collect(), volume }
    }
}

pub fn brightness(pixel: &Rgba<u8>) -> u32 {
    pixel.0[..3].iter().copied().map(u32::from).sum()
}

pub fn magenta_pixels(picture: &RgbaImage) -> usize {
    picture.pixels().filter(|pixel| pixel.0[..3] == [255, 0, 255]).count()
}
