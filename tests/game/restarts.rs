//! What a start finds of the last one, in the real window.

use std::fs;
use std::path::Path;

use blockpath::world::saves::{LastPlayed, Library, Saves};
use tempfile::tempdir;

use crate::saving::names;
use crate::support::screen::Screen;
use crate::support::stage::land;
use crate::support::{send, wait_until};

const WORLDS: &str = ".local/share/blockpath/worlds";
const SETTINGS: &str = ".config/blockpath";

fn end(mut screen: Screen) -> String {
    send("TERM", screen.game.id());
    wait_until("the game ends", || screen.game.try_wait().unwrap().is_some());
    screen.log()
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

#[test]
fn a_start_after_a_crash_is_in_the_same_unsaved_land_inside_the_same_block() {
    let home = tempdir().unwrap();
    let library = Library(home.path().join(WORLDS));
    let record = library.0.join("last-played.ron");
    let land = land(7);
    let ground = land.path_of_block(land.spawn().block().offset(0, -2, 0)).unwrap();
    let line = format!("--seed 7 --set sea_level=41 --inside {ground} --time 11 --view 64");
    let screen = Screen::play(home.path(), &Vec::from_iter(line.split(' ')));
    wait_until("the place is recorded", || record.exists());
    // That kills it.
    drop(screen);

    let before = (read(&record), record.metadata().unwrap().modified().unwrap());
    assert_eq!(end(Screen::play(home.path(), &["--view", "64"])), "");
    assert!(read(&record) == before.0 && record.metadata().unwrap().modified().unwrap() > before.1);
    let last = LastPlayed::read(&library).unwrap().unwrap();
    let mut saves = Saves::unnamed(library.clone(), last.land());
    saves.resume(&last);
    assert_eq!((saves.land().generator.seed().0, saves.land().nest().path()), (7, Some(ground)));
    assert_ne!(saves.land().generator.recipe(), land.generator.recipe());
    assert!(names(&library.0).is_empty());
}

#[test]
fn damaged_small_files_are_set_aside_and_recent_seeds_add_up_over_starts() {
    let home = tempdir().unwrap();
    let damaged = [
        (format!("{SETTINGS}/preferences.ron"), &b""[..]),
        (format!("{SETTINGS}/recent-seeds.ron"), b"(worlds: [(seed: "),
        (format!("{SETTINGS}/photo-settings.ron"), b"(supersample: 0)"),
        (format!("{WORLDS}/last-played.ron"), b"\0\0\xff\xfe"),
    ]
    .map(|(path, bytes)| (home.path().join(path), bytes));
    for (path, bytes) in &damaged {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    let play = |seed| end(Screen::play(home.path(), &["--seed", seed, "--view", "64"]));
    assert!(play("7").contains("preferences.ron cannot be read (it is empty), and has been set"));
    for (path, bytes) in &damaged {
        assert_eq!(fs::read(path.with_added_extension("damaged")).unwrap(), *bytes);
    }

    assert_eq!(play("8"), "");
    let recent = read(&damaged[1].0);
    assert_eq!(recent.matches("\n            seed: ").count(), 2, "{recent:.300}");
}
