//! Exported models have the colours that pictures show.

use std::fs;
use std::path::Path;

use bevy::math::Vec3;
use blockpath::world::land::Land;
use blockpath::world::saves::{SaveFile, Snapshot};
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockPath, BlockPos, Rgb};
use tempfile::tempdir;

use super::pixels;
use crate::support::stage::{block, land};
use crate::support::succeed;

/// The linear colour of the first vertex of a block in a `.glb`.
fn in_glb(path: &Path, name: &str) -> Vec3 {
    let file = gltf::Gltf::from_slice(&fs::read(path).unwrap()).unwrap();
    let mut primitives = file.meshes().next().unwrap().primitives();
    let found = primitives.find(|it| it.material().name() == Some(name)).unwrap();
    let factor = Vec3::from_slice(&found.material().pbr_metallic_roughness().base_color_factor());
    let shares = found.reader(|_| file.blob.as_deref()).read_colors(0);
    factor * shares.map_or(Vec3::ONE, |it| it.into_rgb_f32().next().unwrap().into())
}

/// The linear colour of the first voxel in a `.vox`.
fn in_vox(path: &Path) -> Vec3 {
    let file = dot_vox::load_bytes(&fs::read(path).unwrap()).unwrap();
    let color = file.palette[usize::from(file.models[0].voxels[0].i)];
    Rgb([color.r, color.g, color.b]).linear()
}

/// The middle of a lawn that is laid in the sky over a biome.
fn lay_lawn(home: &Path, land: &mut Land, biome: &str) -> BlockPos {
    let found = succeed(home, &format!("find --seed 7 --biome {biome} --json"));
    let found: serde_json::Value = serde_json::from_str(&found).unwrap();
    let middle = BlockPos::new(found["x"].as_i64().unwrap(), 500, found["z"].as_i64().unwrap());
    for place in 0..81 {
        land.set(middle.offset(place % 9 - 4, 0, place / 9 - 4), block("grass"), Author::Player);
    }
    middle
}

#[test]
fn the_grass_of_two_biomes_differs_in_models_as_it_does_on_screen() {
    let home = tempdir().unwrap();
    let home = home.path();
    let mut land = land(7);
    let lawns = ["savanna", "rainforest"].map(|biome| lay_lawn(home, &mut land, biome));
    let snapshot = Snapshot { land, player: Default::default(), thumbnail: None };
    SaveFile::create(&home.join("w.blockpath"), &snapshot).unwrap();

    let [dry, lush] = lawns.map(|middle @ BlockPos { x, y, z }| {
        let run = |line: String| succeed(home, &format!("{line} --open w.blockpath"));
        let flags = "--look 0,-90 --size 32x32 --view 64 --quality low --clouds 0 --time 12";
        run(format!("shot -o a.png --at {x},{},{z} {flags}", y + 5));
        let picture = pixels(home.join("a.png"));
        let light = picture.pixels().map(|it| Rgb([it[0], it[1], it[2]]).linear());
        let on_screen = light.sum::<Vec3>() / picture.pixels().len() as f32;
        for file in ["a.glb", "a.vox"] {
            run(format!("export -o {file} --from {x},{y},{z} --to {x},{y},{z}"));
        }
        run(format!("export -o in.glb --inside {}", BlockPath::of_block(middle).unwrap()));
        let [glb, inside] = ["a.glb", "in.glb"].map(|file| in_glb(&home.join(file), "grass"));
        [on_screen, glb, in_vox(&home.join("a.vox")), inside]
    });

    // The light is the same on both, and so drops out of their ratio.
    let ratios: Vec<_> = dry.into_iter().zip(lush).map(|(dry, lush)| dry / lush).collect();
    assert!(ratios[0].x > 2.0, "the savanna is far yellower: {ratios:?}");
    for ratio in &ratios[1..] {
        assert!((ratio / ratios[0]).abs_diff_eq(Vec3::ONE, 0.25), "{ratios:?}");
        assert!((ratio / ratios[1]).abs_diff_eq(Vec3::ONE, 0.05), "{ratios:?}");
    }
}
