//! Ending the game while edits are not yet saved, or cannot be.

use std::fs;
use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowCloseRequested;
use blockpath::world::land::Land;
use blockpath::world::saves::{LastPlayed, Library, Quit, QuitRefused, SavedWorld, Saves};
use blockpath_voxel::edit::Author;
use tempfile::{TempDir, tempdir};

use crate::saving::{SKY, let_save, names, play, play_new};
use crate::support::stage::{Stage, block};
use crate::support::ui_harness::UiHarness;

/// A library that takes no file.
fn refusing() -> (TempDir, Library) {
    let home = tempdir().unwrap();
    let library = Library(home.path().join("worlds"));
    fs::write(&library.0, "in the way").unwrap();
    (home, library)
}

fn has(path: &Path, name: &str) -> bool {
    SavedWorld::read(path).unwrap().land().block(SKY) == block(name)
}

/// Also clears the rescue folders, which lie outside the test's own.
fn count_rescued(library: &Library) -> usize {
    let folders = library.rescue_folders();
    let count = folders.iter().map(|folder| folder.files().len()).sum();
    folders.iter().for_each(|folder| _ = fs::remove_dir_all(&folder.0));
    count
}

fn ask(stage: &mut Stage, wish: Quit) -> Option<AppExit> {
    stage.app.world_mut().write_message(wish);
    stage.app.update();
    stage.app.should_exit()
}

/// That is all that Bevy does at Cmd+Q on macOS.
#[test]
fn clearing_the_ecs_world_saves_the_last_edit() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("Seed 1.blockpath");
    let mut stage = play_new(folder.path());
    // With time stopped, no autosave follows the first.
    stage.app.insert_resource(TimeUpdateStrategy::ManualDuration(default()));
    stage.set(SKY, "bricks");
    let_save(&mut stage);
    stage.set(SKY, "planks");
    assert!(has(&path, "bricks"));
    stage.app.world_mut().clear_all();
    assert!(has(&path, "planks"));
}

#[test]
fn quitting_is_refused_until_the_edits_are_saved_somewhere_and_a_restart_finds_them() {
    let (home, library) = refusing();
    let mut stage = play_new(&library.0);
    stage.set(SKY, "bricks");
    assert_eq!(ask(&mut stage, Quit::Saving), None);
    let why = &stage.get::<QuitRefused>().0;
    assert_eq!(why.matches("(os error").count(), 1, "{why}");
    assert_eq!(ask(&mut stage, Quit::SavingIn(library.0.join("no better"))), None);

    let stick = home.path().join("stick");
    assert_eq!(ask(&mut stage, Quit::SavingIn(stick.clone())), Some(AppExit::Success));
    drop(stage);
    let resumed = LastPlayed::read(&library).unwrap().unwrap().file(&library).unwrap();
    assert!(resumed.starts_with(&stick) && has(&resumed, "bricks"));
    let missing = || LastPlayed::read(&library).unwrap().unwrap().unreachable_file().is_some();
    assert!(!missing());
    fs::remove_dir_all(stick).unwrap();
    assert!(missing(), "a start must tell that the stick is unplugged");
    assert_eq!(count_rescued(&library), 0);
}

#[test]
fn quitting_asks_nothing_if_no_edit_is_at_stake_and_keeps_nothing_that_is_given_up() {
    let (_home, library) = refusing();
    assert_eq!(ask(&mut play_new(&library.0), Quit::Saving), Some(AppExit::Success));
    let mut stage = play_new(&library.0);
    stage.set(SKY, "bricks");
    assert_eq!(ask(&mut stage, Quit::Discarding), Some(AppExit::Success));
    drop(stage);
    assert_eq!(count_rescued(&library), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn an_ending_that_cannot_ask_rescues_past_a_refusing_temporary_folder_and_a_start_recovers() {
    let (_home, library) = refusing();
    let temporary = library.rescue_folders().remove(0).0;
    fs::write(&temporary, "in the way").unwrap();
    let mut stage = play_new(&library.0);
    stage.set(SKY, "bricks");
    stage.app.world_mut().write_message(AppExit::Success);
    stage.app.update();
    assert_eq!(stage.app.should_exit(), Some(AppExit::error()));
    drop(stage);
    fs::remove_file(temporary).unwrap();
    assert!(matches!(&library.recover_rescued()[..], [still] if still.is_trouble));

    fs::remove_file(&library.0).unwrap();
    assert!(matches!(&library.recover_rescued()[..], [back] if !back.is_trouble));
    assert_eq!(names(&library.0), ["Seed 1 (rescued)"]);
    let resumed = LastPlayed::read(&library).unwrap().unwrap().file(&library).unwrap();
    assert!(resumed.starts_with(&library.0) && has(&resumed, "bricks"));
    assert_eq!(count_rescued(&library), 0);
}

/// A library that refuses files, and the world that an ending had to rescue from it.
fn stranded() -> (TempDir, Library, PathBuf) {
    let (home, library) = refusing();
    let mut stage = play_new(&library.0);
    stage.set(SKY, "bricks");
    stage.app.update();
    drop(stage);
    let rescued = LastPlayed::read(&library).unwrap().unwrap().file(&library).unwrap();
    (home, library, rescued)
}

#[test]
fn a_world_that_is_played_where_it_was_rescued_to_must_move_out_before_quitting() {
    let (_home, library, rescued) = stranded();
    let mut stage = play(Saves::open(library.clone(), &rescued).unwrap());
    assert_eq!(ask(&mut stage, Quit::Saving), None);

    fs::remove_file(&library.0).unwrap();
    assert_eq!(ask(&mut stage, Quit::Saving), Some(AppExit::Success));
    drop(stage);
    assert!(has(&library.0.join("Seed 1.blockpath"), "bricks"));
    assert_eq!(count_rescued(&library), 0);
}

#[test]
#[cfg(unix)]
fn a_rescue_folder_is_private_and_one_that_others_can_enter_is_not_trusted() {
    use std::os::unix::fs::PermissionsExt;

    let (_home, library, rescued) = stranded();
    let folder = rescued.parent().unwrap();
    assert_eq!(folder.metadata().unwrap().permissions().mode() & 0o777, 0o700);
    fs::set_permissions(folder, fs::Permissions::from_mode(0o777)).unwrap();
    fs::remove_file(&library.0).unwrap();
    assert!(library.recover_rescued().is_empty() && LastPlayed::read(&library).unwrap().is_none());
    fs::remove_dir_all(folder).unwrap();
}

#[test]
fn closing_the_window_asks_about_unsaved_edits_and_can_try_again() {
    let (home, library) = refusing();
    let mut harness = UiHarness::new(home.path());
    Saves::unnamed(library.clone(), harness.get::<Land>().clone()).install(&mut harness.app);
    harness.rest();
    let mut land = harness.app.world_mut().resource_mut::<Land>();
    land.bypass_change_detection().set(SKY, block("bricks"), Author::Player);
    let close = |harness: &mut UiHarness| {
        harness.app.world_mut().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER });
        harness.rest();
    };
    close(&mut harness);
    harness.click("Back to the game");
    assert!(!harness.app.world().contains_resource::<QuitRefused>());

    close(&mut harness);
    fs::remove_file(&library.0).unwrap();
    let note_exit = |mut commands: Commands| commands.insert_resource(Exited);
    harness.app.add_systems(Last, note_exit.run_if(on_message::<AppExit>));
    harness.click("Try again");
    assert!(harness.app.world().contains_resource::<Exited>());
    assert!(has(&library.0.join("Seed 7.blockpath"), "bricks"));
}

#[derive(Resource)]
struct Exited;
