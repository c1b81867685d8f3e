//! Loads the land round the camera. The systems of [`StreamingPlugin`] read as the whole flow.

mod revision;
mod tasks;
mod terrain;

use std::f32::consts::PI;

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::prelude::*;

pub use self::revision::Progress;
pub use self::terrain::{Focus, Terrain};
use crate::camera::Eye;
use crate::layer::{DrawnStacks, Layer, place_stacks};
use crate::origin::{FloatingOrigin, FloatingOriginPlugin};
use crate::quality::TerrainSettings;
use crate::stack::{Released, StackSpawner, despawn_stacks};

/// Keeps the stacks of every [`Terrain`] loaded. It needs only a `TaskPoolPlugin`.
pub struct StreamingPlugin;

impl Plugin for StreamingPlugin {
    fn build(&self, app: &mut App) {
        use StreamingSystems::*;
        if !app.is_plugin_added::<FloatingOriginPlugin>() {
            app.add_plugins(FloatingOriginPlugin);
        }
        app.init_resource::<TerrainSettings>()
            .init_resource::<Released>()
            .configure_sets(Streaming, (Choose, Generate, Place, Upload, Despawn).chain())
            .add_systems(
                Streaming,
                (
                    // Meshes come in first, so that this frame's choice can already draw them.
                    (follow_camera, receive_meshes, choose_stacks).chain().in_set(Choose),
                    spawn_stack_tasks.in_set(Generate),
                    place_stacks.in_set(Place),
                    despawn_stacks.in_set(Despawn),
                ),
            )
            // They run one after another, and must not wait for a core that a task has.
            .edit_schedule(Streaming, |it| _ = it.set_executor(SingleThreadedExecutor::new()));
        app.world_mut().resource_mut::<MainScheduleOrder>().insert_after(Update, Streaming);
    }
}

/// Runs after [`Update`]. Run it alone to load land without drawing a frame.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Streaming;

/// The steps of [`Streaming`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StreamingSystems {
    /// Finished meshes become entities, and the stacks round the camera are chosen.
    Choose,
    /// Async tasks generate and mesh those that are missing.
    Generate,
    /// Those to draw are put in place.
    Place,
    /// New meshes go to the GPU.
    Upload,
    /// Stacks that nothing holds any longer are despawned.
    Despawn,
}

fn follow_camera(
    camera: Single<Eye>,
    origin: Res<FloatingOrigin>,
    settings: Res<TerrainSettings>,
    mut terrains: Query<(&Layer, &mut Focus)>,
) {
    let half_angle = match camera.projection {
        Projection::Perspective(lens) => {
            ((lens.fov / 2.0).tan() * lens.aspect_ratio.hypot(1.0)).atan()
        }
        _ => PI,
    };
    let (forward, underground) = (*camera.transform.forward(), camera.surroundings.underground);
    for (layer, mut focus) in &mut terrains {
        if focus.0.is_none_or(|viewpoint| !viewpoint.fixed) {
            let eye = layer.locate(camera.position(&origin));
            focus.0 = Some(settings.viewpoint(eye, forward, half_angle, underground));
        }
    }
}

fn receive_meshes(mut terrains: Query<&mut Terrain>, mut spawner: StackSpawner) {
    for mut terrain in &mut terrains {
        if let Some(revision) = terrain.newest_mut() {
            revision.receive(|built| spawner.spawn(built));
        }
    }
}

fn choose_stacks(
    settings: Res<TerrainSettings>,
    mut terrains: Query<(&mut Terrain, &Focus, &mut DrawnStacks)>,
) {
    for (mut terrain, focus, mut drawn) in &mut terrains {
        if let Some(fresh) = focus.0.and_then(|focus| terrain.plan(&focus, settings.quality)) {
            *drawn = fresh;
        }
    }
}

/// Each task generates a stack and meshes it while its voxels are still in the core's cache.
fn spawn_stack_tasks(mut terrains: Query<&mut Terrain>) {
    for mut terrain in &mut terrains {
        if let Some(revision) = terrain.newest_mut() {
            revision.spawn_tasks();
        }
    }
}
