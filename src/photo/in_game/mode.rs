//! Photo mode: the interface steps aside, and a slow, smooth camera takes the player's place.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use crate::core::bindings::Action;
use crate::core::modes::{CameraMode, Menu, PanelHidden, is_photographing};
use crate::core::schedule::GameSystems;
use crate::gameplay::player::{CREEP, Intent};
use crate::world::land::Land;
use crate::world::view::View;

/// The fields of view that the wheel and the slider reach, in degrees.
pub const FIELDS_OF_VIEW: RangeInclusive<f32> = 8.0..=120.0;
/// How much one notch of the wheel narrows the view.
const ZOOM_STEP: f32 = 1.08;
/// The time that most of a change of velocity takes, and most of a turn, in seconds.
const TRAVEL_EASING: f32 = 0.45;
const TURN_EASING: f32 = 0.18;
/// Turning is as quick as in play at this field of view, in degrees, and slower in proportion.
const FULL_TURN_VIEW: f32 = 140.0;

pub(super) fn plugin(app: &mut App) {
    let steps = (enter_or_leave, close_menus.run_if(is_photographing), glide, level_out).chain();
    app.init_resource::<PhotoMode>()
        .configure_sets(Update, GameSystems::Move.run_if(not(is_photographing)))
        .add_systems(Update, steps.after(GameSystems::Input).before(GameSystems::Move));
}

/// Whether the player is behind the camera, and how they have set it up.
#[derive(Resource)]
pub struct PhotoMode {
    /// Setting this enters or leaves the mode in the next frame.
    pub(crate) wanted: bool,
    pub(crate) shows_card: bool,
    pub(crate) shows_thirds: bool,
    /// In blocks a second.
    pub(crate) speed: f32,
    visit: Option<Visit>,
}

/// One stay in photo mode.
struct Visit {
    /// What to go back to.
    view_before: View,
    panel_was_hidden: bool,
    velocity: Vec3,
    /// The degrees that are still to be turned.
    turn: Vec2,
}

impl Default for PhotoMode {
    fn default() -> Self {
        Self { wanted: false, shows_card: true, shows_thirds: true, speed: 6.0, visit: None }
    }
}

impl PhotoMode {
    /// Whether it has the camera. The player then neither moves nor builds.
    pub fn is_on(&self) -> bool {
        self.visit.is_some()
    }

    /// Leaves at once, keeping the view as it is.
    pub(super) fn abandon(&mut self, panel: &mut PanelHidden) {
        self.wanted = false;
        panel.0 = self.visit.take().map_or(panel.0, |visit| visit.panel_was_hidden);
    }
}

fn enter_or_leave(
    intent: Res<Intent>,
    land: Res<Land>,
    mut mode: ResMut<PhotoMode>,
    mut view: ResMut<View>,
    mut panel: ResMut<PanelHidden>,
    mut camera: ResMut<CameraMode>,
) {
    mode.wanted ^= intent.begins(Action::Photo);
    if let Some(visit) = mode.visit.as_mut().filter(|_| land.is_changed()) {
        // The old place may be buried now, or count in blocks of another size.
        visit.view_before.pose.stand_as(view.pose);
    }
    match (&mode.visit, mode.wanted) {
        (None, true) => {
            let panel_was_hidden = std::mem::replace(&mut panel.0, true);
            let (velocity, turn) = default();
            mode.visit = Some(Visit { view_before: *view, panel_was_hidden, velocity, turn });
            mode.shows_card = true;
        }
        (Some(visit), false) => {
            (view.pose, view.weather) = (visit.view_before.pose, visit.view_before.weather);
            mode.abandon(&mut panel);
        }
        // Whatever would bring the panel back shows or hides the card instead.
        (Some(_), true) => mode.shows_card ^= !std::mem::replace(&mut panel.0, true),
        (None, false) => {}
    }
    camera.set_if_neq(if mode.is_on() { CameraMode::Photo } else { CameraMode::Player });
}

/// Esc then only frees the mouse for the card.
fn close_menus(mut menu: ResMut<Menu>) {
    menu.set_if_neq(Menu::Closed);
}

fn glide(
    time: Res<Time>,
    mut mode: ResMut<PhotoMode>,
    mut intent: ResMut<Intent>,
    mut view: ResMut<View>,
) {
    let PhotoMode { visit: Some(visit), speed, .. } = &mut *mode else { return };
    let (intent, pose, seconds) = (std::mem::take(&mut *intent), &mut view.pose, time.delta_secs());

    if intent.scroll != 0.0 {
        let (narrowest, widest) = FIELDS_OF_VIEW.into_inner();
        pose.field_of_view =
            (pose.field_of_view / ZOOM_STEP.powf(intent.scroll)).clamp(narrowest, widest);
    }
    visit.turn += intent.turn * pose.field_of_view / FULL_TURN_VIEW;
    let turn = visit.turn * (1.0 - (-seconds / TURN_EASING).exp());
    visit.turn -= turn;
    pose.turn(turn);

    let wanted = pose.heading(intent.travel) * *speed;
    visit.velocity.smooth_nudge(&wanted, 1.0 / TRAVEL_EASING, seconds);
    if visit.velocity.length() > CREEP {
        pose.move_to(pose.eye + (visit.velocity * seconds).as_dvec3());
    }
}

/// An opened picture may leave the camera leaning. It rights itself as the player moves on.
fn level_out(time: Res<Time>, intent: Res<Intent>, mut view: ResMut<View>) {
    const DEGREES_A_SECOND: f32 = 90.0;
    if view.pose.roll != 0.0 && (intent.travel != Vec3::ZERO || intent.turn != Vec2::ZERO) {
        let most = DEGREES_A_SECOND * time.delta_secs();
        view.pose.roll -= view.pose.roll.clamp(-most, most);
    }
}
