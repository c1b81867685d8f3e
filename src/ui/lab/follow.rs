//! Makes the land that the lab asks for, off the main thread, and finds the player a place in it.

use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use blockpath_voxel::{Footprint, Underground};

use super::{Blueprint, Lab};
use crate::core::camera::Pose;
use crate::core::job;
use crate::world::land::Land;
use crate::world::view::View;

/// How far over new ground a buried camera is lifted, in blocks, unless a tree is taller.
const LIFT: f64 = 28.0;
/// How far over a tree a camera is lifted, in blocks.
const HEADROOM: f64 = 3.0;

#[derive(Default)]
pub struct Following {
    /// The world of the land when it was last looked at.
    shown: Option<Blueprint>,
    /// The land that is being replaced, and the work on the next.
    making: Option<(Land, Task<Made>)>,
}

/// A new land, and a view of it for a small player who cannot stay at their path.
type Made = (Land, Option<Pose>);

/// Keeps [`Land`] and [`Lab`] alike, whichever of them changes.
pub fn follow_lab(
    mut lab: ResMut<Lab>,
    mut land: ResMut<Land>,
    mut view: ResMut<View>,
    mut following: Local<Following>,
) {
    let Following { shown, making } = &mut *following;
    let world = Blueprint::of(&land.generator);
    if shown.replace(world.clone()).is_some_and(|shown| shown != world) {
        lab.adopt(&land.generator);
    }
    making.take_if(|(old, _)| !old.has_place_of(&land));
    if let Some((made, viewpoint)) = making.as_mut().and_then(|(_, task)| check_ready(task)) {
        if made.depth() == 0 {
            view.pose = lifted(land.in_world(view.pose), &land, &made);
        }
        viewpoint.inspect(|&viewpoint| view.pose.stand_as(viewpoint));
        (*shown, *making) = (Some(Blueprint::of(&made.generator)), None);
        *land = made;
    }
    if making.is_none() && shown.as_ref() != Some(lab.blueprint()) {
        let (wanted, old, pose) = (lab.blueprint().clone(), land.clone(), view.pose);
        *making = Some((land.clone(), job::spawn(move || make(wanted, &old, pose))));
    }
}

fn make(Blueprint { seed, recipe }: Blueprint, old: &Land, pose: Pose) -> Made {
    let (land, column) = (Land::new(seed, recipe), old.in_world(pose).block().column());
    // The first look at the ground works out its rivers, which no frame should wait for.
    let ground = column.at(land.ground_height(column).round() as i64 - 1);
    let Some(path) = old.nest().path() else { return (land, None) };
    if seed == old.generator.seed() {
        return (land.inside(Some(&path)).unwrap_or(land), None);
    }
    // In another seed the same path could lie in the sky, so a small player goes down afresh.
    match land.nest().enter(ground).and_then(|nest| nest.descend(old.depth() - 1)) {
        Ok(nest) => {
            let inside = land.at_depth_of(nest);
            let viewpoint = inside.spawn();
            (inside, Some(viewpoint))
        }
        Err(_) => (land, None),
    }
}

/// Lifts a camera that the new land would bury, or leave in a tree. One that was in a cave or under
/// water stays there for as long as the seed does, so that caves can be tuned from inside.
fn lifted(mut pose: Pose, old: &Land, new: &Land) -> Pose {
    let column = pose.block().column();
    let meant_to_be_below =
        old.generator.seed() == new.generator.seed() && pose.eye.y < old.ground_height(column);
    if meant_to_be_below {
        return pose;
    }
    let ground = new.ground_height(column);
    if pose.eye.y < ground + 1.0 {
        pose.move_to(pose.eye.with_y(ground + LIFT));
    }
    let footprint = Footprint::of_blocks(column, 1, 1);
    let blocks = new.landscape().generate(footprint, Underground::Whole).volume;
    let is_firm = |y: &i32| blocks.voxel(0, *y, 0).is_firm();
    if is_firm(&(pose.block().y as i32))
        && let Some(top) = blocks.heights().rev().find(is_firm)
    {
        pose.move_to(pose.eye.with_y(f64::from(top + 1) + HEADROOM));
    }
    pose
}
