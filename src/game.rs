//! The window, and the order of the plugins' systems.

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::WindowResolution;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};

use crate::building;
use crate::land::{self, Land};
use crate::preferences::{self, Preferences};
use crate::view::{self, View};
use crate::{panel, photo, player, render, streaming};

/// The window's size at start, in points.
pub const WINDOW_SIZE: UVec2 = UVec2::new(1280, 720);

/// These warn about software drivers and bare X servers, on which the game runs well.
const QUIET: &str = "wgpu=error,bevy_render::renderer=error,winit::platform_impl=error";

/// The steps of every frame, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// The blocks near the player load.
    Load,
    /// Keys and mouse are recorded as intent.
    Input,
    /// Intent and time move the camera and change the world.
    Move,
    /// The block in the crosshair is found.
    Aim,
    /// The player and nature change blocks.
    Edit,
    /// The land loads around the camera.
    Stream,
    /// The scene is handed to the renderer.
    Compose,
}

/// The whole game, ready to run.
pub fn app(land: Land, view: View, preferences: Preferences) -> App {
    let window = Window {
        title: "Blockpath".to_owned(),
        name: Some("blockpath".to_owned()),
        resolution: WindowResolution::from(WINDOW_SIZE),
        ..default()
    };
    let engine = DefaultPlugins
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(LogPlugin { level: Level::WARN, filter: QUIET.to_owned(), ..default() });
    // The panel has a handful of textures, and software drivers lack arrays of them.
    let egui = EguiPlugin { bindless_mode_array_size: None };

    let mut app = App::new();
    app.insert_resource(land)
        .insert_resource(view)
        .insert_resource(preferences)
        .configure_sets(
            Update,
            (
                Step::Load,
                Step::Input,
                Step::Move,
                Step::Aim,
                Step::Edit,
                Step::Stream,
                Step::Compose,
            )
                .chain(),
        )
        .add_plugins((engine, egui))
        .init_schedule(EguiPrimaryContextPass)
        .add_plugins((
            preferences::plugin,
            land::nearby::plugin,
            player::plugin,
            building::plugin,
            streaming::plugin,
            view::plugin,
            render::plugin,
            photo::plugin,
            panel::plugin,
        ));
    app
}
