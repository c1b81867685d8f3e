//! Our parsers, fed with mangled forms of good input. None may panic, and whatever one accepts
//! must survive being written and read again. `FUZZ_SCALE=100` makes the search that much longer.

use std::fs::File;

use bevy::camera::CameraProjection;
use blockpath::photo::{Metadata, Sweep};
use blockpath::world::saves::{SavedPlayer, WorldName};
use blockpath_terrain::Hour;
use blockpath_voxel::edit::{Author, EditedChunk, PackedChunk};
use blockpath_voxel::{BlockId, BlockPath, Chunk, LocalPos};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::{Change, Recipe};
use blockpath_worldgen::seed::WorldSeed;
use png::text_metadata::ITXtChunk;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

#[rustfmt::skip]
const AWKWARD: &[&str] = &[
    "(", ")", "[", "]", "{", "}", ",", ":", ".", "/", "=", "\"", "'", "\\", "-", "+", "_", "#", "r#\"", "/*", "*/", "//",
    "\n", "\r", "\0", " ", "é", "\u{feff}", "𝔘", "0", "0x", "32", "256", "1e39", "1e-45", "NaN", "inf", "None", "Some(",
    "18446744073709551615", "99999999999999999999999999999999999999999",
];

/// Checks `rounds` mangled copies of the `samples`. `check` says whether it accepted one.
fn fuzz(rounds: usize, samples: &[&[u8]], mut check: impl FnMut(&[u8]) -> bool) {
    let scale = std::env::var("FUZZ_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let mut random = Pcg64Mcg::seed_from_u64(rounds as u64);
    assert!(samples.iter().all(|sample| check(sample)), "a sample is not good input");
    let mut refused = 0;
    for _ in 0..rounds * scale {
        let mut input = samples.choose(&mut random).unwrap().to_vec();
        for _ in 0..random.random_range(1..4) {
            let start = random.random_range(0..=input.len());
            let part = start..input.len().min(start + [0, 1, 3, 12].choose(&mut random).unwrap());
            let replacement = match random.random_range(0..8) {
                0 => vec![],
                1 => vec![random.random()],
                2 => input[part.clone()].repeat(random.random_range(2..200)),
                _ => AWKWARD.choose(&mut random).unwrap().as_bytes().to_vec(),
            };
            input.splice(part, replacement);
        }
        let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| check(&input)));
        let accepted = outcome.unwrap_or_else(|_| panic!("on {}", input.escape_ascii()));
        refused += usize::from(!accepted);
    }
    assert!(refused > 0, "nothing was refused");
}

fn fuzz_text(rounds: usize, samples: &[&str], mut check: impl FnMut(&str) -> bool) {
    let samples: Vec<_> = samples.iter().map(|sample| sample.as_bytes()).collect();
    fuzz(rounds, &samples, |input| check(&String::from_utf8_lossy(input)));
}

#[test]
fn seeds_and_paths() {
    fuzz_text(20_000, &["-12", "0xFF", "café"], |text| {
        let Ok(seed) = text.parse::<WorldSeed>() else { return false };
        assert_eq!(seed.to_string().parse(), Ok(seed));
        true
    });
    fuzz_text(20_000, &["12/3.2.17/5.30.1", "0", "3814697265625000000/31.31.31"], |text| {
        let Ok(path) = text.parse::<BlockPath>() else { return false };
        assert_eq!(path.to_string().parse().as_ref(), Ok(&path));
        if let Some(beside) = path.nearby(1, 0, -1) {
            assert_eq!(beside.nearby(-1, 0, 1), Some(path));
        }
        true
    });
}

