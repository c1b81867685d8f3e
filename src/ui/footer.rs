//! The foot of the side panel: what is wrong, where the player is, and how the game is running.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Frame, Label, Sense, Ui, vec2};
use blockpath_terrain::Terrain;
use blockpath_voxel::BlockPos;

use super::Overlays;
use super::lab::Lab;
use super::theme::{ACCENT, FAINT, INK, RAISED, TROUBLE, TROUBLE_PAPER};
use super::widgets::{biome_title, note, row, shortened};
use crate::core::bindings::Action;
use crate::core::notice::Notice;
use crate::gameplay::player::FlightSpeed;
use crate::ui::key_names::KeyNames;
use crate::world::land::Land;
use crate::world::view::View;

/// The frame time is the mean over this many seconds, so that it can be read.
const READING_PERIOD: f32 = 0.5;

/// What the footer reports.
#[derive(SystemParam)]
pub(super) struct Gauges<'w, 's> {
    land: Res<'w, Land>,
    view: Res<'w, View>,
    speed: Single<'w, 's, &'static FlightSpeed>,
    terrain: Query<'w, 's, &'static Terrain>,
    time: Res<'w, Time<Real>>,
    frames: Local<'s, FrameClock>,
    /// The camera's block and its path, which takes long to write from far down.
    path: Local<'s, Option<(BlockPos, String)>>,
}

#[derive(Default)]
struct FrameClock {
    seconds: f32,
    frames: f32,
    milliseconds: f32,
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut gauges: Gauges,
    mut lab: ResMut<Lab>,
    mut overlays: ResMut<Overlays>,
    keys: KeyNames,
    mut notices: MessageWriter<Notice>,
) {
    show_problem(ui, &mut lab);
    ui.scope(|ui| gauges.show(ui));
    ui.horizontal(|ui| {
        let Overlays { map, inspector, help } = &mut *overlays;
        let toggle = |ui: &mut Ui, on: &mut bool, name: &str, help: &str, action| {
            *on ^= ui
                .add(Button::new(name).selected(*on))
                .on_hover_text(keys.after(help, action))
                .clicked();
        };
        toggle(ui, map, "Map", "Open the map", Action::Map);
        toggle(
            ui,
            inspector,
            "Inspect",
            "Point at a block to see why it is there",
            Action::Inspect,
        );
        toggle(ui, help, "Help", "Show the keys", Action::Help);
        let copy = Button::new("Copy command").min_size(vec2(ui.available_width(), 0.0));
        if ui.add(copy).on_hover_text("A command line that opens this very view").clicked() {
            let copied = lab
                .blueprint()
                .command(&gauges.view, gauges.land.nest().path())
                .map(|it| ui.ctx().copy_text(it));
            let done = |()| Notice::info("Copied a command that opens this view");
            notices.write(copied.map_or_else(Notice::trouble, done));
        }
    });
}

fn show_problem(ui: &mut Ui, lab: &mut Lab) {
    // It always takes its place among the widgets, so that those after it keep their identity.
    let Some(problem) = lab.problem.clone() else { return ui.skip_ahead_auto_ids(1) };
    let frame = Frame::new().fill(TROUBLE_PAPER).corner_radius(5).inner_margin(8);
    frame.show(ui, |ui| {
        ui.add(Label::new(note(problem).color(TROUBLE)).wrap());
        if row(ui, "The last good world stays.", |ui| ui.button("Keep it").clicked()).inner {
            lab.revert();
        }
    });
}

impl Gauges<'_, '_> {
    fn show(&mut self, ui: &mut Ui) {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.y, spacing.interact_size.y) = (2.0, 14.0);
        let line = |ui: &mut Ui, ink, left: String, right: String| {
            let small = |text| note(text).color(ink);
            row(ui, small(left), |ui| ui.add(Label::new(small(right)).truncate())).response
        };
        let (block, generator) = (self.land.in_world(self.view.pose).block(), &self.land.generator);
        let biome = biome_title(generator.recipe(), generator.biome_at(block.column()));
        line(ui, INK, biome, format!("{}, {}, {}", block.x, block.y, block.z));

        let block = self.view.pose.block();
        self.path.take_if(|(at, _)| *at != block || self.land.is_changed());
        let (_, path) = self.path.get_or_insert_with(|| {
            let path = self.land.path_of_block(block);
            (block, path.as_ref().map_or("above the world".to_owned(), shortened))
        });
        line(ui, FAINT, "Block path".into(), path.clone());

        let progress = self.terrain.single().map(Terrain::progress).unwrap_or_default();
        let loading = match progress.is_complete() {
            true => "All loaded".to_owned(),
            false => format!("Loading {:.0}%", (progress.share() * 100.0).floor()),
        };
        let milliseconds = self.frames.tick(self.time.delta_secs());
        let pace = format!("{loading}  ·  {milliseconds:.1} ms a frame");
        line(ui, FAINT, pace, format!("{:.0} blocks/s", self.speed.0));

        let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 2.0), Sense::hover());
        ui.painter().rect_filled(bar, 0, RAISED);
        if !progress.is_complete() {
            ui.painter().rect_filled(
                bar.split_left_right_at_fraction(progress.share()).0,
                0,
                ACCENT,
            );
        }
    }
}

impl FrameClock {
    /// Counts a frame, and gives the reading in milliseconds.
    fn tick(&mut self, seconds: f32) -> f32 {
        (self.seconds, self.frames) = (self.seconds + seconds, self.frames + 1.0);
        if self.seconds >= READING_PERIOD {
            *self = Self { milliseconds: self.seconds / self.frames * 1e3, ..default() };
        }
        self.milliseconds
    }
}
