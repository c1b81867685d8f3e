//! The rows that time streaming, with everything but the GPU.

use std::sync::Arc;

use anyhow::ensure;
use blockpath_terrain::Progress;
use blockpath_voxel::{Anchor, Level, NodeKey};
use blockpath_worldgen::recipe::Recipe;

use super::stage::{FRAME, QUALITY, fly, view_of};
use super::viewer::Viewer;
use super::{Bench, Outcome, milliseconds, percentile};
use crate::world::land::Land;
use crate::world::view::{VIEW_RADII, View};

const FLIGHT_FRAMES: usize = 360;
/// In blocks a second.
const FLIGHT_SPEED: f64 = 200.0;

/// All that is seen from the spawn point.
fn settled(land: &Land) -> Viewer {
    let mut viewer = Viewer::new(land, &view_of(land));
    viewer.update_until(Progress::is_complete);
    viewer
}

/// From a new seed until `done`.
fn time_from_seed(
    bench: &Bench,
    radius: u32,
    done: fn(Progress) -> bool,
) -> anyhow::Result<Outcome> {
    Ok(Outcome::Measured(bench.median(|land| {
        let mut viewer = Viewer::new(&land, &View { radius, ..view_of(&land) });
        milliseconds(|| {
            viewer.terrain().show(bench.land_of(land.generator.seed()).landscape());
            viewer.update_until(done);
        })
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
    Ok(Outcome::Measured(bench.median(|land| settled(&land).bytes() as f64 / 1e6)))
}

pub fn tweak(bench: &Bench) -> anyhow::Result<Outcome> {
    Ok(Outcome::Measured(bench.median(|land| {
        let mut viewer = settled(&land);
        milliseconds(|| {
            let mut recipe = Recipe::clone(land.generator.recipe());
            recipe.sea_level += 1;
            viewer.terrain().show(Land::new(land.generator.seed(), Arc::new(recipe)).landscape());
            viewer.update_until(|progress| progress.current);
        })
    })))
}

pub fn stream_frame(bench: &Bench) -> anyhow::Result<Outcome> {
    let mut frames_without_ground = 0;
    let slow_frame = bench.median(|land| {
        let (mut viewer, mut view) = (settled(&land), view_of(&land));
        let frame = |_| {
            fly(&mut view, &land, FLIGHT_SPEED);
            viewer.look_from(&view);
            let time = milliseconds(|| viewer.update());
            let below =
                NodeKey::stack_over(Anchor::WORLD, Level::BLOCKS, view.pose.block().column());
            frames_without_ground += usize::from(!viewer.draws(below));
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
