//! The quadtree of stacks, and the plan that it gives for a viewpoint.

use rustc_hash::FxHashMap;

use super::{Job, Viewpoint};
use crate::edit::LAST_EDITED_LEVEL;
use crate::mesh::{Face, Mesher};
use crate::{Anchor, ColumnPos, Level, MAX_HEIGHT, NodeKey, Underground};

/// What was split or loaded stays so until it is this much further than it had to be.
const HYSTERESIS: f64 = 1.2;
/// Caves load down to bedrock within this many blocks of a camera under the ground.
const CAVE_REACH: f64 = 112.0;
/// How much later than its distance suggests a stack outside the picture loads, in its widths.
const UNSEEN_DELAY: f64 = 1.5;
/// The detail of what a fixed camera does not see.
const UNSEEN_DETAIL: f64 = 1.5;
/// A view is worth showing once everything in it has this much detail.
const PREVIEW_DETAIL: f64 = 0.4;

/// The stacks of one landscape that are wanted or loaded. `T` is whatever is kept to draw one.
pub struct Tree<T> {
    anchor: Anchor,
    stacks: FxHashMap<NodeKey, Stack<T>>,
    /// Counts plans, so that marks on stacks need no clearing.
    round: u64,
    edition: Edition,
}

/// Counts the changes to a landscape. A job belongs to the edition that it started in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Edition(u64);

struct Stack<T> {
    loaded: Option<Loaded<T>>,
    /// What was built before this may be out of date.
    changed_in: Edition,
    split: bool,
    wanted_in: u64,
}

struct Loaded<T> {
    edition: Edition,
    underground: Underground,
    heights: [f32; 2],
    content: T,
}

/// What to do for one viewpoint.
#[derive(Debug)]
pub struct Plan<T> {
    /// The stacks to build, most urgent first.
    pub jobs: Vec<Job>,
    /// The stacks to draw. No two overlap.
    pub drawn: Vec<Drawn<T>>,
    /// How many stacks the view needs, loaded or not.
    pub wanted: usize,
    /// Whether `drawn` covers the whole view.
    pub covered: bool,
    /// Whether it does so finely enough to recognise the land.
    pub presentable: bool,
}

/// A stack to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Drawn<T> {
    /// The stack.
    pub key: NodeKey,
    /// For each of [`Face::WALLS`], whether the neighbour there is of another level or depth.
    pub seams: [bool; 4],
    /// What was kept to draw it.
    pub content: T,
}

/// One walk down the tree.
struct Walk<'a, T> {
    viewpoint: &'a Viewpoint,
    /// Each with its urgency: the lowest detail at which it would be needed.
    jobs: Vec<(f64, Job)>,
    drawn: Vec<(NodeKey, Underground, T)>,
}

impl<T: Clone> Tree<T> {
    /// A tree with nothing loaded.
    pub fn new(anchor: Anchor) -> Self {
        Self { anchor, stacks: FxHashMap::default(), round: 0, edition: Edition::default() }
    }

    /// Whether the last plan still had a place for what `job` makes.
    pub fn wants(&self, job: Job) -> bool {
        self.stacks.contains_key(&job.key)
    }

    /// Stores the result of a job, if it is still wanted and nothing newer has come.
    pub fn insert(&mut self, job: Job, edition: Edition, heights: [f32; 2], content: T) {
        if let Some(stack) = self.stacks.get_mut(&job.key)
            && stack.loaded.as_ref().is_none_or(|loaded| loaded.edition <= edition)
        {
            stack.loaded = Some(Loaded { edition, underground: job.underground, heights, content });
        }
    }

    /// The edition that jobs started now belong to.
    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// Begins an edition in which these columns have changed. The stacks that read them stay on
    /// show until they are built again. Returns the jobs of those whose own faces can change.
    pub fn change(&mut self, columns: &[ColumnPos]) -> Vec<Job> {
        self.edition.0 += 1;
        let mut touching = Vec::new();
        let coarsest = self.stacks.keys().map(|key| key.level.0).max().unwrap_or(0);
        for level in (0..=coarsest.min(LAST_EDITED_LEVEL.0)).map(Level) {
            let reach = (Mesher::margin(level) as i64) * level.stride();
            for column in columns {
                for (x, z) in [(-reach, -reach), (reach, -reach), (-reach, reach), (reach, reach)] {
                    let key = NodeKey::stack_over(self.anchor, level, column.offset(x, z));
                    let Some(stack) = self.stacks.get_mut(&key) else { continue };
                    stack.changed_in = self.edition;
                    let touches = level == Level::BLOCKS
                        && key.footprint().grown(1).locate(*column).is_some();
                    let job = stack
                        .loaded
                        .as_ref()
                        .map(|loaded| Job { key, underground: loaded.underground });
                    touching.extend(job.filter(|job| touches && !touching.contains(job)));
                }
            }
        }
        touching
    }

    /// Everything that is loaded, drawn or not.
    pub fn contents(&self) -> impl Iterator<Item = &T> {
        self.stacks.values().filter_map(|stack| Some(&stack.loaded.as_ref()?.content))
    }

    /// Plans for `viewpoint`, and drops the stacks that it has no use for.
    pub fn plan(&mut self, viewpoint: &Viewpoint) -> Plan<T> {
        self.round += 1;
        let mut walk = Walk { viewpoint, jobs: Vec::new(), drawn: Vec::new() };
        let mut covered = true;
        for root in viewpoint.roots(self.anchor) {
            let held = self.stacks.contains_key(&root);
            if viewpoint.ground_distance(root) < viewpoint.radius * walk.slack(held) {
                covered &= self.visit(&mut walk, root, [0.0, MAX_HEIGHT as f32], 0.0);
            }
        }
        self.stacks.retain(|_, stack| stack.wanted_in == self.round);

        // The sort is stable, so a stack comes before its quarters and those stay together.
        walk.jobs.sort_by(|(first, _), (second, _)| first.total_cmp(second));
        Plan {
            covered,
            presentable: covered && walk.jobs.first().is_none_or(|job| job.0 > PREVIEW_DETAIL),
            jobs: walk.jobs.into_iter().map(|(_, job)| job).collect(),
            drawn: with_seams(walk.drawn),
            wanted: self.stacks.len(),
        }
    }

