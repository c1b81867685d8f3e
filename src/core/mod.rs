//! What the layers above share: the order of systems, jobs, notices, preferences and modes.

pub(crate) mod bad_input;
pub mod bindings;
pub mod camera;
pub(crate) mod controls;
pub(crate) mod coordinates;
pub mod gpu;
pub(crate) mod job;
pub(crate) mod keyboard;
pub mod modes;
pub mod notice;
pub mod preferences;
pub mod schedule;
pub(crate) mod settings_file;
pub(crate) mod words;

use bevy::prelude::*;

/// Orders the frame, and adds the state that several layers read.
pub fn plugin(app: &mut App) {
    // A notice may as well be shown a frame later, so those who write one need no order.
    app.allow_ambiguous_resource::<Messages<notice::Notice>>();
    app.add_message::<notice::Notice>().add_plugins((schedule::plugin, modes::plugin));
}
