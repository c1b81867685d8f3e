//! Lets Ctrl-C, `kill` or a closed terminal end a command without leaving half-written files.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempDir;

/// A shell reports this, plus the signal's number, for a process that a signal ended.
const SIGNALLED: u8 = 128;
/// What it reports after Ctrl-C.
pub const INTERRUPTED: u8 = SIGNALLED + 2;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes each of those endings delete the unfinished files and exit. The window saves instead.
pub fn clean_up_when_interrupted() -> anyhow::Result<()> {
    ctrlc::set_handler(|| clean_up_and_exit(INTERRUPTED))?;
    on_termination(clean_up_and_exit)
}

/// Deletes the unfinished files, and ends the process.
pub fn clean_up_and_exit(status: u8) {
    // Held to the end, so that no other thread can begin a file.
    let unfinished = UNFINISHED.lock().unwrap();
    for path in unfinished.iter() {
        _ = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    }
    std::process::exit(status.into());
}

/// Calls `end` with a fitting exit status at `kill`, a shutdown or a closed terminal.
///
/// Only the first signal counts: `timeout` and a closing terminal each send two.
pub fn on_termination(end: fn(u8)) -> anyhow::Result<()> {
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGHUP, SIGTERM};

        let hang_up = (!is_under_nohup()).then_some(SIGHUP);
        let mut signals =
            signal_hook::iterator::Signals::new(hang_up.into_iter().chain([SIGTERM]))?;
        std::thread::spawn(move || signals.forever().next().map(|it| end(SIGNALLED + it as u8)));
    }
    // Windows asks the newest handler first, so this must be called after ctrlc's is set.
    #[cfg(windows)]
    {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
        let mut closes = runtime.block_on(async { tokio::signal::windows::ctrl_close() })?;
        std::thread::spawn(move || runtime.block_on(closes.recv()).map(|()| end(INTERRUPTED)));
    }
    Ok(())
}

/// Whether the process was started with SIGHUP ignored, which a handler would undo.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    use std::io::IsTerminal;

    // Asking `sigaction` takes unsafe code.
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match ignored.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal_hook::consts::SIGHUP - 1) & 1 == 1,
        // Systems with no such file have this sign: `nohup` never leaves it on a terminal.
        None => !io::stderr().is_terminal(),
    }
}

/// Makes a temporary file that an interruption deletes, unless it has been renamed by then.
pub fn create_unfinished(path: &Path) -> io::Result<File> {
    track(|| File::create_new(path), |_| path.to_owned())
}

/// Makes a temporary folder that an interruption deletes, as dropping it does.
pub fn scratch_folder() -> io::Result<TempDir> {
    track(tempfile::tempdir, |folder| folder.path().to_owned())
}

/// Makes something and notes its path, with no moment between the two for an interruption.
fn track<T>(
    make: impl FnOnce() -> io::Result<T>,
    path_of: impl FnOnce(&T) -> PathBuf,
) -> io::Result<T> {
    let mut unfinished = UNFINISHED.lock().unwrap();
    unfinished.retain(|earlier| earlier.exists());
    make().inspect(|made| unfinished.push(path_of(made)))
}
