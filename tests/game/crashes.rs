//! Endings that no one asks for. The games are real processes: this test binary, run again.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;
use bevy::time::TimeUpdateStrategy;
use bevy::winit::WinitPlugin;
use blockpath::cli::run_game;
use blockpath::game;
use blockpath::world::land::Land;
use blockpath::world::saves::{Library, SavedWorld, Saves};
use blockpath::world::view::View;
use blockpath_terrain::Quality;
use blockpath_voxel::edit::Author;
use tempfile::tempdir;

use crate::saving::SKY;
use crate::support::screen::Screen;
use crate::support::stage::{block, land};
use crate::support::wait_until;

/// Names how [`victim`] ends.
const ENDING: &str = "BLOCKPATH_TEST_ENDING";

/// Saves bricks, changes them to planks with time stopped so that no autosave follows, and ends.
fn build_and_end(world: &mut World, mut frames_since_saved: Local<u32>) {
    let build = |world: &mut World, name| {
        let mut land = world.resource_mut::<Land>();
        land.bypass_change_detection().set(SKY, block(name), Author::Player);
    };
    if world.resource::<Land>().edits.is_empty() {
        return build(world, "bricks");
    }
    *frames_since_saved += u32::from(world.resource::<Saves>().path().is_some());
    match *frames_since_saved {
        3 => build(world, "planks"),
        5 => match std::env::var(ENDING).unwrap().as_str() {
            "panic" => panic!("on purpose"),
            "exit" => std::process::exit(9),
            "device" => {
                let device = world.resource::<RenderDevice>().wgpu_device();
                device.destroy();
                // With no window, nothing else makes wgpu notice.
                _ = device.poll(wgpu::PollType::wait_indefinitely());
            }
            _ => _ = std::thread::spawn(|| panic!("on purpose")).join(),
        },
        _ => {}
    }
}

#[test]
#[ignore = "the other tests run this as a process that ends badly"]
fn victim() {
    let Ok(ending) = std::env::var(ENDING) else { return };
    let view = View { pose: default(), weather: default(), quality: Quality::Low, radius: 64 };
    let mut app = match ending.as_str() {
        // A real window needs the main thread, which no test has.
        "device" => {
            game::app_on(DefaultPlugins.build().disable::<WinitPlugin>(), land(1), view, default())
        }
        _ => game::headless(land(1), view, Duration::ZERO),
    };
    app.add_plugins(ScheduleRunnerPlugin::run_loop(Duration::from_millis(5)));
    Saves::unnamed(Library(PathBuf::from("worlds")), land(1)).install(&mut app);
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app.add_systems(PostUpdate, build_and_end);
    eprintln!("{}", run_game(app).unwrap_err());
}

/// Runs [`victim`], checks its last edit, and returns what it printed.
fn survive(ending: &str) -> String {
    let home = tempdir().unwrap();
    let mut command = Command::new("prlimit");
    command.args(["--core=0", "timeout", "-sKILL", "60"]).arg(std::env::current_exe().unwrap());
    command.args(["--exact", "crashes::victim", "--ignored", "--nocapture"]);
    command.current_dir(home.path()).env("HOME", home.path()).env(ENDING, ending);
    let output = command.env_remove("RUST_BACKTRACE").output();
    let notes = String::from_utf8(output.unwrap().stderr).unwrap();
    let saved = SavedWorld::read(&home.path().join("worlds/Seed 1.blockpath")).expect(&notes);
    assert_eq!(saved.land().block(SKY), block("planks"), "{ending}: {notes}");
    assert!(!notes.contains("panicked"), "{notes}");
    notes
}

#[test]
fn a_panic_on_any_thread_or_an_exit_from_a_library_saves_the_last_edit() {
    for (ending, words) in
        [("panic", "(on purpose, at"), ("thread", "(on purpose, at"), ("exit", "cut off")]
    {
        let notes = survive(ending);
        assert!(notes.contains(words) && notes.contains("Your world is saved"), "{notes}");
    }
}

#[test]
fn a_lost_graphics_device_saves_the_last_edit() {
    let notes = survive("device");
    assert!(notes.contains("device was lost") && notes.contains("Your world is saved"), "{notes}");
}

#[test]
fn a_lost_x_server_saves() {
    let home = tempdir().unwrap();
    let file = home.path().join(".local/share/blockpath/worlds/home.blockpath");
    let flags = ["--world", "home", "--seed", "7", "--look", "0,-45", "--view", "64"];
    let mut screen = Screen::play(home.path(), &flags);
    let chosen = |file: &Path| SavedWorld::read(file).unwrap().summary.player.hotbar.chosen;
    let record = file.with_file_name("last-played.ron");
    wait_until("another block is in hand", || {
        screen.xdotool("mousemove 800 600 key 4");
        std::fs::read_to_string(&record).is_ok_and(|text| text.contains("chosen: 3"))
    });
    screen.server.kill().unwrap();
    wait_until("the game ends", || screen.game.try_wait().unwrap().is_some());
    let log = screen.log();
    assert!(log.contains("Your world is saved") && !log.contains("panicked"), "{log}");
    assert_eq!((chosen(&file), screen.game.wait().unwrap().code()), (3, Some(1)));
}
