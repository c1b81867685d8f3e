//! Shrinks and grows the player on request. A worker plans each zoom, since that opens blocks.

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use blockpath_voxel::BlockPath;
use blockpath_worldgen::nest::Nest;

use super::glide::Glide;
use crate::core::bindings::Action;
use crate::core::camera::Pose;
use crate::core::job;
use crate::core::notice::Notice;
use crate::gameplay::player::Intent;
use crate::world::land::{Land, outwards};
use crate::world::view::View;

/// Asks for a change of size.
#[derive(Message, Clone, Debug, PartialEq)]
pub enum Resize {
    /// One level down, into the block in the crosshair.
    Shrink,
    /// Up to this depth.
    GrowTo(usize),
    /// Straight to a fine view inside this block.
    Enter(BlockPath),
}

/// The zoom that is under way.
#[derive(Resource, Default)]
pub struct Zoom {
    planning: Option<Planning>,
    glide: Option<Glide>,
}

struct Planning {
    request: Resize,
    /// The land and the eye that it starts from.
    land: Land,
    eye: DVec3,
    task: Task<Plan>,
}

enum Plan {
    Glide(Glide),
    Jump(Nest, Pose),
    Stay(Option<Notice>),
}

impl Zoom {
    /// Where the blocks must stay open while the camera glides.
    pub fn focus(&self) -> Option<DVec3> {
        self.glide.as_ref().map(|glide| glide.eyes[0])
    }

    /// Whether it waits for a worker.
    pub fn is_planning(&self) -> bool {
        self.planning.is_some()
    }
}

/// Turns keys into requests. A key that is still held when its zoom ends asks for the next.
pub(super) fn read_keys(
    intent: Res<Intent>,
    zoom: Res<Zoom>,
    land: Res<Land>,
    mut requests: MessageWriter<Resize>,
) {
    let ended = zoom.glide.as_ref().filter(|glide| glide.has_ended()).map(|glide| glide.growing);
    let asks =
        |action, growing| intent.begins(action) || intent.holds(action) && ended == Some(growing);
    let depth = land.depth() - usize::from(ended == Some(true));
    if asks(Action::Shrink, false) {
        requests.write(Resize::Shrink);
    } else if asks(Action::Grow, true) && depth > 0 {
        requests.write(Resize::GrowTo(depth - 1));
    }
}

pub(super) fn end_glide(mut zoom: ResMut<Zoom>, mut land: ResMut<Land>, mut view: ResMut<View>) {
    if let Some(glide) = zoom.glide.take_if(|glide| glide.has_ended())
        && glide.growing
        && let Some((parent, eye)) = outwards(&land.edited_nest(), glide.eyes[1]).nth(1)
    {
        (*land, view.pose.eye) = (land.at_depth_of(parent), eye);
    }
}

pub(super) fn plan(
    mut requests: MessageReader<Resize>,
    mut zoom: ResMut<Zoom>,
    land: Res<Land>,
    view: Res<View>,
) {
    let is_free = zoom.glide.is_none() && !zoom.is_planning();
    let asked = requests.read().last().filter(|it| is_free || matches!(it, Resize::Enter(_)));
    let is_stale =
        |it: &mut Planning| !it.land.has_place_of(&land) || !it.land.edits.is_same(&land.edits);
    let again = zoom.planning.take_if(is_stale).map(|stale| stale.request);
    if let Some(request) = asked.cloned().or(again) {
        let (work, start, pose) = (request.clone(), land.clone(), view.pose);
        let task = job::spawn(move || work.plan(&start, pose));
        zoom.planning = Some(Planning { request, land: land.clone(), eye: pose.eye, task });
        zoom.glide = None;
    }
}

pub(super) fn follow_plan(
    mut zoom: ResMut<Zoom>,
    mut land: ResMut<Land>,
    mut view: ResMut<View>,
    mut notices: MessageWriter<Notice>,
) {
    let Some(plan) = zoom.planning.as_mut().and_then(|it| check_ready(&mut it.task)) else {
        return;
    };
    zoom.planning = None;
    match plan {
        Plan::Glide(glide) => {
            if glide.nest.depth() != land.depth() {
                *land = land.at_depth_of(glide.nest.clone());
            }
            (view.pose.eye, zoom.glide) = (glide.eye(), Some(glide));
        }
        Plan::Jump(nest, viewpoint) => {
            *land = land.at_depth_of(nest);
            view.pose.stand_as(viewpoint);
        }
        Plan::Stay(why) => _ = notices.write_batch(why),
    }
}

/// Only inside a block can heights be negative.
pub(super) fn stay_over_bottom(land: Res<Land>, mut view: ResMut<View>) {
    view.pose.eye.y = view.pose.eye.y.max(land.heights().start as f64);
}

pub(super) fn glide(
    time: Res<Time>,
    land: Res<Land>,
    mut zoom: ResMut<Zoom>,
    mut view: ResMut<View>,
) {
    // The eye waits where its glide will begin.
    if let Some(planning) = zoom.planning.as_ref().filter(|it| it.land.has_place_of(&land)) {
        view.pose.eye = planning.eye;
    }
    zoom.glide.take_if(|glide| land.nest().offset_to(&glide.nest) != Some(I64Vec3::ZERO));
    if let Some(glide) = &mut zoom.glide {
        glide.advance(time.delta_secs(), &mut view.pose);
    }
}

impl Resize {
    fn plan(&self, land: &Land, pose: Pose) -> Plan {
        match self {
            Self::Shrink => Glide::shrinking(land, pose)
                .map_or_else(|why| Plan::Stay(Some(Notice::info(why))), Plan::Glide),
            &Self::GrowTo(depth) => {
                Glide::growing(land, pose.eye, depth).map_or(Plan::Stay(None), Plan::Glide)
            }
            Self::Enter(path) => match land.inside(Some(path)) {
                Ok(inside) => Plan::Jump(inside.nest().clone(), inside.spawn()),
                Err(error) => Plan::Stay(Some(Notice::trouble(error))),
            },
        }
    }
}
