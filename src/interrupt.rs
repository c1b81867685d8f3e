//! Lets Ctrl-C end a command without leaving half-written files behind.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

/// What a shell reports for a process that Ctrl-C ended.
pub const INTERRUPTED: u8 = 130;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes Ctrl-C delete the unfinished files and exit. The window has Bevy's handler, which saves.
pub fn clean_up_on_ctrl_c() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        // Held to the end, so that no other thread can begin a file.
        let unfinished = UNFINISHED.lock().unwrap();
        unfinished.iter().for_each(|path| _ = std::fs::remove_file(path));
        std::process::exit(INTERRUPTED.into());
    })?)
}

/// Makes a temporary file that Ctrl-C deletes, unless it has been renamed by then.
pub fn create_unfinished(path: &Path) -> std::io::Result<std::fs::File> {
    let mut unfinished = UNFINISHED.lock().unwrap();
    unfinished.retain(|earlier| earlier.exists());
    let file = std::fs::File::create_new(path)?;
    unfinished.push(path.to_owned());
    Ok(file)
}
