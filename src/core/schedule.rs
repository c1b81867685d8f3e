//! The order in which a frame's systems run.

use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::input::InputSystems;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    use GameSystems::*;
    let frame = (Load, Input, Move, Physics, Zoom, Aim, Edit, Live, Effects, Stream, Compose);
    app.configure_sets(Update, frame.chain());
    run_on_one_thread(app, Update);

    let changes = (LandChangeSystems::Zoom, LandChangeSystems::Picture, LandChangeSystems::Panel);
    app.configure_sets(PreUpdate, changes.chain().before(InputSystems));
}

/// For a schedule that is a chain of short systems, which take less time to run than to hand to
/// other threads.
pub fn run_on_one_thread(app: &mut App, label: impl ScheduleLabel) {
    app.edit_schedule(label, |schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    });
}

/// The sets of systems in [`PreUpdate`] that replace the land, before anything of the frame has
/// looked at it. Where two do so in one frame, the later wins.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LandChangeSystems {
    /// The player changes size.
    Zoom,
    /// A picture is opened.
    Picture,
    /// The panel sets a seed or a recipe, or jumps to a place.
    Panel,
}

/// The sets of systems in [`Update`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GameSystems {
    /// The blocks near the player load.
    Load,
    /// Keys and mouse are recorded as intent.
    Input,
    /// Intent and time move the camera and change the world.
    Move,
    /// The fixed ticks that are due run, with all of Bevy's [`RunFixedMainLoop`].
    Physics,
    /// A change of size takes the camera along.
    Zoom,
    /// The block in the crosshair is found.
    Aim,
    /// The player changes blocks.
    Edit,
    /// Nature changes blocks.
    Live,
    /// Chips fly, and loose blocks are lit.
    Effects,
    /// The land loads around the camera.
    Stream,
    /// The scene is handed to the renderer.
    Compose,
}
