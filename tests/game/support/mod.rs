//! What the tests share: a user with a home of their own, a screen, and ways to compare pictures.

pub mod rig;
#[cfg(target_os = "linux")]
pub mod screen;
pub mod stage;
#[cfg(target_os = "linux")]
pub mod tourist;
pub mod ui_harness;

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use image::RgbaImage;

/// Only a hang should ever take this long.
const GIVE_UP: Duration = Duration::from_secs(60);

/// Waits until `condition` holds, and fails with `what` if it never does.
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < GIVE_UP, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// The program, run in `home` by a user who lives there and has no display.
pub fn blockpath(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_blockpath"));
    command.current_dir(home).env("HOME", home).env("XDG_RUNTIME_DIR", home);
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
        command.env_remove(name);
    }
    command
}

/// The exit status, standard output and standard error of a command line.
pub fn run(home: &Path, line: &str) -> (Option<i32>, String, String) {
    let output = blockpath(home).args(shlex::split(line).unwrap()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

/// The standard output of a command line that must succeed.
pub fn succeed(home: &Path, line: &str) -> String {
    let (status, output, notes) = run(home, line);
    assert_eq!(status, Some(0), "{line}: {notes}");
    output
}

/// Sends a signal to a process, or to a group if `id` is negative.
#[cfg(unix)]
pub fn send(signal: &str, id: impl std::fmt::Display) {
    let line = format!("kill -{signal} {id}");
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

/// The share of pixels that differ by more than `tolerance` in some channel.
pub fn share_differing(first: &RgbaImage, second: &RgbaImage, tolerance: u8) -> f64 {
    assert_eq!(first.dimensions(), second.dimensions());
    let pairs = first.pixels().zip(second.pixels());
    let differing = pairs.filter(|(a, b)| (0..3).any(|i| a[i].abs_diff(b[i]) > tolerance));
    differing.count() as f64 / first.pixels().len() as f64
}
