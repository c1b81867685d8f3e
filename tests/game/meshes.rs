//! Bevy's own meshes and effects, together with the land.

use bevy::anti_alias::smaa::Smaa;
use bevy::ecs::system::RunSystemOnce;
use bevy::math::DVec3;
use bevy::post_process::bloom::Bloom;
use bevy::post_process::dof::DepthOfField;
use bevy::prelude::*;
use bevy::render::view::ColorGrading;
use blockpath::photo::{Lens, PropSource, Shot, Studio, Watch};
use blockpath_terrain::{Position, Quality};
use blockpath_voxel::BlockId;
use blockpath_voxel::paint::BlockTextures;
use image::Rgba;

use crate::support::rig::{Rig, SIZE, brightness};
use crate::support::share_differing;

const RED: Color = Color::srgb(0.9, 0.05, 0.05);
const MIDDLE: (u32, u32) = (SIZE.x / 2, SIZE.y / 2);

fn add_box(rig: &mut Rig, middle: DVec3, size: Vec3, color: Color) -> Entity {
    let world = rig.scene.app.world_mut();
    let matt = StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..color.into() };
    let looks = (
        Mesh3d(world.add_asset(Cuboid::from_size(size))),
        MeshMaterial3d::<StandardMaterial>(world.add_asset(matt)),
    );
    world.spawn((looks, Position(middle))).id()
}

fn move_to(rig: &mut Rig, entity: Entity, middle: DVec3) {
    rig.scene.app.world_mut().entity_mut(entity).insert(Position(middle));
}

fn is_red(&Rgba([red, green, blue, _]): &Rgba<u8>) -> bool {
    red / 2 > green.max(blue)
}

#[test]
fn a_mesh_hides_the_land_and_is_hidden_by_it_and_by_water_even_far_out() {
    for (quality, far) in [(Quality::Low, 0.0), (Quality::Medium, 1024.0 * 9e8)] {
        let (mut rig, out) = (Rig::yard(quality, true), DVec3::X * far);
        let cube = add_box(&mut rig, out, Vec3::splat(6.0), RED);
        let mut middle_with_cube_at = |place: [f64; 3], eye: [f64; 3], pitch| {
            move_to(&mut rig, cube, out + DVec3::from(place));
            rig.view.pose.yaw = 90.0;
            rig.settled_picture(out + DVec3::from(eye), pitch)[MIDDLE]
        };
        let [before_wall, behind_wall] = [-10.0, 20.0]
            .map(|x| middle_with_cube_at([x, 110.0, 200.0], [-40.0, 110.0, 200.0], 0.0));
        assert!(is_red(&before_wall) && !is_red(&behind_wall), "{quality:?}");
        let [afloat, sunk] = [99.0, 80.0]
            .map(|y| middle_with_cube_at([0.0, y, -200.0], [0.0, 120.0, -200.0], -90.0));
        assert!(is_red(&afloat) && !is_red(&sunk), "{quality:?}");
    }
}

#[test]
fn a_mesh_and_the_land_shade_each_other() {
    for quality in [Quality::Medium, Quality::High] {
        let mut rig = Rig::yard(quality, true);
        rig.view.weather.hour = 8.0.try_into().unwrap();
        let slab = add_box(&mut rig, DVec3::ZERO, Vec3::new(12.0, 0.5, 12.0), Color::WHITE);
        let mut seen_with_slab_at = |x: f64, place: DVec3| {
            move_to(&mut rig, slab, place);
            brightness(&rig.settled_picture(DVec3::new(x, 106.0, 200.0), -90.0)[MIDDLE])
        };
        // The morning sun throws the wall's shadow to the west.
        let [shaded, sunny] =
            [-15.0, 40.0].map(|x| seen_with_slab_at(x, DVec3::new(x, 97.0, 200.0)));
        assert!(shaded + 90 < sunny, "{quality:?}: the slab is {shaded} and {sunny}");

        let sun = blockpath_terrain::sun_direction(8.0.try_into().unwrap()).as_dvec3();
        let over_grass = DVec3::new(40.0, 96.0, 200.0) + sun * 40.0;
        let [shaded, sunny] =
            [0.0, 60.0].map(|aside| seen_with_slab_at(40.0, over_grass + DVec3::Z * aside));
        assert!(shaded + 50 < sunny, "{quality:?}: the grass is {shaded} and {sunny}");
    }
}

