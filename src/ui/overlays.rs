//! Which of the things that lie over the land are open.

use bevy::prelude::Resource;

/// Which of the things that lie over the land are open.
#[derive(Resource, Default)]
pub struct Overlays {
    pub(super) map: bool,
    pub(super) inspector: bool,
    pub(super) help: bool,
}
