//! Flying in the real window.

use crate::support::screen::{Screen, wait_until};
use crate::support::share_differing;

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
