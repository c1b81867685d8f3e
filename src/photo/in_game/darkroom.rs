//! Fills orders one at a time, off the main thread, and shows how far it has come.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use anyhow::anyhow;
use bevy::prelude::*;
use bevy_egui::egui::{Align2, Area, Id, ProgressBar, vec2};
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};

use super::order::Order;
use crate::cli::note;
use crate::photo::{Cancelled, Watch};
use crate::ui::{Notice, theme, widgets};

/// In points.
const CARD_WIDTH: f32 = 260.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Darkroom>()
        .add_systems(PostUpdate, take_turns)
        .add_systems(EguiPrimaryContextPass, show_progress);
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

#[derive(Clone, Default)]
struct Status {
    subject: String,
    share: f32,
    cancelled: bool,
}

impl Darkroom {
    /// Adds an order behind the others.
    pub fn accept(&mut self, order: Order) {
        self.waiting.push_back(order);
    }

    fn cancel_all(&mut self) {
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

fn show_progress(mut contexts: EguiContexts, mut darkroom: ResMut<Darkroom>) -> Result {
    let Some(running) = &darkroom.running else { return Ok(()) };
    let Status { subject, share, cancelled } = running.status.lock().unwrap().clone();
    let title = match darkroom.waiting.len() {
        // The tile in hand is drawn to its end.
        0 if cancelled => "Stopping".to_owned(),
        0 => running.title.to_owned(),
        more => format!("{}, and {more} more", running.title),
    };
    let area =
        Area::new(Id::new("darkroom")).anchor(Align2::RIGHT_BOTTOM, -vec2(theme::GAP, theme::GAP));
    area.show(contexts.ctx_mut()?, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(CARD_WIDTH);
            if widgets::row(ui, title, |ui| ui.button("Cancel")).inner.clicked() {
                darkroom.cancel_all();
            }
            ui.add(ProgressBar::new(share).text(widgets::title(&subject)).desired_height(16.0));
        })
    });
    Ok(())
}
