//! Fills orders one at a time, off the main thread, and tells how far it has come.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use anyhow::anyhow;
use bevy::prelude::*;

use super::order::Order;
use crate::core::notice::Notice;
use crate::io::terminal::note;
use crate::photo::{Cancelled, Watch};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Darkroom>().add_systems(PostUpdate, take_turns);
}

/// The orders that are not yet filled. Quitting the game waits for them.
#[derive(Resource, Default)]
pub struct Darkroom {
    waiting: VecDeque<Order>,
    running: Option<Running>,
}

struct Running {
    title: &'static str,
    status: Arc<Mutex<Status>>,
    thread: JoinHandle<anyhow::Result<String>>,
}

/// How far an order has come.
#[derive(Clone, Default)]
pub struct Status {
    pub subject: String,
    pub share: f32,
    pub cancelled: bool,
}

impl Darkroom {
    /// Adds an order behind the others.
    pub fn accept(&mut self, order: Order) {
        self.waiting.push_back(order);
    }

    /// The title and the status of the order in hand, and how many wait behind it.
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

impl Drop for Darkroom {
    fn drop(&mut self) {
        let unstarted = self.waiting.drain(..).map(Running::start);
        for running in self.running.take().into_iter().chain(unstarted) {
            note(format_args!("{} before quitting…", running.title));
            note(running.finish().text);
        }
    }
}

impl Running {
    fn start(order: Order) -> Self {
        let (title, status) = (order.title(), Arc::<Mutex<Status>>::default());
        let shared = status.clone();
        let report = move |subject: &str, share: f32| {
            let mut status = shared.lock().unwrap();
            if share >= status.share {
                (status.subject, status.share) = (subject.to_owned(), share);
            }
            if status.cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        Self { title, status, thread: std::thread::spawn(move || order.fill(Watch::new(&report))) }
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

fn take_turns(mut darkroom: ResMut<Darkroom>, mut notices: MessageWriter<Notice>) {
    if let Some(done) = darkroom.running.take_if(|running| running.thread.is_finished()) {
        notices.write(done.finish());
    }
    if darkroom.running.is_none() {
        darkroom.running = darkroom.waiting.pop_front().map(Running::start);
    }
}
