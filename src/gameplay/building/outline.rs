//! Outlines the block in the crosshair.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{CursorOptions, PrimaryWindow};

use super::Target;
use crate::core::modes::CameraMode;
use crate::gameplay::player::is_grabbed;
use crate::render::Props;

/// Tells when the player is building, rather than using the panel or framing a picture.
#[derive(SystemParam)]
pub struct Aiming<'w, 's> {
    cursors: Query<'w, 's, &'static CursorOptions, With<PrimaryWindow>>,
    camera: Res<'w, CameraMode>,
}

impl Aiming<'_, '_> {
    /// Whether the crosshair shows.
    pub fn is_on(&self) -> bool {
        self.cursors.iter().any(is_grabbed) && *self.camera == CameraMode::Player
    }
}

pub(super) fn outline_target(aiming: Aiming, target: Single<&Target>, mut props: ResMut<Props>) {
    props.outline = target.0.filter(|_| aiming.is_on()).map(|aim| aim.crossing.block);
}
