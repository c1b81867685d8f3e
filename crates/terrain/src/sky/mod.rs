//! The hour and the weather, and the light that they give to the land and to Bevy's meshes alike.

mod daylight;
mod lighting;
mod meshes;
mod weather;

use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;

pub use self::daylight::{BadHour, Hour, sun_direction};
pub use self::lighting::HEADLAMP;
pub(crate) use self::lighting::{HAZE_HEIGHT, Lighting};
pub use self::meshes::Sun;
pub use self::weather::{SkyClock, Weather};
use crate::origin::OriginSystems;

pub(crate) fn plugin(app: &mut App) {
    let light = (lighting::find_lighting, meshes::move_sun, meshes::light_meshes);
    app.init_resource::<Weather>()
        .init_resource::<SkyClock>()
        .init_resource::<Lighting>()
        .add_systems(Startup, meshes::spawn_sun)
        .add_systems(
            PostUpdate,
            light
                .chain()
                .after(OriginSystems)
                .before(TransformSystems::Propagate)
                .before(CameraUpdateSystems),
        );
}
