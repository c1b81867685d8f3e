//! The world as the player has asked for it, with undo, and how the land comes to follow it.
//!
//! ```text
//! widgets -> draft -> checked -> a step that can be undone -> made off the main thread -> Land
//! ```

mod blueprint;
pub mod files;

use std::sync::Arc;

use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use bevy_egui::egui::{Context, Id, Key};
use blockpath_voxel::{Footprint, Underground};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

pub use self::blueprint::Blueprint;
use super::job;
use super::travel::{in_world, leave_blocks};
use crate::camera::Pose;
use crate::land::Land;
use crate::view::View;

const UNDO_STEPS: usize = 200;
const REMEMBERED_SEEDS: usize = 12;
/// How far over new ground a buried camera is lifted, in blocks, unless a tree is taller.
const LIFT: f64 = 28.0;
/// How far over a tree a camera is lifted, in blocks.
const HEADROOM: f64 = 3.0;

pub(super) fn plugin(app: &mut App) {
    // The land is replaced before anything of the frame has looked at it.
    app.init_resource::<Lab>().add_plugins(files::plugin).add_systems(PreUpdate, follow_lab);
}

/// The world as the player has asked for it. Widgets change `seed` and `draft` freely.
#[derive(Resource)]
pub struct Lab {
    pub seed: WorldSeed,
    /// It may be invalid. Then the last good world stays.
    pub draft: Recipe,
    /// What `draft` started from: changes are marked against it, and reset to it.
    pub origin: Origin,
    /// What is wrong with the draft, or with the file that it should have come from.
    pub problem: Option<String>,
    /// One world for each seed seen, newest first.
    pub history: Vec<Blueprint>,
    /// Where the camera goes once the land is ready.
    pub arrival: Option<Pose>,
    /// The draft as it was when last checked.
    checked: Recipe,
    good: Snapshot,
    past: Vec<Snapshot>,
    future: Vec<Snapshot>,
    /// The widget that made the last step, for as long as it is still dragged or typed in.
    gesture: Option<Id>,
    /// What the land had when last looked at.
    shown: Arc<Generator>,
    making: Option<Task<Land>>,
}

/// A preset or a file.
#[derive(Clone)]
pub struct Origin {
    pub name: String,
    pub recipe: Arc<Recipe>,
}

#[derive(Clone)]
struct Snapshot {
    blueprint: Blueprint,
    origin: Origin,
}

impl Origin {
    pub fn preset(name: &str) -> Self {
        let recipe = Recipe::preset(name).expect("the embedded presets are valid");
        Self { name: name.to_owned(), recipe: Arc::new(recipe) }
    }

    fn nearest(recipe: &Recipe) -> Self {
        Self::preset(recipe.nearest_preset().0)
    }
}

impl FromWorld for Lab {
    fn from_world(world: &mut World) -> Self {
        Self::new(world.resource::<Land>().generator.clone())
    }
}

impl Lab {
    fn new(shown: Arc<Generator>) -> Self {
        let (blueprint, origin) = (Blueprint::of(&shown), Origin::nearest(shown.recipe()));
        Self {
            seed: blueprint.seed,
            draft: Recipe::clone(&blueprint.recipe),
            origin: origin.clone(),
            problem: None,
            history: vec![blueprint.clone()],
            arrival: None,
            checked: Recipe::clone(&blueprint.recipe),
            good: Snapshot { blueprint, origin },
            past: Vec::new(),
            future: Vec::new(),
            gesture: None,
            shown,
            making: None,
        }
    }

    /// The last good world.
    pub fn blueprint(&self) -> &Blueprint {
        &self.good.blueprint
    }

    /// Asks for another world.
    pub fn open(&mut self, blueprint: &Blueprint) {
        if blueprint.recipe.kind != self.draft.kind {
            self.origin = Origin::nearest(&blueprint.recipe);
        }
        (self.seed, self.draft) = (blueprint.seed, Recipe::clone(&blueprint.recipe));
    }

    /// Starts afresh from a preset or a file.
    pub fn start_from(&mut self, origin: Origin) {
        (self.draft, self.problem) = (Recipe::clone(&origin.recipe), None);
        self.origin = origin;
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.is_refused()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Takes back a refused change if there is one, and otherwise the last step.
    pub fn undo(&mut self) {
        if !self.is_refused()
            && let Some(earlier) = self.past.pop()
        {
            self.future.push(std::mem::replace(&mut self.good, earlier));
        }
        self.revert();
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push(std::mem::replace(&mut self.good, later));
            self.revert();
        }
    }

    /// Goes back to the last good world.
    pub fn revert(&mut self) {
        let Snapshot { blueprint, origin } = self.good.clone();
        (self.seed, self.draft) = (blueprint.seed, Recipe::clone(&blueprint.recipe));
        (self.checked, self.origin) = (self.draft.clone(), origin);
        (self.problem, self.gesture) = (None, None);
    }

    fn is_refused(&self) -> bool {
        self.checked != *self.good.blueprint.recipe
    }

