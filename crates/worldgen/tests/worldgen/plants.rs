//! Trees and herbs stand where they should, whole, and look the same from afar.

use std::collections::BTreeSet;

use blockpath_voxel::{
    BlockId, BlockKind, BlockPos, ColumnLook, ColumnPos, Footprint, Landscape, Underground, Volume,
};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::plants::Form;
use blockpath_worldgen::recipe::Recipe;

use crate::scenes::{SCENES, SIDE, at_level, inner_voxels, square_in};
use crate::{tweaked, world};

const ORIGIN: ColumnPos = ColumnPos::new(0, 0);

fn is_leaves(block: BlockId) -> bool {
    block.kind() == BlockKind::Leaves
}

/// For each column, the height in blocks of its top leaves, if leaves are what one sees from above.
fn crowns(generator: &Generator, footprint: Footprint) -> Vec<Option<f32>> {
    let patch = generator.generate(footprint, Underground::Shallow);
    let (volume, voxel_height) = (&patch.volume, footprint.level.voxel_height() as i32);
    let crown = |((x, z), look): (_, &ColumnLook)| {
        let top = volume.heights().rfind(|&y| volume.voxel(x, y, z).kind() >= BlockKind::Water)?;
        is_leaves(volume.voxel(x, top, z)).then(|| ((top + 1) * voxel_height) as f32 - look.ground)
    };
    footprint.cells().zip(&patch.columns).map(crown).collect()
}

fn cover_and_height(crowns: &[Option<f32>]) -> (f32, f32) {
    let count = crowns.iter().flatten().count() as f32;
    (count / crowns.len() as f32, crowns.iter().flatten().sum::<f32>() / count)
}

fn kinds_in(volume: &Volume) -> BTreeSet<&'static str> {
    let blocks: BTreeSet<_> =
        inner_voxels(volume).map(|it| it.3).filter(|it| it.index() > 0).collect();
    blocks.into_iter().map(BlockId::name).collect()
}

#[test]
fn odd_pieces_equal_the_whole_at_every_level() {
    for (scene, level) in SCENES.iter().zip([0, 0, 1, 0, 2, 3].into_iter().cycle()) {
        let all = at_level(scene.volume.footprint(), level);
        let whole = scene.generator.generate(all, Underground::Whole).volume;
        for (left, top, width, depth) in [(0, 0, 1, 1), (3, 1, 7, 9), (1, 5, all.width - 2, 3)] {
            let part = Footprint { min: all.column(left, top), width, depth, ..all };
            let piece = scene.generator.generate(part, Underground::Whole).volume;
            for ((x, z), y) in part.cells().flat_map(|it| whole.heights().map(move |y| (it, y))) {
                let expected = whole.voxel(left + x, y, top + z);
                assert_eq!(piece.voxel(x, y, z), expected, "{} at level {level}", scene.name);
            }
        }
    }
}

#[test]
fn herbs_stand_on_ground_in_their_own_element() {
    let mut herbs = 0;
    for scene in SCENES.iter() {
        for (x, y, z, block) in inner_voxels(&scene.volume) {
            if matches!(block.kind(), BlockKind::Plant | BlockKind::SeaPlant) {
                let (below, name) = (scene.volume.voxel(x, y - 1, z), &scene.name);
                assert!(below.is_opaque() || below == block, "{block:?} on {below:?} in {name}");
                let column = scene.ground.column(x, z);
                let water = column.top_y()..i32::from(column.water);
                assert_eq!(block.is_wet(), water.contains(&y), "{block:?} in {name}");
                herbs += 1;
            }
        }
    }
    assert!(herbs > 10_000);
}

#[test]
fn nothing_floats() {
    for scene in SCENES.iter().step_by(2) {
        let volume = &scene.volume;
        let lowest = scene.ground.columns.iter().map(|it| it.top_y()).min().unwrap() - 8;
        let is_firm = |block: BlockId| block.kind() >= BlockKind::Water;
        let mut loose: BTreeSet<_> = inner_voxels(volume)
            .filter(|&(x, y, z, block)| {
                // Whatever is not part of an unbroken stack from far below.
                y > lowest && is_firm(block) && {
                    let stack = &volume.column(x, z)[lowest as usize..y as usize];
                    !stack.iter().rev().all(|&below| is_firm(below))
                }
            })
            .map(|(x, y, z, _)| (x, y, z))
            .collect();
        let all_loose = loose.clone();
        while let Some(first) = loose.pop_first() {
            let (mut pending, mut is_held) = (vec![first], false);
            while let Some((x, y, z)) = pending.pop() {
                for step in 0..27 {
                    let next = (x + step % 3 - 1, y + (step / 3 % 3) as i32 - 1, z + step / 9 - 1);
                    if loose.remove(&next) {
                        pending.push(next);
                    } else if !is_held && !all_loose.contains(&next) {
                        is_held = is_firm(volume.voxel(next.0, next.1, next.2));
                    }
                }
                // Its trunk may stand outside the scene.
                is_held |= x.min(z) == 1 || x.max(z) == SIDE - 2;
            }
            let block = volume.voxel(first.0, first.1, first.2);
            assert!(is_held, "{block:?} floats at {first:?} in {}", scene.name);
        }
    }
}

