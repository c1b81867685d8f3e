//! The rows that time streaming, with everything but the GPU.

use std::ops::ControlFlow;
use std::sync::Arc;

use anyhow::ensure;
use bevy::math::DVec3;
use blockpath_voxel::stream::{BuiltStack, Viewpoint};
use blockpath_voxel::{BlockPos, Level};
use blockpath_worldgen::recipe::Recipe;

use super::stage::{FRAME, QUALITY, view_of, viewpoint};
use super::{Bench, Outcome, milliseconds, percentile};
use crate::world::land::Land;
use crate::world::streaming::{Progress, Stream};
use crate::world::view::{VIEW_RADII, View};

const FLIGHT_FRAMES: usize = 360;
/// In blocks a second.
const FLIGHT_SPEED: f64 = 200.0;
/// In blocks over the ground.
const FLIGHT_HEIGHT: f64 = 30.0;

/// A camera at the spawn point and what it has loaded, kept in main memory.
struct Viewer {
    viewpoint: Viewpoint,
    stream: Stream<Arc<BuiltStack>>,
}

impl Viewer {
    fn new(land: &Land, radius: u32) -> Self {
        Self { viewpoint: viewpoint(&View { radius, ..view_of(land) }), stream: Stream::default() }
    }

    fn settled(land: &Land) -> Self {
        let mut viewer = Self::new(land, QUALITY.view_radius());
        viewer.show_until(land, Progress::is_complete);
        viewer
    }

    fn show_until(&mut self, land: &Land, done: fn(Progress) -> bool) {
        self.stream.show(land.landscape(), QUALITY);
        let report = |progress| {
            if done(progress) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let _ = self.stream.settle(&self.viewpoint, Arc::new, report);
    }
}

/// From a new seed until `done`.
fn time_from_seed(
    bench: &Bench,
    radius: u32,
    done: fn(Progress) -> bool,
) -> anyhow::Result<Outcome> {
    Ok(Outcome::Measured(bench.median(|land| {
        let mut viewer = Viewer::new(&land, radius);
        milliseconds(|| viewer.show_until(&bench.land_of(land.generator.seed()), done))
    })))
}

pub fn first_picture(bench: &Bench) -> anyhow::Result<Outcome> {
    time_from_seed(bench, QUALITY.view_radius(), |progress| progress.current)
}

pub fn full_view(bench: &Bench) -> anyhow::Result<Outcome> {
    time_from_seed(bench, QUALITY.view_radius(), Progress::is_complete)
}

pub fn widest_full_view(bench: &Bench) -> anyhow::Result<Outcome> {
    time_from_seed(bench, *VIEW_RADII.end(), Progress::is_complete)
}

pub fn view_memory(bench: &Bench) -> anyhow::Result<Outcome> {
    let bytes =
        |land| Viewer::settled(&land).stream.held().map(|stack| stack.bytes()).sum::<usize>();
    Ok(Outcome::Measured(bench.median(|land| bytes(land) as f64 / 1e6)))
}

pub fn tweak(bench: &Bench) -> anyhow::Result<Outcome> {
    Ok(Outcome::Measured(bench.median(|land| {
        let mut viewer = Viewer::settled(&land);
        milliseconds(|| {
            let mut recipe = Recipe::clone(land.generator.recipe());
            recipe.sea_level += 1;
            viewer.show_until(&Land::new(land.generator.seed(), Arc::new(recipe)), |progress| {
                progress.current
            });
        })
    })))
}

pub fn stream_frame(bench: &Bench) -> anyhow::Result<Outcome> {
    let mut frames_without_ground = 0;
    let slow_frame = bench.median(|land| {
        let Viewer { mut viewpoint, mut stream } = Viewer::settled(&land);
        let step = viewpoint.forward.with_y(0.0).normalize_or(DVec3::X)
            * FLIGHT_SPEED
            * FRAME.as_secs_f64();
        let frame = |_| {
            viewpoint.eye += step;
            viewpoint.eye.y =
                land.ground_height(BlockPos::containing(viewpoint.eye).column()) + FLIGHT_HEIGHT;
            let time = milliseconds(|| stream.update(&viewpoint, Arc::new));
            let below = BlockPos::containing(viewpoint.eye).column();
            let drawn = stream.drawn();
            let mut blocks = drawn.iter().filter(|drawn| drawn.key.level == Level::BLOCKS);
            frames_without_ground +=
                usize::from(!blocks.any(|drawn| drawn.key.footprint().locate(below).is_some()));
            std::thread::sleep(FRAME);
            time
        };
        percentile((0..FLIGHT_FRAMES).map(frame).collect(), 99)
    });
    ensure!(
        frames_without_ground == 0,
        "the blocks below were missing in {frames_without_ground} frames"
    );
    Ok(Outcome::Measured(slow_frame))
}
