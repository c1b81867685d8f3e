//! Finds the block in the crosshair.

use bevy::prelude::*;
use blockpath_voxel::{BlockId, Crossing, raycast};

use crate::core::schedule::GameSystems;
use crate::gameplay::player::Player;
use crate::world::land::Nearby;
use crate::world::view::View;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Player, Target>()
        .add_systems(Update, find_target.in_set(GameSystems::Aim));
}

/// How far the player reaches, in blocks.
const REACH: f64 = 10.0;

/// The block in the crosshair, if one is within reach. The aim passes through water and lava.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Target(pub Option<Aim>);

/// A block that is aimed at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// Where it is, which face is aimed at, and how far off that is.
    pub crossing: Crossing,
    /// What it is.
    pub block: BlockId,
}

fn find_target(view: Res<View>, nearby: Res<Nearby>, mut target: Single<&mut Target>) {
    let ray = raycast(view.pose.eye, view.pose.forward().as_dvec3(), REACH);
    let mut loaded =
        ray.map_while(|crossing| Some(Aim { crossing, block: nearby.get(crossing.block)? }));
    let is_clear = |block| [BlockId::AIR, BlockId::WATER, BlockId::LAVA].contains(&block);
    target.set_if_neq(Target(loaded.find(|aim| !is_clear(aim.block))));
}
