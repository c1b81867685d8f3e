//! The world as the player has asked for it, with undo.
//!
//! ```text
//! widgets -> draft -> checked -> a step that can be undone -> made off the main thread -> Land
//! ```

mod blueprint;
pub mod files;
mod follow;
mod recent;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Context, Id, Key};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::{Presets, Recipe};
use blockpath_worldgen::seed::WorldSeed;

pub use self::blueprint::Blueprint;
pub use self::follow::follow_lab;
pub use self::recent::RecentSeeds;
use crate::core::schedule::LandChangeSystems;
use crate::world::land::Land;

const UNDO_STEPS: usize = 200;
const REMEMBERED_SEEDS: usize = 12;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lab>()
        .add_plugins((files::plugin, recent::plugin))
        .add_systems(PreUpdate, follow_lab.in_set(LandChangeSystems::Panel));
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
    /// The draft as it was when last checked.
    checked: Recipe,
    good: UndoStep,
    past: Vec<UndoStep>,
    future: Vec<UndoStep>,
    /// The widget that made the last step, for as long as it is still dragged or typed in.
    gesture: Option<Id>,
}

/// A preset or a file.
#[derive(Clone)]
pub struct Origin {
    pub name: String,
    pub recipe: Arc<Recipe>,
}

#[derive(Clone)]
struct UndoStep {
    blueprint: Blueprint,
    origin: Origin,
}

impl Origin {
    pub fn preset(name: &str) -> Self {
        let recipe = Recipe::preset(name).expect("the embedded presets are valid");
        Self { name: name.to_owned(), recipe: Arc::new(recipe) }
    }

    fn nearest(recipe: &Recipe) -> Self {
        let (full_name, _) = recipe.nearest_preset();
        Self::preset(Presets::built_in().short_name(full_name).unwrap_or(full_name))
    }
}

impl FromWorld for Lab {
    fn from_world(world: &mut World) -> Self {
        Self::new(&world.resource::<Land>().generator)
    }
}

impl Lab {
    fn new(shown: &Generator) -> Self {
        let (blueprint, origin) = (Blueprint::of(shown), Origin::nearest(shown.recipe()));
        Self {
            seed: blueprint.seed,
            draft: Recipe::clone(&blueprint.recipe),
            origin: origin.clone(),
            problem: None,
            history: vec![blueprint.clone()],
            checked: Recipe::clone(&blueprint.recipe),
            good: UndoStep { blueprint, origin },
            past: Vec::new(),
            future: Vec::new(),
            gesture: None,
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
        let UndoStep { blueprint, origin } = self.good.clone();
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
                self.remember(self.good.clone());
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
    fn adopt(&mut self, generator: &Generator) {
        let old = std::mem::replace(self, Self::new(generator));
        (self.history, self.past) = (old.history, old.past);
        self.remember(old.good);
    }

    fn remember(&mut self, step: UndoStep) {
        self.past.push(step);
        self.past.drain(..self.past.len().saturating_sub(UNDO_STEPS));
    }
}
