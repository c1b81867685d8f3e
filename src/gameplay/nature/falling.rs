//! Drops sand, gravel and saplings that have lost their footing, and uproots other plants.

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use blockpath_terrain::Position;
use blockpath_voxel::edit::Author;
use blockpath_voxel::rules::{self, Footing};
use blockpath_voxel::{BlockId, BlockPos};

use super::worklist::Pace;
use super::{Nature, Provenance};
use crate::gameplay::physics::{GRAVITY, LooseBlock, TOP_SPEED};
use crate::world::land::{BlockChanged, Editor, Nearby};

const PACE: Pace = Pace { seconds: 0.05, places: 64 };
/// The fastest fall through water or lava, in blocks a second.
const SINK_SPEED: f32 = 5.0;

/// A block on its way straight down.
#[derive(Component)]
pub struct Falling {
    /// The last place that it has reached, and how far below that it is now, in blocks.
    at: BlockPos,
    below: f32,
    speed: f32,
}

impl Falling {
    /// The bundle of a block that starts to fall from `at`.
    pub fn from_rest(block: BlockId, at: BlockPos, provenance: Provenance) -> impl Bundle {
        let falling = Self { at, below: 0.0, speed: 0.0 };
        (LooseBlock::new(block), Position(falling.middle()), falling, provenance)
    }

    fn middle(&self) -> DVec3 {
        I64Vec3::from(self.at).as_dvec3() + DVec3::new(0.5, 0.5 - f64::from(self.below), 0.5)
    }

    /// Falls for `seconds`, or waits for the blocks below, and tells whether it has landed.
    fn advance(&mut self, seconds: f32, nearby: &mut Nearby) -> bool {
        let sinks = nearby.get(self.at).is_some_and(BlockId::is_liquid);
        let top_speed = if sinks { SINK_SPEED } else { TOP_SPEED };
        self.speed = (self.speed + GRAVITY * seconds).min(top_speed);
        self.below += self.speed * seconds;
        while nearby.want(self.at, 1) {
            let is_firm = |up| nearby.get(self.at.offset(0, up, 0)).is_none_or(BlockId::is_firm);
            if is_firm(0) {
                // Another landed here first.
                self.at.y += 1;
            } else if is_firm(-1) {
                return true;
            } else if self.below >= 1.0 {
                (self.at.y, self.below) = (self.at.y - 1, self.below - 1.0);
            } else {
                return false;
            }
        }
        self.below = 0.0;
        false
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
    mut commands: Commands,
    time: Res<Time>,
    mut nature: ResMut<Nature>,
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
                commands.spawn(Falling::from_rest(block, at, Provenance { author, cause }));
            }
        }
        true
    });
}

pub(super) fn fall(
    mut commands: Commands,
    time: Res<Time>,
    mut blocks: Query<(Entity, &LooseBlock, &Provenance, &mut Falling, &mut Position)>,
    mut editor: Editor,
) {
    // So that a column lands in the order in which it stood.
    let lowest_first = blocks.iter_mut().sort_by::<&Position>(|a, b| a.0.y.total_cmp(&b.0.y));
    for (entity, loose, &Provenance { author, cause }, mut falling, mut position) in lowest_first {
        if editor.history.is_undone(cause) {
            commands.entity(entity).despawn();
        } else if falling.advance(time.delta_secs(), &mut editor.nearby) {
            editor.set(falling.at, loose.block, author, cause);
            commands.entity(entity).despawn();
        } else {
            position.0 = falling.middle();
        }
    }
}
