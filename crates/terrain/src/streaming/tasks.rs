//! Runs the jobs of one landscape on Bevy's async tasks, most urgent first.
//!
//! Tasks draw from a queue instead of owning one stack each, because every plan reorders the jobs
//! and Bevy's pool runs its tasks in the order that they came.

use std::collections::{HashSet, VecDeque};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, Weak};

use bevy::tasks::AsyncComputeTaskPool;
use bevy::tasks::futures_lite::future::yield_now;
use blockpath_voxel::Landscape;
use blockpath_voxel::stream::{BuiltStack, Edition, Job};

use crate::quality::Quality;

/// The jobs of one landscape. Dropping this drops those that have not started, unrun.
pub(super) struct StackTasks(Arc<Shared>);

struct Shared {
    quality: Quality,
    queue: Mutex<Queue>,
}

struct Queue {
    landscape: Arc<dyn Landscape>,
    edition: Edition,
    waiting: VecDeque<Job>,
    /// Jobs that are running, or finished and not yet collected.
    taken: HashSet<Job>,
    finished: VecDeque<std::thread::Result<(Edition, BuiltStack)>>,
    tasks: usize,
}

impl StackTasks {
    pub fn new(landscape: Arc<dyn Landscape>, quality: Quality) -> Self {
        let (edition, waiting, taken, finished) = Default::default();
        let queue = Mutex::new(Queue { landscape, edition, waiting, taken, finished, tasks: 0 });
        Self(Arc::new(Shared { quality, queue }))
    }

    pub fn quality(&self) -> Quality {
        self.0.quality
    }

    /// Makes the jobs that start from now on read an edited landscape.
    pub fn replace(&self, landscape: Arc<dyn Landscape>, edition: Edition) {
        let mut queue = self.0.queue.lock().unwrap();
        (queue.landscape, queue.edition) = (landscape, edition);
    }

    /// Runs a job here and now.
    pub fn run(&self, job: Job) -> (Edition, BuiltStack) {
        self.0.run(job)
    }

    /// Replaces the jobs that have not started.
    pub fn assign(&self, jobs: &[Job]) {
        let pool = AsyncComputeTaskPool::get();
        let queue = &mut *self.0.queue.lock().unwrap();
        queue.waiting = jobs.iter().copied().filter(|job| !queue.taken.contains(job)).collect();
        while queue.tasks < pool.thread_num().min(queue.waiting.len()) {
            queue.tasks += 1;
            pool.spawn(work(Arc::downgrade(&self.0))).detach();
        }
    }

    /// A finished stack, if there is one. A job that panicked does so again here.
    pub fn collect(&self) -> Option<(Edition, BuiltStack)> {
        let mut queue = self.0.queue.lock().unwrap();
        let built = queue.finished.pop_front()?.unwrap_or_else(|panic| resume_unwind(panic));
        queue.taken.remove(&built.1.job);
        Some(built)
    }
}

impl Drop for StackTasks {
    fn drop(&mut self) {
        if let Ok(mut queue) = self.0.queue.lock() {
            queue.waiting.clear();
        }
    }
}

/// The landscape seeds whatever is in the stack from its block path, so stacks need no order.
fn generate_and_mesh(job: Job, landscape: &dyn Landscape, quality: Quality) -> BuiltStack {
    let voxels = job.generate(landscape);
    let built = job.mesh(&voxels, quality.mesh_style(job.key.level));
    if quality.culls_finely() { built.with_cull_data(&voxels) } else { built }
}

async fn work(shared: Weak<Shared>) {
    while let Some(shared) = shared.upgrade()
        && let Some(job) = shared.take()
    {
        let built = catch_unwind(AssertUnwindSafe(|| shared.run(job)));
        shared.queue.lock().unwrap().finished.push_back(built);
        // Shaders and maps share these threads.
        yield_now().await;
    }
}

impl Shared {
    fn run(&self, job: Job) -> (Edition, BuiltStack) {
        let queue = self.queue.lock().unwrap();
        let (landscape, edition) = (queue.landscape.clone(), queue.edition);
        drop(queue);
        (edition, generate_and_mesh(job, &*landscape, self.quality))
    }

    /// The next job. With none left, the asking task must end.
    fn take(&self) -> Option<Job> {
        let mut queue = self.queue.lock().unwrap();
        let job = queue.waiting.pop_front();
        queue.taken.extend(job);
        queue.tasks -= usize::from(job.is_none());
        job
    }
}
