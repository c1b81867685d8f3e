//! What the player is doing just now, as far as more than one layer must know.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Menu>()
        .init_resource::<PanelHidden>()
        .init_resource::<UiFocus>()
        .init_resource::<CameraMode>();
}

/// The menu that is open. Opening one frees the mouse.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Menu {
    /// None is.
    #[default]
    Closed,
    /// The pause menu, which stops time.
    Pause,
    /// The palette of all blocks.
    Palette,
}

/// Whether the side panel and the minimap are out of the way.
#[derive(Resource, Default)]
pub struct PanelHidden(pub bool);

/// The input that the interface takes from the player in this frame.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UiFocus {
    /// A text box or a pop-up has the keys.
    pub keyboard: bool,
    /// The pointer is on the interface, or drags a part of it.
    pub pointer: bool,
    /// The player cannot see the land, and so must neither move nor build.
    pub hides_land: bool,
}

/// Who has the camera.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CameraMode {
    /// It is the player's eye.
    #[default]
    Player,
    /// Photo mode has borrowed it. The player neither moves nor builds.
    Photo,
}

/// Whether photo mode has the camera.
pub fn is_photographing(mode: Res<CameraMode>) -> bool {
    *mode == CameraMode::Photo
}
