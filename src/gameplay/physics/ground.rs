//! Colliders for the blocks near bodies, a cell of 16³ at a time.

use std::collections::{BTreeMap, BTreeSet};

use bevy::math::{I64Vec3, Vec3};
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use bevy_rapier3d::rapier::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, SharedShape,
};
use blockpath_voxel::{BlockPos, Chunk, LocalPos};

use super::FRICTION;
use crate::core::job;
use crate::world::land::Nearby;

/// Blocks along a cell's side: the bits of a `u16`, and half a chunk.
const SIDE: usize = 16;
/// A cell that no body has wanted for this many frames is dropped.
const KEPT_FRAMES: u64 = 120;

/// The cells near bodies, by their lowest blocks.
#[derive(Default)]
pub(super) struct Ground {
    cells: BTreeMap<BlockPos, Cell>,
    frame: u64,
}

struct Cell {
    building: Option<Task<Option<SharedShape>>>,
    /// An empty cell has none.
    collider: Option<ColliderHandle>,
    last_wanted: u64,
}

impl Ground {
    /// Asks for the cells within `radius` of `center`, and tells whether all are ready.
    pub fn want(&mut self, center: BlockPos, radius: i64, nearby: &mut Nearby) -> bool {
        let mut ready = nearby.want(center, radius);
        let [first, last] = [-radius, radius].map(|by| cell_of(center.offset(by, by, by)));
        let along = |first: i64, last: i64| (first..=last).step_by(SIDE);
        for x in along(first.x, last.x) {
            for y in along(first.y, last.y) {
                for corner in along(first.z, last.z).map(|z| BlockPos::new(x, y, z)) {
                    let Some(chunk) = nearby.chunk(corner.chunk()) else { continue };
                    let cell = self.cells.entry(corner).or_insert_with(|| {
                        let chunk = chunk.clone();
                        let building = Some(job::spawn(move || shape(&chunk, corner.local())));
                        Cell { building, collider: None, last_wanted: 0 }
                    });
                    cell.last_wanted = self.frame;
                    ready &= cell.building.is_none();
                }
            }
        }
        ready
    }

    pub fn is_loading(&self) -> bool {
        self.cells.values().any(|cell| cell.building.is_some())
    }

    /// Takes in finished cells, drops unwanted ones, and mends those in which blocks `changed`.
    pub fn update(
        &mut self,
        world: &mut PhysicsWorld,
        origin: I64Vec3,
        nearby: &Nearby,
        changed: impl Iterator<Item = BlockPos>,
    ) {
        self.frame += 1;
        let changed: BTreeSet<_> = changed.map(cell_of).collect();
        self.cells.retain(|&corner, cell| {
            let wanted = cell.last_wanted + KEPT_FRAMES > self.frame;
            let chunk = nearby.chunk(corner.chunk()).filter(|_| wanted);
            let new_shape = match chunk {
                None => Some(None),
                // At once, or a player would fall through the block just placed under them.
                Some(chunk) if changed.contains(&corner) => Some(shape(chunk, corner.local())),
                Some(_) => cell.building.as_mut().and_then(check_ready),
            };
            if let Some(shape) = new_shape {
                cell.building = None;
                cell.replace(world, shape, I64Vec3::from(corner) - origin);
            }
            chunk.is_some()
        });
    }

    pub fn move_origin(&mut self, world: &mut PhysicsWorld, origin: I64Vec3) {
        for (&corner, cell) in &mut self.cells {
            let shape = cell.collider.map(|it| world.colliders[it].shared_shape().clone());
            cell.replace(world, shape, I64Vec3::from(corner) - origin);
        }
    }
}

impl Cell {
    fn replace(&mut self, world: &mut PhysicsWorld, shape: Option<SharedShape>, place: I64Vec3) {
        self.collider.take().and_then(|old| world.remove_collider(old));
        let collider =
            |shape| ColliderBuilder::new(shape).translation(place.as_vec3()).friction(FRICTION);
        self.collider = shape.map(|shape| world.insert_collider(collider(shape), None));
        if let Some(handle) = self.collider {
            // Otherwise the controller would not see it until Rapier's next step.
            let bounds = world.colliders[handle].compute_aabb();
            world.broad_phase.set_aabb(&world.integration_parameters, handle, bounds);
        }
    }
}

fn cell_of(block: BlockPos) -> BlockPos {
    (I64Vec3::from(block) & -(SIDE as i64)).into()
}

/// The firm blocks of the cell whose lowest block is `corner`, merged into a few boxes.
fn shape(chunk: &Chunk, corner: LocalPos) -> Option<SharedShape> {
    let firm_bits = |x: usize, z: usize| {
        let column = chunk.column(usize::from(corner.x) + x, usize::from(corner.z) + z);
        let blocks = column[corner.y.into()..][..SIDE].iter().rev();
        blocks.fold(0_u16, |bits, block| bits << 1 | u16::from(block.is_firm()))
    };
    let mut left: [[u16; SIDE]; SIDE] =
        std::array::from_fn(|z| std::array::from_fn(|x| firm_bits(x, z)));
    let mut boxes = Vec::new();
    for (x, z) in (0..SIDE * SIDE).map(|column| (column % SIDE, column / SIDE)) {
        while left[z][x] != 0 {
            let y = left[z][x].trailing_zeros();
            let height = (left[z][x] >> y).trailing_ones();
            let run = u16::MAX >> (u16::BITS - height) << y;
            let has_run = |bits: &u16| bits & run == run;
            let width = left[z][x..].iter().take_while(|bits| has_run(bits)).count();
            let depth =
                left[z..].iter().take_while(|row| row[x..][..width].iter().all(has_run)).count();
            left[z..][..depth]
                .iter_mut()
                .flat_map(|row| &mut row[x..][..width])
                .for_each(|bits| *bits &= !run);

            let half = Vec3::new(width as f32, height as f32, depth as f32) / 2.0;
            let middle = Vec3::new(x as f32, y as f32, z as f32) + half;
            boxes.push((
                Pose::from_translation(middle),
                SharedShape::cuboid(half.x, half.y, half.z),
            ));
        }
    }
    (!boxes.is_empty()).then(|| SharedShape::compound(boxes))
}
