//! Lets Ctrl-C or `kill` end a command without leaving half-written files behind.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// What a shell reports for a process that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;
/// And for one that `kill` ended.
const TERMINATED: u8 = 143;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes Ctrl-C and `kill` delete the unfinished files and exit. The window saves instead.
pub fn clean_up_when_interrupted() -> anyhow::Result<()> {
    ctrlc::set_handler(|| clean_up_and_exit(INTERRUPTED))?;
    on_termination(|| clean_up_and_exit(TERMINATED))
}

fn clean_up_and_exit(status: u8) {
    // Held to the end, so that no other thread can begin a file.
    let unfinished = UNFINISHED.lock().unwrap();
    unfinished.iter().for_each(|path| _ = std::fs::remove_file(path));
    std::process::exit(status.into());
}

/// Calls `end` at each SIGTERM, which `kill`, `timeout` and a shutdown send.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn on_termination(end: fn()) -> anyhow::Result<()> {
    #[cfg(unix)]
    {
        let mut signals = signal_hook::iterator::Signals::new([signal_hook::consts::SIGTERM])?;
        std::thread::spawn(move || signals.forever().for_each(|_| end()));
    }
    Ok(())
}

/// Makes a temporary file that an interruption deletes, unless it has been renamed by then.
pub fn create_unfinished(path: &Path) -> std::io::Result<std::fs::File> {
    let mut unfinished = UNFINISHED.lock().unwrap();
    unfinished.retain(|earlier| earlier.exists());
    let file = std::fs::File::create_new(path)?;
    unfinished.push(path.to_owned());
    Ok(file)
}
