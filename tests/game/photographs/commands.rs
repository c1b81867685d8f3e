//! `shot` and `gallery`, run as a user runs them.

use std::fs;

use blockpath::photo::Metadata;
use image::{RgbaImage, imageops};
use tempfile::tempdir;

use super::{QUICK, ROUNDING, names_in, pixels};
use crate::support::{run, share_differing, succeed};

/// Where `part` first lies in `whole`, pixel for pixel.
fn place_of(part: &RgbaImage, whole: &RgbaImage) -> Option<(u32, u32)> {
    let lies_at = |&(left, top): &(u32, u32)| {
        part.enumerate_pixels().all(|(x, y, own)| {
            let other = whole.get_pixel_checked(left + x, top + y);
            other.is_some_and(|other| (0..3).all(|i| own[i].abs_diff(other[i]) <= ROUNDING))
        })
    };
    whole.enumerate_pixels().map(|(x, y, _)| (x, y)).find(lies_at)
}

#[test]
fn a_gallery_has_each_biome_as_shot_frames_it_and_reports_one_that_is_nowhere() {
    let home = tempdir().unwrap();
    let home = home.path();
    let flags = format!("--seed 2 --recipe islands --set 'islands.inland=[rainforest]' {QUICK}");
    let listed = succeed(home, &format!("gallery -o new/folder {flags}"));
    let names = names_in(&home.join("new/folder"));
    assert_eq!((names.len(), listed.lines().count()), (5, 5), "{names:?}");
    let index = pixels(home.join("new/folder/index.png"));
    for name in names.iter().filter(|name| *name != "index.png") {
        let path = home.join("new/folder").join(name);
        assert_eq!(Metadata::open(&path).unwrap().biome.as_deref(), name.strip_suffix(".png"));
        assert!(place_of(&pixels(path), &index).is_some(), "{name} is on the contact sheet");
    }
    succeed(home, &format!("shot -o alone.png --biome Rainforest {flags}"));
    let [alone, listed] =
        ["alone.png", "new/folder/rainforest.png"].map(|it| pixels(home.join(it)));
    assert_eq!(share_differing(&alone, &listed, ROUNDING), 0.0);

    let (status, _, notes) = run(
        home,
        &format!("gallery -o dry --seed 2 --recipe islands --set islands.land_share=0 {QUICK}"),
    );
    assert!(status == Some(0) && notes.contains("left out: there is no"), "{notes}");
    assert_eq!(names_in(&home.join("dry")).len(), 2);
}

#[test]
fn a_sweep_is_the_single_shots_in_order() {
    let home = tempdir().unwrap();
    let home = home.path();
    let flags = format!("--seed 3 --at 0,700,0 --look 0,-70 {QUICK}");
    succeed(home, &format!("shot -o strip.png --sweep sea_level=190..17 --steps 2 {flags}"));
    let strip = pixels(home.join("strip.png"));
    let [first, last] = [190, 17].map(|level| {
        succeed(home, &format!("shot -o one.png --set sea_level={level} {flags}"));
        place_of(&pixels(home.join("one.png")), &strip).unwrap()
    });
    assert!(first.0 < last.0 && first.1 == last.1);
}

#[test]
fn a_picture_wider_than_any_texture_is_the_small_one_enlarged() {
    let home = tempdir().unwrap();
    let home = home.path();
    let flags = "--seed 3 --lens panorama --view 64 --quality low --clouds 0";
    succeed(home, &format!("shot -o small.png --size 1024x2 --supersample 4 {flags}"));
    succeed(home, &format!("shot -o wide.png --size 16384x32 --supersample 2 {flags}"));
    let shrunk = |name| imageops::thumbnail(&pixels(home.join(name)), 256, 1);
    let (small, wide) = (shrunk("small.png"), shrunk("wide.png"));
    assert!(share_differing(&small, &wide, 24) < 0.05);
    assert!(
        share_differing(&wide, &imageops::flip_horizontal(&wide), 8) > 0.2,
        "it shows something"
    );
}

#[test]
fn the_middle_of_a_plain_picture_wider_than_any_texture_is_one_that_fits() {
    let home = tempdir().unwrap();
    let home = home.path();
    let flags = "--seed 3 --fov 1 --supersample 2 --view 64 --quality low --clouds 0";
    let [narrow, wide] = [1024, 16_384].map(|width| {
        succeed(home, &format!("shot -o s.png --size {width}x32 {flags}"));
        pixels(home.join("s.png"))
    });
    let middle = imageops::crop_imm(&wide, (16_384 - 1024) / 2, 0, 1024, 32).to_image();
    assert!(share_differing(&narrow, &middle, 24) < 0.02);
    let mirrored = imageops::flip_horizontal(&wide);
    assert!(share_differing(&wide, &mirrored, 8) > 0.5, "it shows something");
}

#[test]
fn bad_requests_are_refused_before_any_work_and_leave_nothing() {
    let home = tempdir().unwrap();
    let home = home.path();
    fs::write(home.join("file"), "").unwrap();
    fs::create_dir(home.join("folder.png")).unwrap();
    let cases = [
        ("shot -o a.jpg", 2, "must end in .png"),
        ("shot -o a.png --biome dessert", 2, "did you mean `desert`"),
        ("shot -o a.png --biome desert --recipe grown", 2, "has no desert"),
        ("shot -o a.png --fov 200", 2, "allowed: 1 to 160"),
        ("shot -o a.png --supersample 0", 2, "allowed: 1 to 4"),
        ("shot -o a.png --span 100", 2, "--lens isometric"),
        ("shot -o a.png --sweep sea_levl=60..90", 2, "did you mean `sea_level`"),
        ("shot -o a.png --sweep sea_level=60..900", 2, "16 to 192"),
        ("shot -o a.png --sweep time=6..25", 2, "from 0 to 24"),
        ("shot -o a.png --sweep haze=0..2 --size 8000x100", 2, "up to 3276 wide"),
        // These would take an hour if they began.
        ("shot -o file/a.png --size 16384x16384 --supersample 4", 1, "cannot write file/a.png"),
        ("shot -o folder.png --size 16384x16384 --supersample 4", 1, "it is a folder"),
        ("gallery -o file --size 16384x16384", 1, "cannot write file"),
    ];
    let before = names_in(home);
    for (line, expected, reason) in cases {
        let (status, _, message) = run(home, &format!("{line} --seed 1"));
        assert!(status == Some(expected) && message.contains(reason), "{line}: {message}");
    }
    assert_eq!(names_in(home), before);
}
