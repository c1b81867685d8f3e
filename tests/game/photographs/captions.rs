//! What a picture carries, and what `--open` does with it.

use std::collections::BTreeMap;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use blockpath::photo::{Caption, Lens};
use png::text_metadata::ITXtChunk;
use tempfile::tempdir;

use super::{QUICK, ROUNDING, pixels};
use crate::support::{run, share_differing, succeed};

const FIRST_VERSION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/picture-v1.png");

type Texts = BTreeMap<String, String>;

fn texts_of(path: impl AsRef<Path>) -> Texts {
    let png = png::Decoder::new(Cursor::new(fs::read(path).unwrap())).read_info().unwrap();
    let chunks = png.info().utf8_text.iter();
    chunks.map(|chunk| (chunk.keyword.clone(), chunk.get_text().unwrap())).collect()
}

/// A PNG with these texts behind its one pixel, where some editors put them.
fn png_with(texts: Texts) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut png = png::Encoder::new(&mut bytes, 1, 1).write_header().unwrap();
    png.write_image_data(&[0]).unwrap();
    for (keyword, text) in texts {
        let mut chunk = ITXtChunk::new(keyword, text);
        chunk.compressed = true;
        png.write_text_chunk(&chunk).unwrap();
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
    assert!(texts_of(home.join("first.png")).keys().filter(|key| *key != "Software").eq(&keys));

    succeed(home, "shot -o other.png --open first.png --seed 5 --set sea_level=71 --fov 50");
    let [first, mut other] =
        ["first.png", "other.png"].map(|name| Caption::open(&home.join(name)).unwrap());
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
    let caption = Caption::open(Path::new(FIRST_VERSION)).unwrap();
    let shot = caption.shot.unwrap();
    assert_eq!((caption.seed.0, caption.generator, caption.recipe.sea_level), (7, 1, 90));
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
        (changed("recipe", &|_| Some(" ".repeat(3 << 20))), "1024 KiB"),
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
        ["later.png", "good.png"].map(|name| Caption::open(&home.join(name)).unwrap());
    assert!(later == good);
}
