//! Records what the player wants to do, unless the keys and mouse are meant for the panel.

use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::{CursorOptions, PrimaryWindow};
use bevy_egui::input::EguiWantsInput;

use super::cursor::is_grabbed;
use crate::game::Step;

const DEGREES_PER_COUNT: f32 = 0.12;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Intent>().add_systems(Update, record_intent.in_set(Step::Input));
}

/// What the player wants to do this frame.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Intent {
    /// Right, up and back, each from -1 to 1.
    pub travel: Vec3,
    /// Degrees to the right and up.
    pub turn: Vec2,
    /// Notches of the wheel, away from the player.
    pub scroll: f32,
}

fn record_intent(
    keys: Res<ButtonInput<KeyCode>>,
    motion: Res<AccumulatedMouseMotion>,
    wheel: Res<AccumulatedMouseScroll>,
    panel: Res<EguiWantsInput>,
    cursor: Single<&CursorOptions, With<PrimaryWindow>>,
    mut intent: ResMut<Intent>,
) {
    *intent = Intent::default();
    if !panel.wants_any_keyboard_input() {
        let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
        intent.travel = Vec3::new(
            axis(KeyCode::KeyD, KeyCode::KeyA),
            axis(KeyCode::Space, KeyCode::ShiftLeft),
            axis(KeyCode::KeyS, KeyCode::KeyW),
        );
    }
    if is_grabbed(&cursor) {
        intent.turn = motion.delta * Vec2::new(1.0, -1.0) * DEGREES_PER_COUNT;
    }
    if is_grabbed(&cursor) || !panel.wants_any_pointer_input() {
        intent.scroll = match wheel.unit {
            MouseScrollUnit::Line => wheel.delta.y,
            MouseScrollUnit::Pixel => {
                wheel.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR
            }
        };
    }
}
