//! Jumps to far places, and the way back.
//!
//! The first look at a far place works out its rivers, so a worker finds where each jump ends.

use std::collections::VecDeque;

use bevy::ecs::system::SystemParam;
use bevy::math::DVec3;
use bevy::prelude::*;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::find::find;

use super::lab::{Blueprint, Lab, follow_lab};
use super::widgets::{distance, title};
use crate::core::camera::Pose;
use crate::core::job;
use crate::core::notice::Notice;
use crate::core::schedule::LandChangeSystems;
use crate::gameplay::player::Gait;
use crate::world::land::Land;
use crate::world::view::View;

/// How far over the ground a jump ends, in blocks.
const ARRIVAL_HEIGHT: f64 = 48.0;
/// How a jump leaves the camera looking, in degrees.
const ARRIVAL_PITCH: f32 = -18.0;
/// How many jumps can be retraced.
const MOST_JUMPS: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Journey>()
        .add_systems(PreUpdate, travel.after(follow_lab).in_set(LandChangeSystems::Panel));
}

/// Where a jump goes, in the world that the lab has asked for.
#[derive(Clone)]
pub enum Destination {
    /// Over a column.
    Over(ColumnPos),
    /// Over the nearest place in the biome of this name.
    Biome(String),
    /// To just this view.
    View(Pose),
    /// To where an earlier jump began.
    Back(Pose),
}

/// The camera at the end of a jump, and what to tell the player there.
type Arrival = anyhow::Result<(Pose, Option<Notice>)>;

#[derive(Resource, Default)]
struct Journey {
    /// Where each jump began, oldest first.
    trail: VecDeque<Pose>,
    destination: Option<Destination>,
    /// The search for its end, and the world that is searched.
    scouting: Option<(Blueprint, Task<Arrival>)>,
}

/// Asks for jumps.
#[derive(SystemParam)]
pub struct Traveller<'w> {
    pub land: Res<'w, Land>,
    view: Res<'w, View>,
    journey: ResMut<'w, Journey>,
}

impl Traveller<'_> {
    /// The camera in the world's own coordinates.
    pub fn pose(&self) -> Pose {
        self.land.in_world(self.view.pose)
    }

    pub fn column(&self) -> ColumnPos {
        self.pose().block().column()
    }

    /// Starts a jump, in place of any that is under way.
    pub fn go(&mut self, destination: Destination) {
        (self.journey.destination, self.journey.scouting) = (Some(destination), None);
    }

    pub fn is_under_way(&self) -> bool {
        self.journey.destination.is_some()
    }

    pub fn can_go_back(&self) -> bool {
        !self.journey.trail.is_empty()
    }

    /// Starts to retrace the last jump, and tells where that began.
    pub fn go_back(&mut self) -> Option<Pose> {
        self.journey.trail.pop_back().inspect(|&pose| self.go(Destination::Back(pose)))
    }
}

fn travel(
    lab: Res<Lab>,
    mut journey: ResMut<Journey>,
    mut land: ResMut<Land>,
    mut view: ResMut<View>,
    mut gait: Single<&mut Gait>,
    mut notices: MessageWriter<Notice>,
) {
    let Journey { trail, destination: Some(destination), scouting } = &mut *journey else { return };
    let (world, here) = (Blueprint::of(&land.generator), land.in_world(view.pose));
    if world != *lab.blueprint() {
        return;
    }
    scouting.take_if(|(searched, _)| *searched != world);
    let (_, task) = scouting.get_or_insert_with(|| {
        let (destination, land) = (destination.clone(), land.at_full_size());
        (world, job::spawn(move || destination.reach(&land, here)))
    });
    match check_ready(task) {
        None => return,
        Some(Err(error)) => _ = notices.write(Notice::trouble(error)),
        Some(Ok((pose, notice))) => {
            if !matches!(destination, Destination::Back(_)) {
                trail.push_back(here);
                trail.drain(..trail.len().saturating_sub(MOST_JUMPS));
                **gait = Gait::Flying;
            }
            if land.depth() > 0 {
                *land = land.at_full_size();
            }
            view.pose = pose;
            notices.write_batch(notice);
        }
    }
    (journey.destination, journey.scouting) = (None, None);
}

impl Destination {
    fn reach(self, land: &Land, from: Pose) -> Arrival {
        let is_buried = |pose: Pose| land.surroundings(pose.eye).underground;
        Ok(match self {
            Self::Over(column) => (over(land, column, from), None),
            // The world may have changed since.
            Self::Back(pose) if is_buried(pose) => (over(land, pose.block().column(), pose), None),
            Self::Back(pose) => (pose, None),
            Self::View(pose) => {
                // Otherwise the first frame there would take that first look.
                land.ground_height(pose.block().column());
                (pose, None)
            }
            Self::Biome(name) => {
                let (generator, start) = (&land.generator, from.block().column());
                let place = find(generator, generator.recipe().biome_named(&name)?, start)?;
                let way = ((place.x - start.x) as f64).hypot((place.z - start.z) as f64);
                let words = format!("{}, {} from where you were", title(&name), distance(way));
                (over(land, place.column(), from), Some(Notice::info(words)))
            }
        })
    }
}

/// `pose` moved to look out over a column.
fn over(land: &Land, column: ColumnPos, pose: Pose) -> Pose {
    let height = land.ground_height(column) + ARRIVAL_HEIGHT;
    let mut pose = Pose { pitch: ARRIVAL_PITCH, ..pose };
    pose.move_to(DVec3::new(column.x as f64 + 0.5, height, column.z as f64 + 0.5));
    pose
}
