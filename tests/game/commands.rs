//! The commands that draw nothing, run as a user runs them.

use std::fs;
use std::path::Path;

use blockpath::core::camera::Pose;
use blockpath::photo::{Metadata, Shot};
use blockpath::world::saves::{SaveFile, SavedPlayer, Snapshot};
use blockpath::world::view::View;
use blockpath_terrain::Quality;
use blockpath_voxel::{BlockPath, BlockPos};
use blockpath_worldgen::seed::WorldSeed;
use npyz::NpyFile;
use serde_json::Value;
use tempfile::tempdir;

use crate::support::stage::land;
use crate::support::{run, succeed};

fn array<T: npyz::Deserialize>(path: &Path) -> (Vec<u64>, Vec<T>) {
    let file = NpyFile::new(fs::File::open(path).unwrap()).unwrap();
    (file.shape().to_vec(), file.into_vec().unwrap())
}

/// An array of blocks or biomes, with each value looked up in the file beside it.
fn named_array(path: &Path) -> (Vec<u64>, Vec<String>) {
    let beside: Value =
        serde_json::from_slice(&fs::read(path.with_extension("json")).unwrap()).unwrap();
    let (shape, values) = array::<u8>(path);
    let name = |value| beside["names"][usize::from(value)].as_str().unwrap().to_owned();
    (shape, values.into_iter().map(name).collect())
}

#[test]
fn a_height_map_gives_the_top_ground_block_of_an_export() {
    let home = tempdir().unwrap();
    let home = home.path();
    succeed(home, "export -o new/box.npy --seed -5 --from 7,400,-21 --to -16,0,-40");
    succeed(home, "map -o height.npy --seed -5 --layer Height --center -6,-30 --span 20 --size 10");
    let (shape, blocks) = named_array(&home.join("new/box.npy"));
    assert_eq!(shape, [24, 401, 20]);
    let (shape, heights) = array::<i32>(&home.join("height.npy"));
    assert_eq!(shape, [10, 10]);

    let is_ground = |name: &str| {
        blockpath_voxel::BlockId::named(name).unwrap().is_opaque() && !name.ends_with("_log")
    };
    let agrees = |&(pixel, &y): &(usize, &i32)| {
        let block = |y: i32| &blocks[(pixel % 10 * 2 * 401 + y as usize) * 20 + pixel / 10 * 2];
        assert_eq!(block(0), "bedrock");
        is_ground(block(y)) && !is_ground(block(y + 1))
    };
    // A boulder or the mouth of a cave may take a few.
    assert!(heights.iter().enumerate().filter(agrees).count() >= 90);
}

#[test]
fn a_digest_follows_the_seed_and_not_its_spelling_or_the_threads() {
    let home = tempdir().unwrap();
    let digest =
        |flags| succeed(home.path(), &format!("digest --from -150,0,-9 --to 150,511,140 {flags}"));
    let expected = digest("--seed -1 --threads 1");
    assert_eq!(digest("--seed ' 0XFFFFffffFFFFffff ' --threads 5"), expected);
    assert_ne!(digest("--seed 1"), expected);

    let (_, drawn, note) = run(home.path(), "digest --from -150,0,-9 --to 150,511,140");
    assert_eq!(digest(&note.replace("seed:", "--seed")), drawn);
}

#[test]
fn a_printed_recipe_is_the_same_recipe_however_it_is_saved() {
    let home = tempdir().unwrap();
    let printed = succeed(home.path(), "recipe --recipe Islands --set islands.hill-height=40");
    assert!(printed.contains("hill_height: 40.0,"));
    let utf16 = format!("\u{feff}{}", printed.replace('\n', "\r\n"));
    for bytes in
        [printed.clone().into_bytes(), utf16.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        fs::write(home.path().join("my recipe.ron"), bytes).unwrap();
        assert_eq!(succeed(home.path(), "recipe --recipe 'my recipe.ron'"), printed);
    }
}

