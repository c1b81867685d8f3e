//! What the renderer draws, with no window.

use std::ops::ControlFlow;
use std::sync::Arc;

use bevy::math::{DVec3, UVec2};
use blockpath::core::camera::Pose;
use blockpath::core::quality::Quality;
use blockpath::render::{Gpu, GpuStack, Renderer, Scene, Store, Weather};
use blockpath::world::land::{Land, Surroundings};
use blockpath::world::streaming::Stream;
use blockpath::world::view::View;
use blockpath_voxel::stream::BuiltStack;
use blockpath_voxel::{
    BlockId, ColumnLook, ColumnPos, Footprint, Landscape, Patch, Rgb, Underground, Volume,
};
use blockpath_worldgen::seed::WorldSeed;
use image::{Rgba, RgbaImage};

use crate::support::{blockpath, share_differing};

const SIZE: UVec2 = UVec2::new(320, 180);
const MAGENTA: Rgb = Rgb([255, 0, 255]);

/// The renderer and the streamer, as the window uses them.
struct Rig {
    land: Land,
    store: Store,
    stream: Stream<Arc<GpuStack>>,
    renderer: Renderer,
    view: View,
    backdrop: Option<Rgb>,
    /// Whether a settled view keeps the outlines of its stacks.
    outlines: bool,
}

impl Rig {
    fn new(seed: u64, quality: Quality, landscape: Option<Arc<dyn Landscape>>) -> Self {
        let (gpu, land) = (Gpu::headless().unwrap(), Land::new(WorldSeed(seed), Arc::default()));
        let mut stream = Stream::default();
        stream.show(landscape.unwrap_or(land.landscape()), quality);
        Self {
            view: View {
                pose: Pose::default(),
                weather: Weather::default(),
                quality,
                radius: 1024,
            },
            renderer: Renderer::new(gpu.clone(), quality, Renderer::PHOTO_FORMAT),
            store: Store::new(gpu),
            backdrop: None,
            outlines: true,
            land,
            stream,
        }
    }

    fn settled_picture(&mut self, eye: DVec3, pitch: f32) -> RgbaImage {
        (self.view.pose.eye, self.view.pose.pitch) = (eye, pitch);
        let mut viewpoint = self.view.viewpoint(SIZE, Surroundings::default());
        viewpoint.detail = viewpoint.detail.min(2.0);
        let upload = |mut built: BuiltStack| {
            built.outline.take_if(|_| !self.outlines);
            self.store.upload(built)
        };
        _ = self.stream.settle(&viewpoint, upload, |_| ControlFlow::<()>::Continue(()));
        self.picture()
    }

