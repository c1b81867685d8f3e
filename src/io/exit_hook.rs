//! Runs one piece of work when the process is about to end without returning from `main`.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

/// How long an ending waits for the work, which may need a lock that the ending thread holds.
const PATIENCE: Duration = Duration::from_secs(15);

/// Reaches the thread that does the work. Each request brings the way to answer it.
static REQUESTS: OnceLock<Sender<(Cause, Sender<()>)>> = OnceLock::new();

thread_local! {
    static IS_SHIELDED: Cell<bool> = const { Cell::new(false) };
}

/// Why the work is run.
#[derive(Clone, Debug)]
pub enum Cause {
    /// Some thread panicked.
    Panic {
        /// What it said.
        message: String,
        /// The source file and the line.
        place: String,
    },
    /// Some library called C's `exit`, as Xlib does when its server is gone.
    Exit,
    /// The system asked the process to end.
    Signal,
}

/// Has `work` run at every panic, in place of its report, and at `exit`. Only the first call counts.
///
/// It gets a thread of its own, because `exit` has destroyed the thread-locals of its caller.
pub fn install(mut work: impl FnMut(Cause) + Send + 'static) {
    extern "C" fn at_exit() {
        run(Cause::Exit);
    }

    let (requests, inbox) = mpsc::channel();
    if REQUESTS.set(requests).is_err() {
        return;
    }
    std::thread::spawn(move || {
        for (cause, _answered_by_dropping) in inbox {
            _ = shielded(|| work(cause));
        }
    });
    shutdown_hooks::add_shutdown_hook(at_exit);
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if std::env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0") {
            report(panic);
        }
        let message = panic.payload_as_str().unwrap_or("it gave no reason").to_owned();
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        run(Cause::Panic { message, place });
    }));
}

/// Runs the work now, if there is any, and waits for it.
pub fn run(cause: Cause) {
    if IS_SHIELDED.get() {
        return;
    }
    let (answer, answered) = mpsc::channel();
    if REQUESTS.get().is_some_and(|requests| requests.send((cause, answer)).is_ok()) {
        _ = answered.recv_timeout(PATIENCE);
    }
}

/// Runs a part of the work itself, which must never wait for the work. A panic in it is an error.
pub fn shielded<T>(part: impl FnOnce() -> T) -> std::io::Result<T> {
    let was_shielded = IS_SHIELDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(part));
    IS_SHIELDED.set(was_shielded);
    outcome.map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        std::io::Error::other(format!("a fault in Blockpath: {text}"))
    })
}
