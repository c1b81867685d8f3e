//! A picture opens as a new world, beside the saved ones.

use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use blockpath::photo::{self, Metadata, OpenPicture, PhotoMode, Shot};
use blockpath::world::land::Land;
use blockpath::world::saves::{SavedWorld, Saves};
use blockpath::world::view::DayLength;
use blockpath_voxel::BlockPos;
use blockpath_voxel::edit::Author;
use image::RgbImage;
use tempfile::tempdir;

use super::view_from;
use crate::saving::{SKY, let_save, names, play_new};
use crate::support::stage::{Stage, block, land};

/// The one block that the picture shows.
const GOLD: BlockPos = SKY.offset(40, 0, 0);

fn take_picture(folder: &Path) -> PathBuf {
    let (mut land, path) = (land(1), folder.join("gold.png"));
    land.set(GOLD, block("gold"), Author::Player);
    let view = view_from([GOLD.x as f64 + 0.5, GOLD.y as f64 + 0.5, GOLD.z as f64 + 4.0]);
    let metadata = Metadata::new(&land, Shot::new(view, UVec2::ONE));
    metadata.write(&RgbImage::new(1, 1), fs::File::create(&path).unwrap()).unwrap();
    path
}

fn open(stage: &mut Stage, picture: &Path) {
    stage.app.world_mut().write_message(OpenPicture(picture.to_owned()));
    let_save(stage);
}

fn blocks_in(land: &Land) -> [&'static str; 3] {
    [SKY, GOLD, GOLD.offset(1, 0, 0)].map(|place| land.block(place).name())
}

#[test]
fn a_picture_leaves_the_played_world_of_its_seed_whole_and_is_listed_only_once_it_is_built_in() {
    let folder = tempdir().unwrap();
    let (picture, mut stage) = (take_picture(folder.path()), play_new(folder.path()));
    stage.app.init_resource::<PhotoMode>().init_resource::<DayLength>();
    stage.app.add_message::<FileDragAndDrop>().add_plugins(photo::opening_plugin);
    let saved = |name: &str| {
        blocks_in(
            &SavedWorld::read(&folder.path().join(format!("{name}.blockpath"))).unwrap().land(),
        )
    };
    stage.set(SKY, "planks");
    // This one is not yet saved as the picture opens.
    stage.set(SKY, "bricks");
    for _ in 0..2 {
        open(&mut stage, &picture);
        assert_eq!(blocks_in(stage.get()), ["air", "gold", "air"]);
        assert_eq!(names(folder.path()), ["Seed 1"]);
    }
    assert_eq!(saved("Seed 1"), ["bricks", "air", "air"]);

    for seed in [2, 1] {
        stage.app.insert_resource(land(seed));
        let_save(&mut stage);
    }
    assert_eq!(blocks_in(stage.get()), ["air", "gold", "air"], "its seed leads back to it");
    assert_eq!(stage.get::<Saves>().path(), None);

    stage.set(GOLD.offset(1, 0, 0), "iron");
    let_save(&mut stage);
    assert_eq!(names(folder.path()), ["Seed 1", "Seed 1 2"]);
    assert_eq!(saved("Seed 1 2"), ["air", "gold", "iron"]);
    assert_eq!(saved("Seed 1"), ["bricks", "air", "air"]);
}

#[cfg(target_os = "linux")]
#[test]
fn the_flag_and_then_a_plain_start_show_the_picture_and_touch_no_saved_world() {
    use crate::support::screen::{Screen, wait_until};
    use crate::support::send;

    let home = tempdir().unwrap();
    let (home, picture) = (home.path(), take_picture(home.path()));
    let library = home.join(".local/share/blockpath/worlds");
    let mut stage = play_new(&library);
    stage.set(SKY, "bricks");
    let_save(&mut stage);
    drop(stage);
    let bytes = || fs::read(library.join("Seed 1.blockpath")).unwrap();
    let before = bytes();

    for flags in [&["--open", picture.to_str().unwrap()][..], &[]] {
        let mut screen = Screen::play(home, &[flags, &["--view", "64"]].concat());
        let is_gold = |it: &image::Rgba<u8>| it[0] > it[1] && it[1] > it[2].saturating_add(30);
        wait_until("the gold shows", || is_gold(screen.picture().get_pixel(700, 380)));
        send("TERM", screen.game.id());
        wait_until("the game ends", || screen.game.try_wait().unwrap().is_some());
        assert!(names(&library) == ["Seed 1"] && bytes() == before, "{}", screen.log());
    }
}
