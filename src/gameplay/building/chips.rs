//! The chips that fly from a broken block.

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPos};

use super::BlockChanged;
use crate::gameplay::physics::GRAVITY;
use crate::world::land::Nearby;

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

#[derive(Resource, Default)]
pub(super) struct Chips(pub Vec<Chip>);

pub(super) struct Chip {
    pub block: BlockId,
    pub center: DVec3,
    pub rotation: Quat,
    velocity: Vec3,
    /// The seconds that it has left.
    life: f32,
}

impl Chip {
    fn of(block: BlockId, at: BlockPos) -> Self {
        let random = |reach: f32| Vec3::from([(); 3].map(|()| rand::random_range(-reach..reach)));
        let outwards = random(SCATTER);
        Self {
            block,
            center: I64Vec3::from(at).as_dvec3() + 0.5 + outwards.as_dvec3(),
            rotation: Quat::from_scaled_axis(random(std::f32::consts::PI)),
            velocity: (outwards + Vec3::Y / 2.0) * SPEED,
            life: rand::random_range(LIVES),
        }
    }

    /// Its side, in blocks.
    pub fn size(&self) -> f32 {
        SIZE * (self.life / DWINDLING).min(1.0)
    }
}

pub(super) fn fly(time: Res<Time>, nearby: Res<Nearby>, mut chips: ResMut<Chips>) {
    let seconds = time.delta_secs();
    chips.0.retain_mut(|Chip { center, velocity, life, .. }| {
        velocity.y -= GRAVITY * seconds;
        let next = *center + (*velocity * seconds).as_dvec3();
        if nearby.get(BlockPos::containing(next)).is_some_and(BlockId::is_firm) {
            *velocity *= BOUNCE;
        } else {
            *center = next;
        }
        *life -= seconds;
        *life > 0.0
    });
}

pub(super) fn chip_off(mut changes: MessageReader<BlockChanged>, mut chips: ResMut<Chips>) {
    for change in changes.read().filter(|it| it.author == Author::Player && it.cause.is_some()) {
        let is_broken = change.after == change.before.when_removed() && !change.before.is_liquid();
        if is_broken && change.before != BlockId::AIR && chips.0.len() < MOST_CHIPS {
            chips.0.extend((0..CHIPS_PER_BLOCK).map(|_| Chip::of(change.before, change.at)));
        }
    }
}
