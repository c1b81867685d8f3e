//! Weathers soil, drowns plants and grows saplings.

use bevy::math::I64Vec3;
use bevy::prelude::*;
use blockpath_voxel::edit::Author;
use blockpath_voxel::rules::{self, Landing, SOILS};
use blockpath_voxel::{BlockId, BlockKind, BlockPos};

use super::worklist::Pace;
use super::{AROUND, Nature};
use crate::world::land::{BlockChanged, Cause, Editor, Nearby};

const PACE: Pace = Pace { seconds: 1.5, places: 400 };
/// The most trees that grow in one turn. Each is up to a few thousand blocks.
const MOST_TREES: usize = 2;
/// The room that is loaded round a sapling before it grows, in blocks.
const TREE_ROOM: i64 = 24;

pub(super) fn notice(
    mut changes: MessageReader<BlockChanged>,
    nearby: Res<Nearby>,
    mut nature: ResMut<Nature>,
) {
    let is_soil = |block| block == SOILS.dirt || block == SOILS.grass;
    for change in changes.read() {
        // Weathering disturbs nothing, or one edit would creep along a whole shore.
        let weathered = change.author == Author::Nature && is_soil(change.before);
        let Some(cause) = change.cause.filter(|_| !weathered) else { continue };
        let casts_shade = change.before.is_opaque() != change.after.is_opaque();
        let depth = if casts_shade { Nearby::SHADE_REACH } else { 0 };
        let mut below = (1..=depth).map(|down| change.at.offset(0, -down, 0));
        let shaded = below.find(|&at| nearby.get(at).is_none_or(BlockId::is_opaque));
        for at in AROUND.iter().map(|&[x, y, z]| change.at.offset(x, y, z)).chain(shaded) {
            if nearby.get(at).is_none_or(|block| is_soil(block) || block.kind() == BlockKind::Plant)
            {
                nature.soil.push(at, cause);
            }
        }
    }
}

pub(super) fn grow(time: Res<Time>, mut nature: ResMut<Nature>, mut editor: Editor) {
    let mut trees = 0;
    nature.soil.work(time.delta_secs(), PACE, |at, cause| {
        let sky = at.offset(1, Nearby::SHADE_REACH, 1);
        if !editor.nearby.want_between(at.offset(-1, -1, -1), sky) {
            return false;
        }
        if let Some(block) = rules::weather(&*editor.nearby, at) {
            editor.set(at, block, Author::Nature, cause);
        } else if editor.nearby.get(at).is_some_and(BlockId::is_sapling)
            && rules::drop_sapling(&*editor.nearby, at) == Landing::Rooted(at)
        {
            if trees == MOST_TREES || !editor.nearby.want(at, TREE_ROOM) {
                return false;
            }
            trees += 1;
            grow_tree(&mut editor, at, cause);
        }
        true
    });
}

fn grow_tree(editor: &mut Editor, root: BlockPos, cause: Cause) {
    let generator = editor.land().generator.clone();
    let in_world = editor.land().nest().in_world(I64Vec3::from(root).as_dvec3());
    let biome = generator.biome_at(BlockPos::containing(in_world).column());
    generator.plants().grow_tree(biome, root, |at, block| {
        let there = editor.nearby.get(at).unwrap_or_else(|| editor.land().block(at));
        let is_free = there.kind() <= BlockKind::Plant && !there.is_torch();
        if is_free || there.kind() == BlockKind::Leaves && block.is_opaque() {
            editor.set(at, block, Author::Nature, cause);
        }
    });
}
