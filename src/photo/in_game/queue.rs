//! Runs jobs one at a time, off the main thread, and tells how far it has come.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use anyhow::anyhow;
use bevy::prelude::*;

use super::job::PhotoJob;
use crate::core::notice::Notice;
use crate::io::terminal::note;
use crate::photo::{Cancelled, Watch};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PhotoQueue>().add_systems(PostUpdate, take_turns);
}

/// The jobs that are not yet done. Quitting the game waits for them.
#[derive(Resource, Default)]
pub struct PhotoQueue {
    waiting: VecDeque<PhotoJob>,
    running: Option<Running>,
}

struct Running {
    title: &'static str,
    status: Arc<Mutex<Status>>,
    thread: JoinHandle<anyhow::Result<String>>,
}

/// How far a job has come.
#[derive(Clone, Default)]
pub struct Status {
    pub subject: String,
    pub share: f32,
    pub cancelled: bool,
}

impl PhotoQueue {
    /// Adds a job behind the others.
    pub fn accept(&mut self, job: PhotoJob) {
        self.waiting.push_back(job);
    }

    /// The title and the status of the job in hand, and how many wait behind it.
    pub fn progress(&self) -> Option<(&'static str, Status, usize)> {
        let running = self.running.as_ref()?;
        Some((running.title, running.status.lock().unwrap().clone(), self.waiting.len()))
    }

    pub fn cancel_all(&mut self) {
        self.waiting.clear();
        if let Some(running) = &self.running {
            running.status.lock().unwrap().cancelled = true;
        }
    }
}

impl Drop for PhotoQueue {
    fn drop(&mut self) {
        let unstarted = self.waiting.drain(..).map(Running::start);
        for running in self.running.take().into_iter().chain(unstarted) {
            note(format_args!("{} before quitting…", running.title));
            note(running.finish().text);
        }
    }
}

impl Running {
    fn start(job: PhotoJob) -> Self {
        let (title, status) = (job.title(), Arc::<Mutex<Status>>::default());
        let shared = status.clone();
        let report = move |subject: &str, share: f32| {
            let mut status = shared.lock().unwrap();
            if share >= status.share {
                (status.subject, status.share) = (subject.to_owned(), share);
            }
            if status.cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        Self { title, status, thread: std::thread::spawn(move || job.fill(Watch::new(&report))) }
    }

    fn finish(self) -> Notice {
        // The graphics library panics when a device runs out of memory.
        let stopped = |_| Err(anyhow!("the work stopped on a fault; try a smaller size"));
        match self.thread.join().unwrap_or_else(stopped) {
            Ok(outcome) => Notice::info(outcome),
            Err(error) if error.is::<Cancelled>() => Notice::info("Cancelled"),
            Err(error) => Notice::trouble(error.context("Not saved")),
        }
    }
}

fn take_turns(mut queue: ResMut<PhotoQueue>, mut notices: MessageWriter<Notice>) {
    if let Some(done) = queue.running.take_if(|running| running.thread.is_finished()) {
        notices.write(done.finish());
    }
    if queue.running.is_none() {
        queue.running = queue.waiting.pop_front().map(Running::start);
    }
}
