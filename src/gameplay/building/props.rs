//! Hands the loose blocks to the renderer.

use bevy::prelude::*;
use blockpath_terrain::Position;

use crate::gameplay::physics::LooseBlock;
use crate::render::{Prop, Props};

pub(super) fn list_props(
    blocks: Query<(&LooseBlock, &Position, &Transform)>,
    mut props: ResMut<Props>,
) {
    let prop = |(loose, position, transform): (&LooseBlock, &Position, &Transform)| Prop {
        block: loose.block,
        center: position.0,
        rotation: transform.rotation,
        size: transform.scale.x,
        sky_light: loose.sky_light,
    };
    props.blocks = blocks.iter().map(prop).collect();
}