#[test]
fn changes_before_and_after_the_commands_name_all_count_in_order() {
    let home = tempdir().unwrap();
    assert_eq!(
        succeed(home.path(), "--set height=300 --set sea_level=40 recipe --set sea_level=50"),
        succeed(home.path(), "recipe --set height=300 --set sea_level=50")
    );
}

#[test]
fn the_manuals_recipes_work_and_its_new_biome_is_where_find_says() {
    let home = tempdir().unwrap();
    let home = home.path();
    for example in include_str!("../../docs/recipes.md").split("```ron").skip(1) {
        fs::write(home.join("example.ron"), example.split("```").next().unwrap()).unwrap();
        succeed(home, "recipe --recipe example.ron");
    }
    let world = "--recipe example.ron --seed 1";
    let place =
        succeed(home, &format!("find {world} --biome 'Golden wood' --near -900,-70 --json"));
    let place: Value = serde_json::from_str(&place).unwrap();
    assert_eq!(place["biome"], "golden_wood");
    let center = format!("{},{}", place["x"], place["z"]);
    succeed(
        home,
        &format!("map {world} -o b.npy --layer biome --center {center} --span 40 --size 7"),
    );
    assert_eq!(named_array(&home.join("b.npy")).1, ["golden_wood"; 49]);
}

#[test]
fn a_seed_from_search_has_its_biome_at_the_origin() {
    let home = tempdir().unwrap();
    let found = succeed(home.path(), "search --seed 0 --want desert --within 0 --count 3 --json");
    let found: Vec<Value> = serde_json::from_str(&found).unwrap();
    assert_eq!(found.len(), 3);
    for seed in found.iter().map(|row| row["seed"].as_str().unwrap()) {
        succeed(
            home.path(),
            &format!("map --seed {seed} -o b.npy --layer biome --span 1 --size 1"),
        );
        assert_eq!(named_array(&home.path().join("b.npy")).1, ["desert"]);
    }
}

#[test]
fn a_map_picture_shows_the_array_with_a_legend_beside_it() {
    let home = tempdir().unwrap();
    for file in ["b.npy", "b.PNG"] {
        succeed(
            home.path(),
            &format!("map --seed 3 -o {file} --layer biome --span 8192 --size 128"),
        );
    }
    let picture =
        image::load_from_memory(&fs::read(home.path().join("b.PNG")).unwrap()).unwrap().into_rgb8();
    let biomes = blockpath_worldgen::recipe::Recipe::default().biomes;
    for (pixel, name) in (0..).zip(named_array(&home.path().join("b.npy")).1) {
        assert_eq!(picture[(pixel % 128, pixel / 128)].0, biomes.get(&name).unwrap().color.0);
    }
    for (name, biome) in biomes.iter() {
        let mut beside = picture.enumerate_pixels().filter(|(x, ..)| *x >= 128);
        assert!(beside.any(|(.., color)| color.0 == biome.color.0), "{name}");
    }
}

#[test]
fn a_seed_is_one_number_on_the_command_line_in_a_picture_and_in_a_save() {
    let home = tempdir().unwrap();
    let home = home.path();
    let of_text = |text: &str| text.parse::<WorldSeed>().unwrap().0;
    let spellings = [
        ("0", 0),
        ("-1", u64::MAX),
        ("0xFF", 255),
        (" 9007199254740993 ", (1 << 53) + 1),
        ("18446744073709551616", of_text("18446744073709551616")),
        ("-a b", of_text("-a b")),
        ("cafe\u{301}", of_text("caf\u{e9}")),
    ];
    for (text, number) in spellings {
        let save = home.join(format!("{number}.blockpath"));
        let snapshot = Snapshot { land: land(number), player: Default::default(), thumbnail: None };
        SaveFile::create(&save, &snapshot).unwrap();
        // A seed that differed from the save's would be refused.
        let world = format!("--seed '{text}' --open {number}.blockpath");
        succeed(home, &format!("map -o m.png --size 1 --span 1 {world}"));
        assert_eq!(Metadata::open(&home.join("m.png")).unwrap().seed.0, number, "{text}");
    }
}

