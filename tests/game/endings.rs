//! Commands that are cut short.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use crate::support::{blockpath, send, wait_until};

/// An export that takes minutes.
const LONG_EXPORT: &str = "export -o box.npy --seed 1 --from 0,100,0 --to 30000,100,30000";

fn sizes_in(folder: &Path) -> Vec<u64> {
    let files = fs::read_dir(folder).unwrap().flatten();
    files.filter_map(|file| Some(file.metadata().ok()?.len())).collect()
}

/// Waits until some file is larger than all were, and than a header.
fn wait_for_more_in(folder: &Path) {
    let before = sizes_in(folder).into_iter().fold(1000, u64::max);
    wait_until("more is written", || sizes_in(folder).iter().any(|&size| size > before));
}

/// Starts [`LONG_EXPORT`] through `wrapper`, and waits until it writes.
fn start_export(home: &Path, wrapper: &str, threads: u32) -> Child {
    let line = format!("{wrapper} {LONG_EXPORT} --threads {threads}");
    let mut words = line.split(' ');
    let program = |word| if word == "blockpath" { env!("CARGO_BIN_EXE_blockpath") } else { word };
    let mut command = Command::new(program(words.next().unwrap()));
    command.args(words.map(program)).current_dir(home).stdout(Stdio::null()).stderr(Stdio::null());
    let export = command.spawn().unwrap();
    wait_for_more_in(home);
    export
}

fn interrupt_an_export(wrapper: &str, signal: &str, status: i32) {
    let home = tempfile::tempdir().unwrap();
    let old = home.path().join("box.npy");
    fs::write(&old, "old").unwrap();
    let mut export = start_export(home.path(), wrapper, 1);
    send(signal, export.id());
    assert_eq!(export.wait().unwrap().code(), Some(status));
    assert_eq!((sizes_in(home.path()).len(), fs::read(old).unwrap()), (1, b"old".to_vec()));
}

#[test]
fn ctrl_c_leaves_the_old_file_and_nothing_else() {
    interrupt_an_export("blockpath", "INT", 130);
}

#[test]
fn kill_leaves_the_old_file_and_nothing_else() {
    interrupt_an_export("blockpath", "TERM", 143);
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_terminal_leaves_the_old_file_and_nothing_else() {
    // The tests themselves may be running under `nohup`.
    interrupt_an_export("env --default-signal=HUP blockpath", "HUP", 129);
}

#[test]
fn ctrl_c_during_a_bench_leaves_nothing_among_the_temporary_files() {
    let (home, scratch) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut bench = blockpath(home.path());
    bench.args(["bench", "--seed", "1", "--only", "gallery"]).env("TMPDIR", scratch.path());
    let mut bench = bench.process_group(0).stderr(Stdio::null()).spawn().unwrap();
    let folders = || fs::read_dir(scratch.path()).unwrap().flatten();
    wait_until("the gallery is begun", || folders().any(|it| it.path().join("gallery").exists()));
    // A terminal signals the whole group, which has the gallery's process in it too.
    send("INT", -i64::from(bench.id()));
    assert!(!bench.wait().unwrap().success());
    assert_eq!(folders().count(), 0);
}

#[test]
fn a_command_under_nohup_outlives_its_terminal() {
    let home = tempfile::tempdir().unwrap();
    let mut export = start_export(home.path(), "nohup blockpath", 1);
    send("HUP", export.id());
    wait_for_more_in(home.path());
    send("TERM", export.id());
    assert_eq!(export.wait().unwrap().code(), Some(143));
}

#[test]
#[cfg(target_os = "linux")]
fn a_thousand_threads_are_not_started_on_a_few_cores() {
    let home = tempfile::tempdir().unwrap();
    let mut export = start_export(home.path(), "blockpath", 1024);
    let threads = fs::read_dir(format!("/proc/{}/task", export.id())).unwrap().count();
    export.kill().and_then(|()| export.wait()).unwrap();
    // A few more wait for signals.
    assert!(threads < 4 * std::thread::available_parallelism().unwrap().get() + 8, "{threads}");
}

#[test]
fn a_closed_pipe_for_notes_changes_no_exit_status() {
    let home = tempfile::tempdir().unwrap();
    for (line, status) in [("digest --from 0,0,0 --to 9,9,9", 0), ("find --biome dessert", 2)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = blockpath(home.path()).args(line.split(' ')).stderr(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}");
    }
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

/// A limit on the size of files fails writes as a full disk does.
#[test]
#[cfg(target_os = "linux")]
fn a_disk_error_is_printed_once() {
    let home = tempfile::tempdir().unwrap();
    let cube = "--from 0,60,0 --to 63,190,63";
    for line in [
        "map -o m.png --size 128",
        "map -o m.npy --size 128",
        "shot -o s.png --size 64x64 --quality low --view 64",
        &format!("export -o e.npy {cube}"),
        &format!("export -o e.glb {cube}"),
        &format!("export -o e.vox {cube}"),
        "recipe --open missing.blockpath",
        "recipe --open missing.png",
        "recipe --recipe ./missing.ron",
    ] {
        let limited = format!("trap '' XFSZ; exec prlimit --fsize=500 \"$0\" --seed 1 {line}");
        let mut command = Command::new("sh");
        command.args(["-c", &limited, env!("CARGO_BIN_EXE_blockpath")]);
        let output = command.current_dir(home.path()).env("HOME", home.path()).output().unwrap();
        let notes = String::from_utf8_lossy(&output.stderr);
        assert_eq!(notes.matches("(os error").count(), 1, "{line}: {notes}");
    }
}
