//! Which of the things that lie over the land are open.

use bevy::prelude::Resource;
use bevy_egui::egui::Context;

use super::input::presses;
use crate::core::bindings::{Action, Bindings};

/// Which of the things that lie over the land are open.
#[derive(Resource, Default)]
pub struct Overlays {
    pub(super) map: bool,
    pub(super) inspector: bool,
    pub(super) help: bool,
}

impl Overlays {
    pub(super) fn follow_keys(&mut self, context: &Context, keys: &Bindings) {
        let toggles = |action| presses(context, keys, action).len() % 2 == 1;
        if toggles(Action::Map) {
            (self.map, self.help) = (!self.map, false);
        }
        self.inspector ^= toggles(Action::Inspect);
        self.help ^= toggles(Action::Help);
    }
}