    /// Takes in what the widgets did this frame. One drag, or one spell of typing, is one step.
    pub fn commit(&mut self, context: &Context) {
        let entered = context.input(|input| input.key_pressed(Key::Enter));
        let in_use = (context.dragged_id().or(context.drag_stopped_id()))
            .or(context.memory(|memory| memory.focused()))
            .or(self.gesture.filter(|_| entered));
        self.gesture.take_if(|gesture| Some(*gesture) != in_use);

        let mut blueprint = Blueprint { seed: self.seed, ..self.blueprint().clone() };
        if self.draft != self.checked {
            self.checked = self.draft.clone();
            self.problem = self.draft.validate().err().map(|error| error.to_string());
            if self.problem.is_none() {
                blueprint.recipe = Arc::new(self.draft.clone());
            }
        }
        if blueprint != *self.blueprint() {
            if self.gesture.is_none() {
                self.past.push(self.good.clone());
                self.past.drain(..self.past.len().saturating_sub(UNDO_STEPS));
            }
            self.future.clear();
            (self.good.blueprint, self.gesture) = (blueprint, in_use);
        }
        self.good.origin = self.origin.clone();

        if self.gesture.is_none() && self.history[0] != *self.blueprint() {
            self.history.retain(|seen| seen.seed != self.seed);
            self.history.insert(0, self.blueprint().clone());
            self.history.truncate(REMEMBERED_SEEDS);
        }
    }

    /// Follows a land that came from elsewhere, such as a picture or a saved world.
    fn adopt(&mut self, generator: Arc<Generator>) {
        let old = std::mem::replace(self, Self::new(generator));
        (self.history, self.past) = (old.history, old.past);
        self.past.push(old.good);
    }
}

fn follow_lab(mut lab: ResMut<Lab>, mut land: ResMut<Land>, mut view: ResMut<View>) {
    if !Arc::ptr_eq(&lab.shown, &land.generator) {
        if land.is_from(lab.shown.seed(), lab.shown.recipe()) {
            lab.shown = land.generator.clone();
        } else {
            lab.adopt(land.generator.clone());
        }
    }
    if let Some(mut made) = lab.making.as_mut().and_then(check_ready) {
        let stays_small = lab.arrival.is_none() && made.generator.seed() == land.generator.seed();
        match land.nest().path().filter(|_| stays_small).map(|path| made.inside(Some(&path))) {
            Some(Ok(inside)) => made = inside,
            _ if made.depth() > 0 => {
                let Pose { eye, yaw, pitch, .. } = made.spawn();
                view.pose = Pose { eye, yaw, pitch, ..view.pose };
            }
            _ => view.pose = lifted(in_world(&land, view.pose), &land, &made),
        }
        (lab.shown, lab.making) = (made.generator.clone(), None);
        *land = made;
    }
    if lab.making.is_some() {
        return;
    }
    if *lab.blueprint() == Blueprint::of(&lab.shown) {
        if let Some(pose) = lab.arrival.take() {
            leave_blocks(&mut land);
            view.pose = pose;
        }
        return;
    }
    let Blueprint { seed, recipe } = lab.blueprint().clone();
    let column = lab.arrival.unwrap_or(in_world(&land, view.pose)).block().column();
    // In another seed the same path could lie in the sky, so a small player goes down afresh.
    let descends = lab.arrival.is_none() && seed != land.generator.seed();
    let levels = land.depth().checked_sub(1).filter(|_| descends);
    lab.making = Some(job::spawn(move || {
        let land = Land::new(seed, recipe);
        // The first look at the ground works out its rivers, which no frame should wait for.
        let ground = column.at(land.ground_height(column).round() as i64 - 1);
        let nest = levels.and_then(|levels| land.nest().enter(ground).ok()?.descend(levels).ok());
        nest.map_or(land.clone(), |nest| land.at_depth_of(nest))
    }));
}

/// Lifts a camera that the new land would bury, or leave in a tree. One that was in a cave or under
/// water stays there for as long as the seed does, so that caves can be tuned from inside.
fn lifted(mut pose: Pose, old: &Land, new: &Land) -> Pose {
    let column = pose.block().column();
    let meant_to_be_below =
        old.generator.seed() == new.generator.seed() && pose.eye.y < old.ground_height(column);
    if meant_to_be_below {
        return pose;
    }
    let ground = new.ground_height(column);
    if pose.eye.y < ground + 1.0 {
        pose.move_to(pose.eye.with_y(ground + LIFT));
    }
    let footprint = Footprint::of_blocks(column, 1, 1);
    let blocks = new.landscape().generate(footprint, Underground::Whole).volume;
    let is_firm = |y: &i32| blocks.voxel(0, *y, 0).is_firm();
    if is_firm(&(pose.block().y as i32))
        && let Some(top) = blocks.heights().rev().find(is_firm)
    {
        pose.move_to(pose.eye.with_y(f64::from(top + 1) + HEADROOM));
    }
    pose
}
