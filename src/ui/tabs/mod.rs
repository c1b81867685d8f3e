//! The tabs of the side panel. Each registers itself with `add_tab`.

mod biomes;
mod climate_chart;
mod find;
mod inside;
mod land;
mod photo;
mod seeds;
mod tune;
mod view;
mod worlds;

use bevy::prelude::App;

/// Adds the tabs, from left to right.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        land::plugin,
        tune::plugin,
        biomes::plugin,
        seeds::plugin,
        find::plugin,
        view::plugin,
        photo::plugin,
        inside::plugin,
        worlds::plugin,
    ));
}
