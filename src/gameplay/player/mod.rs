//! The player's entity, and how keys and mouse move it.

mod body;
mod cursor;
mod display;
mod flight;
mod input;
mod presence;
mod walk;

use bevy::prelude::*;
use blockpath_terrain::OriginFocus;

pub use self::body::overlaps;
pub use self::cursor::{grab, is_grabbed};
use self::flight::FlightVelocity;
pub use self::flight::{CREEP, FlightSpeed};
pub use self::input::Intent;
use crate::core::keyboard;
use crate::core::schedule::GameSystems;
pub use crate::world::player::Gait;

/// Moves the camera as [`Intent`] says.
pub(super) fn plugin(app: &mut App) {
    let steps = (flight::turn, walk::switch_gait, flight::fly, walk::fit_body, walk::steer);
    app.init_resource::<Intent>()
        .add_plugins((presence::plugin, walk::plugin))
        .add_systems(Update, steps.chain().in_set(GameSystems::Move));
}

/// Reads [`Intent`] from the window.
pub fn window_plugin(app: &mut App) {
    let read = (input::record_intent, cursor::grab_or_release).chain();
    app.add_plugins((keyboard::plugin, display::plugin))
        .add_systems(Update, read.in_set(GameSystems::Input));
}

/// The one player. Its place is that of the eye, and follows [`View`](crate::world::view::View).
#[derive(Component)]
#[require(OriginFocus, Gait, FlightSpeed, FlightVelocity)]
pub struct Player;

/// Gives the player a component, from outside any system.
pub fn insert(world: &mut World, component: impl Bundle) {
    let player = world.query_filtered::<Entity, With<Player>>().single(world);
    world.entity_mut(player.expect("the gameplay plugin spawns the player")).insert(component);
}
