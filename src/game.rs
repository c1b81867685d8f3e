//! Puts the plugins together, with a window or without.

use std::time::Duration;

use bevy::app::PluginGroupBuilder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::time::{TimePlugin, TimeUpdateStrategy};
use bevy::window::WindowResolution;
use bevy_egui::{EguiPlugin, EguiPrimaryContextPass};
use blockpath_terrain::FloatingOriginPlugin;

use crate::core::gpu::{self, Gpu};
use crate::core::job;
use crate::core::preferences::Preferences;
use crate::core::schedule::run_on_one_thread;
use crate::gameplay::{self, building, player};
use crate::photo;
use crate::ui;
use crate::world::land::{self, Land};
use crate::world::scene;
use crate::world::view::{self, View};

/// The window's size at start, in points.
pub const WINDOW_SIZE: UVec2 = UVec2::new(1280, 720);

/// These warn about software drivers and bare display servers, on which the game runs well.
const QUIET: &str = "wgpu=error,bevy_render::renderer=error,bevy_pbr::ssao=error,\
                     bevy_pbr::atmosphere=error,winit::platform_impl=error,sctk_adwaita=off";

/// The whole game, ready to run.
pub fn app(land: Land, view: View, preferences: Preferences) -> App {
    app_on(gpu::engine(Gpu::settings()), land, view, preferences)
}

/// The whole game on a [`gpu::engine`], as the caller has set it up.
pub fn app_on(engine: PluginGroupBuilder, land: Land, view: View, preferences: Preferences) -> App {
    let window = Window {
        title: "Blockpath".to_owned(),
        name: Some("blockpath".to_owned()),
        resolution: WindowResolution::from(WINDOW_SIZE),
        ..default()
    };
    let engine = engine
        // Closing is left to the interface, which asks first if edits cannot be saved.
        .set(WindowPlugin {
            primary_window: Some(window),
            close_when_requested: false,
            ..default()
        })
        .set(LogPlugin { level: Level::WARN, filter: QUIET.to_owned(), ..default() });
    // The panel has a handful of textures, and software drivers lack arrays of them.
    let egui = EguiPlugin { bindless_mode_array_size: None };

    let mut app = simulation(land, view, preferences);
    app.add_plugins((engine, egui)).init_schedule(EguiPrimaryContextPass).add_plugins((
        player::window_plugin,
        building::window_plugin,
        scene::plugin,
        view::plugin,
        gpu::share_with_photographs,
        photo::plugin,
        ui::plugin,
    ));
    app
}

/// The game with no window. It moves as [`player::Intent`] says, by one `frame` each update.
pub fn headless(land: Land, view: View, frame: Duration) -> App {
    job::start_workers(rayon::current_num_threads());
    let mut app = simulation(land, view, Preferences::default());
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    // With no window or renderer, these hold only a few short systems.
    for label in [First.intern(), PreUpdate.intern(), PostUpdate.intern(), Last.intern()] {
        run_on_one_thread(&mut app, label);
    }
    app
}

/// Whatever happens in the world, whether or not anyone sees it.
fn simulation(land: Land, view: View, preferences: Preferences) -> App {
    let mut app = App::new();
    app.insert_resource(land).insert_resource(view).insert_resource(preferences).add_plugins((
        crate::core::plugin,
        FloatingOriginPlugin,
        land::plugin,
        gameplay::plugin,
    ));
    app
}