    /// Draws whatever has loaded by now.
    fn picture(&mut self) -> RgbaImage {
        let viewpoint = self.view.viewpoint(SIZE, Surroundings::default());
        if !self.stream.progress().is_complete() || self.backdrop.is_some() {
            self.stream.update(&viewpoint, |built| self.store.upload(built));
        }
        let scene = self.view.scene(&self.land, Surroundings::default(), self.stream.drawn());
        let scene = Scene { backdrop: self.backdrop, ..scene };
        self.renderer.photograph(&scene, SIZE, self.view.pose.projection(SIZE)).unwrap()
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

fn brightness(pixel: &Rgba<u8>) -> u32 {
    pixel.0[..3].iter().copied().map(u32::from).sum()
}

#[test]
fn a_picture_shows_sky_water_and_grass_where_they_are() {
    for quality in [Quality::Low, Quality::High] {
        let mut rig = Rig::new(1, quality, Some(Arc::new(Yard)));
        rig.view.weather.clouds = 0.0;
        let picture = rig.settled_picture(DVec3::new(-200.0, 126.0, 60.0), -15.0);
        let [sky, water, grass] = [5, 100, 170].map(|y| picture[(160, y)].0.map(i32::from));
        assert!(sky[2] > 180 && sky[2] > sky[0] + 20, "{quality:?} sky {sky:?}");
        assert!(water[2] > water[1] && water[0] < sky[0], "{quality:?} water {water:?}");
        assert!(
            grass[1] > grass[0] + 20 && grass[1] > grass[2] + 40,
            "{quality:?} grass {grass:?}"
        );
    }
}

#[test]
fn a_wall_shades_the_side_away_from_the_sun_and_night_is_dark_but_readable() {
    let mut rig = Rig::new(1, Quality::Medium, Some(Arc::new(Yard)));
    rig.view.weather.clouds = 0.0;
    let mut west_and_east = |hour: f32| {
        rig.view.weather.hour = hour.try_into().unwrap();
        let picture = rig.settled_picture(DVec3::new(4.0, 196.0, 200.0), -90.0);
        [135, 185].map(|x| brightness(&picture[(x, 90)]))
    };
    let ([shaded_west, sunny_east], [sunny_west, shaded_east]) =
        (west_and_east(8.0), west_and_east(16.0));
    assert!(shaded_west + 60 < sunny_west && shaded_east + 60 < sunny_east);
    let [night, _] = west_and_east(0.0);
    assert!((40..sunny_west * 2 / 3).contains(&night), "{night} against {sunny_west} by day");
}

#[test]
fn the_same_land_looks_the_same_a_hundred_billion_blocks_out() {
    let mut rig = Rig::new(1, Quality::High, Some(Arc::new(Yard)));
    let far = DVec3::new(1.0, 0.0, -1.0) * (1e11_f64 / 65_536.0).ceil() * 65_536.0;
    let eye = DVec3::new(-9.25, 99.5, 12.125);
    let [home, away, a_step_aside] =
        [eye, eye + far, eye + far + 0.25].map(|eye| rig.settled_picture(eye, -20.0));
    let [by_distance, by_step] =
        [home, a_step_aside].map(|other| share_differing(&away, &other, 6));
    assert!(by_distance < 0.001 && by_step > 0.02, "{by_distance} and {by_step}");
}

#[test]
fn the_backdrop_never_shows_through_the_ground_at_rest_or_at_top_speed() {
    for seed in [11, 12, 13] {
        let mut rig = Rig::new(seed, Quality::Low, None);
        (rig.backdrop, rig.view.radius) = (Some(MAGENTA), 16_384);
        let leaks = |picture: &RgbaImage| {
            picture.pixels().filter(|pixel| pixel.0[..3] == MAGENTA.0).count()
        };
        let over = |rig: &Rig, x: i64| {
            let ground = rig.land.ground_height(ColumnPos::new(x, 0));
            DVec3::new(x as f64 + 0.5, ground + 70.0, 0.5)
        };
        assert!(leaks(&rig.settled_picture(over(&rig, 0), 30.0)) > 0, "the sky is the backdrop");
        assert_eq!(leaks(&rig.settled_picture(over(&rig, 0), -60.0)), 0, "seed {seed} at rest");
        for frame in 0..40 {
            // 2,000 blocks a second, at 20 frames a second.
            (rig.view.pose.eye, rig.view.pose.yaw) = (over(&rig, frame * 100), frame as f32 * 50.0);
            let picture = rig.picture();
            let lower =
                image::imageops::crop_imm(&picture, 0, SIZE.y / 4, SIZE.x, SIZE.y).to_image();
            assert_eq!(leaks(&lower), 0, "seed {seed} in frame {frame}");
        }
    }
}

#[test]
fn leaving_out_hidden_faces_changes_no_pixel() {
    for (seed, height) in [(21, 2.0), (22, 12.0), (23, 40.0), (1001, 25.0)] {
        let [culled, whole] = [true, false].map(|outlines| {
            let mut rig = Rig { outlines, ..Rig::new(seed, Quality::Low, None) };
            let ground = rig.land.ground_height(ColumnPos::new(176, -992));
            [0.0, 100.0, 190.0, 280.0].map(|yaw| {
                rig.view.pose.yaw = yaw;
                rig.settled_picture(DVec3::new(176.3, ground + height, -991.6), -5.0)
            })
        });
        for (culled, whole) in culled.iter().zip(&whole) {
            // Drivers round a little differently when they clip.
            assert_eq!(share_differing(culled, whole, 2), 0.0, "seed {seed}");
        }
    }
}

#[test]
fn with_no_display_or_no_driver_the_message_says_what_to_do() {
    let home = tempfile::tempdir().unwrap();
    let message = |arguments: &[&str]| {
        // No platform has this back end.
        let output =
            blockpath(home.path()).args(arguments).env("WGPU_BACKEND", "webgpu").output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        String::from_utf8(output.stderr).unwrap()
    };
    assert!(message(&["shot", "-o", "view.png"]).contains("mesa-vulkan-drivers"));
    assert!(!cfg!(target_os = "linux") || message(&[]).contains("blockpath shot"));
}
