//! Caves, ores and bedrock.

use std::collections::BTreeMap;

use blockpath_voxel::{BlockId, Landscape, Underground};
use blockpath_worldgen::underground::SHALLOW_DEPTH;

use crate::scenes::{SCENES, beside_and_below, inner_voxels};
use crate::tweaked;

#[test]
fn no_cave_touches_water_and_lava_lies_level() {
    for scene in SCENES.iter() {
        let lava_level = scene.generator.recipe().underground.lava_level as i32;
        for (x, y, z, block) in inner_voxels(&scene.volume) {
            let around = || beside_and_below(&scene.volume, x, y, z).into_iter();
            if block == BlockId::LAVA {
                assert!(y < lava_level && around().all(BlockId::is_opaque), "{}", scene.name);
            } else if block == BlockId::AIR && y <= scene.ground.column(x, z).top_y() {
                let mut around = around().chain([scene.volume.voxel(x, y + 1, z)]);
                assert!(!around.any(BlockId::is_wet), "{} at {x},{y},{z}", scene.name);
            }
        }
    }
}

#[test]
fn grass_is_never_buried() {
    let grass = BlockId::named("grass").unwrap();
    for scene in SCENES.iter() {
        for (x, y, z, _) in inner_voxels(&scene.volume).filter(|it| it.3 == grass) {
            let above = scene.volume.voxel(x, y + 1, z);
            assert_eq!(y, scene.ground.column(x, z).top_y(), "{}", scene.name);
            assert!(!above.is_opaque(), "{above:?} on grass in {}", scene.name);
        }
    }
}

#[test]
fn a_shallow_volume_agrees_near_the_surface_and_is_closed_below() {
    for scene in SCENES.iter() {
        let shallow =
            scene.generator.generate(scene.volume.footprint(), Underground::Shallow).volume;
        for (x, z) in shallow.footprint().cells() {
            let top = scene.ground.column(x, z).top_y();
            for y in top - SHALLOW_DEPTH..scene.volume.heights().end {
                assert_eq!(shallow.voxel(x, y, z), scene.volume.voxel(x, y, z), "{}", scene.name);
            }
            assert!(shallow.voxel(x, shallow.heights().start - 1, z).is_opaque());
        }
        assert!(shallow.heights().start > 0);
    }
}

#[test]
fn bedrock_is_bumpy_and_unbroken() {
    let bedrock = BlockId::named("bedrock").unwrap();
    for scene in SCENES.iter() {
        let mut seen = [false; 5];
        for (x, z) in scene.volume.footprint().cells() {
            seen[scene.volume.column(x, z).iter().take_while(|&&it| it == bedrock).count()] = true;
        }
        assert_eq!(seen, [false, true, true, true, true], "{}", scene.name);
    }
}

#[test]
fn each_ore_keeps_to_its_depths_and_the_depths_hold_wonders() {
    let (mut heights, coal) = (BTreeMap::new(), BlockId::named("coal_ore").unwrap());
    for (_, y, _, block) in SCENES.iter().step_by(3).flat_map(|it| inner_voxels(&it.volume)) {
        if block >= coal {
            let (low, high) = heights.entry(block).or_insert((y, y));
            (*low, *high) = (y.min(*low), y.max(*high));
        }
    }
    let ores = &SCENES[0].generator.recipe().underground.ores;
    assert!(ores.len() >= 5);
    for (name, ore) in ores.iter() {
        let (low, high) = heights[&ore.block];
        assert!(low + 3 >= ore.lowest as i32 && high < ore.highest as i32 + 3, "{name}");
    }
    assert!(heights.contains_key(&BlockId::LAVA));
    assert!(heights.contains_key(&BlockId::named("glow_crystal").unwrap()));
}

#[test]
fn caves_open_to_the_sky_here_and_there_unless_the_recipe_has_none() {
    let (mut open, mut columns) = (0, 0);
    for scene in SCENES.iter() {
        for (x, z, column) in scene.ground.within(scene.ground.footprint) {
            open += usize::from(scene.volume.voxel(x, column.top_y(), z) == BlockId::AIR);
            columns += 1;
        }
    }
    assert!(open * 2000 > columns && open * 40 < columns, "{open} of {columns} columns are open");

    let solid = tweaked(1, |recipe| {
        let caves = &mut recipe.underground;
        (caves.tunnels, caves.caverns, caves.overhangs) = (0.0, 0.0, 0.0);
    });
    for scene in SCENES.iter().take(8) {
        let volume = solid.generate(scene.volume.footprint(), Underground::Whole).volume;
        for (x, z, column) in scene.ground.within(scene.ground.footprint) {
            assert!(
                volume.column(x, z)[..=column.top_y() as usize].iter().all(|it| it.is_opaque())
            );
        }
    }
}
