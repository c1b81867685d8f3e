//! How long work tells of its progress, and learns that it is no longer wanted.

use std::ops::ControlFlow;

/// The work was called off.
#[derive(Debug, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Follows a piece of work, or one part of it.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    report: &'a (dyn Fn(&str, f32) -> ControlFlow<()> + Sync),
    subject: &'a str,
    /// The shares of the whole work at which this part starts and ends.
    bounds: [f32; 2],
}

impl<'a> Watch<'a> {
    /// `report` is told what is being worked on and the share that is done, which may step back
    /// as more work comes to light. It may break off.
    pub fn new(report: &'a (dyn Fn(&str, f32) -> ControlFlow<()> + Sync)) -> Self {
        Self { report, subject: "", bounds: [0.0, 1.0] }
    }

    /// For work that nobody follows.
    pub fn none() -> Self {
        Self::new(&|_, _| ControlFlow::Continue(()))
    }

    /// The part of this work between two shares.
    pub(super) fn between(self, start: f32, end: f32) -> Self {
        Self { bounds: [start, end].map(|share| self.of_whole(share)), ..self }
    }

    /// One of `count` equal parts, which works on `subject`.
    pub(super) fn part(self, index: usize, count: usize, subject: &'a str) -> Self {
        let [start, end] = [index, index + 1].map(|parts| parts as f32 / count as f32);
        Self { subject, ..self.between(start, end) }
    }

    /// Tells that this share of the part is done.
    pub(super) fn reach(self, share: f32) -> Result<(), Cancelled> {
        (self.report)(self.subject, self.of_whole(share)).continue_value().ok_or(Cancelled)
    }

    fn of_whole(self, share: f32) -> f32 {
        self.bounds[0] + share * (self.bounds[1] - self.bounds[0])
    }
}
