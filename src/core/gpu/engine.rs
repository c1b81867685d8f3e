//! Bevy's plugins, as the window and photographs both have them.

use bevy::app::PluginGroupBuilder;
use bevy::audio::AudioPlugin;
use bevy::light::cluster::GlobalClusterSettings;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::RenderCreation;

/// Bevy's plugins, less those that nothing uses yet.
pub fn engine(device: impl Into<RenderCreation>) -> PluginGroupBuilder {
    DefaultPlugins
        .set(RenderPlugin { render_creation: device.into(), ..default() })
        .set(PbrPlugin { add_default_deferred_lighting_plugin: false, ..default() })
        .disable::<AudioPlugin>()
        .disable::<GilrsPlugin>()
        .add(ClusterOnCpu)
}

/// Sorting a handful of lamps on the GPU would cost five passes a frame.
struct ClusterOnCpu;

impl Plugin for ClusterOnCpu {
    fn build(&self, _: &mut App) {}

    fn finish(&self, app: &mut App) {
        if let Some(mut settings) = app.world_mut().get_resource_mut::<GlobalClusterSettings>() {
            settings.gpu_clustering = None;
        }
    }
}
