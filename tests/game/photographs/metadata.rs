//! What a picture carries, and what `--open` does with it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use blockpath::photo::{Lens, Metadata, Shot};
use image::RgbImage;
use png::text_metadata::{TEXtChunk, ZTXtChunk};
use tempfile::tempdir;

use super::{QUICK, ROUNDING, pixels, view_from};
use crate::support::stage::land;
use crate::support::{run, share_differing, succeed};

const FIRST_VERSION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/picture-v1.png");

pub type Texts = BTreeMap<String, String>;

/// The texts that outlast an editor. ImageMagick keeps `tEXt` and `zTXt`, and drops `iTXt`.
pub fn texts_of(path: impl AsRef<Path>) -> Texts {
    let png = png::Decoder::new(Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let chunks = png.info().compressed_latin1_text.iter();
    chunks.map(|chunk| (chunk.keyword.clone(), chunk.get_text().unwrap())).collect()
}

/// A PNG as an editor leaves one: short texts plain before its one pixel, and long ones behind it.
pub fn png_with(texts: Texts) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap();
    let (short, long): (Texts, Texts) = texts.into_iter().partition(|(_, text)| text.len() < 128);
    for (keyword, text) in short {
        png.write_text_chunk(&TEXtChunk::new(keyword, text)).unwrap();
    }
    png.write_image_data(&[0]).unwrap();
    for (keyword, text) in long {
        png.write_text_chunk(&ZTXtChunk::new(keyword, text)).unwrap();
    }
    png.finish().unwrap();
    bytes
}

#[test]
fn an_opened_picture_is_drawn_again_and_flags_override_it() {
    let home = tempdir().unwrap();
    let home = home.path();
    let world = "--seed -9 --recipe islands --set sea_level=70";
    let view = "--at -100000000000.3,140.7,7.1 --look 33.3,-21 --roll -8 --fov 41 --time 17:20 \
                --haze 2 --clouds 0.9 --exposure -0.5 --supersample 2";
    succeed(home, &format!("shot -o first.png {world} {view} {QUICK}"));
    succeed(home, "shot -o again.png --open first.png");
    let [first, again] = ["first.png", "again.png"].map(|name| home.join(name));
    assert_eq!(share_differing(&pixels(&first), &pixels(&again), ROUNDING), 0.0);
    assert!(texts_of(first) == texts_of(again));
    let keys = ["biome", "camera", "format", "generator", "recipe", "seed"]
        .map(|key| format!("blockpath:{key}"));
    assert!(texts_of(home.join("first.png")).keys().eq(&keys));

    succeed(home, "shot -o other.png --open first.png --seed 5 --set sea_level=71 --fov 50");
    let [first, mut other] =
        ["first.png", "other.png"].map(|name| Metadata::open(&home.join(name)).unwrap());
    assert_eq!((other.seed.0, other.recipe.changes_from(&first.recipe).len()), (5, 1));
    let fov = &mut other.shot.as_mut().unwrap().view.pose.field_of_view;
    assert_eq!(std::mem::replace(fov, 41.0), 50.0);
    assert_eq!(other.shot, first.shot);

    succeed(home, "map -o map.png --open first.png --size 16 --span 64");
    for command in ["recipe", "digest --from 0,0,0 --to 9,120,9"] {
        let opened = succeed(home, &format!("{command} --open map.png"));
        assert_eq!(opened, succeed(home, &format!("{command} {world}")));
    }
}

/// After a release, a new setting must read as off where a recipe lacks it, so that this still passes.
#[test]
fn a_picture_of_the_first_version_still_opens() {
    let metadata = Metadata::open(Path::new(FIRST_VERSION)).unwrap();
    let shot = metadata.shot.unwrap();
    assert_eq!((metadata.seed.0, metadata.generator, metadata.recipe.sea_level), (7, 1, 90));
    assert_eq!((shot.view.pose.eye.to_array(), shot.view.pose.yaw), ([10.5, 200.0, -40.0], 120.0));
    assert_eq!((shot.lens, shot.size.to_array(), shot.view.radius), (Lens::Plain, [32, 18], 256));
}

