//! Carries out the streaming plan, and swaps one landscape for the next with no empty frame.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::{Duration, Instant};

use blockpath_voxel::stream::{BuiltStack, Drawn, Edition, Job, Tree, Viewpoint};
use blockpath_voxel::{Anchor, ColumnPos, Landscape};

use super::workers::Workers;
use crate::core::quality::Quality;

/// The most that one update uploads.
const UPLOAD_BYTES: usize = 3 << 20;
/// An edit that touches no more stacks than this is meshed within the frame, and so shows at once
/// and with no gap between them.
const HURRIED_STACKS: usize = 4;
/// A new landscape sharpens out of sight for this long, so that fast machines skip its coarsest look.
const PATIENCE: Duration = Duration::from_millis(60);
/// After this it is shown however coarse, since a fast camera outruns the finest levels for ever.
const LONGEST_WAIT: Duration = Duration::from_millis(500);
/// How long [`Stream::settle`] leaves the workers alone between plans.
const SETTLING_PAUSE: Duration = Duration::from_millis(8);

/// The loaded stacks around one camera. `T` is whatever is kept to draw a stack.
///
/// A new landscape loads out of sight until it covers the view. Another that comes meanwhile waits
/// for that, and is replaced by any after it, so a dragged slider shows land and builds no backlog.
pub struct Stream<T> {
    shown: Option<Revision<T>>,
    incoming: Option<Revision<T>>,
    waiting: Option<Workers>,
}

/// How far loading has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The stacks that the view needs.
    pub wanted: usize,
    /// Those of them that are still to come.
    pub missing: usize,
    /// Whether the landscape on show is the newest.
    pub current: bool,
}

/// One landscape, from its first job until the next replaces it.
struct Revision<T> {
    workers: Workers,
    tree: Tree<T>,
    hurried: Vec<Job>,
    began: Instant,
    planned_for: Option<Viewpoint>,
    drawn: Arc<[Drawn<T>]>,
    covered: bool,
    presentable: bool,
    progress: Progress,
}

impl<T> Default for Stream<T> {
    fn default() -> Self {
        Self { shown: None, incoming: None, waiting: None }
    }
}

impl Progress {
    /// Whether nothing is left to load.
    pub fn is_complete(self) -> bool {
        self.current && self.missing == 0
    }

    /// The share that is loaded, from 0 to 1.
    pub fn share(self) -> f32 {
        (self.wanted - self.missing) as f32 / self.wanted.max(1) as f32
    }
}

impl<T: Clone> Stream<T> {
    /// Starts to replace what is shown.
    pub fn show(&mut self, landscape: Arc<dyn Landscape>, quality: Quality) {
        self.waiting = Some(Workers::new(landscape, quality));
    }

    /// Swaps in an edited form of the newest landscape, which differs only in `changed` columns.
    pub fn refresh(&mut self, landscape: Arc<dyn Landscape>, changed: &[ColumnPos]) {
        if let Some(waiting) = &self.waiting {
            waiting.replace(landscape, Edition::default());
        } else if let Some(newest) = self.incoming.as_mut().or(self.shown.as_mut()) {
            let touching = newest.tree.change(changed);
            newest.workers.replace(landscape, newest.tree.edition());
            if newest.hurried.len() + touching.len() <= HURRIED_STACKS {
                newest.hurried.extend(touching);
            }
            newest.planned_for = None;
            newest.progress.missing = newest.progress.missing.max(1).min(newest.progress.wanted);
        }
    }

    /// Takes in finished stacks through `upload`, and plans the next jobs. Call it once a frame.
    pub fn update(&mut self, viewpoint: &Viewpoint, mut upload: impl FnMut(BuiltStack) -> T) {
        if let Some(incoming) = &mut self.incoming {
            incoming.update(viewpoint, &mut upload);
            let waited = incoming.began.elapsed();
            let sharpened =
                self.shown.is_none() || waited > PATIENCE || incoming.progress.missing == 0;
            if incoming.presentable && sharpened || incoming.covered && waited > LONGEST_WAIT {
                self.shown = self.incoming.take();
            }
        } else if let Some(shown) = &mut self.shown {
            shown.update(viewpoint, &mut upload);
        }

        if self.incoming.is_none()
            && let Some(workers) = self.waiting.take()
        {
            self.shown.iter().for_each(|shown| shown.workers.assign(&[]));
            self.incoming.insert(Revision::new(workers)).update(viewpoint, &mut upload);
        }
    }

    /// Updates until nothing is left to load, or until `report` breaks off.
    pub fn settle<B>(
        &mut self,
        viewpoint: &Viewpoint,
        mut upload: impl FnMut(BuiltStack) -> T,
        mut report: impl FnMut(Progress) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        loop {
            self.update(viewpoint, &mut upload);
            report(self.progress())?;
            if self.progress().is_complete() {
                return ControlFlow::Continue(());
            }
            std::thread::sleep(SETTLING_PAUSE);
        }
    }

    /// The stacks to draw. It is the same allocation for as long as they are the same.
    pub fn drawn(&self) -> Arc<[Drawn<T>]> {
        self.shown.as_ref().map(|shown| shown.drawn.clone()).unwrap_or_default()
    }

    /// Every stack that is held, drawn or not.
    pub fn held(&self) -> impl Iterator<Item = &T> {
        self.shown.iter().chain(&self.incoming).flat_map(|revision| revision.tree.contents())
    }

    /// How far the newest landscape has come.
    pub fn progress(&self) -> Progress {
        let newest = self.incoming.as_ref().or(self.shown.as_ref());
        let current = self.incoming.is_none() && self.waiting.is_none();
        Progress { current, ..newest.map(|revision| revision.progress).unwrap_or_default() }
    }
}

impl<T: Clone> Revision<T> {
    fn new(workers: Workers) -> Self {
        Self {
            workers,
            tree: Tree::new(Anchor::WORLD),
            hurried: Vec::new(),
            began: Instant::now(),
            planned_for: None,
            drawn: Arc::default(),
            covered: false,
            presentable: false,
            progress: Progress::default(),
        }
    }

    fn update(&mut self, viewpoint: &Viewpoint, upload: &mut impl FnMut(BuiltStack) -> T) {
        let mut uploaded = 0;
        while let Some((edition, built)) = match self.hurried.pop() {
            Some(job) => Some(self.workers.run(job)),
            None => (uploaded < UPLOAD_BYTES).then(|| self.workers.collect()).flatten(),
        } {
            uploaded += built.bytes();
            if self.tree.wants(built.job) {
                self.tree.insert(built.job, edition, built.heights, upload(built));
            }
        }
        if uploaded == 0 && self.planned_for == Some(*viewpoint) {
            return;
        }

        let plan = self.tree.plan(viewpoint);
        self.workers.assign(&plan.jobs);
        self.planned_for = Some(*viewpoint);
        (self.covered, self.presentable) = (plan.covered, plan.presentable);
        self.progress = Progress { wanted: plan.wanted, missing: plan.jobs.len(), current: false };
        let outline = |drawn: &Drawn<T>| (drawn.key, drawn.seams);
        if uploaded > 0 || !plan.drawn.iter().map(outline).eq(self.drawn.iter().map(outline)) {
            self.drawn = plan.drawn.into();
        }
    }
}
