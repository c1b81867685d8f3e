//! Which edits a picture carries, and what commands do with them.

use std::fs;
use std::path::Path;

use blockpath::photo::{CarriedEdits, Lens, Metadata, Shot};
use blockpath::world::land::Land;
use blockpath::world::saves::{SaveFile, SavedPlayer, Snapshot};
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPath, BlockPos, Chunk, ChunkPos, ColumnPos, LocalPos};
use image::RgbImage;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;
use tempfile::tempdir;

use super::metadata::{png_with, texts_of};
use super::{QUICK, ROUNDING, pixels, view_from};
use crate::support::stage::{GROUND, at, block, land, plain};
use crate::support::{run, share_differing, succeed};

/// High above any land.
const SKY: i64 = 900;

fn fill(land: &mut Land, min: BlockPos, [width, height, depth]: [i64; 3], name: &str) {
    for place in 0..width * height * depth {
        let at = min.offset(place % width, place / width % height, place / width / height);
        land.set(at, block(name), Author::Player).unwrap();
    }
}

/// From a player's height on the plain, to the north.
fn standing() -> Shot {
    Shot::new(view_from([16.5, GROUND as f64 + 2.0, 16.5]), [160, 90].into())
}

/// `land` with no more than a picture of it carries.
fn carried(land: &Land, shot: Shot) -> Land {
    land.with_edits(Metadata::new(land, shot).edits.to_edits())
}

fn save(land: &Land, path: &Path) {
    let player = SavedPlayer::at(&view_from([0.5, SKY as f64, 0.5]), land);
    SaveFile::create(path, &Snapshot { land: land.clone(), player, thumbnail: None }).unwrap();
}

#[test]
fn each_lens_carries_the_builds_that_it_shows_and_nothing_of_the_others() {
    let mut land = plain();
    let builds = [
        ("ahead", at(14, 0, 2)),
        ("behind, in the same chunk", at(14, 0, 29)),
        ("to the side", at(90, 0, 10)),
        ("in the floor", at(4, -1, -20)),
        ("buried", at(16, -20, -40)),
        ("overhead", at(16, 200, 16)),
        ("far off", at(400, 30, -700)),
    ];
    builds.iter().for_each(|&(_, place)| fill(&mut land, place, [1; 3], "gold"));
    let shown = |lens, size: [u32; 2]| {
        let land = carried(&land, Shot { lens, size: size.into(), ..standing() });
        let shown = builds.iter().filter(|(_, place)| land.block(*place) == block("gold"));
        shown.map(|(name, _)| *name).collect::<Vec<_>>()
    };
    let [ahead, behind, aside, floor, _, overhead, _] = builds.map(|(name, _)| name);
    assert_eq!(shown(Lens::Plain, [160, 90]), [ahead, floor]);
    assert_eq!(shown(Lens::Panorama, [160, 80]), [ahead, behind, aside, floor, overhead]);
    assert_eq!(shown(Lens::Panorama, [160, 20]), [ahead, behind, aside, floor]);

    let text = format!("{:?}", carried(&land, standing()).edited_chunk(builds[1].1.chunk()));
    assert_eq!(text.matches("gold").count(), 1, "nothing is left of the one behind");
}

#[test]
fn an_isometric_picture_carries_the_builds_within_its_span_wherever_the_camera_looks() {
    let mut land = plain();
    // It is centred on the generator's ground, which the plain lies under.
    let ground = land.ground_height(ColumnPos::new(16, 16)) as i64;
    let builds = [(14, 2), (14, 29), (90, 10), (400, 10)].map(|(x, z)| BlockPos::new(x, ground, z));
    builds.iter().for_each(|&place| fill(&mut land, place, [1; 3], "gold"));
    for (span, shown) in [(40, [true, true, false, false]), (200, [true, true, true, false])] {
        let shot = Shot { lens: Lens::Isometric, size: [100, 100].into(), span, ..standing() };
        let land = carried(&land, shot);
        assert_eq!(builds.map(|place| land.block(place) == block("gold")), shown);
    }
}

