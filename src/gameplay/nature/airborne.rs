//! Brings down whatever is in the air, so that leaving a land loses no block.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use blockpath_voxel::{BlockPos, MAX_HEIGHT};

use super::Falling;
use crate::gameplay::building::History;
use crate::gameplay::physics::Thrown;
use crate::world::land::Land;

/// The blocks that fall or have been thrown, and so are in no chunk.
#[derive(SystemParam)]
pub struct Airborne<'w> {
    falling: ResMut<'w, Falling>,
    thrown: ResMut<'w, Thrown>,
    history: Res<'w, History>,
}

impl Airborne<'_> {
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.falling.0.is_empty() && self.thrown.blocks().next().is_none()
    }

    /// Puts each in `land`, straight under where it is.
    pub fn land_at_once(&mut self, land: &mut Land) {
        self.thrown.give_up(&mut self.falling);
        for fall in self.falling.0.drain(..).filter(|fall| !self.history.is_undone(fall.cause)) {
            land.set(resting_place(land, fall.at), fall.block, fall.author);
        }
    }
}

fn resting_place(land: &Land, mut at: BlockPos) -> BlockPos {
    let mut block = land.reader();
    at.y = at.y.min(land.heights().end - 1);
    // Inside a block there may be no end to the air, or to the rock.
    at.y -=
        (1..MAX_HEIGHT).take_while(|down| !block(at.offset(0, -down, 0)).is_firm()).count() as i64;
    at.y += (0..MAX_HEIGHT).take_while(|&up| block(at.offset(0, up, 0)).is_firm()).count() as i64;
    at
}
