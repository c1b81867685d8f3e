//! Hands the renderer the loose blocks and chips, each with the light that reaches it.

use std::collections::{HashMap, HashSet};

use bevy::prelude::*;
use blockpath_voxel::{BlockId, BlockPos};

use super::chips::{self, Chips};
use crate::core::schedule::GameSystems;
use crate::gameplay::nature::{AROUND, Falling};
use crate::gameplay::physics::Thrown;
use crate::render::{Prop, Props};
use crate::world::land::Nearby;

/// Daylight fades to nothing over this many blocks of shade, as it does on the land's faces.
const LIGHT_REACH: u8 = 7;

pub(super) fn plugin(app: &mut App) {
    let steps = (chips::fly, chips::chip_off, list_props).chain();
    app.init_resource::<Chips>()
        .init_resource::<Props>()
        .add_systems(Update, steps.in_set(GameSystems::Stream));
}

fn list_props(
    nearby: Res<Nearby>,
    chips: Res<Chips>,
    thrown: Res<Thrown>,
    falling: Res<Falling>,
    mut props: ResMut<Props>,
    mut lights: Local<HashMap<BlockPos, f32>>,
) {
    // A block's light is worked out when something comes into it, and kept while that stays.
    let known = std::mem::take(&mut *lights);
    let lit = |(block, center, rotation, size)| {
        let at = BlockPos::containing(center);
        let light = || known.get(&at).copied().unwrap_or_else(|| sky_light(&nearby, at));
        Prop { block, center, rotation, size, sky_light: *lights.entry(at).or_insert_with(light) }
    };
    let thrown = thrown.blocks().map(|(block, center, turn)| (block, center, turn, Thrown::SIZE));
    let falling = falling.blocks().map(|(block, center)| (block, center, Quat::IDENTITY, 1.0));
    let chips = chips.0.iter().map(|chip| (chip.block, chip.center, chip.rotation, chip.size()));
    props.blocks = thrown.chain(falling).chain(chips).map(lit).collect();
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
