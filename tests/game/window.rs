//! Playing in the real window.

use image::imageops::crop_imm;

use blockpath::gameplay::player::Gait;
use blockpath::ui::theme;
use blockpath::world::saves::SavedWorld;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockPos, ColumnPos, Footprint};

use crate::support::screen::{Screen, wait_until};
use crate::support::share_differing;
use crate::support::stage::land;

#[test]
fn keys_fly_and_the_mouse_looks_only_while_it_is_grabbed() {
    let home = tempfile::tempdir().unwrap();
    let screen = Screen::play(home.path(), &["--seed", "7", "--look", "0,-30", "--view", "512"]);
    let changes_from = |before| share_differing(&before, &screen.land(), 24) > 0.15;

    let start = screen.settled_land();
    screen.xdotool("keydown space keydown w");
    wait_until("the camera has flown", || changes_from(start.clone()));
    screen.xdotool("keyup space keyup w mousemove 800 560 click 1");

    let flown = screen.settled_land();
    wait_until("the camera has turned", || {
        screen.xdotool("mousemove_relative -- 0 -60");
        changes_from(flown.clone())
    });

    screen.xdotool("key Escape");
    let released = screen.settled_land();
    screen.xdotool("mousemove_relative 0 300");
    assert!(share_differing(&released, &screen.settled_land(), 24) < 0.05);
    assert_eq!(screen.log(), "");
}

#[test]
fn a_typed_seed_changes_the_world_and_the_panel_keeps_its_keys_and_wheel() {
    let home = tempfile::tempdir().unwrap();
    let view = ["--seed", "7", "--at", "0,420,0", "--look", "0,-60", "--view", "512"];
    let screen = Screen::play(home.path(), &view);
    // The ends of the footer's lines: the position, the block path and the speed.
    let gauges = || crop_imm(&screen.picture(), 240, 630, 96, 47).to_image();
    let start = gauges();
    screen.xdotool("keydown w");
    wait_until("the camera has flown", || gauges() != start);
    screen.xdotool("keyup w mousemove 120 22");
    let (flown, place) = (screen.settled_land(), gauges());

    screen.xdotool("click 1");
    screen.settled_land();
    screen.xdotool("keydown w sleep 0.4 keyup w type --delay 300 asd");
    wait_until("the world has changed", || share_differing(&flown, &screen.land(), 24) > 0.15);
    screen.xdotool("key Return mousemove 170 300");
    screen.settled_land();
    screen.xdotool("click --repeat 5 5");
    screen.settled_land();
    assert!(gauges() == place);
    assert_eq!(screen.log(), "");
}

#[test]
fn a_player_walks_digs_builds_quits_and_returns_to_it_all() {
    let home = tempfile::tempdir().unwrap();
    let file = home.path().join(".local/share/blockpath/worlds/home.blockpath");
    let saved = || SavedWorld::read(&file).unwrap();
    let player_made = |name| {
        let mut runs =
            saved().edits.iter().flat_map(|it| it.1.runs()).collect::<Vec<_>>().into_iter();
        runs.any(|run| run.author == Author::Player && run.block.name() == name)
    };
    let place = over_level_ground(7);
    let flags =
        ["--world", "home", "--seed", "7", "--at", &place, "--look", "0,-45", "--view", "64"];
    let mut screen = Screen::play(home.path(), &flags);
    let start = saved().summary.player.at;

    screen.xdotool("mousemove 800 600 click 1 key f keydown w");
    wait_until("a block is dug further on", || {
        screen.xdotool("click 1");
        player_made("air") && saved().summary.player.at[2] < start[2] - 1.0
    });
    screen.xdotool("keyup w key 3");
    wait_until("bricks are placed", || {
        screen.xdotool("mousemove_relative 40 0 click 3");
        player_made("bricks")
    });
    screen.xdotool("key Escape mousemove 640 205");
    wait_until("the pause menu shows", || {
        screen.picture()[(505, 110)].0 == theme::PAPER.to_array()
    });
    wait_until("the menu's last button has ended the game", || {
        screen.xdotool("click 1");
        screen.game.try_wait().unwrap().is_some_and(|status| status.success())
    });
    assert_eq!(screen.log(), "");
    drop(screen);

    let left = saved().summary.player;
    assert_eq!(left.gait, Gait::Walking);
    let screen = Screen::play(home.path(), &["--view", "64"]);
    screen.xdotool("mousemove 800 600 click 1 key 2");
    wait_until("cobblestone is placed in the same world", || {
        screen.xdotool("mousemove_relative 40 0 click 3");
        player_made("cobblestone")
    });
    let back = saved().summary.player.at;
    assert!(player_made("bricks"));
    assert!((back[0] - left.at[0]).hypot(back[2] - left.at[2]) < 1.0, "{left:?} {back:?}");
}

/// Coordinates for an eye with dry, level land all round it, where no walk ends in a fall or a swim.
fn over_level_ground(seed: u64) -> String {
    const SIDE: usize = 48;
    let land = land(seed);
    let is_level = |&corner: &ColumnPos| {
        let columns = land.generator.ground(Footprint::of_blocks(corner, SIDE, SIDE)).columns;
        let first = columns[0].height;
        columns.iter().all(|it| (it.height - first).abs() < 3.0 && it.height > it.water.into())
    };
    let start = land.spawn().block();
    let corners = (0..10_000).map(|step| start.offset(step % 100 * 256, 0, step / 100 * 256));
    let corner = corners.map(BlockPos::column).find(is_level).expect("there is a plain");
    let middle = corner.at(0).offset(SIDE as i64 / 2, 0, SIDE as i64 / 2).column();
    format!("{}.5,{},{}.5", middle.x, land.ground_height(middle) + 3.0, middle.z)
}