#[test]
fn a_file_that_gives_no_world_is_refused_with_the_reason() {
    let home = tempdir().unwrap();
    let home = home.path();
    succeed(home, &format!("shot -o good.png --seed 1 {QUICK}"));
    let (good, texts) = (fs::read(home.join("good.png")).unwrap(), texts_of(home.join("good.png")));
    let changed = |key: &str, change: &dyn Fn(String) -> Option<String>| {
        let (mut texts, key) = (texts.clone(), format!("blockpath:{key}"));
        let text = change(texts.remove(&key).unwrap());
        texts.extend(text.map(|text| (key, text)));
        png_with(texts)
    };
    let mut flipped = good.clone();
    flipped[1000] ^= 1;
    let cases = [
        (Vec::new(), "not a PNG"),
        (b"GIF89a and so on".to_vec(), "not a PNG"),
        (png_with(Texts::new()), "carries no world"),
        (good[..500].to_vec(), "damaged"),
        (flipped, "damaged"),
        (changed("seed", &|_| None), "its seed is missing"),
        (changed("recipe", &|text| Some(text[..text.len() / 2].to_owned())), "in its recipe"),
        (changed("recipe", &|_| Some(" ".repeat(40 << 20))), "MiB or less"),
        (changed("camera", &|text| Some(text.replace("fov:68.0", "fov:NaN"))), "fov is NaN"),
        (changed("camera", &|text| Some(text.replace("(96,", "(99999,"))), "width is 99999"),
        (changed("format", &|_| Some("2".to_owned())), "newer Blockpath"),
        (changed("generator", &|_| Some("9000".to_owned())), "newer Blockpath"),
    ];
    for (bytes, reason) in cases {
        fs::write(home.join("bad.png"), bytes).unwrap();
        let (status, _, message) = run(home, "recipe --open bad.png");
        assert!(status == Some(2) && message.contains(reason), "{reason}: {message}");
    }
    assert_eq!(run(home, "play --open absent.png").0, Some(2));

    let with_new_field =
        changed("camera", &|text| Some(text.replacen('(', "(later:Some(\"1/2.3.4\"),", 1)));
    fs::write(home.join("later.png"), with_new_field).unwrap();
    let [later, good] =
        ["later.png", "good.png"].map(|name| Metadata::open(&home.join(name)).unwrap());
    assert!(later == good);
}

#[test]
fn a_world_outlasts_an_editor_whatever_letters_its_recipe_has() {
    let home = tempdir().unwrap();
    let home = home.path();
    let world = r#"--seed 4 --set 'islands.inland=["forêt", "森", "🌲"]'"#;
    succeed(home, &format!("map -o first.png --size 16 --span 64 {world}"));
    let texts = texts_of(home.join("first.png"));
    assert!(texts.values().all(|text| text.is_ascii()));
    fs::write(home.join("edited.png"), png_with(texts)).unwrap();
    let recipe = succeed(home, "recipe --open edited.png");
    assert!(recipe.contains('森') && recipe == succeed(home, &format!("recipe {world}")));
}

#[test]
fn a_panorama_says_which_part_of_the_sphere_it_covers() {
    let fields = |lens, size: [u32; 2], page_width| {
        let shot = Shot { lens, ..Shot::new(view_from([0.0, 200.0, 0.0]), size.into()) };
        let (page, mut bytes) = (RgbImage::new(page_width, size[1]), Vec::new());
        Metadata::new(&land(1), shot).write(&page, &mut bytes).unwrap();
        let png = png::Decoder::new(Cursor::new(bytes)).read_info().unwrap();
        let xmp = png.info().utf8_text.iter().find(|it| it.keyword == "XML:com.adobe.xmp")?;
        let xmp = xmp.get_text().unwrap();
        let field = |name| {
            let (_, rest) = xmp.split_once(&format!(" GPano:{name}Pixels=\"")).unwrap();
            rest.split_once('"').unwrap().0.parse::<u32>().unwrap()
        };
        let full = ["FullPanoWidth", "FullPanoHeight"].map(field);
        let size = ["CroppedAreaImageWidth", "CroppedAreaImageHeight"].map(field);
        Some([full, size, ["CroppedAreaLeft", "CroppedAreaTop"].map(field)])
    };
    assert_eq!(fields(Lens::Panorama, [64, 32], 64), Some([[64, 32], [64, 32], [0, 0]]));
    assert_eq!(fields(Lens::Panorama, [120, 20], 120), Some([[120, 60], [120, 20], [0, 20]]));
    assert_eq!(fields(Lens::Panorama, [40, 40], 40), Some([[40, 40], [40, 40], [0, 0]]));
    assert_eq!(fields(Lens::Plain, [64, 32], 64), None);
    assert_eq!(fields(Lens::Panorama, [64, 32], 128), None, "a strip of them");
}
