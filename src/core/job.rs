//! Work that a frame must not wait for.

use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, TaskPoolBuilder};
use thread_priority::ThreadPriority;

/// A little under the usual, on a scale from 0 to 99.
const WORKER_PRIORITY: u8 = 33;

/// Gives the async tasks this many threads. Bevy alone would give them one to four.
///
/// Only the first call counts, and it must come before any streaming.
pub fn start_workers(threads: usize) -> &'static TaskPool {
    let named = || TaskPoolBuilder::new().thread_name("worker".to_owned());
    AsyncComputeTaskPool::get_or_init(|| {
        named().num_threads(threads).on_thread_spawn(give_way).build()
    })
}

/// With few cores, a worker that wakes must not take the frame's. The system is free to refuse.
fn give_way() {
    if let Ok(priority) = WORKER_PRIORITY.try_into() {
        _ = ThreadPriority::Crossplatform(priority).set_for_current();
    }
}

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
