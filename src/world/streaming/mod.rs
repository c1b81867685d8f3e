//! Loads the land around the camera, and loads it afresh whenever [`Land`] changes.

mod stream;
mod workers;

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::window::PrimaryWindow;
use blockpath_worldgen::inside::Nest;

pub use self::stream::{Progress, Stream};
use crate::core::quality::Quality;
use crate::core::schedule::GameSystems;
use crate::gameplay::inside::{Openings, Zoom};
use crate::render::{Gpu, GpuStack, Store};
use crate::world::land::{BlockChanged, Land, Surroundings};
use crate::world::view::View;

/// Keeps [`Terrain`] loaded for the window.
pub fn plugin(app: &mut App) {
    app.add_systems(PreStartup, open_terrain).add_systems(
        Update,
        (follow_land, follow_edits, stream_terrain).chain().in_set(GameSystems::Stream),
    );
}

/// The land that is loaded for the window.
#[derive(Resource)]
pub struct Terrain {
    /// Its stacks.
    pub stream: Stream<Arc<GpuStack>>,
    /// The blocks that are opened round a small player.
    pub openings: Openings,
    /// Where they are on the GPU.
    pub store: Store,
    /// What the camera is in.
    pub surroundings: Surroundings,
}

fn open_terrain(mut commands: Commands, device: Res<RenderDevice>, queue: Res<RenderQueue>) {
    let store = Store::new(Gpu::of_window(&device, &queue));
    commands.insert_resource(Terrain {
        stream: Stream::default(),
        openings: default(),
        store,
        surroundings: default(),
    });
}

fn follow_land(
    land: Res<Land>,
    view: Res<View>,
    mut terrain: ResMut<Terrain>,
    mut meshed_for: Local<Option<Quality>>,
    mut nest: Local<Option<Nest>>,
) {
    // A player who has only changed size sees the same world.
    let is_resized = nest.replace(land.nest().clone()).is_some_and(|last| {
        Arc::ptr_eq(last.generator(), &land.generator) && last.depth() != land.depth()
    });
    if meshed_for.replace(view.quality) != Some(view.quality) || land.is_changed() && !is_resized {
        terrain.stream.show(land.landscape(), view.quality);
    }
}

fn follow_edits(
    land: Res<Land>,
    mut changes: MessageReader<BlockChanged>,
    mut terrain: ResMut<Terrain>,
) {
    let columns: BTreeSet<_> = changes.read().map(|change| change.at.column()).collect();
    if !columns.is_empty() && land.depth() == 0 {
        terrain.stream.refresh(land.landscape(), &Vec::from_iter(columns));
    }
}

fn stream_terrain(
    land: Res<Land>,
    view: Res<View>,
    zoom: Res<Zoom>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut terrain: ResMut<Terrain>,
) {
    let Terrain { stream, openings, store, surroundings } = &mut *terrain;
    let focus = zoom.focus().unwrap_or(view.pose.eye);
    openings.update(&land, focus, view.quality, |built| store.upload(built));
    let view = view.in_world(&land);
    *surroundings = land.surroundings(view.pose.eye);
    let viewpoint = view.viewpoint(window.physical_size().max(UVec2::ONE), *surroundings);
    stream.update(&viewpoint, |built| store.upload(built));
}
