//! Shows [`Land`] and [`View`] as entities: a camera, the terrain, and the layers inside blocks.
//! The window and photographs both draw through it.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy::math::DVec3;
use bevy::prelude::*;
use blockpath_terrain::{
    DrawnStacks, Layer, Position, StackHandle, StackSpawner, Surroundings, Terrain, TerrainCamera,
    TerrainPlugin, TerrainSettings, Weather,
};
use blockpath_worldgen::nest::Nest;

use super::land::{BlockChanged, Land};
use super::openings::Openings;
use super::view::View;
use crate::core::modes::UiFocus;
use crate::core::schedule::GameSystems;

/// What shows at the end of a cave when the world is too far up to draw.
const DARKNESS: Color = Color::srgb(0.012, 0.012, 0.018);

/// Spawns the camera and the terrain, and keeps them as [`Land`] and [`View`] say.
pub fn plugin(app: &mut App) {
    let terrain = Terrain::new(app.world().resource::<Land>().landscape());
    app.world_mut().spawn((Name::new("terrain"), terrain));
    app.add_plugins(TerrainPlugin)
        .init_resource::<OpenedBoxes>()
        .init_resource::<OpeningFocus>()
        .add_message::<BlockChanged>()
        .add_systems(
            Update,
            (
                (follow_land, follow_edits, open_boxes).chain().in_set(GameSystems::Stream),
                (follow_view, arrange_layers).chain().in_set(GameSystems::Compose),
            ),
        );
    app.world_mut().spawn((Name::new("camera"), TerrainCamera::default(), Position::default()));
}

/// The blocks that are opened round a small player.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct OpenedBoxes(Openings<StackHandle>);

/// Where they are opened, if not round the camera: where a shrinking player will end up.
#[derive(Resource, Default)]
pub struct OpeningFocus(pub Option<DVec3>);

/// The layer of the box this many drawn depths up from the camera's.
#[derive(Component)]
struct BoxLayer(usize);

fn follow_land(land: Res<Land>, mut terrain: Single<&mut Terrain>, mut nest: Local<Option<Nest>>) {
    // A player who has only changed size sees the same world.
    let is_resized = nest.replace(land.nest().clone()).is_some_and(|last| {
        Arc::ptr_eq(last.generator(), &land.generator) && last.depth() != land.depth()
    });
    if land.is_changed() && !is_resized {
        terrain.show(land.landscape());
    }
    terrain.sea_level = land.generator.recipe().sea_level as f32;
}

fn follow_edits(
    land: Res<Land>,
    mut changes: MessageReader<BlockChanged>,
    mut terrain: Single<&mut Terrain>,
) {
    let columns: BTreeSet<_> = changes.read().map(|change| change.at.column()).collect();
    if !columns.is_empty() && land.depth() == 0 {
        terrain.edit(land.landscape(), &Vec::from_iter(columns));
    }
}

fn open_boxes(
    land: Res<Land>,
    view: Res<View>,
    focus: Res<OpeningFocus>,
    mut boxes: ResMut<OpenedBoxes>,
    mut spawner: StackSpawner,
) {
    let focus = focus.0.unwrap_or(view.pose.eye);
    boxes.update(&land, focus, view.quality, |built| spawner.spawn(built));
}

fn follow_view(
    view: Res<View>,
    ui: Res<UiFocus>,
    camera: Single<(&mut TerrainCamera, &mut Position, &mut Transform, &mut Projection)>,
    (mut settings, mut weather): (ResMut<TerrainSettings>, ResMut<Weather>),
) {
    let (mut options, mut position, mut transform, mut projection) = camera.into_inner();
    settings.set_if_neq(view.settings());
    weather.set_if_neq(view.weather);
    options.hidden = ui.hides_land;
    (position.0, transform.rotation) = (view.pose.eye, view.pose.rotation());
    if let Projection::Perspective(lens) = &mut *projection {
        *lens = PerspectiveProjection { aspect_ratio: lens.aspect_ratio, ..view.pose.lens() };
    }
}

fn arrange_layers(
    mut commands: Commands,
    (land, view, boxes): (Res<Land>, Res<View>, Res<OpenedBoxes>),
    camera: Single<(&mut Camera, &mut Surroundings, &Projection)>,
    mut world: Single<&mut Layer, With<Terrain>>,
    mut layers: Query<(Entity, &BoxLayer, &mut Layer, &mut DrawnStacks), Without<Terrain>>,
    mut was_dark: Local<bool>,
) {
    let arranged = boxes.arrange(&land, view.pose.eye);
    let (mut camera, mut surroundings, projection) = camera.into_inner();
    // With no perspective, the eye is only the point that the picture is measured from.
    let is_outside = matches!(projection, Projection::Orthographic(_));
    *surroundings = if is_outside { default() } else { arranged.surroundings };
    if std::mem::replace(&mut *was_dark, arranged.is_dark) != arranged.is_dark {
        camera.clear_color = if arranged.is_dark { DARKNESS.into() } else { default() };
    }
    world.set_if_neq(arranged.world);

    for (entity, BoxLayer(index), mut layer, mut drawn) in &mut layers {
        let Some((placement, stacks)) = arranged.boxes.get(*index) else {
            commands.entity(entity).despawn();
            continue;
        };
        layer.set_if_neq(*placement);
        if !Arc::ptr_eq(&drawn.seen, stacks) {
            drawn.seen = stacks.clone();
        }
    }
    for (index, (layer, seen)) in arranged.boxes.into_iter().enumerate().skip(layers.count()) {
        commands.spawn((BoxLayer(index), layer, DrawnStacks { seen, mirrored: None }));
    }
}
