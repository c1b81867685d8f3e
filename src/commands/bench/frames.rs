//! The rows that count frames in the real window.

use std::sync::mpsc;

use anyhow::Context;
use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use bevy::window::{PresentMode, WindowResolution};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::find::find;

use super::{Bench, Outcome, percentile};
use crate::camera::Pose;
use crate::commands::play::{prepare_window, reach_display};
use crate::game;
use crate::land::Land;
use crate::preferences::Preferences;
use crate::quality::Quality;
use crate::render::Weather;
use crate::streaming::Terrain;
use crate::view::View;

/// The camera turns once round in this time, in each world.
const SECONDS_PER_WORLD: f32 = 4.0;
/// How far above the ground it is, in blocks.
const ABOVE_FOREST: f64 = 32.0;

pub fn software_fps(bench: &Bench) -> anyhow::Result<Outcome> {
    frames_per_second(bench, Quality::Low, UVec2::new(1280, 720))
}

pub fn gpu_fps(bench: &Bench) -> anyhow::Result<Outcome> {
    frames_per_second(bench, Quality::High, UVec2::new(1920, 1080))
}

fn frames_per_second(bench: &Bench, quality: Quality, size: UVec2) -> anyhow::Result<Outcome> {
    let adapter = match prepare_window(bench.world) {
        Ok(adapter) => adapter,
        Err(error) => return Ok(Outcome::Skipped(error.to_string())),
    };
    if (adapter.device_type == wgpu::DeviceType::Cpu) != (quality == Quality::Low) {
        return Ok(Outcome::Skipped(format!("the adapter is {}", adapter.name)));
    }

    let worlds = bench.lands().map(|land| Ok((over_forest(&land)?, land)));
    let mut worlds = match worlds.collect::<anyhow::Result<Vec<_>>>() {
        Ok(worlds) => worlds,
        Err(error) => return Ok(Outcome::Skipped(error.to_string())),
    };
    // The first world is turned through twice. Drivers finish compiling shaders the first time.
    let (pose, land) = worlds.last().context("there are no worlds to measure")?.clone();
    let view = View { pose, weather: Weather::default(), quality, radius: quality.view_radius() };
    let (sender, rates) = mpsc::channel();
    let (mut frames, mut seconds) = (0, 0.0);
    let count_frames = move |time: Res<Time<Real>>,
                             terrain: Res<Terrain>,
                             mut land: ResMut<Land>,
                             mut view: ResMut<View>,
                             mut exit: MessageWriter<AppExit>| {
        if !terrain.stream.progress().is_complete() {
            return;
        }
        (frames, seconds) = (frames + 1, seconds + time.delta_secs());
        view.pose.yaw = seconds / SECONDS_PER_WORLD * 360.0;
        if seconds > SECONDS_PER_WORLD {
            _ = sender.send(f64::from(frames) / f64::from(seconds));
            (frames, seconds) = (0, 0.0);
            match worlds.pop() {
                Some(next) => (view.pose, *land) = next,
                None => _ = exit.write(AppExit::Success),
            }
        }
    };

    let mut app =
        reach_display(|| game::app(land, view, Preferences { help_seen: true, ..default() }))?;
    for mut window in app.world_mut().query::<&mut Window>().iter_mut(app.world_mut()) {
        window.resolution = WindowResolution::from(size).with_scale_factor_override(1.0);
        window.present_mode = PresentMode::AutoNoVsync;
    }
    app.insert_resource(crate::panel::PanelHidden(true));
    app.add_systems(Update, count_frames.before(game::Step::Input)).run();
    let rates: Vec<_> = rates.try_iter().skip(1).collect();
    anyhow::ensure!(!rates.is_empty(), "the window closed before anything was measured");
    Ok(Outcome::Measured(percentile(rates, 50)))
}

/// Over the nearest temperate forest, looking at the horizon.
fn over_forest(land: &Land) -> anyhow::Result<Pose> {
    let forest = land.generator.recipe().biome_named("temperate_forest")?;
    let place = find(&land.generator, forest, ColumnPos::default())?;
    let eye = I64Vec3::from(place).as_dvec3() + DVec3::Y * ABOVE_FOREST;
    Ok(Pose { eye, pitch: -8.0, ..Pose::default() })
}
