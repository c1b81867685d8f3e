//! The rows that time play: an edit, the body, and opening a large save.

use std::sync::mpsc::channel;
use std::time::Instant;

use bevy::math::{DVec3, Vec2, Vec3};
use bevy::prelude::{Add, On, Query};
use blockpath_terrain::{Progress, Stack};
use blockpath_voxel::edit::Author;
use blockpath_voxel::{
    Anchor, BlockId, BlockPos, CHUNK_SIDE, ChunkPos, ColumnPos, Level, NodeKey, raycast,
};

use super::stage::{FRAME, view_of};
use super::viewer::Viewer;
use super::{Bench, Outcome, milliseconds, percentile, timed};
use crate::core::bindings::Action;
use crate::game;
use crate::gameplay::player::{self, Gait, Intent};
use crate::io::interrupt::scratch_folder;
use crate::world::land::Land;
use crate::world::saves::{SaveFile, SavedPlayer, Snapshot};
use crate::world::view::View;

const SPRINT_FRAMES: usize = 300;
/// Edits are made at every fourth column of a square that spans chunk borders, this many a side.
const EDITS_ACROSS: i64 = 9;
/// The view while editing, in blocks. What lies further takes no part.
const EDIT_VIEW: u32 = 256;
/// The large save has this many stacks a side, each with four edited chunks: 10,000 in all.
const SAVED_STACKS: i64 = 50;
/// How often it is opened.
const OPENINGS: usize = 5;

/// From aiming at a block until the stacks round it are meshed again without it.
pub fn edit(bench: &Bench) -> anyhow::Result<Outcome> {
    let mut times = Vec::new();
    for mut land in bench.lands() {
        let view = View { radius: EDIT_VIEW, ..view_of(&land) };
        let (mut viewer, (sender, meshed)) = (Viewer::new(&land, &view), channel());
        viewer.app.add_observer(move |added: On<Add, Stack>, stacks: Query<&Stack>| {
            if stacks.get(added.entity).is_ok_and(|stack| stack.0.level == Level::BLOCKS) {
                _ = sender.send(Instant::now());
            }
        });
        for step in 0..EDITS_ACROSS * EDITS_ACROSS {
            viewer.update_until(Progress::is_complete);
            meshed.try_iter().for_each(drop);
            let [x, z] =
                [step % EDITS_ACROSS, step / EDITS_ACROSS].map(|it| 4 * (it - EDITS_ACROSS / 2));
            let column = view.pose.block().column().offset(x, z);
            let eye =
                DVec3::new(column.x as f64, land.ground_height(column) + 2.0, column.z as f64);
            // The game has the blocks within reach in memory.
            let [first, last] =
                [-9, 9].map(|by| BlockPos::containing(eye).offset(by, by, by).chunk());
            ChunkPos::between(first, last).for_each(|at| drop(land.generated_chunk(at)));
            let near: Vec<_> =
                ChunkPos::between(first, last).map(|at| (at, land.chunk(at))).collect();
            let block =
                |at: BlockPos| Some(near.iter().find(|it| it.0 == at.chunk())?.1.get(at.local()));

            let clicked = Instant::now();
            let mut ray = raycast(eye, DVec3::NEG_Y, 8.0).map(|crossing| crossing.block);
            let Some(at) = ray.find(|&at| block(at).is_some_and(BlockId::is_firm)) else {
                continue;
            };
            land.set(at, BlockId::AIR, Author::Player);
            viewer.terrain().edit(land.landscape(), &[column]);
            viewer.update();
            times.extend(meshed.try_iter().last().map(|at| (at - clicked).as_secs_f64() * 1e3));
        }
    }
    anyhow::ensure!(!times.is_empty(), "these worlds have no ground to dig at their spawn points");
    Ok(Outcome::Measured(percentile(times, 50)))
}

/// The mean time of a frame of the whole simulation, while the player sprints and jumps.
pub fn physics(bench: &Bench) -> anyhow::Result<Outcome> {
    Ok(Outcome::Measured(bench.median(|land| {
        let view = view_of(&land);
        let mut app = game::headless(land, view, FRAME);
        player::insert(app.world_mut(), Gait::Walking);
        let frames = (0..SPRINT_FRAMES).map(|frame| {
            let held = if frame % 60 == 0 {
                vec![Action::Sprint, Action::Up]
            } else {
                vec![Action::Sprint]
            };
            let turn = Vec2::new(0.2, 0.0);
            app.insert_resource(Intent { travel: Vec3::NEG_Z, turn, held, ..Intent::default() });
            let time = milliseconds(|| app.update());
            // The workers have the rest of the frame, as they do in play.
            std::thread::sleep(FRAME / 4);
            time
        });
        frames.sum::<f64>() / SPRINT_FRAMES as f64
    })))
}

/// From a closed file with 10,000 edited chunks until the nearest of them are meshed.
pub fn open_world(bench: &Bench) -> anyhow::Result<Outcome> {
    let view = view_of(&bench.land);
    let folder = scratch_folder()?;
    let path = folder.path().join("large.blockpath");
    let land = built_up(bench.land.clone(), view.pose.block().column());
    let player = SavedPlayer::at(&view, &land);
    SaveFile::create(&path, &Snapshot { land, player, thumbnail: None })?;

    let open = || -> anyhow::Result<f64> {
        let (time, outcome) = timed(|| {
            SaveFile::open(&path).map(|(_file, world)| mesh_nearest(&world.land(), &view))
        });
        Ok(outcome.map(|()| time)?)
    };
    let times = (0..OPENINGS).map(|_| open()).collect::<Result<_, _>>()?;
    Ok(Outcome::Measured(percentile(times, 50)))
}

/// Streams until the blocks of the stack that the camera is in are drawn.
fn mesh_nearest(land: &Land, view: &View) {
    let mut viewer = Viewer::new(land, view);
    let own = NodeKey::stack_over(Anchor::WORLD, Level::BLOCKS, view.pose.block().column());
    while !viewer.draws(own) && !viewer.terrain().progress().is_complete() {
        viewer.update();
        std::thread::sleep(FRAME / 4);
    }
}

/// `land` with a pillar through four chunks of every stack round `middle`.
fn built_up(mut land: Land, middle: ColumnPos) -> Land {
    for step in 0..SAVED_STACKS * SAVED_STACKS {
        let [x, z] = [step % SAVED_STACKS, step / SAVED_STACKS]
            .map(|it| (it - SAVED_STACKS / 2) * CHUNK_SIDE);
        let column = middle.offset(x + 3, z);
        let layer = (land.ground_height(column) as i64 / CHUNK_SIDE - 2).clamp(0, CHUNK_SIDE - 4);
        for y in layer * CHUNK_SIDE..(layer + 4) * CHUNK_SIDE {
            land.set(column.at(y), BlockId::STONE, Author::Player);
        }
    }
    land
}
