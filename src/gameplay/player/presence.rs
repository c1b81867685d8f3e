//! Keeps the player's entity at the camera, and the blocks round it loaded.

use bevy::prelude::*;
use blockpath_terrain::{OriginSystems, Position};

use super::Player;
use crate::world::land::Nearby;
use crate::world::view::View;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (want_blocks, follow_camera).chain().before(OriginSystems));
}

/// Blocks this near to the camera are always wanted. It is beyond the player's reach by enough
/// that every stack which an edit remeshes is already generated.
const RADIUS: i64 = 20;
/// Those this near are asked for first.
const FIRST_RADIUS: i64 = 2;
/// A camera that is faster than this, in blocks a second, would outrun the chunks that it asked for.
const TOP_SPEED: f64 = 100.0;

fn want_blocks(
    time: Res<Time<Real>>,
    view: Res<View>,
    last_frame: Single<&Position, With<Player>>,
    mut nearby: ResMut<Nearby>,
) {
    if last_frame.0.distance(view.pose.eye) <= TOP_SPEED * time.delta_secs_f64() {
        nearby.want(view.pose.block(), FIRST_RADIUS);
        nearby.want(view.pose.block(), RADIUS);
    }
}

fn follow_camera(view: Res<View>, player: Single<(&mut Position, &mut Transform), With<Player>>) {
    let (mut position, mut transform) = player.into_inner();
    position.set_if_neq(Position(view.pose.eye));
    transform.rotation = view.pose.rotation();
}
