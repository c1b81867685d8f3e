//! A world's file is changed by another program while the world is being played.

use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use blockpath::core::notice::Notice;
use blockpath::world::saves::{Library, SaveCommand, SaveFile, SavedWorld, Saves, Snapshot};
use blockpath_voxel::edit::Author;
use tempfile::{TempDir, tempdir};

use crate::saving::{SKY, let_save, names, order, play, play_new};
use crate::support::stage::{Stage, block, land};
use crate::support::wait_until;

/// The world `m`, with bricks and then planks saved in chunks of their own, and a copy of its file
/// from between the two.
fn built() -> (TempDir, PathBuf, Vec<u8>, Stage) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("m.blockpath");
    let mut stage = play_new(folder.path());
    order(&mut stage, SaveCommand::Keep("m".parse().unwrap()));
    stage.set(SKY, "bricks");
    let_save(&mut stage);
    let earlier = fs::read(&path).unwrap();
    stage.set(SKY.offset(0, 32, 0), "planks");
    let_save(&mut stage);
    (folder, path, earlier, stage)
}

fn holds(path: &Path, blocks: &[&str]) -> bool {
    SavedWorld::read(path).is_ok_and(|world| {
        let land = world.land();
        (0..).zip(blocks).all(|(up, name)| land.block(SKY.offset(0, 32 * up, 0)) == block(name))
    })
}

fn move_over(path: &Path, bytes: &[u8]) {
    fs::write(path.with_extension("t"), bytes).unwrap();
    fs::rename(path.with_extension("t"), path).unwrap();
}

fn write_over(path: &Path, bytes: &[u8]) {
    fs::write(path, bytes).unwrap();
}

fn wait_for_warning(stage: &mut Stage, words: &str) {
    wait_until(words, || {
        stage.app.update();
        let mut notices = stage.app.world_mut().resource_mut::<Messages<Notice>>();
        notices.drain().any(|notice| notice.is_trouble && notice.text.contains(words))
    });
}

#[test]
fn every_edit_returns_to_a_file_that_is_replaced_cut_overwritten_or_deleted() {
    type Tamper = fn(&Path, &[u8]);
    let tampers: [(&str, Tamper); 8] = [
        ("moved over by its copy", |path, _| move_over(path, &fs::read(path).unwrap())),
        ("moved over by an earlier copy", move_over),
        ("overwritten by an earlier copy", write_over),
        ("emptied", |path, _| write_over(path, b"")),
        ("cut", |path, earlier| write_over(path, &earlier[..5000])),
        ("zeroed", |path, _| write_over(path, &vec![0; fs::read(path).unwrap().len()])),
        ("deleted", |path, _| fs::remove_file(path).unwrap()),
        ("deleted with its folder", |path, _| fs::remove_dir_all(path.parent().unwrap()).unwrap()),
    ];
    for (what, tamper) in tampers {
        let (folder, path, earlier, mut stage) = built();
        tamper(&path, &earlier);
        wait_until(&format!("a file that was {what} is whole, with no further edit"), || {
            stage.wait(1.0);
            holds(&path, &["bricks", "planks"])
        });
        let_save(&mut stage);

        tamper(&path, &earlier);
        stage.set(SKY.offset(0, 64, 0), "cobblestone");
        let_save(&mut stage);
        assert!(holds(&path, &["bricks", "planks", "cobblestone"]), "{what}");

        tamper(&path, &earlier);
        drop(stage);
        assert!(holds(&path, &["bricks", "planks", "cobblestone"]), "{what} just before the end");
        assert_eq!(names(folder.path()), ["m"], "{what}");
    }
}

#[test]
fn damage_that_changes_neither_size_nor_time_is_mended_at_the_end() {
    let (_folder, path, _, stage) = built();
    let before = path.metadata().unwrap();
    write_over(&path, &vec![7; before.len() as usize]);
    fs::File::open(&path).unwrap().set_modified(before.modified().unwrap()).unwrap();
    drop(stage);
    assert!(holds(&path, &["bricks", "planks"]));
    assert_eq!(fs::read(path.with_added_extension("damaged")).unwrap()[0], 7);
}

#[test]
fn a_different_world_or_a_copy_played_elsewhere_is_kept_byte_for_byte_beside_ours() {
    for (replace, is_a_copy) in
        [(move_over as fn(&Path, &[u8]), false), (write_over, false), (write_over, true)]
    {
        let (folder, path, earlier, mut stage) = built();
        let elsewhere = folder.path().join("elsewhere");
        if is_a_copy {
            write_over(&elsewhere, &earlier);
            let (mut file, world) = SaveFile::open(&elsewhere).unwrap();
            let mut snapshot = Snapshot::from(world);
            snapshot.land.set(SKY, block("dirt"), Author::Player);
            file.save(&snapshot).unwrap();
        } else {
            let snapshot = Snapshot { land: land(2), player: default(), thumbnail: None };
            SaveFile::create(&elsewhere, &snapshot).unwrap();
        }
        let theirs = fs::read(elsewhere).unwrap();
        replace(&path, &theirs);
        wait_for_warning(&mut stage, "is saved as “m 2”");
        assert!(fs::read(&path).unwrap() == theirs);
        SaveFile::open(&path).expect("it is not left locked");
        assert!(holds(&folder.path().join("m 2.blockpath"), &["bricks", "planks"]));
    }
}

#[test]
fn a_later_save_by_the_machine_that_this_world_came_from_is_kept_too() {
    let (_there, theirs, earlier, _their_game) = built();
    let folder = tempdir().unwrap();
    let path = folder.path().join("m.blockpath");
    write_over(&path, &earlier);
    let mut stage = play(Saves::open(Library(folder.path().to_owned()), &path).unwrap());
    move_over(&path, &earlier);
    let_save(&mut stage);
    assert_eq!(names(folder.path()), ["m"], "the file as it was opened is no other world");

    let_save(&mut stage);
    move_over(&path, &fs::read(theirs).unwrap());
    wait_for_warning(&mut stage, "is saved as “m 2”");
    assert!(holds(&path, &["bricks", "planks"]));
}