#[test]
fn a_mesh_has_the_sun_and_the_haze_of_the_land_beside_it() {
    let mut rig = Rig::yard(Quality::Medium, true);
    let grass = BlockTextures::of(BlockId::named("grass").unwrap()).mean;
    let size = Vec3::new(200.0, 0.1, 200.0);
    let mat = add_box(&mut rig, DVec3::ZERO, size, LinearRgba::from_vec3(grass).into());
    for (hour, haze, distance) in
        [(12.0, 1.0, 30.0), (16.5, 1.0, 30.0), (0.0, 1.0, 30.0), (12.0, 12.0, 300.0)]
    {
        (rig.view.weather.hour, rig.view.weather.haze) = (hour.try_into().unwrap(), haze);
        let eye = DVec3::new(-256.0, 96.0 + distance * 0.5, 150.0 + distance * 0.866);
        let [bare, covered] = [0.0, 96.1].map(|y| {
            move_to(&mut rig, mat, DVec3::new(-256.0, y, 150.0));
            let picture = rig.settled_picture(eye, -30.0);
            image::imageops::thumbnail(&*image::imageops::crop_imm(&picture, 140, 84, 40, 12), 1, 1)
                [(0, 0)]
        });
        let is_alike = (0..3).all(|channel| bare[channel].abs_diff(covered[channel]) < 16);
        assert!(is_alike, "at {hour} in haze {haze}: {bare:?} and {covered:?}");
    }
}

#[test]
fn bevys_grading_bloom_depth_of_field_and_anti_aliasing_act_on_the_land() {
    type Effect = fn(&mut EntityWorldMut);
    let effects: [(&str, Effect); 4] = [
        ("anti-aliasing", |camera| _ = camera.remove::<Smaa>()),
        ("grading", |camera| camera.get_mut::<ColorGrading>().unwrap().global.temperature = 0.05),
        ("bloom", |camera| _ = camera.insert(Bloom { intensity: 0.5, ..default() })),
        ("depth of field", |camera| {
            camera.insert(DepthOfField { focal_distance: 0.1, aperture_f_stops: 0.1, ..default() });
        }),
    ];
    let (mut rig, eye) = (Rig::yard(Quality::Medium, true), DVec3::new(-30.0, 100.0, 60.0));
    rig.view.pose.yaw = 40.0;
    let mut before = rig.settled_picture(eye, 5.0);
    for (name, apply) in effects {
        apply(&mut rig.scene.app.world_mut().entity_mut(rig.scene.camera));
        let after = rig.settled_picture(eye, 5.0);
        assert!(share_differing(&before, &after, 6) > 0.002, "{name}");
        before = after;
    }
}

#[test]
fn every_lens_photographs_the_meshes_of_the_moment() {
    let mut rig = Rig::yard(Quality::Low, true);
    // High over whatever the generator has there, which is where an isometric picture centres.
    let eye = DVec3::new(-100.0, rig.land.ground_height(default()).max(130.0), 200.0);
    let cube = add_box(&mut rig, eye + DVec3::NEG_Z * 30.0, Vec3::splat(20.0), RED);
    rig.settled_picture(eye, 0.0);
    let world = rig.scene.app.world_mut();
    let props = world.run_system_once(|source: PropSource| source.copy()).unwrap();
    world.despawn(cube);

    let mut studio = Studio::with_props(rig.land, Quality::Low, &props).unwrap();
    for lens in [Lens::Plain, Lens::Panorama, Lens::Isometric] {
        let picture = studio.picture(&Shot { lens, ..Shot::new(rig.view, SIZE) }, Watch::none());
        let red = image::DynamicImage::from(picture.unwrap())
            .to_rgba8()
            .pixels()
            .filter(|it| is_red(it))
            .count();
        assert!((100..20_000).contains(&red), "{lens:?} has {red} red pixels");
    }
}
