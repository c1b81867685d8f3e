//! Jumps to far places, and the way back.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use blockpath_voxel::ColumnPos;

use crate::camera::Pose;
use crate::land::Land;
use crate::player::Gait;
use crate::view::View;

/// How far over the ground a jump ends, in blocks.
const ARRIVAL_HEIGHT: f64 = 48.0;
/// How a jump leaves the camera looking, in degrees.
const ARRIVAL_PITCH: f32 = -18.0;

/// Where each jump started, oldest first.
#[derive(Resource, Default)]
pub struct Trail(pub Vec<Pose>);

/// Moves the camera by jumps.
#[derive(SystemParam)]
pub struct Traveller<'w> {
    pub land: ResMut<'w, Land>,
    view: ResMut<'w, View>,
    gait: ResMut<'w, Gait>,
    trail: ResMut<'w, Trail>,
}

/// A camera in the world's own coordinates, however far it has shrunk into `land`.
pub fn in_world(land: &Land, pose: Pose) -> Pose {
    Pose { eye: land.nest().in_world(pose.eye), ..pose }
}

/// Brings a player who has shrunk back to full size.
pub fn leave_blocks(land: &mut ResMut<Land>) {
    if land.depth() > 0 {
        **land = land.at_depth_of(land.edited_nest().top());
    }
}

/// `pose` moved to look out over a column whose ground is at `ground`.
pub fn arrival(pose: Pose, column: ColumnPos, ground: f64) -> Pose {
    let mut pose = Pose { pitch: ARRIVAL_PITCH, ..pose };
    pose.move_to(DVec3::new(column.x as f64 + 0.5, ground + ARRIVAL_HEIGHT, column.z as f64 + 0.5));
    pose
}

impl Traveller<'_> {
    pub fn pose(&self) -> Pose {
        in_world(&self.land, self.view.pose)
    }

    pub fn column(&self) -> ColumnPos {
        self.pose().block().column()
    }

    pub fn go_to(&mut self, column: ColumnPos) {
        self.mark();
        leave_blocks(&mut self.land);
        self.view.pose = arrival(self.view.pose, column, self.land.ground_height(column));
    }

    /// Gets ready for a jump: remembers this place as the one to go back to, and takes off.
    pub fn mark(&mut self) {
        let pose = self.pose();
        self.trail.0.push(pose);
        *self.gait = Gait::Flying;
    }

    pub fn can_go_back(&self) -> bool {
        !self.trail.0.is_empty()
    }

    pub fn go_back(&mut self) {
        let Some(pose) = self.trail.0.pop() else { return };
        leave_blocks(&mut self.land);
        // The world may have changed since.
        let (column, buried) =
            (pose.block().column(), self.land.surroundings(pose.eye).underground);
        let ground = self.land.ground_height(column);
        self.view.pose = if buried { arrival(pose, column, ground) } else { pose };
    }
}
