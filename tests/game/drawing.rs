//! What the renderer draws, with no window.

use bevy::math::DVec3;
use bevy::prelude::*;
use blockpath::core::gpu::Gpu;
use blockpath::photo::Offscreen;
use blockpath::world::land::Land;
use blockpath::world::view::View;
use blockpath_terrain::{Meshed, Quality, Stack, Streaming, StreamingSystems, TerrainCamera};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::seed::WorldSeed;

use crate::support::rig::{Rig, SIZE, brightness, magenta_pixels};
use crate::support::{blockpath, share_differing};

#[test]
fn a_picture_shows_sky_water_and_grass_where_they_are() {
    for quality in [Quality::Low, Quality::High] {
        let mut rig = Rig::yard(quality, false);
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
    let mut rig = Rig::yard(Quality::Medium, false);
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
    let mut rig = Rig::yard(Quality::High, false);
    rig.view.weather = default();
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
        let mut rig = Rig::new(seed, Quality::Low);
        rig.remove_sky();
        rig.view.radius = 16_384;
        let over = |rig: &Rig, x: i64| {
            let ground = rig.land.ground_height(ColumnPos::new(x, 0));
            DVec3::new(x as f64 + 0.5, ground + 70.0, 0.5)
        };
        assert!(
            magenta_pixels(&rig.settled_picture(over(&rig, 0), 30.0)) > 0,
            "the sky is the backdrop"
        );
        assert_eq!(
            magenta_pixels(&rig.settled_picture(over(&rig, 0), -60.0)),
            0,
            "seed {seed} at rest"
        );
        for frame in 0..40 {
            // 2,000 blocks a second, at 20 frames a second.
            (rig.view.pose.eye, rig.view.pose.yaw) = (over(&rig, frame * 100), frame as f32 * 50.0);
            let picture = rig.picture();
            let lower =
                image::imageops::crop_imm(&picture, 0, SIZE.y / 4, SIZE.x, SIZE.y).to_image();
            assert_eq!(magenta_pixels(&lower), 0, "seed {seed} in frame {frame}");
        }
    }
}

#[test]
fn leaving_out_hidden_faces_changes_no_pixel() {
    for (seed, height) in [(21, 2.0), (22, 12.0), (23, 40.0), (1001, 25.0)] {
        let [culled, whole] = [true, false].map(|culls| {
            let mut rig = Rig::new(seed, Quality::Low);
            let strip = move |mut stacks: Query<&mut Meshed>| {
                stacks.iter_mut().for_each(|mut it| _ = it.0.cull_data.take_if(|_| !culls));
            };
            rig.scene.app.add_systems(Streaming, strip.in_set(StreamingSystems::Place));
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
fn far_shadows_drawn_a_slice_each_frame_end_as_those_drawn_at_once() {
    let mut rig = Rig::new(1000, Quality::Medium);
    let eye = DVec3::new(0.0, rig.land.ground_height(ColumnPos::new(0, 0)) + 120.0, 0.0);
    rig.view.weather.hour = 17.3.try_into().unwrap();
    let earlier = rig.settled_picture(eye, -20.0);

    // Too little for the maps to be rushed.
    rig.view.weather.hour = 17.4.try_into().unwrap();
    *rig.scene.view_mut() = rig.view;
    rig.scene.camera_mut::<TerrainCamera>().exact = false;
    let frames = (1..100).find(|_| rig.scene.frame().unwrap().complete).expect("they catch up");
    let sliced = rig.scene.picture().unwrap();
    assert!(frames > 2, "they took {frames} frames");

    let mut fresh = Rig::new(1000, Quality::Medium);
    fresh.view = rig.view;
    assert_eq!(share_differing(&sliced, &fresh.settled_picture(eye, -20.0), 2), 0.0);
    assert!(share_differing(&sliced, &earlier, 2) > 0.05);
}

#[test]
fn a_frame_of_thousands_of_stacks_takes_hundreds_of_draw_calls() {
    let land = Land::new(WorldSeed(1000), default());
    let view =
        View { pose: land.spawn(), weather: default(), quality: Quality::High, radius: 4096 };
    let mut scene = Offscreen::new(Gpu::without_driver().unwrap(), land, view, false).unwrap();
    scene.resize(SIZE).unwrap();
    scene.load(|_| Ok(())).unwrap();
    scene.finished_frame(|| Ok(())).unwrap();
    let work = scene.frame().unwrap();
    let world = scene.app.world_mut();
    assert!(world.query::<&Stack>().iter(world).count() > 1500);
    assert!(work.quads > 300_000 && (5..500).contains(&work.draw_calls), "{work:?}");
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
