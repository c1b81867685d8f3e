//! Turns the picture key and the panel's buttons into jobs.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;
use blockpath_voxel::BlockPos;

use super::PhotoMode;
use super::job::{PhotoJob, Work};
use super::queue::PhotoQueue;
use super::settings::PhotoSettings;
use crate::core::bindings::Action;
use crate::core::keyboard::Keystrokes;
use crate::core::modes::UiFocus;
use crate::core::preferences::Preferences;
use crate::core::schedule::GameSystems;
use crate::photo::props::PropSource;
use crate::photo::{Shot, Sweep};
use crate::world::land::Land;
use crate::world::view::View;

/// The size of each picture of a sweep, in pixels.
const SWEEP_SIZE: UVec2 = UVec2::new(640, 360);

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TakeSweep>().add_systems(
        Update,
        (release_on_key, sweep_on_request)
            .chain()
            .after(GameSystems::Live)
            .before(GameSystems::Effects),
    );
}

/// The player asks for pictures of one setting across its range.
#[derive(Message, Clone, Debug)]
pub struct TakeSweep(pub Sweep);

/// Orders pictures of the land as it is now.
#[derive(SystemParam)]
pub struct Shutter<'w, 's> {
    pub view: ResMut<'w, View>,
    pub settings: ResMut<'w, PhotoSettings>,
    land: Res<'w, Land>,
    /// An app that draws nothing has no meshes.
    props: Option<PropSource<'w, 's>>,
    time: Res<'w, Time>,
    windows: Query<'w, 's, &'static Window, With<PrimaryWindow>>,
    queue: ResMut<'w, PhotoQueue>,
}

impl Shutter<'_, '_> {
    /// The window's size in pixels.
    pub fn window(&self) -> Vec2 {
        self.windows.single().map_or(UVec2::ONE, Window::physical_size).max(UVec2::ONE).as_vec2()
    }

    /// A picture of just what the window shows, less the interface.
    pub fn snapshot(&mut self) {
        self.order(Work::Picture(self.timed(Shot::new(*self.view, self.window().as_uvec2()))));
    }

    /// A picture with the photo settings.
    pub fn photograph(&mut self) {
        self.order(Work::Picture(self.with_settings()));
    }

    /// A picture of each biome with the photo settings.
    pub fn album(&mut self) {
        self.order(Work::Album(self.with_settings(), self.place().column()));
    }

    /// The block of the world that the camera is in, however small it has become.
    pub fn place(&self) -> BlockPos {
        self.view.in_world(&self.land).pose.block()
    }

    pub fn order(&mut self, work: Work) {
        let props = self.props.as_ref().map(PropSource::copy).unwrap_or_default();
        self.queue.accept(PhotoJob::new(work, &self.land, props));
    }

    fn with_settings(&self) -> Shot {
        self.timed(self.settings.shot(*self.view, self.window()))
    }

    fn timed(&self, shot: Shot) -> Shot {
        Shot { seconds: self.time.elapsed_secs(), ..shot }
    }
}

/// Key events are counted one by one, since several may come within a slow frame.
fn release_on_key(
    strokes: Res<Keystrokes>,
    focus: Res<UiFocus>,
    mode: Res<PhotoMode>,
    preferences: Res<Preferences>,
    mut shutter: Shutter,
) {
    let untyped = strokes.all.iter().filter(|it| it.event.text.is_none() || !focus.keyboard);
    for _ in untyped.filter(|it| it.begins(Action::Picture, &preferences.controls.keys)) {
        if mode.is_on() { shutter.photograph() } else { shutter.snapshot() }
    }
}

fn sweep_on_request(mut requests: MessageReader<TakeSweep>, mut shutter: Shutter) {
    for TakeSweep(sweep) in requests.read().cloned() {
        let shot = shutter.timed(Shot::new(*shutter.view, SWEEP_SIZE));
        shutter.order(Work::Sweep(shot, sweep));
    }
}
