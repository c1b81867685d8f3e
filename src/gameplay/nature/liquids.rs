//! Spreads water and lava.

use bevy::math::I64Vec3;
use bevy::prelude::*;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPos, rules};

use super::worklist::Pace;
use super::{AROUND, Nature};
use crate::core::preferences::Preferences;
use crate::world::land::{BlockChanged, Cause, Editor, Nearby};

const WATER_PACE: Pace = Pace { seconds: 0.2, places: 300 };
const LAVA_PACE: Pace = Pace { seconds: 1.0, places: 300 };

/// New liquid spreads. Liquid that was there before wakes only when room is made beside it.
pub(super) fn notice(
    mut changes: MessageReader<BlockChanged>,
    nearby: Res<Nearby>,
    mut nature: ResMut<Nature>,
) {
    for change in changes.read().filter(|change| !change.after.is_firm()) {
        let Some(cause) = change.cause else { continue };
        let makes_room = change.after == BlockId::AIR;
        let woken = &AROUND[..if makes_room { AROUND.len() } else { 1 }];
        for at in woken.iter().map(|&[x, y, z]| change.at.offset(x, y, z)) {
            match nearby.get(at).or((at == change.at).then_some(change.after)) {
                // Liquids never rise, so what lies below is none the wiser.
                _ if at.y < change.at.y => {}
                Some(BlockId::LAVA) => nature.lava.push(at, cause),
                Some(block) if !block.is_wet() => {}
                _ => nature.water.push(at, cause),
            }
        }
    }
}

pub(super) fn spread(
    time: Res<Time>,
    preferences: Res<Preferences>,
    mut nature: ResMut<Nature>,
    mut editor: Editor,
) {
    let reach = preferences.controls.liquid_reach.into();
    let mut visit = |at, cause| flow(&mut editor, at, cause, reach);
    nature.water.work(time.delta_secs(), WATER_PACE, &mut visit);
    nature.lava.work(time.delta_secs(), LAVA_PACE, &mut visit);
}

fn flow(editor: &mut Editor, from: BlockPos, cause: Cause, reach: i64) -> bool {
    if !editor.nearby.want(from, 1) {
        return false;
    }
    for (to, block) in rules::flow(&*editor.nearby, from).collect::<Vec<_>>() {
        let distance_squared = I64Vec3::from(to).distance_squared(cause.place.into());
        let was_dug = || {
            let chunk = editor.land().edited_chunk(to.chunk());
            chunk.is_some_and(|chunk| chunk.author(to.local()) == Author::Player)
        };
        // Beyond the reach it still falls, so that none hangs in the air, and fills what was dug.
        if to.y < from.y || distance_squared <= reach * reach || was_dug() {
            editor.set(to, block, Author::Nature, cause);
        }
    }
    true
}