#[test]
fn names_hours_and_sweeps() {
    fuzz_text(5000, &["home", "a/b.c", "COM1", "Île 2"], |text| {
        let Ok(name) = text.parse::<WorldName>() else { return false };
        assert_eq!(WorldName::of_file(name.file_name().as_ref()), name);
        true
    });
    fuzz_text(5000, &["17.5", "6:20"], |text| {
        let Ok(hour) = text.parse::<Hour>() else { return false };
        assert!((0.0..=24.0).contains(&f32::from(hour)));
        true
    });
    fuzz_text(5000, &["sea_level=64..128", "haze=-0.5..2e1"], |text| {
        let Ok(Sweep { range, .. }) = text.parse() else { return false };
        assert!(range.start().is_finite() && range.end().is_finite());
        true
    });
}

#[test]
fn changes_and_recipes() {
    let base = Recipe::default();
    let survives = |recipe: Recipe| {
        if recipe != base {
            assert_eq!(Recipe::from_ron(&recipe.to_ron()).as_ref(), Ok(&recipe));
            Generator::new(WorldSeed(1), recipe.into()).biome_at(Default::default());
        }
    };
    let changes =
        ["sea_level=80", "seeds.tail=Some(2)", "islands.inland=[\"desert\"]", "kind=islands"];
    fuzz_text(1500, &changes, |text| {
        let changed = text.parse::<Change>().ok().and_then(|change| base.with(&[change]).ok());
        changed.map(survives).is_some()
    });
    let recipes = [
        include_str!("../../assets/recipes/canyons@1.ron"),
        include_str!("../../assets/recipes/islands@1.ron"),
    ];
    fuzz_text(1000, &recipes, |text| Recipe::from_ron(text).map(survives).is_ok());
}

#[test]
fn the_worlds_in_pictures() {
    let fixture = include_bytes!("../fixtures/picture-v1.png");
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("picture.png");
    fuzz(300, &[fixture], |bytes| {
        std::fs::write(&path, bytes).unwrap();
        Metadata::open(&path).is_ok()
    });

    // Checksums stop most of that, so the camera is also mangled before it is packed.
    let png = png::Decoder::new(std::io::Cursor::new(fixture)).read_info().unwrap();
    let is_camera = |chunk: &&ITXtChunk| chunk.keyword == "blockpath:camera";
    let (camera, others): (Vec<_>, Vec<_>) = png.info().utf8_text.iter().partition(is_camera);
    fuzz_text(200, &[&camera[0].get_text().unwrap()], |text| {
        let mut writer =
            png::Encoder::new(File::create(&path).unwrap(), 1, 1).write_header().unwrap();
        let mangled = ITXtChunk::new(&camera[0].keyword, text);
        others.iter().chain([&&mangled]).for_each(|&chunk| writer.write_text_chunk(chunk).unwrap());
        writer.write_image_data(&[0]).and_then(|()| writer.finish()).unwrap();
        let Some(shot) = Metadata::open(&path).ok().and_then(|metadata| metadata.shot) else {
            return false;
        };
        assert!(
            shot.view.pose.eye.is_finite()
                && shot.view.pose.lens().get_clip_from_view().is_finite()
        );
        true
    });
}

#[test]
fn stored_players() {
    let player = SavedPlayer { anchor: "0/3.2.17/5.30.1".parse().ok(), ..Default::default() };
    fuzz_text(3000, &[&ron::to_string(&player).unwrap()], |text| {
        let Ok(player) = text.parse::<SavedPlayer>() else { return false };
        assert!(player.hotbar.chosen < blockpath::gameplay::building::Hotbar::SLOTS);
        assert_eq!(ron::to_string(&player).unwrap().parse(), Ok(player));
        true
    });
}

#[test]
fn stored_chunks() {
    let mut chunk = EditedChunk::new(Chunk::Uniform(BlockId::STONE));
    for (step, block) in (0..).zip(BlockId::all().step_by(9)) {
        chunk.set(LocalPos::wrapping(step * 7, step, step * 3), block, Author::Player);
    }
    fuzz(3000, &[chunk.pack().bytes()], |bytes| {
        let Ok(chunk) = PackedChunk::new(bytes).and_then(|packed| packed.unpack()) else {
            return false;
        };
        assert_eq!(chunk.pack().unpack().as_ref(), Ok(&chunk));
        true
    });
}
