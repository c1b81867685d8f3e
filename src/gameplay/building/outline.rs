//! Outlines the block in the crosshair.

use bevy::asset::embedded_asset;
use bevy::ecs::system::SystemParam;
use bevy::light::{NotShadowCaster, NotShadowReceiver};
use bevy::math::I64Vec3;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::window::{CursorOptions, PrimaryWindow};
use blockpath_terrain::Position;

use super::Target;
use crate::core::modes::CameraMode;
use crate::core::schedule::GameSystems;
use crate::gameplay::player::is_grabbed;

/// How thick the outline's edges are, in blocks.
const WIDTH: f32 = 0.016;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "outline.wgsl");
    app.add_plugins(MaterialPlugin::<Ink>::default())
        .add_systems(Startup, spawn_outline)
        .add_systems(
            Update,
            outline_target.after(GameSystems::Stream).before(GameSystems::Compose),
        );
}

#[derive(Component)]
struct Outline;

/// Nearly black. A software driver would take seconds to compile `StandardMaterial` for it.
#[derive(Asset, AsBindGroup, Clone, TypePath)]
struct Ink {}

impl Material for Ink {
    fn fragment_shader() -> ShaderRef {
        "embedded://blockpath/gameplay/building/outline.wgsl".into()
    }
}

/// Tells when the player is building, rather than using the panel or framing a picture.
#[derive(SystemParam)]
pub struct Aiming<'w, 's> {
    cursors: Query<'w, 's, &'static CursorOptions, With<PrimaryWindow>>,
    camera: Res<'w, CameraMode>,
}

impl Aiming<'_, '_> {
    /// Whether the crosshair shows.
    pub fn is_on(&self) -> bool {
        self.cursors.iter().any(is_grabbed) && *self.camera == CameraMode::Player
    }
}

/// Twelve thin bars round a block's lowest corner.
fn spawn_outline(
    mut commands: Commands,
    mut meshes: ResMut<Assets<Mesh>>,
    mut inks: ResMut<Assets<Ink>>,
) {
    let bar = |edge: usize| {
        let [along, first, second] = [0, 1, 2].map(|turn| Vec3::AXES[(edge / 4 + turn) % 3]);
        let middle = along / 2.0 + first * (edge % 2) as f32 + second * (edge / 2 % 2) as f32;
        Mesh::from(Cuboid::from_size(along + WIDTH)).translated_by(middle)
    };
    let mut bars = bar(0);
    (1..12).for_each(|edge| bars.merge(&bar(edge)).expect("cuboids have the same attributes"));
    let looks = (Mesh3d(meshes.add(bars)), MeshMaterial3d(inks.add(Ink {})), Visibility::Hidden);
    commands.spawn((Outline, Position::default(), looks, NotShadowCaster, NotShadowReceiver));
}

fn outline_target(
    aiming: Aiming,
    target: Single<&Target>,
    outline: Single<(&mut Position, &mut Visibility), With<Outline>>,
) {
    let (mut position, mut visibility) = outline.into_inner();
    let aim = target.0.filter(|_| aiming.is_on());
    visibility.set_if_neq(if aim.is_some() { Visibility::Visible } else { Visibility::Hidden });
    if let Some(aim) = aim {
        position.set_if_neq(Position(I64Vec3::from(aim.crossing.block).as_dvec3()));
    }
}
