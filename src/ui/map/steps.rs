//! Plays or scrubs through the steps by which land is made.

use std::sync::Arc;

use bevy_egui::egui::{Button, Frame, Panel, Rect, Ui, Vec2};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::generator::Generator;

use super::island_steps::IslandSteps;
use super::lloyd::{self, Rounds};
use crate::core::job::Latest;
use crate::ui::lab::Blueprint;
use crate::ui::theme::{GAP, PAPER, WELL};
use crate::ui::widgets::{hint, rail};

const STEPS_A_SECOND: f32 = 0.9;

#[derive(Clone, Copy, PartialEq)]
pub enum Story {
    /// The rounds of Lloyd relaxation.
    Lloyd,
    /// The stages of the island array.
    Island,
}

pub struct Steps {
    pub story: Story,
    /// In steps from the first.
    position: f32,
    playing: bool,
    rounds: Latest<(Blueprint, ColumnPos), Rounds>,
    island: IslandSteps,
}

impl Steps {
    pub fn new(story: Story) -> Self {
        let (rounds, island) = Default::default();
        Self { story, position: 0.0, playing: true, rounds, island }
    }

    /// Fills `ui` with the story of the land at `center`.
    pub fn show(&mut self, ui: &mut Ui, generator: &Arc<Generator>, center: ColumnPos) {
        let question = (Blueprint::of(generator), center);
        let captions = match self.story {
            Story::Lloyd => lloyd::captions(generator.recipe().cells.relaxation),
            Story::Island => self.island.captions(ui.ctx(), question.clone()),
        };
        let bar = Panel::bottom("steps").resizable(false).exact_size(96.0);
        bar.frame(Frame::new().fill(PAPER).inner_margin(14))
            .show(ui, |ui| self.controls(ui, &captions));

        let stage = ui.available_rect_before_wrap();
        ui.painter().rect_filled(stage, 0, WELL);
        match self.story {
            Story::Lloyd => {
                let generator = generator.clone();
                let rounds = self.rounds.ask(question, move |_| Rounds::new(&generator, center));
                rounds.inspect(|rounds| rounds.draw(&ui.painter_at(stage), stage, self.position));
            }
            Story::Island => {
                let side = Vec2::splat(stage.size().min_elem() - 2.0 * GAP);
                let square = Rect::from_center_size(stage.center(), side);
                self.island.draw(ui.painter(), square, self.position);
            }
        }
    }

    fn controls(&mut self, ui: &mut Ui, captions: &[(String, &str)]) {
        let Some(last) = captions.len().checked_sub(1).map(|last| last as f32) else { return };
        if self.playing {
            // Otherwise egui takes every frame for a sixtieth of a second.
            ui.ctx().request_repaint();
            self.position += ui.input(|input| input.stable_dt) * STEPS_A_SECOND;
            self.playing = self.position < last;
        }
        self.position = self.position.min(last);
        let (name, meaning) = &captions[self.position.round() as usize];
        ui.label(name);
        hint(ui, *meaning);
        ui.horizontal(|ui| {
            let button = Button::new(if self.playing { "Pause" } else { "Play" });
            if ui.add_sized([64.0, 25.0], button).clicked() {
                self.playing ^= true;
                self.position %= last;
            }
            let scrubber = rail(ui, &mut self.position, 0.0..=last);
            self.playing &= !scrubber.changed();
            if scrubber.drag_stopped() {
                self.position = self.position.round();
            }
        });
    }
}