#[test]
fn a_house_comes_with_its_back_and_its_rooms_but_not_with_what_it_hides() {
    let mut land = plain();
    fill(&mut land, at(4, 0, -10), [24, 8, 14], "bricks");
    fill(&mut land, at(5, 0, -9), [22, 7, 12], "air");
    let (table, hidden, cellar) = (at(8, 0, -6), at(16, 0, -60), at(16, -15, -5));
    [table, hidden, cellar].into_iter().for_each(|it| fill(&mut land, it, [1; 3], "planks"));
    let outside = carried(&land, standing());
    assert_eq!([table, at(27, 7, -10)].map(|it| outside.block(it).name()), ["planks", "bricks"]);
    assert_eq!([hidden, cellar].map(|it| outside.block(it).name()), ["air", "stone"]);

    let within = carried(&land, Shot::new(view_from([16.0, 66.0, -4.0]), [160, 90].into()));
    assert_eq!(within.block(at(16, 7, 3)).name(), "bricks", "the roof behind keeps the light out");
}

#[test]
fn a_build_behind_a_distant_hill_is_left_out() {
    let mut land = land(1);
    let height = |land: &Land, z| land.ground_height(ColumnPos::new(0, z)) as i64;
    let is_ridge =
        |&z: &i64| [-400, 400].iter().all(|it| height(&land, z + it) + 90 < height(&land, z));
    let ridge = (0..2000).map(|step| step * 100).find(is_ridge).unwrap();
    let [low, high] =
        [height(&land, ridge - 400) + 40, SKY].map(|y| BlockPos::new(0, y, ridge - 400));
    [low, high].into_iter().for_each(|place| fill(&mut land, place, [1; 3], "gold"));
    let mut view = view_from([0.5, (height(&land, ridge + 400) + 40) as f64, (ridge + 400) as f64]);
    (view.radius, view.pose.field_of_view) = (2048, 120.0);
    let land = carried(&land, Shot::new(view, [90, 90].into()));
    assert_eq!([low, high].map(|place| land.block(place).name()), ["air", "gold"]);
}

#[test]
fn every_command_finds_a_pictures_edits_on_another_machine_and_after_an_editor() {
    let (here, there) = (tempdir().unwrap(), tempdir().unwrap());
    let (here, there) = (here.path(), there.path());
    let mut land = land(1);
    fill(&mut land, BlockPos::new(-3, SKY - 2, -12), [6, 4, 3], "bricks");
    fill(&mut land, BlockPos::new(30, SKY, -10), [1; 3], "gold");
    save(&land, &here.join("w.blockpath"));
    let digest = |home, world: &str, east: i64| {
        succeed(home, &format!("digest --from -9,890,-20 --to {east},910,0 {world}"))
    };

    for lens in ["plain", "panorama"] {
        succeed(here, &format!("shot -o p.png --open w.blockpath --lens {lens} {QUICK}"));
        fs::write(there.join("p.png"), png_with(texts_of(here.join("p.png")))).unwrap();
        succeed(there, "shot -o again.png --open p.png");
        let [first, again] = [here.join("p.png"), there.join("again.png")];
        assert_eq!(share_differing(&pixels(&first), &pixels(&again), ROUNDING), 0.0);
        assert!(texts_of(first) == texts_of(again));
        assert_eq!(digest(there, "--open p.png", 9), digest(here, "--open w.blockpath", 9));
        let has_gold = digest(there, "--open p.png", 40) == digest(here, "--open w.blockpath", 40);
        assert_eq!(has_gold, lens == "panorama");
    }
    succeed(there, "export -o b.npy --from 0,900,-10 --to 0,900,-10 --open p.png");
    let exported = fs::read(there.join("b.npy")).unwrap();
    assert_eq!(exported.last().map(|&it| it.into()), Some(block("bricks").index()));

    let (_, other, notes) =
        run(there, "digest --from -9,890,-20 --to 9,910,0 --open p.png --seed 2");
    assert!(other == digest(there, "--seed 2", 9) && notes.contains("are left out"), "{notes}");

    // Only the last picture of this strip is wide enough to show the gold.
    succeed(
        here,
        &format!("shot -o s.png --open w.blockpath --sweep fov=40..140 --steps 2 {QUICK}"),
    );
    assert_eq!(digest(here, "--open s.png", 40), digest(here, "--open w.blockpath", 40));
}