#[test]
fn map_and_find_start_from_where_an_opened_picture_or_world_stands() {
    let home = tempdir().unwrap();
    let home = home.path();
    let (land, far) = (land(4), BlockPos::new(-70_001, 90, 50_000));
    let mut pose = Pose::default();
    pose.move_to([-70_000.5, 90.5, 50_000.5].into());
    let view = View { pose, weather: Default::default(), quality: Quality::Low, radius: 64 };
    let metadata = Metadata::new(&land, Shot::new(view, [1, 1].into()));
    let picture = fs::File::create(home.join("there.png")).unwrap();
    metadata.write(&image::RgbImage::new(1, 1), picture).unwrap();
    let player = SavedPlayer { anchor: BlockPath::of_block(far), ..Default::default() };
    SaveFile::create(&home.join("inside.blockpath"), &Snapshot { land, player, thumbnail: None })
        .unwrap();

    let find = |flags: &str| succeed(home, &format!("find --biome ocean {flags}"));
    let map = |flags: &str| {
        succeed(home, &format!("map -o m.npy --span 4 --size 4 {flags}"));
        array::<f32>(&home.join("m.npy"))
    };
    for file in ["there.png", "inside.blockpath"] {
        assert_eq!(find(&format!("--open {file}")), find("--seed 4 --near -70001,50000"));
        assert_eq!(map(&format!("--open {file}")), map("--seed 4 --center -70001,50000"));
        assert_eq!(find(&format!("--open {file} --near 0,0")), find("--seed 4"));
        assert_eq!(map(&format!("--open {file} --center 0,0")), map("--seed 4"));
    }
}

#[test]
fn failures_name_their_cause_and_leave_no_file() {
    let home = tempdir().unwrap();
    fs::write(home.path().join("bad.ron"), "(base: \"islands\",\nhieght: 300)").unwrap();
    fs::create_dir(home.path().join("folder.npy")).unwrap();
    let cases = [
        (
            2,
            "recipe --recipe bad.ron",
            "bad.ron, line 2: hieght: there is no setting `hieght`; did you mean `height`?",
        ),
        (2, "recipe --recipe missing.ron", "missing.ron: cannot read"),
        (2, "recipe --recipe iland", "did you mean `islands`?"),
        (2, "recipe --set height=NaN", "256 to 1024"),
        (2, "find --biome dessert", "did you mean `desert`?"),
        (2, "find --biome tundra --recipe islands", "it has"),
        (2, "search --want desert,swomp --within 9", "did you mean `swamp`?"),
        (2, "map -o m.png --layer hight", "did you mean `height`?"),
        (2, "map -o m.jpg", ".png or .npy"),
        (2, "map -o m.png --span -4", "--span"),
        (2, "export -o e.npy --from 0,0,0 --to 9999,511,9999", "at most 1073741824"),
        (2, "digest --from 0,0,0 --to 1000000,0,0", "at most 65536"),
        (1, "find --biome desert --set relief.sea_share=1", "within 100 km"),
        (1, "search --want desert --within 0 --limit 50 --set relief.sea_share=1", "0 of 1 in 50"),
        (1, "map -o bad.ron/m.png", "cannot write"),
        (1, "map -o folder.npy", "cannot write folder.npy: it is a folder"),
        (2, "recipe --threads -1", "1..=1024"),
        (2, "shot -o s.png --time -1", "from 0 to 24"),
        (2, "play --fov 500", "1 to 160"),
    ];
    for (expected, line, cause) in cases {
        let (status, output, notes) = run(home.path(), line);
        assert!(
            status == Some(expected) && output.is_empty() && notes.contains(cause),
            "{line}: {notes}"
        );
    }
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 2);
}
