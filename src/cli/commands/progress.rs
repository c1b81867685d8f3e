//! Shows how far long work has come.

use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::photo::Watch;

/// A bar on standard error that shows only on a terminal, and clears itself when dropped.
pub fn progress_bar(what: &'static str, length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}% {msg}");
    let bar = ProgressBar::new(length).with_style(style.expect("the template is valid"));
    bar.with_prefix(what).with_finish(ProgressFinish::AndClear)
}

/// Does `work` under a [`progress_bar`].
pub fn with_progress<T>(what: &'static str, work: impl FnOnce(Watch) -> T) -> T {
    const TICKS: u64 = 1000;
    let bar = progress_bar(what, TICKS);
    work(Watch::new(&|subject, share| {
        let position = (share * TICKS as f32) as u64;
        if position > bar.position() {
            bar.set_message(subject.to_owned());
            bar.set_position(position);
        }
        ControlFlow::Continue(())
    }))
}