#[test]
fn an_album_and_its_contact_sheet_carry_what_they_show() {
    let home = tempdir().unwrap();
    let home = home.path();
    let world = "--seed 2 --recipe islands --set islands.land_share=0";
    let listed = succeed(home, &format!("gallery -o bare {world} {QUICK}"));
    let page = listed.lines().next().unwrap();
    let bare = Metadata::open(&home.join(page)).unwrap();
    let (mut land, pose) = (Land::new(bare.seed, bare.recipe), bare.shot.unwrap().view.pose);
    let [ahead, behind] =
        [3.0, -20.0].map(|it| BlockPos::containing(pose.eye + pose.forward().as_dvec3() * it));
    [ahead, behind].into_iter().for_each(|place| fill(&mut land, place, [1; 3], "gold"));
    save(&land, &home.join("w.blockpath"));
    let listed = succeed(home, &format!("gallery -o built --open w.blockpath --near 0,0 {QUICK}"));
    assert_eq!(listed.lines().count(), 2);
    for file in listed.lines() {
        let opened = land.with_edits(Metadata::open(&home.join(file)).unwrap().edits.to_edits());
        assert_eq!([ahead, behind].map(|it| opened.block(it) == block("gold")), [true, false]);
    }
}

#[test]
fn a_picture_from_inside_a_built_block_carries_that_block_and_what_was_built_in_it() {
    let home = tempdir().unwrap();
    let home = home.path();
    let (mut outer, anchor) = (land(1), BlockPos::new(31, SKY, 0));
    fill(&mut outer, anchor, [1; 3], "grass");
    let path = BlockPath::of_block(anchor).unwrap();
    let mut inner = outer.inside(Some(&path)).unwrap();
    // The first lies inside a block of another chunk, and of another region.
    let (ahead, behind) = (BlockPos::new(34, 90, -12), BlockPos::new(16, 90, 60));
    [ahead, behind].into_iter().for_each(|place| fill(&mut inner, place, [4; 3], "gold"));
    let shot = Shot::new(view_from([30.0, 91.0, 10.0]), [96, 54].into());
    let opened = carried(&inner, shot);
    assert_eq!([ahead, behind].map(|it| opened.block(it).name()), ["gold", "air"]);
    assert_eq!(opened.at_full_size().block(anchor).name(), "grass");

    let from_outside = Shot::new(view_from([31.5, SKY as f64, 5.0]), [96, 54].into());
    assert_eq!(carried(&inner.at_full_size(), from_outside).edits.len(), 1);

    save(&inner, &home.join("w.blockpath"));
    succeed(home, &format!("shot -o p.png --open w.blockpath --at 30,75,70 --look 0,-20 {QUICK}"));
    succeed(home, "shot -o again.png --open p.png");
    let [first, again] = ["p.png", "again.png"].map(|name| pixels(home.join(name)));
    assert_eq!(share_differing(&first, &again, ROUNDING), 0.0);
    for path in [path.clone(), path.nearby(1, 2, -1).unwrap()] {
        let digest = |world| succeed(home, &format!("digest --inside {path} {world}"));
        assert_eq!(digest("--open p.png"), digest("--open w.blockpath"));
        assert_ne!(digest("--open p.png"), digest("--seed 1"));
    }
}

