//! Hands the renderer the outline, the loose blocks, and the chips that breaking throws.

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPos};

use super::hud::Hud;
use super::{BlockChanged, Target};
use crate::game::Step;
use crate::land::Nearby;
use crate::nature::Falling;
use crate::physics::{GRAVITY, Thrown};
use crate::render::{Prop, Props};

const CHIPS_PER_BLOCK: usize = 12;
/// The most chips at once.
const MOST_CHIPS: usize = 200;
/// A new chip's side in blocks, its speed in blocks a second, and its longest life in seconds.
const CHIP_SIZE: f32 = 0.16;
const CHIP_SPEED: f32 = 7.0;
const CHIP_LIFE: f32 = 0.8;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chips>()
        .add_systems(Update, (move_chips, list_props).chain().in_set(Step::Stream));
}

#[derive(Resource, Default)]
struct Chips(Vec<Chip>);

struct Chip {
    prop: Prop,
    velocity: Vec3,
    /// The seconds that it has left.
    life: f32,
}

impl Chip {
    fn of(block: BlockId, at: BlockPos) -> Self {
        let outwards = Vec3::from_array([(); 3].map(|()| rand::random_range(-0.4..0.4)));
        let center = I64Vec3::from(at).as_dvec3() + DVec3::splat(0.5) + outwards.as_dvec3();
        Self {
            prop: Prop {
                block,
                center,
                rotation: Quat::from_scaled_axis(outwards * 8.0),
                size: CHIP_SIZE,
            },
            velocity: (outwards + Vec3::Y / 2.0) * CHIP_SPEED,
            life: CHIP_LIFE * rand::random_range(0.6..1.0),
        }
    }
}

fn move_chips(
    time: Res<Time>,
    nearby: Res<Nearby>,
    mut changes: MessageReader<BlockChanged>,
    mut chips: ResMut<Chips>,
) {
    let seconds = time.delta_secs();
    chips.0.retain_mut(|Chip { prop, velocity, life }| {
        velocity.y -= GRAVITY * seconds;
        let next = prop.center + (*velocity * seconds).as_dvec3();
        if nearby.get(BlockPos::containing(next)).is_some_and(BlockId::is_firm) {
            *velocity *= Vec3::new(0.5, -0.3, 0.5);
        } else {
            prop.center = next;
        }
        *life -= seconds;
        prop.size = CHIP_SIZE * (3.0 * *life / CHIP_LIFE).min(1.0);
        *life > 0.0
    });
    for change in changes.read().filter(|it| it.author == Author::Player && it.cause.is_some()) {
        let is_broken = change.after == change.before.when_removed() && !change.before.is_liquid();
        if is_broken && change.before != BlockId::AIR && chips.0.len() < MOST_CHIPS {
            chips.0.extend((0..CHIPS_PER_BLOCK).map(|_| Chip::of(change.before, change.at)));
        }
    }
}

fn list_props(
    hud: Hud,
    target: Res<Target>,
    chips: Res<Chips>,
    thrown: Res<Thrown>,
    falling: Res<Falling>,
    mut props: ResMut<Props>,
) {
    let thrown = thrown.blocks().map(|(block, center, rotation)| Prop {
        block,
        center,
        rotation,
        size: Thrown::SIZE,
    });
    let falling = falling.blocks().map(|(block, center)| Prop {
        block,
        center,
        rotation: Quat::IDENTITY,
        size: 1.0,
    });
    props.blocks = thrown.chain(falling).chain(chips.0.iter().map(|chip| chip.prop)).collect();
    props.outline = target.0.filter(|_| hud.aims()).map(|aim| aim.crossing.block);
}
