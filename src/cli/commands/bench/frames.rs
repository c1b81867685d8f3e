//! The rows that count frames: in the real window, or off screen where there is no display.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::Context;
use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use bevy::window::{PresentMode, WindowResolution};
use blockpath_terrain::{Quality, Terrain, Weather};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::find::find;

use super::peer::{LUANTI_FRAMES, compare};
use super::{Bench, Outcome, percentile};
use crate::cli::commands::play::{prepare_window, reach_display};
use crate::core::camera::Pose;
use crate::core::gpu::Gpu;
use crate::core::modes::PanelHidden;
use crate::core::preferences::Preferences;
use crate::core::schedule::GameSystems;
use crate::game;
use crate::io::terminal::note;
use crate::photo::Offscreen;
use crate::world::land::Land;
use crate::world::view::View;

/// The camera turns once round in this time, in each world.
const SECONDS_PER_WORLD: f32 = 4.0;
/// How far above the ground it is, in blocks.
const ABOVE_FOREST: f64 = 32.0;

pub fn software_fps(bench: &Bench) -> anyhow::Result<Outcome> {
    Ok(match frames_per_second(bench, Quality::Low, UVec2::new(1280, 720))? {
        Outcome::Measured(ours) => compare(ours, LUANTI_FRAMES),
        skipped => skipped,
    })
}

pub fn gpu_fps(bench: &Bench) -> anyhow::Result<Outcome> {
    frames_per_second(bench, Quality::High, UVec2::new(1920, 1080))
}

fn frames_per_second(bench: &Bench, quality: Quality, size: UVec2) -> anyhow::Result<Outcome> {
    let (adapter, mut worlds) = match prepare(bench, quality) {
        Ok(prepared) => prepared,
        Err(error) => return Ok(Outcome::Skipped(error.to_string())),
    };
    // The first world is turned through twice. Drivers finish compiling shaders the first time.
    worlds.insert(0, worlds[0].clone());
    let rates = if prepare_window(bench.world).is_ok() {
        in_window(worlds, size)?
    } else {
        note(format_args!("there is no display, so {adapter} draws the frames off screen"));
        off_screen(worlds, size)?
    };
    anyhow::ensure!(rates.len() > 1, "the window closed before anything was measured");
    Ok(Outcome::Measured(percentile(rates[1..].to_vec(), 50)))
}

/// The name of the adapter, if it is of the kind that `quality` is timed on, and what to look at.
fn prepare(bench: &Bench, quality: Quality) -> anyhow::Result<(String, Vec<(View, Land)>)> {
    let adapter = Gpu::adapter()?;
    anyhow::ensure!(
        Gpu::is_software() == (quality == Quality::Low),
        "the adapter is {}",
        adapter.name
    );
    let (weather, radius) = (Weather::default(), quality.view_radius());
    let world = |land| Ok((View { pose: over_forest(&land)?, weather, quality, radius }, land));
    Ok((adapter.name.clone(), bench.lands().map(world).collect::<anyhow::Result<_>>()?))
}

/// Counts the frames of one turn of the camera.
#[derive(Default)]
struct Turn {
    frames: u32,
    seconds: f32,
}

impl Turn {
    /// Turns `view` on by one frame. Returns the frame rate once it has come round.
    fn advance(&mut self, frame: Duration, view: &mut View) -> Option<f64> {
        self.frames += 1;
        self.seconds += frame.as_secs_f32();
        view.pose.yaw = self.seconds / SECONDS_PER_WORLD * 360.0;
        let finished = (self.seconds > SECONDS_PER_WORLD).then(|| std::mem::take(self))?;
        Some(f64::from(finished.frames) / f64::from(finished.seconds))
    }
}

fn in_window(worlds: Vec<(View, Land)>, size: UVec2) -> anyhow::Result<Vec<f64>> {
    let mut worlds = worlds.into_iter();
    let (view, land) = worlds.next().context("there are no worlds to measure")?;
    let (sender, rates) = mpsc::channel();
    let count_frames = move |time: Res<Time<Real>>,
                             terrain: Single<&Terrain>,
                             mut turn: Local<Turn>,
                             mut land: ResMut<Land>,
                             mut view: ResMut<View>,
                             mut exit: MessageWriter<AppExit>| {
        if terrain.progress().is_complete()
            && let Some(rate) = turn.advance(time.delta(), &mut view)
        {
            _ = sender.send(rate);
            match worlds.next() {
                Some(next) => (*view, *land) = next,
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
    app.insert_resource(PanelHidden(true));
    app.add_systems(Update, count_frames.before(GameSystems::Input)).run();
    Ok(rates.try_iter().collect())
}

/// Plans and draws as the window does, but waits for each frame and shows none.
fn off_screen(worlds: Vec<(View, Land)>, size: UVec2) -> anyhow::Result<Vec<f64>> {
    let (view, land) = worlds[0].clone();
    let mut scene = Offscreen::new(Gpu::for_photographs()?, land, view, true)?;
    scene.resize(size)?;
    let measure = |(view, land): (View, Land)| {
        scene.app.insert_resource(view).insert_resource(land);
        scene.load(|_| Ok(()))?;
        scene.finished_frame(|| Ok(()))?;
        let mut turn = Turn::default();
        loop {
            let start = Instant::now();
            scene.frame()?;
            if let Some(rate) = turn.advance(start.elapsed(), &mut scene.view_mut()) {
                return Ok(rate);
            }
        }
    };
    worlds.into_iter().map(measure).collect()
}

/// Over the nearest temperate forest, looking at the horizon.
fn over_forest(land: &Land) -> anyhow::Result<Pose> {
    let forest = land.generator.recipe().biome_named("temperate_forest")?;
    let place = find(&land.generator, forest, ColumnPos::default())?;
    let eye = I64Vec3::from(place).as_dvec3() + DVec3::Y * ABOVE_FOREST;
    Ok(Pose { eye, pitch: -8.0, ..Pose::default() })
}
