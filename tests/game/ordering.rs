//! Two of our systems that touch the same data must run in a stated order.

use std::collections::HashMap;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::winit::WinitPlugin;
use blockpath::core::gpu::{self, Gpu};
use blockpath::core::schedule::GameSystems;
use blockpath::game;
use blockpath::world::saves::{Library, Saves};
use blockpath::world::view::View;
use tempfile::tempdir;

use crate::support::stage::{Stage, at, plain};

/// Each pair of our systems whose order Bevy is free to choose, with what they share.
fn ambiguities(mut app: App) -> Vec<String> {
    app.sub_apps_mut().iter_mut().flat_map(|app| ambiguities_in(app.world_mut())).collect()
}

fn ambiguities_in(world: &mut World) -> Vec<String> {
    let is_ours = |name: &str| name.starts_with("blockpath") || name.starts_with(module_path!());
    let labels: Vec<_> = world.resource::<Schedules>().iter().map(|(_, it)| it.label()).collect();
    let mut found = Vec::new();
    // That one needs the main world beside it, and has only one system of ours.
    for label in labels.into_iter().filter(|&label| label != ExtractSchedule.intern()) {
        let mut schedule = world.resource_mut::<Schedules>().remove(label).unwrap();
        schedule.initialize(world).unwrap();
        let systems = schedule.systems().unwrap();
        let names: HashMap<_, _> = systems.map(|(key, it)| (key, it.name().to_string())).collect();
        for (first, second, shared) in schedule.graph().conflicting_systems().iter() {
            let (first, second) = (&names[first], &names[second]);
            if is_ours(first) && is_ours(second) {
                let name = |&id| world.components().get_name(id).unwrap().shortname().to_string();
                let shared: Vec<_> = shared.iter().map(name).collect();
                found.push(format!("{label:?}: {first} and {second} share {shared:?}"));
            }
        }
    }
    found.sort();
    found
}

fn assert_is_ordered(mut app: App) {
    let folder = tempdir().unwrap();
    Saves::unnamed(Library(folder.path().to_owned()), plain()).install(&mut app);
    let found = ambiguities(app);
    assert!(found.is_empty(), "order these:\n{}", found.join("\n"));
}

#[test]
fn the_simulation_has_one_order() {
    assert_is_ordered(Stage::new(at(0, 0, 0)).app);
}

#[test]
fn the_window_and_its_renderer_have_one_order() {
    let engine = gpu::engine(Gpu::without_driver().unwrap().resources)
        .disable::<WinitPlugin>()
        .disable::<LogPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let view = *Stage::new(at(0, 0, 0)).get();
    assert_is_ordered(game::app_on(engine, plain(), view, default()));
}

#[test]
fn a_system_that_races_the_player_for_the_view_is_found() {
    fn stray(_: ResMut<View>) {}
    let mut app = Stage::new(at(0, 0, 0)).app;
    app.add_systems(Update, stray.in_set(GameSystems::Move));
    let found = ambiguities(app);
    assert!(found.iter().any(|it| it.contains("stray") && it.contains("::fly")), "{found:?}");
}
