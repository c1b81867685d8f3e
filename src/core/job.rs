//! Work that a frame must not wait for.

use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;

use crate::world::streaming::start_workers;

/// Runs `work` on the threads that load the land. Dropping the task drops it if it has not begun.
pub fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Task<T> {
    start_workers(rayon::current_num_threads()).spawn(async move { work() })
}

/// The answer to a question that keeps changing. One job runs at a time, and the questions that
/// come meanwhile are skipped for the newest, so there is never a backlog.
pub struct Latest<Q, A> {
    answered: Option<(Q, A)>,
    running: Option<Task<(Q, A)>>,
}

impl<Q, A> Default for Latest<Q, A> {
    fn default() -> Self {
        Self { answered: None, running: None }
    }
}

impl<Q: PartialEq + Send + 'static, A: Send + 'static> Latest<Q, A> {
    /// The newest answer, which may be to an earlier question. Call it every frame.
    pub fn ask(&mut self, question: Q, work: impl FnOnce(&Q) -> A + Send + 'static) -> Option<&A> {
        if let Some(answered) = self.running.as_mut().and_then(check_ready) {
            (self.answered, self.running) = (Some(answered), None);
        }
        let is_answered = self.answered.as_ref().is_some_and(|(asked, _)| *asked == question);
        if !is_answered && self.running.is_none() {
            self.running = Some(spawn(move || {
                let answer = work(&question);
                (question, answer)
            }));
        }
        self.answer()
    }

    /// The answer that [`Latest::ask`] gave last.
    pub fn answer(&self) -> Option<&A> {
        self.answered.as_ref().map(|(_, answer)| answer)
    }
}
