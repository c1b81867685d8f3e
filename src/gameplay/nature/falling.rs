//! Drops sand, gravel and saplings that have lost their footing, and uproots other plants.

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use blockpath_voxel::edit::Author;
use blockpath_voxel::rules::{self, Footing};
use blockpath_voxel::{BlockId, BlockPos};

use super::Nature;
use super::worklist::Pace;
use crate::gameplay::building::{BlockChanged, Cause, Editor};
use crate::gameplay::physics::{GRAVITY, TOP_SPEED};

const PACE: Pace = Pace { seconds: 0.05, places: 64 };
/// The fastest fall through water or lava, in blocks a second.
const SINK_SPEED: f32 = 5.0;

/// The blocks that are on their way straight down.
#[derive(Resource, Default)]
pub struct Falling(pub(super) Vec<Fall>);

pub(super) struct Fall {
    pub block: BlockId,
    pub author: Author,
    pub cause: Cause,
    /// The last place that it has reached, and how far below that it is now, in blocks.
    pub at: BlockPos,
    below: f32,
    speed: f32,
}

impl Falling {
    /// The kind and the middle of each block.
    pub fn blocks(&self) -> impl Iterator<Item = (BlockId, DVec3)> {
        let middle = |fall: &Fall| DVec3::new(0.5, 0.5 - f64::from(fall.below), 0.5);
        self.0
            .iter()
            .map(move |fall| (fall.block, I64Vec3::from(fall.at).as_dvec3() + middle(fall)))
    }

    /// Lets a block of the player's fall from `at`, and disturb the place where it lands.
    pub fn throw_down(&mut self, block: BlockId, at: BlockPos, mut cause: Cause) {
        cause.place = at;
        self.0.push(Fall { block, author: Author::Player, cause, at, below: 0.0, speed: 0.0 });
    }
}

pub(super) fn notice(mut changes: MessageReader<BlockChanged>, mut nature: ResMut<Nature>) {
    for change in changes.read() {
        let Some(cause) = change.cause else { continue };
        if rules::is_loose(change.after) || change.author == Author::Player {
            nature.loose.push(change.at, cause);
        }
        if !change.after.is_firm() && ![BlockId::AIR, BlockId::WATER].contains(&change.before) {
            nature.loose.push(change.at.offset(0, 1, 0), cause);
        }
    }
}

pub(super) fn loosen(
    time: Res<Time>,
    mut nature: ResMut<Nature>,
    mut falling: ResMut<Falling>,
    mut editor: Editor,
) {
    nature.loose.work(time.delta_secs(), PACE, |at, cause| {
        let loaded = editor.nearby.want(at, 1);
        let Some(block) = editor.nearby.get(at).filter(|_| loaded) else { return false };
        let footing = rules::footing(&*editor.nearby, at);
        if footing != Footing::Stands {
            let own = editor.land().edited_chunk(at.chunk()).map(|it| it.author(at.local()));
            let author = own.filter(|&it| it == Author::Player).unwrap_or(Author::Nature);
            if editor.set(at, block.when_removed(), Author::Nature, cause)
                && footing == Footing::Falls
            {
                falling.0.push(Fall { block, author, cause, at, below: 0.0, speed: 0.0 });
            }
        }
        true
    });
}

pub(super) fn fall(time: Res<Time>, mut falling: ResMut<Falling>, mut editor: Editor) {
    falling.0.retain_mut(|fall| {
        if editor.history.is_undone(fall.cause) {
            return false;
        }
        let sinks = editor.nearby.get(fall.at).is_some_and(BlockId::is_liquid);
        let top_speed = if sinks { SINK_SPEED } else { TOP_SPEED };
        fall.speed = (fall.speed + GRAVITY * time.delta_secs()).min(top_speed);
        fall.below += fall.speed * time.delta_secs();
        loop {
            if !editor.nearby.want(fall.at, 1) {
                fall.below = 0.0;
                return true;
            }
            let is_firm =
                |up| editor.nearby.get(fall.at.offset(0, up, 0)).is_none_or(BlockId::is_firm);
            if is_firm(0) {
                // Another landed here first.
                fall.at.y += 1;
            } else if is_firm(-1) {
                editor.set(fall.at, fall.block, fall.author, fall.cause);
                return false;
            } else if fall.below >= 1.0 {
                (fall.at.y, fall.below) = (fall.at.y - 1, fall.below - 1.0);
            } else {
                return true;
            }
        }
    });
}