#[test]
fn past_the_limit_the_nearest_edits_are_carried_and_both_sides_are_told() {
    let home = tempdir().unwrap();
    let home = home.path();
    // Chunks of noise, which do not compress, in a row to the north. One block of each is changed.
    let (mut land, mut random) = (land(1), Pcg64Mcg::new(1));
    let solids: Vec<_> = BlockId::all().filter(|it| it.is_opaque() && !it.gives_light()).collect();
    let noise =
        Chunk::from_columns(|_, _| [(); 32].map(|()| solids[random.random_range(0..solids.len())]));
    let row: Vec<_> = (1..=120).map(|north| ChunkPos::new(0, 27, -north)).collect();
    for &chunk in &row {
        let path = BlockPath::of_chunk(chunk).unwrap();
        let top = LocalPos::new(0, 31, 0);
        land.edits.change(path, || noise.clone(), |it| it.set(top, block("gold"), Author::Player));
    }
    save(&land, &home.join("w.blockpath"));
    let flags = "--size 16x9 --quality low --view 4096 --fov 10";
    let (status, _, taken) = run(home, &format!("shot -o p.png --open w.blockpath {flags}"));
    let carried = Metadata::open(&home.join("p.png")).unwrap().edits;
    let (edits, kept) = (carried.to_edits(), carried.to_edits().len());
    assert!(carried.left_out > 0 && kept > 80);
    // The very nearest lie under the edge of this long lens.
    let is_kept = |chunk: &ChunkPos| edits.get(BlockPath::of_chunk(*chunk).unwrap()).is_some();
    let (shown, beyond) = row[row.len() - kept - carried.left_out..].split_at(kept);
    assert!(shown.iter().all(is_kept) && !beyond.iter().any(is_kept));

    let words = format!("only the nearest {kept} of the {}", kept + carried.left_out);
    let (_, _, opened) = run(home, "digest --from 0,0,0 --to 0,0,0 --open p.png");
    assert!(status == Some(0) && taken.contains(&words) && opened.contains(&words), "{taken}");

    let mut texts = texts_of(home.join("p.png"));
    let parts = texts.iter().filter(|(key, _)| key.starts_with("blockpath:edits."));
    assert!(parts.map(|(_, text)| text.len()).sum::<usize>() <= CarriedEdits::MAX_BYTES);
    texts.remove("blockpath:edits.4").unwrap();
    fs::write(home.join("cut.png"), png_with(texts)).unwrap();
    assert_eq!(run(home, "recipe --open cut.png").0, Some(2));
}

#[test]
fn damaged_or_oversized_edits_are_refused_with_the_reason() {
    let home = tempdir().unwrap();
    let path = home.path().join("p.png");
    let mut land = plain();
    fill(&mut land, at(14, 0, 2), [2; 3], "gold");
    let metadata = Metadata::new(&land, standing());
    metadata.write(&RgbImage::new(1, 1), fs::File::create(&path).unwrap()).unwrap();
    assert!(Metadata::open(&path).unwrap() == metadata);
    let texts = texts_of(&path);
    let line = &texts["blockpath:edits.1"];
    let (place, bytes) = line.trim().split_once(' ').unwrap();
    let cases = [
        (1, String::new(), "there are 0 chunks, not 1"),
        (0, line.clone(), "there are 1 chunks, not 0"),
        (1, format!("0 {bytes}"), "names no chunk"),
        (1, format!("0/1.99.3 {bytes}"), "each from 0 to 31"),
        (1, format!("{place} ?{}", &bytes[1..]), "invalid symbol"),
        (1, format!("{place} {}", &bytes[..bytes.len() - 8]), "garbled"),
        (1, format!("{place} AAAA{}", &bytes[4..]), "no block named"),
        (5000, line.repeat(5000), "allowed: 4096 chunks in 4 MB"),
        (1, "A".repeat(CarriedEdits::MAX_BYTES + 1), "allowed: 4096 chunks in 4 MB"),
    ];
    for (count, text, reason) in cases {
        let mut texts = texts.clone();
        texts.insert("blockpath:edits".into(), format!("(chunks: {count}, left_out: 0)"));
        texts.insert("blockpath:edits.1".into(), text);
        fs::write(&path, png_with(texts)).unwrap();
        let (status, _, message) = run(home.path(), "recipe --open p.png");
        assert!(status == Some(2) && message.contains(reason), "{reason}: {message}");
    }
}
