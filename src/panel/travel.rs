//! Jumps to far places, and the way back.

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use blockpath_voxel::ColumnPos;

use crate::camera::Pose;
use crate::land::Land;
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
    pub land: Res<'w, Land>,
    pub view: ResMut<'w, View>,
    trail: ResMut<'w, Trail>,
}

/// `pose` moved to look out over a column whose ground is at `ground`.
pub fn arrival(pose: Pose, column: ColumnPos, ground: f64) -> Pose {
    let mut pose = Pose { pitch: ARRIVAL_PITCH, ..pose };
    pose.move_to(DVec3::new(column.x as f64 + 0.5, ground + ARRIVAL_HEIGHT, column.z as f64 + 0.5));
    pose
}

impl Traveller<'_> {
    pub fn column(&self) -> ColumnPos {
        self.view.pose.block().column()
    }

    pub fn go_to(&mut self, column: ColumnPos) {
        self.mark();
        self.view.pose = arrival(self.view.pose, column, self.land.ground_height(column));
    }

    /// Remembers this place as the one to go back to.
    pub fn mark(&mut self) {
        self.trail.0.push(self.view.pose);
    }

    pub fn can_go_back(&self) -> bool {
        !self.trail.0.is_empty()
    }

    pub fn go_back(&mut self) {
        let Some(pose) = self.trail.0.pop() else { return };
        // The world may have changed since.
        let (column, buried) =
            (pose.block().column(), self.land.surroundings(pose.eye).underground);
        let ground = self.land.ground_height(column);
        self.view.pose = if buried { arrival(pose, column, ground) } else { pose };
    }
}
