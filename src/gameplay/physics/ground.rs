//! Colliders for the blocks near bodies: an entity for each cell of 16³.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use bevy::ecs::system::SystemParam;
use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use bevy_rapier3d::prelude::{Collider, Friction};
use blockpath_terrain::{FloatingOrigin, Position};
use blockpath_voxel::BlockPos;

use super::FRICTION;
use super::boxes::{self, SIDE};
use crate::core::job;
use crate::core::schedule::GameSystems;
use crate::world::land::{BlockChanged, Land, LandSystems, Nearby};

pub(super) fn plugin(app: &mut App) {
    let steps = (despawn_cells, update_colliders).chain();
    app.init_resource::<CellIndex>()
        .add_systems(Update, steps.in_set(GameSystems::Load).after(LandSystems));
}

/// A body waits unless the ground this many blocks round it is ready: its size and a tick's fall.
const NEEDED_RADIUS: i64 = 4;
/// The ground is asked for this many blocks round a body, so that it seldom waits.
const WANTED_RADIUS: i64 = 12;
/// A cell that no body has wanted for this long is despawned.
const KEPT_TIME: Duration = Duration::from_secs(2);
/// How far from the origin Rapier's numbers are fine enough, in blocks.
const RANGE: f32 = 1024.0;

/// A cell near a body. It has a [`Collider`] once that is built, unless it is empty.
#[derive(Component)]
#[require(Friction::coefficient(FRICTION))]
pub struct GroundCell {
    /// Its lowest block.
    corner: BlockPos,
    building: Option<Task<Option<Collider>>>,
    last_wanted: Duration,
}

impl GroundCell {
    /// Whether a worker is building its collider.
    pub fn is_loading(&self) -> bool {
        self.building.is_some()
    }
}

/// The cells by their lowest blocks.
#[derive(Resource, Default)]
struct CellIndex(HashMap<BlockPos, Entity>);

/// What a body moves among.
#[derive(SystemParam)]
pub struct Ground<'w, 's> {
    /// The blocks.
    pub nearby: ResMut<'w, Nearby>,
    time: Res<'w, Time<Virtual>>,
    index: ResMut<'w, CellIndex>,
    cells: Query<'w, 's, &'static mut GroundCell>,
    commands: Commands<'w, 's>,
}

impl Ground<'_, '_> {
    /// Asks for the colliders round a body, and tells whether it may move in this tick.
    pub fn prepare(&mut self, body: BlockPos) -> bool {
        let ready = self.want(body, NEEDED_RADIUS);
        self.want(body, WANTED_RADIUS);
        ready
    }

    fn want(&mut self, center: BlockPos, radius: i64) -> bool {
        let mut ready = self.nearby.want(center, radius);
        let [first, last] = [-radius, radius].map(|by| cell_of(center.offset(by, by, by)));
        let along = |first: i64, last: i64| (first..=last).step_by(SIDE);
        for x in along(first.x, last.x) {
            for y in along(first.y, last.y) {
                for z in along(first.z, last.z) {
                    ready &= self.want_cell(BlockPos::new(x, y, z));
                }
            }
        }
        ready
    }

    fn want_cell(&mut self, corner: BlockPos) -> bool {
        let last_wanted = self.time.elapsed();
        if let Some(&entity) = self.index.0.get(&corner) {
            let Ok(mut cell) = self.cells.get_mut(entity) else { return false };
            cell.last_wanted = last_wanted;
            return !cell.is_loading();
        }
        if let Some(chunk) = self.nearby.chunk(corner.chunk()).cloned() {
            let building = Some(job::spawn(move || boxes::collider(&chunk, corner.local())));
            let place = Position(I64Vec3::from(corner).as_dvec3());
            let cell = self.commands.spawn((GroundCell { corner, building, last_wanted }, place));
            self.index.0.insert(corner, cell.id());
        }
        false
    }
}

/// Whether Rapier can hold something at `position`. After a teleport it cannot, until the origin
/// has followed.
pub fn is_in_range(origin: &FloatingOrigin, position: DVec3) -> bool {
    origin.translation(position).abs().max_element() < RANGE
}

fn cell_of(block: BlockPos) -> BlockPos {
    (I64Vec3::from(block) & -(SIDE as i64)).into()
}

fn despawn_cells(
    mut commands: Commands,
    time: Res<Time<Virtual>>,
    origin: Res<FloatingOrigin>,
    land: Res<Land>,
    nearby: Res<Nearby>,
    cells: Query<(Entity, &GroundCell, &Position)>,
    mut index: ResMut<CellIndex>,
) {
    for (entity, cell, position) in &cells {
        let is_stale = land.is_changed() || nearby.chunk(cell.corner.chunk()).is_none();
        let is_wanted = cell.last_wanted + KEPT_TIME > time.elapsed();
        if is_stale || !is_wanted || !is_in_range(&origin, position.0) {
            index.0.remove(&cell.corner);
            commands.entity(entity).despawn();
        }
    }
}

/// Takes in finished colliders, and rebuilds those in which blocks have changed.
fn update_colliders(
    mut commands: Commands,
    nearby: Res<Nearby>,
    mut changes: MessageReader<BlockChanged>,
    mut cells: Query<(Entity, &mut GroundCell)>,
) {
    let changes = changes.read().filter(|change| change.before.is_firm() != change.after.is_firm());
    let changed: HashSet<_> = changes.map(|change| cell_of(change.at)).collect();
    for (entity, mut cell) in &mut cells {
        let built = if changed.contains(&cell.corner) {
            // At once, or a player would fall through the block just placed under them.
            nearby.chunk(cell.corner.chunk()).map(|it| boxes::collider(it, cell.corner.local()))
        } else {
            cell.building.as_mut().and_then(check_ready)
        };
        let Some(collider) = built else { continue };
        cell.building = None;
        match collider {
            Some(collider) => commands.entity(entity).insert(collider),
            None => commands.entity(entity).remove::<Collider>(),
        };
    }
}
