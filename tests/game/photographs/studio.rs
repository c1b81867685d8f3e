//! Pictures taken by two routes.

use std::ops::ControlFlow;

use bevy::math::{DVec3, UVec2};
use blockpath::core::camera::Pose;
use blockpath::core::gpu::Gpu;
use blockpath::photo::{Cancelled, Lens, Offscreen, Shot, Studio, Watch};
use blockpath::world::land::Land;
use blockpath::world::view::View;
use blockpath_terrain::{Quality, Weather};
use blockpath_voxel::BlockId;
use blockpath_voxel::edit::Author;
use blockpath_worldgen::find::find;
use blockpath_worldgen::seed::WorldSeed;
use image::RgbaImage;
use image::buffer::ConvertBuffer;

use super::ROUNDING;
use crate::support::{share_differing, wait_until};

/// A land, and a shot from a little way over one of its beaches.
fn over_a_beach(quality: Quality, size: [u32; 2]) -> (Land, Shot) {
    let land = Land::new(WorldSeed(3), Default::default());
    let beach = land.generator.recipe().biome_named("beach").unwrap();
    let place = find(&land.generator, beach, Default::default()).unwrap();
    let eye = DVec3::new(place.x as f64, place.y as f64 + 20.0, place.z as f64);
    let pose = Pose { eye, pitch: -15.0, ..Pose::default() };
    (
        land,
        Shot::new(
            View { pose, weather: Weather::default(), quality, radius: 128 },
            UVec2::from(size),
        ),
    )
}

fn take(studio: &mut Studio, shot: Shot) -> RgbaImage {
    studio.picture(&shot, Watch::none()).unwrap().convert()
}

#[test]
fn a_first_picture_with_cold_shaders_equals_one_taken_after_a_teleport_and_a_rest() {
    let (land, shot) = over_a_beach(Quality::Medium, [96, 54]);
    let first = take(&mut Studio::new(land.clone(), Quality::Medium).unwrap(), shot);

    let (mut studio, mut elsewhere) = (Studio::new(land, Quality::Medium).unwrap(), shot);
    elsewhere.view.pose.eye.x += 90.0;
    elsewhere.view.pose.yaw += 120.0;
    assert!(share_differing(&first, &take(&mut studio, elsewhere), 24) > 0.1);
    for _ in 0..2 {
        assert_eq!(share_differing(&first, &take(&mut studio, shot), ROUNDING), 0.0);
    }
}

#[test]
fn tiles_join_into_the_picture_that_one_draw_gives() {
    let (land, mut shot) = over_a_beach(Quality::High, [2100, 120]);
    (shot.view.pose.field_of_view, shot.view.pose.roll) = (8.0, 10.0);
    let mut studio = Studio::new(land, Quality::High).unwrap();
    let tiled = take(&mut studio, shot);
    studio.tile_side = 4096;
    assert!(share_differing(&tiled, &take(&mut studio, shot), 12) < 0.005);
}

#[test]
fn a_photograph_from_inside_a_block_is_the_frame_that_the_window_would_draw() {
    let path = "5/18.4.25/16.4.0".parse().unwrap();
    let land = Land::new(WorldSeed(1), Default::default()).inside(Some(&path)).unwrap();
    let pose = Pose { eye: DVec3::new(16.0, 50.0, 40.0), ..Pose::default() };
    let view = View { pose, weather: Weather::default(), quality: Quality::Medium, radius: 128 };
    let shot = Shot::new(view, UVec2::new(320, 180));
    let photograph = take(&mut Studio::new(land.clone(), view.quality).unwrap(), shot);

    let mut window = Offscreen::new(Gpu::for_photographs().unwrap(), land, view, false).unwrap();
    window.resize(shot.size).unwrap();
    window.load(|_| Ok(())).unwrap();
    wait_until("a frame is complete", || window.frame().unwrap().complete);
    assert!(share_differing(&photograph, &window.picture().unwrap(), 24) < 0.01);
}

#[test]
fn every_lens_shows_what_the_player_built() {
    let (land, shot) = over_a_beach(Quality::Low, [128, 64]);
    let mut built = land.clone();
    for step in 0..64 {
        let offset = DVec3::new(f64::from(step % 8 - 4), f64::from(step / 8 - 6), -9.0);
        let block = Pose { eye: shot.view.pose.eye + offset, ..Pose::default() }.block();
        built.set(block, BlockId::named("bedrock").unwrap(), Author::Player).unwrap();
    }
    let mut studios = [land, built].map(|land| Studio::new(land, Quality::Low).unwrap());
    for lens in [Lens::Plain, Lens::Panorama, Lens::Isometric] {
        let [before, after] =
            studios.each_mut().map(|it| take(it, Shot { lens, span: 96, ..shot }));
        assert!((0.003..0.5).contains(&share_differing(&before, &after, 24)), "{lens:?}");
    }
}

#[test]
fn cancelling_stops_a_picture_while_it_loads_and_while_it_is_drawn() {
    let (land, shot) = over_a_beach(Quality::Low, [64, 32]);
    let mut studio = Studio::new(land, Quality::Low).unwrap();
    for limit in [0.0, 0.7] {
        let report = |_: &str, share| {
            if share < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let outcome = studio.picture(&Shot { lens: Lens::Panorama, ..shot }, Watch::new(&report));
        assert!(outcome.unwrap_err().is::<Cancelled>());
    }
}