#[test]
fn a_wide_foot_reaches_down_to_the_ground_on_a_slope() {
    let rock = BlockId::named("gold").unwrap();
    let generator = tweaked(2, |recipe| {
        (recipe.underground.tunnels, recipe.underground.overhangs) = (0.0, 0.0);
        for index in 0..recipe.plants.species.len() {
            let species = &mut recipe.plants.species[index];
            (species.form, species.height, species.spread) = (Form::Boulder, 4.0, 4.0);
            (species.wood, species.leaves) = (rock, rock);
        }
    });
    let footprint = square_in(&generator, "temperate_forest", ORIGIN, SIDE);
    let volume = generator.generate(footprint, Underground::Shallow).volume;
    let rocks: Vec<_> = inner_voxels(&volume).filter(|it| it.3 == rock).collect();
    assert!(rocks.len() > 1000);
    assert_eq!(rocks.iter().find(|&&(x, y, z, _)| !volume.voxel(x, y - 1, z).is_opaque()), None);
}

#[test]
fn no_tree_grows_through_the_top_of_the_world() {
    let top_of_trees = |height| {
        let generator = tweaked(2, |recipe| {
            (recipe.height, recipe.sea_level, recipe.plants.tree_line) = (256, 192, 1.0);
            (recipe.relief.plain_height, recipe.relief.plateau_height) = (0.0, 0.0);
            recipe.climate.cooling = 0.0;
            let species = &mut recipe.plants.species;
            (0..species.len()).for_each(|it| species[it].height = height);
        });
        let footprint = square_in(&generator, "temperate_forest", ORIGIN, 200);
        let volume = generator.generate(footprint, Underground::Shallow).volume;
        inner_voxels(&volume).filter(|it| is_leaves(it.3)).map(|it| it.1).max()
    };
    let tops = [16.0, 28.0, 40.0, 64.0].map(top_of_trees);
    assert!((240..256).contains(tops.iter().flatten().max().unwrap()), "{tops:?}");
}

#[test]
fn only_marsh_trees_stand_in_water() {
    for scene in SCENES.iter().filter(|scene| !scene.name.starts_with("swamp")) {
        let in_deep_water = |x: usize, y: i32, z: usize| {
            let around =
                (0..25).map(|i| ((x + i % 5).saturating_sub(2), (z + i / 5).saturating_sub(2)));
            let mut columns =
                around.map(|(x, z)| scene.ground.column(x.min(SIDE - 1), z.min(SIDE - 1)));
            columns.all(|it| i32::from(it.water) > y.max(it.top_y() + 3))
        };
        for (x, y, z, block) in inner_voxels(&scene.volume) {
            if y > scene.ground.column(x, z).top_y()
                && (is_leaves(block) || block.name().ends_with("_log"))
            {
                assert!(!in_deep_water(x, y, z), "drowned {block:?} in {}", scene.name);
            }
        }
    }
}

#[test]
fn each_biome_shows_its_own_plants() {
    let marks = [
        ("tundra", "heather"),
        ("boreal_forest", "spruce_log"),
        ("temperate_forest", "oak_leaves"),
        ("temperate_rainforest", "redwood_log"),
        ("seasonal_forest", "maple_leaves"),
        ("rainforest", "jungle_leaves"),
        ("tropical_woodland", "palm_log"),
        ("savanna", "acacia_leaves"),
        ("desert", "cactus"),
        ("badlands", "dead_bush"),
        ("meadow", "poppy"),
        ("swamp", "willow_leaves"),
        ("ocean", "kelp"),
        ("warm_ocean", "sea_fan"),
    ];
    for (biome, mark) in marks {
        let mut scenes = SCENES.iter().filter(|it| it.name.starts_with(&format!("{biome} ")));
        assert!(scenes.any(|it| kinds_in(&it.volume).contains(mark)), "no {mark} in {biome}");
    }
}

