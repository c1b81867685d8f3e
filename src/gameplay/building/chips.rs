//! The chips that fly from a broken block.

use bevy::math::I64Vec3;
use bevy::prelude::*;
use blockpath_terrain::Position;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPos};

use crate::gameplay::physics::{GRAVITY, LooseBlock};
use crate::world::land::{BlockChanged, Nearby};

const CHIPS_PER_BLOCK: usize = 12;
/// The most chips at once.
const MOST_CHIPS: usize = 200;
/// A new chip's side, and how far from the middle of its block it can start, in blocks.
const SIZE: f32 = 0.16;
const SCATTER: f32 = 0.4;
/// In blocks a second.
const SPEED: f32 = 7.0;
/// The shortest and the longest life, and the time at its end in which a chip dwindles, in seconds.
const LIVES: std::ops::Range<f32> = 0.5..0.8;
const DWINDLING: f32 = 0.27;
/// What a bounce leaves of a chip's velocity.
const BOUNCE: Vec3 = Vec3::new(0.5, -0.3, 0.5);

/// Too small and too many to be worth a rigid body each.
#[derive(Component)]
pub(super) struct Chip {
    velocity: Vec3,
    /// The seconds that it has left.
    life: f32,
}

fn chip(block: BlockId, at: BlockPos) -> impl Bundle {
    let random = |reach: f32| Vec3::from([(); 3].map(|()| rand::random_range(-reach..reach)));
    let outwards = random(SCATTER);
    (
        Chip { velocity: (outwards + Vec3::Y / 2.0) * SPEED, life: rand::random_range(LIVES) },
        LooseBlock::new(block),
        Position(I64Vec3::from(at).as_dvec3() + 0.5 + outwards.as_dvec3()),
        Transform::from_rotation(Quat::from_scaled_axis(random(std::f32::consts::PI)))
            .with_scale(Vec3::splat(SIZE)),
    )
}

pub(super) fn fly(
    mut commands: Commands,
    time: Res<Time>,
    nearby: Res<Nearby>,
    mut chips: Query<(Entity, &mut Chip, &mut Position, &mut Transform)>,
) {
    let seconds = time.delta_secs();
    for (entity, mut chip, mut position, mut transform) in &mut chips {
        chip.velocity.y -= GRAVITY * seconds;
        let next = position.0 + (chip.velocity * seconds).as_dvec3();
        if nearby.get(BlockPos::containing(next)).is_some_and(BlockId::is_firm) {
            chip.velocity *= BOUNCE;
        } else {
            position.0 = next;
        }
        chip.life -= seconds;
        transform.scale = Vec3::splat(SIZE * (chip.life / DWINDLING).min(1.0));
        if chip.life <= 0.0 {
            commands.entity(entity).despawn();
        }
    }
}

pub(super) fn chip_off(
    mut commands: Commands,
    mut changes: MessageReader<BlockChanged>,
    chips: Query<(), With<Chip>>,
) {
    let mut count = chips.count();
    for change in changes.read().filter(|it| it.author == Author::Player && it.cause.is_some()) {
        let is_broken = change.after == change.before.when_removed() && !change.before.is_liquid();
        if is_broken && change.before != BlockId::AIR && count < MOST_CHIPS {
            for _ in 0..CHIPS_PER_BLOCK {
                commands.spawn(chip(change.before, change.at));
            }
            count += CHIPS_PER_BLOCK;
        }
    }
}
