//! Editions, `list`, and the promise that any valid recipe reopens from wherever it is kept.

use std::fs::{self, File};

use blockpath::photo::Metadata;
use blockpath::world::land::Land;
use blockpath::world::saves::{SaveFile, Snapshot, Summary};
use blockpath_voxel::BlockId;
use blockpath_worldgen::recipe::{MAX_ITEMS, MAX_NAME, Recipe};
use blockpath_worldgen::seed::WorldSeed;
use blockpath_worldgen::settings::{Curve, Value, walk};
use image::RgbImage;
use tempfile::tempdir;

use crate::support::{run, succeed};

/// Of a few numbers in a range, the one that takes the most characters.
fn longest_number(low: f32, high: f32) -> f32 {
    let numbers = [low.next_up(), high.next_down(), -1.000_000_05e-4, 1.000_000_05e-4];
    let inside = numbers.into_iter().filter(|number| (low..=high).contains(number));
    inside.max_by_key(|number| format!("{number:?}").len()).unwrap()
}

/// Every list, table and curve full, with the longest names and numbers.
fn largest_recipe() -> Recipe {
    let name = |index: usize| format!("n{index:0>width$}", width = MAX_NAME - 1);
    let longest_block = BlockId::all().max_by_key(|block| block.name().len()).unwrap();
    let mut recipe = Recipe::default();
    walk(&mut recipe, |_, about, value| {
        let (low, high) = about.range.clone().unwrap_or(0.0..=1.0).into_inner();
        match value {
            Value::Float(number) => **number = longest_number(low as f32, high as f32),
            Value::Whole(number) => number.set(high as i64),
            Value::Text(text) => **text = name(0),
            Value::Block(block) => **block = longest_block,
            Value::Curve(curve) => {
                let point = |index| ((index + 1) as f32 / 8191.0, longest_number(0.0, 1.0));
                curve.points = (0..Curve::MAX_POINTS).map(point).collect();
            }
            Value::Optional(optional) => drop(optional.fill(about)),
            Value::List(list) => (list.items().len()..MAX_ITEMS).for_each(|_| _ = list.add(about)),
            Value::Table(table) => {
                table.keys().iter().for_each(|old| _ = table.delete(old));
                (0..MAX_ITEMS).for_each(|index| _ = table.row(&name(index), about));
            }
            Value::Switch(_) | Value::Color(_) | Value::Choice(_) | Value::Group(_) => {}
        }
    });
    recipe.validate().unwrap();
    recipe
}

#[test]
fn the_largest_recipe_reopens_from_a_file_a_world_and_a_picture() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let recipe = largest_recipe();

    // As PowerShell's `>` writes it, which is the longest form.
    let printed = format!("\u{feff}{}", recipe.to_commented_ron().replace('\n', "\r\n"));
    let bytes: Vec<_> = printed.encode_utf16().flat_map(u16::to_le_bytes).collect();
    println!("{} bytes stored, {} in the longest form", recipe.to_ron().len(), bytes.len());
    fs::write(path("large.ron"), bytes).unwrap();
    assert!(Recipe::load(&path("large.ron")).unwrap() == recipe);

    let land = Land::new(WorldSeed(1), recipe.clone().into());
    let picture = File::create(path("large.png")).unwrap();
    Metadata::of_world(&land.generator).write(&RgbImage::new(1, 1), picture).unwrap();
    assert!(*Metadata::open(&path("large.png")).unwrap().recipe == recipe);

    let snapshot = Snapshot { land, player: Default::default(), thumbnail: None };
    drop(SaveFile::create(&path("large.blockpath"), &snapshot).unwrap());
    assert!(*Summary::read(&path("large.blockpath")).unwrap().recipe == recipe);
}

#[test]
fn a_preset_is_named_with_or_without_its_edition() {
    let home = tempdir().unwrap();
    let home = home.path();
    fs::write(home.join("mine.ron"), r#"(base: "canyons@1")"#).unwrap();
    let printed = succeed(home, "recipe --recipe canyons@1");
    assert!(printed.lines().next().unwrap().contains("canyons@1"));
    assert_eq!(succeed(home, "recipe --recipe mine.ron"), printed);

    let (status, _, notes) = run(home, "recipe --recipe canyons@99");
    assert!(status == Some(2) && notes.contains("allowed: canyons@1"), "{notes}");
}

#[test]
fn list_prints_names_that_the_other_commands_take() {
    let home = tempdir().unwrap();
    let home = home.path();
    let list = |line: &str| -> Vec<String> {
        succeed(home, &format!("list {line}")).lines().map(str::to_owned).collect()
    };

    assert_eq!(list("biomes"), Vec::from_iter(Recipe::default().biomes.names()));
    assert_eq!(list("biomes --set 'biomes.dunes=(like: desert)'").last().unwrap(), "dunes");
    let few = "--recipe grown@1 --set grown.land=desert --set grown.lake=swamp";
    assert_eq!(list(&format!("biomes {few}")), ["desert", "swamp"]);

    let blocks: Vec<_> = list("blocks").iter().map(|name| BlockId::named(name).unwrap()).collect();
    assert_eq!(blocks, Vec::from_iter(BlockId::all()));

    let recipes = list("recipes");
    assert!(recipes[0] == "continents" && recipes.iter().any(|name| name == "grown@1"));
    assert!(recipes.iter().all(|name| Recipe::preset(name).is_ok()));

    for line in ["list landmarks", "list animals"] {
        let (status, output, notes) = run(home, line);
        assert!(status == Some(0) && output.is_empty() && notes.contains("none"), "{line}");
    }
    for (line, advice) in [("list biome", "'biomes'"), ("list blocks --recipe iland", "`islands`")]
    {
        let (status, _, notes) = run(home, line);
        assert!(status == Some(2) && notes.contains(advice), "{line}: {notes}");
    }
}
