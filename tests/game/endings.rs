//! Commands that are cut short.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{blockpath, wait_until};

#[test]
fn ctrl_c_leaves_the_old_file_and_nothing_else() {
    interrupt_an_export("INT", 130);
}

#[test]
fn kill_leaves_the_old_file_and_nothing_else() {
    interrupt_an_export("TERM", 143);
}

fn interrupt_an_export(signal: &str, status: i32) {
    let home = tempfile::tempdir().unwrap();
    let old = home.path().join("box.npy");
    fs::write(&old, "old").unwrap();
    let line = "export -o box.npy --seed 1 --threads 1 --from 0,100,0 --to 30000,100,30000";
    let mut export = blockpath(home.path()).args(line.split(' ')).spawn().unwrap();
    let sizes = || -> Vec<u64> {
        let files = fs::read_dir(home.path()).unwrap().flatten();
        files.filter_map(|file| Some(file.metadata().ok()?.len())).collect()
    };
    wait_until("some of it is written", || sizes().iter().any(|&size| size > 1000));

    let interrupt = format!("kill -{signal} {}", export.id());
    assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());
    assert_eq!(export.wait().unwrap().code(), Some(status));
    assert_eq!((sizes().len(), fs::read_to_string(old).unwrap()), (1, "old".to_owned()));
}

#[test]
fn a_closed_pipe_ends_every_command_that_prints_quietly() {
    let home = tempfile::tempdir().unwrap();
    for line in [
        "recipe",
        "completions bash",
        "digest --seed 1 --from 0,0,0 --to 9,9,9",
        "find --seed 1 --biome ocean",
        "search --seed 1 --want ocean --within 0",
        "bench --seed 1 --only mesh",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = blockpath(home.path());
        let output =
            command.args(line.split(' ')).stdout(writer).stderr(Stdio::piped()).output().unwrap();
        let notes = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && notes.is_empty(), "{line}: {notes}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_display_that_does_not_answer_ends_play_with_advice_and_no_new_world() {
    let home = tempfile::tempdir().unwrap();
    let mut play = blockpath(home.path());
    play.args(["--world", "ghost"]).env("WAYLAND_DISPLAY", home.path().join("no-socket"));
    let output = play.output().unwrap();
    let notes = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{notes}");
    assert!(notes.contains("cannot connect") && !notes.contains("panicked"), "{notes}");
    assert!(!home.path().join(".local/share/blockpath/worlds/ghost.blockpath").exists());
}
