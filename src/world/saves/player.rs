//! The player, as a save holds them.

use std::str::FromStr;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use blockpath_terrain::Hour;
use blockpath_voxel::{BlockPath, BlockPos};
use blockpath_worldgen::nest::Nest;
use serde::{Deserialize, Serialize};

use crate::core::camera::Pose;
use crate::world::land::Land;
use crate::world::player::{Gait, Hotbar};
use crate::world::view::View;

/// The player and the hour. Unknown fields are skipped, and missing ones take their defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedPlayer {
    /// Where the eye is.
    pub at: [f64; 3],
    /// The path that `at` is measured from, while the player is inside a block.
    pub anchor: Option<BlockPath>,
    /// In degrees.
    pub yaw: f32,
    /// In degrees.
    pub pitch: f32,
    /// The time of day.
    pub hour: Hour,
    /// Whether they walk or fly.
    pub gait: Gait,
    /// The blocks at hand.
    pub hotbar: Hotbar,
}

/// The player in the running game.
#[derive(SystemParam)]
pub(super) struct Player<'w, 's> {
    view: ResMut<'w, View>,
    gait: Single<'w, 's, &'static mut Gait>,
    hotbar: Single<'w, 's, &'static mut Hotbar>,
}

impl SavedPlayer {
    /// A player who flies at `view` in `land`, with the usual blocks at hand.
    pub fn at(view: &View, land: &Land) -> Self {
        let Pose { eye, yaw, pitch, .. } = view.pose;
        Self {
            at: eye.into(),
            anchor: land.nest().path(),
            yaw,
            pitch,
            hour: view.weather.hour,
            ..default()
        }
    }

    /// Puts the camera where they were, at their hour.
    pub fn place(&self, view: &mut View) {
        view.pose.move_to(self.at.into());
        (view.pose.yaw, view.pose.pitch) = (self.yaw, self.pitch.clamp(-90.0, 90.0));
        view.weather.hour = self.hour;
    }

    /// The block of the world that they are in.
    pub(super) fn block(&self) -> BlockPos {
        let anchor = self.anchor.as_ref().and_then(BlockPath::block);
        anchor.unwrap_or(BlockPos::containing(self.at.into()))
    }

    pub(super) fn check(&self) -> Result<(), String> {
        let mut numbers = self.at.into_iter().chain([self.yaw, self.pitch].map(f64::from));
        let is_in_a_block = self.anchor.iter().all(|path| Nest::check(path).is_ok());
        let is_sound =
            numbers.all(f64::is_finite) && is_in_a_block && self.hotbar.chosen < Hotbar::SLOTS;
        is_sound.then_some(()).ok_or_else(|| "a number is out of range".to_owned())
    }
}

impl FromStr for SavedPlayer {
    type Err = String;

    /// Reads the RON that a save holds.
    fn from_str(text: &str) -> Result<Self, String> {
        let player: Self = ron::from_str(text).map_err(|error| error.to_string())?;
        player.check().map(|()| player)
    }
}

impl Player<'_, '_> {
    pub fn saved(&self, land: &Land) -> SavedPlayer {
        SavedPlayer {
            gait: **self.gait,
            hotbar: self.hotbar.clone(),
            ..SavedPlayer::at(&self.view, land)
        }
    }

    pub fn restore(&mut self, saved: &SavedPlayer) {
        saved.place(&mut self.view);
        self.equip(saved);
    }

    pub fn equip(&mut self, saved: &SavedPlayer) {
        (**self.gait, **self.hotbar) = (saved.gait, saved.hotbar.clone());
    }
}
