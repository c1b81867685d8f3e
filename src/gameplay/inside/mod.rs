//! Shrinking into blocks and growing back.

mod glide;
mod zoom;

use bevy::prelude::*;
use blockpath_voxel::BlockPath;
use blockpath_worldgen::nest::Nest;

pub use self::zoom::{Resize, Zoom};
use crate::core::modes::is_photographing;
use crate::core::schedule::{GameSystems, LandChangeSystems};
use crate::world::scene::OpeningFocus;

/// Changes the player's size on request.
pub(super) fn plugin(app: &mut App) {
    let zoom = (zoom::glide, zoom::read_keys).chain().run_if(not(is_photographing));
    app.init_resource::<Zoom>()
        .init_resource::<OpeningFocus>()
        .add_message::<Resize>()
        .add_systems(
            PreUpdate,
            (zoom::end_glide, zoom::plan, zoom::follow_plan)
                .chain()
                .in_set(LandChangeSystems::Zoom),
        )
        .add_systems(
            Update,
            (zoom, zoom::stay_over_bottom, open_ahead).chain().in_set(GameSystems::Zoom),
        );
}

fn open_ahead(zoom: Res<Zoom>, mut focus: ResMut<OpeningFocus>) {
    focus.0 = zoom.focus();
}

/// Reads the path of a block that can be gone into.
pub fn block_path(text: &str) -> Result<BlockPath, String> {
    let path = text.parse::<BlockPath>().map_err(|error| error.to_string())?;
    Nest::check(&path).map(|_| path).map_err(|error| error.to_string())
}
