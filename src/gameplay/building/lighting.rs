//! Works out the daylight that reaches each loose block.

use std::collections::{HashMap, HashSet};

use bevy::prelude::*;
use blockpath_terrain::Position;
use blockpath_voxel::{BlockId, BlockPos};

use crate::gameplay::nature::AROUND;
use crate::gameplay::physics::LooseBlock;
use crate::world::land::Nearby;

/// Daylight fades to nothing over this many blocks of shade, as it does on the land's faces.
const LIGHT_REACH: u8 = 7;

pub(super) fn light_loose_blocks(
    nearby: Res<Nearby>,
    mut blocks: Query<(&mut LooseBlock, &Position)>,
    mut lights: Local<HashMap<BlockPos, f32>>,
) {
    // A place's light is worked out when something comes into it, and kept while that stays.
    let known = std::mem::take(&mut *lights);
    for (mut loose, position) in &mut blocks {
        let at = BlockPos::containing(position.0);
        let light = || known.get(&at).copied().unwrap_or_else(|| sky_light(&nearby, at));
        let lit = LooseBlock { sky_light: *lights.entry(at).or_insert_with(light), ..*loose };
        loose.set_if_neq(lit);
    }
}

/// From 0 to 1, by the shortest clear way to the open sky. What is not loaded counts as clear.
fn sky_light(nearby: &Nearby, start: BlockPos) -> f32 {
    let is_clear = |at| !nearby.get(at).is_some_and(BlockId::is_opaque);
    let sees_sky =
        |at: &BlockPos| (1..=Nearby::SHADE_REACH).all(|up| is_clear(at.offset(0, up, 0)));
    let (mut seen, mut front) = (HashSet::from([start]), vec![start]);
    for level in (1..=LIGHT_REACH).rev() {
        if front.iter().any(sees_sky) {
            return f32::from(level) / f32::from(LIGHT_REACH);
        }
        let beside = front.iter().flat_map(|at| AROUND.map(|[x, y, z]| at.offset(x, y, z)));
        front = beside.filter(|&at| seen.insert(at) && is_clear(at)).collect();
    }
    0.0
}
