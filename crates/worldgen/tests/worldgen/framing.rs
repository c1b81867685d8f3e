//! Cameras that `frame` chooses, checked against the blocks and the ground themselves.

use blockpath_voxel::{BlockId, BlockPos, ColumnPos, Footprint, Landscape, Level, Underground};
use blockpath_worldgen::framing::{Camera, ShotSetup, frame};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::ground::Column;
use blockpath_worldgen::recipe::Recipe;
use glam::{EulerRot, Quat, Vec3};

use crate::{preset, world};

const LENS: ShotSetup =
    ShotSetup { field_of_view: 68.0, aspect: 1.6, sun: Vec3::new(-0.8, 0.6, 0.0) };

fn camera(generator: &Generator, biome: &str, near: i64) -> Camera {
    let biome = generator.recipe().biome_named(biome).unwrap();
    frame(generator, biome, ColumnPos::new(near, near), LENS).unwrap()
}

/// The column that each of a grid of rays meets within two kilometres, if any.
fn columns_seen(generator: &Generator, camera: Camera) -> Vec<Option<Column>> {
    let eye = BlockPos::containing(camera.eye);
    let maps = [2, 5].map(|level| {
        let min = ColumnPos::new(eye.x >> level << level, eye.z >> level << level);
        let middle = Footprint { level: Level(level), min, width: 1, depth: 1 };
        generator.ground(middle.grown(64))
    });
    let turn =
        Quat::from_euler(EulerRot::YXZ, -camera.yaw.to_radians(), camera.pitch.to_radians(), 0.0);
    let half = (0.5 * LENS.field_of_view).to_radians().tan();
    let meet = |pixel: i32| {
        let [x, y] = [pixel % 12, pixel / 12].map(|it| (it as f32 - 5.5) / 6.0 * half);
        let ray = turn * Vec3::new(x * LENS.aspect, y, -1.0).normalize();
        (1..1000).map(|step| ray * 2.0 * step as f32).find_map(|away| {
            let place = eye.column().offset(away.x as i64, away.z as i64);
            let column = maps
                .iter()
                .find_map(|map| map.footprint.locate(place).map(|(x, z)| *map.column(x, z)))?;
            (eye.y as f32 + away.y < column.height.max(column.water.into())).then_some(column)
        })
    };
    (0..144).map(meet).collect()
}

#[test]
fn each_biome_is_framed_from_open_air_with_sky_land_and_side_light() {
    let worlds = [(world(11), 0), (world(12), -900_000_000_000)];
    for (index, (name, _)) in Recipe::default().biomes.iter().enumerate() {
        let (generator, near) = &worlds[index % 2];
        let camera = camera(generator, name, *near);
        let eye = BlockPos::containing(camera.eye);
        let around = Footprint::of_blocks(eye.column(), 1, 1).grown(1);
        let volume = generator.generate(around, Underground::Shallow).volume;
        for ((x, z), y) in around.cells().flat_map(|it| (-1..60).map(move |y| (it, y))) {
            assert_eq!(volume.voxel(x, eye.y as i32 + y, z), BlockId::AIR, "{name}");
        }

        let seen = columns_seen(generator, camera);
        let land: Vec<_> = seen.iter().flatten().collect();
        assert!((50..=130).contains(&land.len()), "{name}: {} of 144 rays meet land", land.len());
        let own = land.iter().filter(|it| it.biome.index() == index).count();
        let least_share = if name == "beach" { 15 } else { 45 };
        assert!(100 * own >= least_share * land.len(), "{name} is {own} of {}", land.len());
        assert!(land.iter().any(|it| !it.is_wet() || it.ice > 0), "{name} shows only water");
        let towards_sun = -camera.yaw.to_radians().sin();
        assert!(towards_sun < 0.75, "{name} looks into the sun");
    }
}

#[test]
fn the_camera_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| camera(&world(13), "savanna", 0))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn islands_are_framed_too_and_a_biome_that_they_lack_is_named() {
    let islands = preset("islands", 1);
    let seen = columns_seen(&islands, camera(&islands, "beach", 0));
    assert!(
        seen.iter().flatten().any(Column::is_wet) && !seen.iter().flatten().all(Column::is_wet)
    );
    let tundra = islands.recipe().biome_named("tundra").unwrap();
    let error = frame(&islands, tundra, ColumnPos::default(), LENS).unwrap_err();
    assert!(error.to_string().contains("no tundra"), "{error}");
}