#[test]
fn levels_one_and_two_show_the_same_trees_in_the_same_places() {
    let generator = world(4);
    for biome in ["savanna", "swamp", "boreal_forest"] {
        let blocks = square_in(&generator, biome, ORIGIN, 192);
        let near = crowns(&generator, blocks);
        for level in [1, 2] {
            let coarse = at_level(blocks, level);
            let far = crowns(&generator, coarse);
            let leafy: Vec<_> =
                coarse.cells().filter(|&(x, z)| far[coarse.index(x, z)].is_some()).collect();
            let is_leafy_nearby = |&&(x, z): &&(usize, usize)| {
                let mut parts = Footprint::of_blocks(ORIGIN, 1 << level, 1 << level).cells();
                parts.any(|(dx, dz)| {
                    near[blocks.index((x << level) + dx, (z << level) + dz)].is_some()
                })
            };
            let matched = leafy.iter().filter(is_leafy_nearby).count();
            assert!(
                matched * 100 > leafy.len() * 85,
                "{biome} at {level}: {matched} of {}",
                leafy.len()
            );
        }
    }
}

#[test]
fn a_forest_keeps_its_cover_and_height_from_afar() {
    let generator = world(5);
    for biome in
        ["temperate_forest", "boreal_forest", "rainforest", "temperate_rainforest", "savanna"]
    {
        let blocks = square_in(&generator, biome, ORIGIN, 384);
        let (cover, height) = cover_and_height(&crowns(&generator, blocks));
        for level in 1..=4 {
            let far = cover_and_height(&crowns(&generator, at_level(blocks, level)));
            let is_alike =
                (far.0 - cover).abs() < 0.03 + 0.2 * cover && (far.1 / height - 1.0).abs() < 0.35;
            assert!(is_alike, "{biome}: {cover}, {height} near, but {far:?} at level {level}");
        }
    }
}

#[test]
fn no_tree_stands_above_the_tree_line() {
    let leaves_in = |tree_line| {
        let generator = tweaked(6, |recipe| recipe.plants.tree_line = tree_line);
        let footprint = square_in(&generator, "alpine", ORIGIN, 256);
        let ground = generator.ground(footprint);
        let high = generator.recipe().sea_level as f32 + 40.0;
        let crowns = crowns(&generator, footprint).into_iter().zip(ground.columns);
        crowns.filter(|(crown, column)| crown.is_some() && column.height > high).count()
    };
    assert_eq!(leaves_in(0.0), 0);
    assert!(leaves_in(1.0) > 100);
}

#[test]
fn saplings_grow_into_trees_that_differ_and_repeat() {
    let generator = world(7);
    let biome = generator.recipe().biome_named("temperate_forest").unwrap();
    let tree = |x: i64| {
        let mut blocks = BTreeSet::new();
        let grew = generator.plants().grow_tree(biome, BlockPos::new(x, 100, -5), |at, block| {
            blocks.insert((at.offset(-x, -100, 5), block));
        });
        assert!(
            grew && blocks
                .iter()
                .any(|(at, block)| *at == BlockPos::default() && block.is_opaque())
        );
        blocks
    };
    assert_eq!(tree(3), tree(3));
    assert_eq!((-100..100).map(tree).collect::<BTreeSet<_>>().len(), 200);
}

#[test]
fn a_species_is_changed_by_data_alone_even_to_extremes() {
    for (height, spread, trunk, branches) in
        [(64.0, 16.0, 5.0, 24), (1.0, 1.0, 1.0, 0), (1.0, 16.0, 5.0, 1)]
    {
        let generator = tweaked(8, |recipe| {
            for index in 0..recipe.plants.species.len() {
                let species = &mut recipe.plants.species[index];
                (species.height, species.spread) = (height, spread);
                (species.trunk, species.branches) = (trunk, branches);
                species.wood = BlockId::named("blue_ice").unwrap();
            }
        });
        for biome in ["badlands", "tropical_woodland", "boreal_forest"] {
            let footprint = square_in(&generator, biome, ORIGIN, 64);
            let volume = generator.generate(footprint, Underground::Shallow).volume;
            assert!(biome == "badlands" || kinds_in(&volume).contains("blue_ice"), "{biome}");
        }
    }
}

#[test]
fn a_flora_that_names_an_unknown_species_is_refused() {
    let text = Recipe::default().to_ron().replacen("\"willow\": (", "\"wilow\": (", 1);
    let error = Recipe::from_ron(&text).unwrap_err().to_string();
    assert!(error.contains("plants.flora.swamp.trees.willow"), "{error}");
    assert!(error.contains("did you mean `wilow`"), "{error}");
}
