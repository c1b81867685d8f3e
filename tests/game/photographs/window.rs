//! The shutter in the real window.

use blockpath::photo::Metadata;
use blockpath::ui::theme::TROUBLE;
use image::{Rgba, imageops};

use super::{names_in, pixels};
use crate::support::screen::{Screen, wait_until};
use crate::support::{send, share_differing};

/// Whether there is red text where notices stand.
fn shows_trouble(screen: &Screen) -> bool {
    let is_red = |pixel: &Rgba<u8>| (0..3).all(|it| pixel[it].abs_diff(TROUBLE[it]) < 24);
    imageops::crop_imm(&screen.picture(), 480, 0, 520, 100).to_image().pixels().any(is_red)
}

#[test]
fn ten_presses_of_f2_in_a_second_give_ten_pictures_of_what_the_window_shows() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("Pictures/Blockpath");
    let screen = Screen::play(home.path(), &["--seed", "7", "--look", "0,-50", "--view", "128"]);
    // First the folder cannot be made, and the game says so.
    std::fs::write(home.path().join("Pictures"), "in the way").unwrap();
    assert!(!shows_trouble(&screen));
    screen.xdotool("key F2");
    wait_until("the player is told", || shows_trouble(&screen));
    std::fs::remove_file(home.path().join("Pictures")).unwrap();

    let shown = screen.settled_land();
    screen.xdotool("key --repeat 10 --delay 20 F2");
    let pictures = || names_in(&folder).into_iter().filter(|name| name.ends_with(".png"));
    wait_until("a picture is saved", || pictures().count() > 0);
    assert_eq!(screen.log(), "");
    // Quitting waits for the rest.
    send("TERM", screen.game.id());
    for count in 2..=10 {
        wait_until("another picture is saved", || pictures().count() >= count);
    }

    let name = pictures().next().unwrap();
    let metadata = Metadata::open(&folder.join(&name)).unwrap();
    assert!(name.starts_with(&format!("{}_7_20", metadata.biome.unwrap())), "{name}");
    assert!(share_differing(&shown, &Screen::land_in(&pixels(folder.join(name))), 40) < 0.1);
}
