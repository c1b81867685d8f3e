//! The rows that count the work of a frame, on a device that needs no driver.

use std::time::Instant;

use bevy::prelude::*;
use blockpath_terrain::{FrameWork, Position};

use super::stage::{FRAME, fly, view_of};
use super::{Bench, Outcome, percentile};
use crate::core::gpu::Gpu;
use crate::photo::Offscreen;
use crate::world::land::Land;

const SIZE: UVec2 = UVec2::new(1280, 720);
const FLIGHT_FRAMES: usize = 480;
/// In blocks a second.
const FLIGHT_SPEED: f64 = 30.0;

pub fn draw_calls(bench: &Bench) -> anyhow::Result<Outcome> {
    busy_frame(bench, |work| work.draw_calls.into())
}

pub fn frame_quads(bench: &Bench) -> anyhow::Result<Outcome> {
    busy_frame(bench, |work| work.quads.into())
}

pub fn render_cpu(bench: &Bench) -> anyhow::Result<Outcome> {
    busy_frame(bench, |work| work.cpu_time.as_secs_f64() * 1e3)
}

/// The median over the worlds of each flight's 95th percentile.
fn busy_frame(bench: &Bench, measure: fn(&FrameWork) -> f64) -> anyhow::Result<Outcome> {
    let flights = bench.flights.get_or_init(|| bench.lands().map(flight).collect());
    let flights = flights.as_ref().map_err(|error| anyhow::anyhow!("{error:#}"))?;
    let busy = |frames: &Vec<_>| percentile(frames.iter().map(measure).collect(), 95);
    Ok(Outcome::Measured(percentile(flights.iter().map(busy).collect(), 50)))
}

/// The frames of a flight from the spawn point, at their real pace, once its view has loaded.
fn flight(land: Land) -> anyhow::Result<Vec<FrameWork>> {
    let mut view = view_of(&land);
    fly(&mut view, &land, 0.0);
    let mut scene = Offscreen::new(Gpu::without_driver()?, land.clone(), view, true)?;
    // With a mesh in the world, shadows also pass between it and the land.
    let world = scene.app.world_mut();
    let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(Color::WHITE));
    let mesh = Mesh3d(world.add_asset(Cuboid::default()));
    world.spawn((mesh, material, Position(view.pose.eye)));
    scene.resize(SIZE)?;
    scene.load(|_| Ok(()))?;
    scene.finished_frame(|| Ok(()))?;
    let frame = |_| {
        let start = Instant::now();
        fly(&mut scene.view_mut(), &land, FLIGHT_SPEED);
        let work = scene.frame();
        std::thread::sleep(FRAME.saturating_sub(start.elapsed()));
        work
    };
    (0..FLIGHT_FRAMES).map(frame).collect()
}
