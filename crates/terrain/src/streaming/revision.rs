//! Carries out the streaming plan for one landscape, from its first job until the next replaces it.

use std::sync::Arc;
use std::time::Instant;

use blockpath_voxel::stream::{BuiltStack, Drawn, Job, Tree, Viewpoint};
use blockpath_voxel::{Anchor, ColumnPos, Landscape};

use super::tasks::StackTasks;
use crate::layer::DrawnStacks;
use crate::quality::Quality;
use crate::stack::StackHandle;

/// The most that one frame takes in, and so uploads.
const UPLOAD_BYTES: usize = 3 << 20;
/// An edit that touches no more stacks than this is meshed within the frame, and so shows at once
/// and with no gap between them.
const HURRIED_STACKS: usize = 4;
/// The share of the view's detail that is mirrored. The mirror has half the pixels each way, and
/// ripples blur it.
const MIRRORED_DETAIL: f64 = 0.4;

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

pub(super) struct Revision {
    pub began: Instant,
    /// See `Plan`.
    pub covered: bool,
    pub presentable: bool,
    pub progress: Progress,
    tasks: StackTasks,
    tree: Tree<StackHandle>,
    hurried: Vec<Job>,
    /// `None` once the last plan is out of date.
    planned_for: Option<Viewpoint>,
    /// The last plan's jobs, until they are handed to the tasks.
    jobs: Option<Vec<Job>>,
    drawn: Arc<[Drawn<StackHandle>]>,
    /// Whether `drawn` differs from what was last taken.
    redrawn: bool,
}

impl Revision {
    pub fn new(landscape: Arc<dyn Landscape>, quality: Quality) -> Self {
        Self {
            began: Instant::now(),
            covered: false,
            presentable: false,
            progress: Progress::default(),
            tasks: StackTasks::new(landscape, quality),
            tree: Tree::new(Anchor::WORLD),
            hurried: Vec::new(),
            planned_for: None,
            jobs: None,
            drawn: Arc::default(),
            redrawn: true,
        }
    }

    pub fn quality(&self) -> Quality {
        self.tasks.quality()
    }

    pub fn edit(&mut self, landscape: Arc<dyn Landscape>, changed: &[ColumnPos]) {
        let touching = self.tree.change(changed);
        self.tasks.replace(landscape, self.tree.edition());
        if self.hurried.len() + touching.len() <= HURRIED_STACKS {
            self.hurried.extend(touching);
        }
        self.planned_for = None;
        self.progress.missing = self.progress.missing.max(1).min(self.progress.wanted);
    }

    /// Takes in finished stacks through `spawn`.
    pub fn receive(&mut self, mut spawn: impl FnMut(BuiltStack) -> StackHandle) {
        let mut bytes = 0;
        while let Some((edition, built)) = match self.hurried.pop() {
            Some(job) => Some(self.tasks.run(job)),
            None => (bytes < UPLOAD_BYTES).then(|| self.tasks.collect()).flatten(),
        } {
            bytes += built.bytes();
            self.planned_for = None;
            if self.tree.wants(built.job) {
                self.tree.insert(built.job, edition, built.heights, spawn(built));
            }
        }
    }

    pub fn plan(&mut self, viewpoint: &Viewpoint) {
        if self.planned_for.replace(*viewpoint) == Some(*viewpoint) {
            return;
        }
        let plan = self.tree.plan(viewpoint);
        (self.covered, self.presentable) = (plan.covered, plan.presentable);
        self.progress = Progress { wanted: plan.wanted, missing: plan.jobs.len(), current: false };
        self.jobs = Some(plan.jobs);
        let identity = |drawn: &Drawn<StackHandle>| (drawn.content.entity(), drawn.seams);
        if !plan.drawn.iter().map(identity).eq(self.drawn.iter().map(identity)) {
            (self.drawn, self.redrawn) = (plan.drawn.into(), true);
        }
    }

    pub fn spawn_tasks(&mut self) {
        if let Some(jobs) = self.jobs.take() {
            self.tasks.assign(&jobs);
        }
    }

    /// Drops the jobs that have not started.
    pub fn stop(&mut self) {
        self.tasks.assign(&[]);
    }

    /// The stacks to draw, if they have changed since it was last asked.
    pub fn take_drawn(&mut self, viewpoint: &Viewpoint) -> Option<DrawnStacks> {
        std::mem::take(&mut self.redrawn).then(|| {
            let coarse = Viewpoint { detail: viewpoint.detail * MIRRORED_DETAIL, ..*viewpoint };
            let mirrored = self.quality().mirrors().then(|| self.tree.cover(&coarse).into());
            DrawnStacks { seen: self.drawn.clone(), mirrored }
        })
    }
}