    /// Loaded stacks that cover what the last plan drew, at no more than `viewpoint`'s detail.
    pub fn cover(&self, viewpoint: &Viewpoint) -> Vec<Drawn<T>> {
        let mut drawn = Vec::new();
        for root in viewpoint.roots(self.anchor) {
            self.cover_within(root, viewpoint, &mut drawn);
        }
        with_seams(drawn)
    }

    /// Returns whether what it added covers the stack.
    fn cover_within(
        &self,
        key: NodeKey,
        viewpoint: &Viewpoint,
        drawn: &mut Vec<(NodeKey, Underground, T)>,
    ) -> bool {
        let Some(Stack { loaded, split, .. }) = self.stacks.get(&key) else { return false };
        let is_too_coarse = |loaded: &Loaded<T>| {
            viewpoint.distance(viewpoint.ground_distance(key), loaded.heights)
                < viewpoint.detail * key.width() as f64
        };
        if *split && loaded.as_ref().is_none_or(is_too_coarse) {
            let drawn_before = drawn.len();
            let covered = key.quarters().map(|it| self.cover_within(it, viewpoint, drawn));
            if covered == [true; 4] || loaded.is_none() {
                return covered == [true; 4];
            }
            drawn.truncate(drawn_before);
        }
        drawn.extend(loaded.as_ref().map(|it| (key, it.underground, it.content.clone())));
        loaded.is_some()
    }

    /// Plans one stack and all within it. Returns whether what is drawn there covers it.
    fn visit(&mut self, walk: &mut Walk<T>, key: NodeKey, guess: [f32; 2], urgency: f64) -> bool {
        let viewpoint = walk.viewpoint;
        let unknown =
            || Stack { loaded: None, changed_in: self.edition, split: false, wanted_in: 0 };
        let stack = self.stacks.entry(key).or_insert_with(unknown);
        stack.wanted_in = self.round;

        let along_ground = viewpoint.ground_distance(key);
        let has = stack.loaded.as_ref().map(|loaded| loaded.underground);
        let underground = walk.depth_needed(key, along_ground, has);
        let is_stale =
            stack.loaded.as_ref().is_some_and(|loaded| loaded.edition < stack.changed_in);
        if has != Some(underground) || is_stale {
            walk.jobs.push((urgency, Job { key, underground }));
        }

        let heights = stack.loaded.as_ref().map_or(guess, |loaded| loaded.heights);
        let distance = viewpoint.distance(along_ground, heights);
        let widths_away = distance / key.width() as f64;
        let slack = walk.slack(stack.split);
        let near = key.level > Level::BLOCKS
            && along_ground < viewpoint.radius * slack
            && distance < (viewpoint.detail * key.width() as f64 - viewpoint.stand_off) * slack;
        let seen = near && viewpoint.sees(key, heights);
        stack.split = near && (seen || !viewpoint.fixed || widths_away < UNSEEN_DETAIL)
            // Its quarters stay until it can take over from them.
            || stack.split && has.is_none();

        let mut loaded = stack.loaded.as_ref();
        if stack.split {
            let urgency = urgency.max(widths_away + if seen { 0.0 } else { UNSEEN_DELAY });
            let drawn_before = walk.drawn.len();
            let covered = key.quarters().map(|quarter| self.visit(walk, quarter, heights, urgency));
            if covered == [true; 4] || has.is_none() {
                return covered == [true; 4];
            }
            walk.drawn.truncate(drawn_before);
            loaded = self.stacks[&key].loaded.as_ref();
        }
        walk.drawn.extend(loaded.map(|loaded| (key, loaded.underground, loaded.content.clone())));
        has.is_some()
    }
}

fn with_seams<T>(drawn: Vec<(NodeKey, Underground, T)>) -> Vec<Drawn<T>> {
    // A view is far narrower than these numbers wrap, and a small table stays in the cache.
    let brief = |key: NodeKey| (key.level, key.offset.x as u32, key.offset.z as u32);
    let depths: FxHashMap<_, _> =
        drawn.iter().map(|&(key, depth, _)| (brief(key), depth)).collect();
    let with_seams = |(key, depth, content): (NodeKey, _, _)| {
        let beside = |face: Face| depths.get(&brief(key.shifted(face.normal().as_i64vec3())));
        Drawn { key, seams: Face::WALLS.map(|face| beside(face) != Some(&depth)), content }
    };
    drawn.into_iter().map(with_seams).collect()
}

impl<T> Walk<'_, T> {
    /// The factor on a limit, given whether the last plan was within it.
    fn slack(&self, was_within: bool) -> f64 {
        if was_within && !self.viewpoint.fixed { HYSTERESIS } else { 1.0 }
    }

    fn depth_needed(&self, key: NodeKey, distance: f64, has: Option<Underground>) -> Underground {
        let was_whole = has == Some(Underground::Whole) && !self.viewpoint.fixed;
        let within_reach =
            key.level == Level::BLOCKS && distance < CAVE_REACH * self.slack(was_whole);
        if within_reach && (self.viewpoint.underground || was_whole) {
            Underground::Whole
        } else {
            Underground::Shallow
        }
    }
}
