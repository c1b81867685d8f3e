//! Throws the block in hand, and sets it into the land where it comes to rest.

use bevy::math::DVec3;
use bevy::prelude::*;
use bevy_rapier3d::prelude::Velocity;
use blockpath_terrain::FloatingOrigin;
use blockpath_voxel::BlockPos;
use blockpath_voxel::edit::Author;

use super::Hotbar;
use crate::core::bindings::Action;
use crate::gameplay::nature::{Falling, Provenance};
use crate::gameplay::physics::{LooseBlock, Tumbling, is_in_range};
use crate::gameplay::player::Intent;
use crate::world::land::{History, Nearby};
use crate::world::view::View;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        RunFixedMainLoop,
        (throw, settle).chain().in_set(RunFixedMainLoopSystems::BeforeFixedMainLoop),
    );
}

/// The width of a thrown block, a little under one so that it fits down a shaft.
const SIZE: f32 = 0.8;
/// Along the view and straight up, in blocks a second.
const THROW_SPEED: f32 = 17.0;
const LOB_SPEED: f32 = 3.5;
/// In radians a second.
const SPIN: f32 = 5.0;
/// In seconds: how long a block rests before it sets, and how long it may tumble at most.
const SETTING_TIME: f32 = 0.3;
const LONGEST_FLIGHT: f32 = 12.0;
/// The most blocks in the air. One more sets the oldest.
const MOST_THROWN: usize = 32;
/// A block this many blocks from the camera sets where it is, since Rapier could not follow it.
const FARTHEST: f64 = 400.0;

fn throw(
    mut commands: Commands,
    intent: Res<Intent>,
    view: Res<View>,
    origin: Res<FloatingOrigin>,
    nearby: Res<Nearby>,
    hotbar: Single<&Hotbar>,
    mut history: ResMut<History>,
) {
    let pose = view.pose;
    let has_room = nearby.get(pose.block()).is_some_and(|block| !block.is_firm());
    if !intent.begins(Action::Throw) || !has_room || !is_in_range(&origin, pose.eye) {
        return;
    }
    let velocity = Velocity {
        linear: pose.forward() * THROW_SPEED + Vec3::Y * LOB_SPEED,
        angular: pose.rotation() * Vec3::new(-SPIN, SPIN / 3.0, 0.0),
    };
    commands.spawn((
        LooseBlock::new(hotbar.held()),
        Provenance { author: Author::Player, cause: history.begin(pose.block()) },
        Tumbling::launch(&origin, pose.eye - DVec3::Y * f64::from(SIZE / 2.0), SIZE, velocity),
    ));
}

/// A block that has done tumbling falls straight down into its place.
fn settle(
    mut commands: Commands,
    view: Res<View>,
    origin: Res<FloatingOrigin>,
    history: Res<History>,
    blocks: Query<(Entity, &LooseBlock, &Provenance, &Tumbling)>,
) {
    let oldest_first = blocks.iter().sort_by_key::<&Provenance, _>(|it| it.cause.step);
    let surplus = oldest_first.len().saturating_sub(MOST_THROWN);
    for (rank, (entity, loose, &(mut provenance), it)) in oldest_first.enumerate() {
        let is_far =
            it.middle().distance(view.pose.eye) > FARTHEST || !is_in_range(&origin, it.middle());
        let is_done = it.rested > SETTING_TIME || it.age > LONGEST_FLIGHT;
        if rank < surplus || is_far || is_done || history.is_undone(provenance.cause) {
            let at = BlockPos::containing(it.middle());
            // What it disturbs spreads from where it lands, not from where it was thrown.
            provenance.cause.place = at;
            commands.entity(entity).despawn();
            commands.spawn(Falling::from_rest(loose.block, at, provenance));
        }
    }
}
