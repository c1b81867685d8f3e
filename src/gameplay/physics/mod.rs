//! Rapier's plugin at a fixed tick, with colliders for the ground near each body.
//!
//! Rapier counts from the floating origin, which moves only between frames.

mod boxes;
mod ground;
mod loose;
mod slide;
mod tumbling;

use std::time::Duration;

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy_rapier3d::prelude::{
    NoUserData, RapierConfiguration, RapierContextInitialization, RapierPhysicsPlugin, TimestepMode,
};

pub use self::ground::{Ground, GroundCell, is_in_range};
pub use self::loose::LooseBlock;
pub use self::slide::{SKIN, slide};
pub use self::tumbling::Tumbling;
use crate::core::schedule::{GameSystems, run_on_one_thread};

/// Runs the fixed ticks in [`GameSystems::Physics`].
pub(super) fn plugin(app: &mut App) {
    let context = RapierContextInitialization::InitializeDefaultRapierContext {
        integration_parameters: default(),
        rapier_configuration: RapierConfiguration {
            gravity: Vec3::NEG_Y * GRAVITY,
            ..RapierConfiguration::new(1.0)
        },
    };
    let rapier = RapierPhysicsPlugin::<NoUserData>::default().with_custom_initialization(context);
    app.insert_resource(Time::<Fixed>::from_duration(Duration::from_secs(1) / TICKS_A_SECOND))
        .insert_resource(TimestepMode::Fixed { dt: TICK, substeps: 1 })
        .add_plugins((rapier.in_fixed_schedule(), ground::plugin, loose::plugin, tumbling::plugin))
        .add_systems(Update, run_ticks.in_set(GameSystems::Physics));

    // Bevy would tick before `Update`, and so answer each key a frame late.
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.labels.retain(|&label| label != RunFixedMainLoop.intern());
    for label in [FixedPreUpdate.intern(), FixedUpdate.intern(), FixedPostUpdate.intern()] {
        run_on_one_thread(app, label);
    }
}

const TICKS_A_SECOND: u32 = 60;
/// One step of the simulation, in seconds.
pub const TICK: f32 = 1.0 / TICKS_A_SECOND as f32;
/// In blocks a second, each second.
pub const GRAVITY: f32 = 28.0;
/// The fastest fall, in blocks a second.
pub const TOP_SPEED: f32 = 60.0;
/// Of the ground and of thrown blocks.
const FRICTION: f32 = 0.8;

fn run_ticks(world: &mut World) {
    world.run_schedule(RunFixedMainLoop);
}
