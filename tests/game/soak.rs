//! A restless player in the real window. `SOAK_SECONDS=1200` makes it a long visit.

use std::time::{Duration, Instant};

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::support::screen::Screen;
use crate::support::{share_differing, wait_until};

/// Each starts and ends with the mouse free and no menu open. `N` stands for a random number.
const ACTIVITIES: [&str; 9] = [
    // Fly at top speed, and slow down again.
    "mousemove 800 400 click --repeat 20 --delay 5 4 keydown w sleep 1 keyup w click --repeat 16 --delay 5 5",
    // Travel by the map.
    "key m sleep 0.5 mousemove 6N 3N sleep 0.3 click 1 sleep 0.3",
    // Type a seed.
    "mousemove 120 24 sleep 0.3 click 1 sleep 0.3 key ctrl+a key 7 key Return",
    // Drag a slider.
    "mousemove 150 243 sleep 0.3 mousedown 1 sleep 0.2 mousemove 1N 243 sleep 0.2 mousemove 2N 243 sleep 0.2 mouseup 1",
    // Walk, dig, build and throw.
    "mousemove 800 400 sleep 0.2 click 1 sleep 0.3 key f mousemove_relative 0 300 sleep 1 click 1 sleep 0.3 click 3 key q sleep 0.3 key f mousemove_relative -- N -250 key Escape sleep 0.3 key Escape",
    // Shrink and grow.
    "key z sleep 2 key x sleep 1",
    // Resize.
    "search --name ^Blockpath windowsize 3N N sleep 0.5 windowsize 1280 720 sleep 0.5",
    // Hide the window.
    "search --name ^Blockpath windowunmap --sync sleep 0.3 windowmap --sync windowfocus --sync",
    // Visit photo mode.
    "key p sleep 0.5 key p",
];

/// The caches and the allocator go on growing for about this long.
const WARMING_ROUNDS: usize = 30;

fn resident_megabytes(screen: &Screen) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", screen.game.id())).unwrap();
    let line = status.lines().find(|line| line.starts_with("VmRSS")).expect("the game is running");
    line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() / 1024
}

#[test]
fn the_game_neither_fails_nor_complains_nor_swells() {
    let seconds = std::env::var("SOAK_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let home = tempfile::tempdir().unwrap();
    let mut screen = Screen::play(home.path(), &["--seed", "7", "--view", "1024"]);
    let (mut random, start) = (Pcg64Mcg::seed_from_u64(9), Instant::now());
    let mut memory = Vec::new();
    while memory.len() < 3 || start.elapsed() < Duration::from_secs(seconds) {
        let mut activities = ACTIVITIES;
        activities.shuffle(&mut random);
        for activity in activities {
            screen.xdotool(&activity.replace('N', &random.random_range(10..100).to_string()));
            assert_eq!(
                (screen.game.try_wait().unwrap(), screen.log()),
                (None, String::new()),
                "{activity}"
            );
        }
        memory.push(resident_megabytes(&screen));
    }
    println!("megabytes after each round: {memory:?}");
    let early = memory[..memory.len().div_ceil(2)].iter().max().unwrap();
    let percent = if memory.len() < 2 * WARMING_ROUNDS { 125 } else { 110 };
    assert!(memory.last() < Some(&(early * percent / 100)));

    let before = screen.picture();
    screen.xdotool("key Tab");
    wait_until("it still answers", || share_differing(&before, &screen.picture(), 24) > 0.1);
}
