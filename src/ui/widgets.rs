//! The pieces that every tab is made of.

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{
    Align, Button, Color32, InnerResponse, Key, Label, Layout, Response, RichText, Sense, Slider,
    SliderClamping, TextEdit, Ui, WidgetText, vec2,
};
use blockpath_terrain::{Hour, Quality};

use super::theme::{FAINT, INK, NOTE_SIZE, TROUBLE};
pub(super) use crate::core::words::{biome_title, distance, percent, shortened, title};

/// The height of a slider's handle, and of the line of text over it, in points.
const RAIL_HEIGHT: f32 = 14.0;
const LINE_HEIGHT: f32 = 18.0;

/// Starts a part of a tab.
pub fn section(ui: &mut Ui, title: &str) {
    if ui.min_rect().height() > 0.0 {
        ui.add_space(8.0);
    }
    ui.label(RichText::new(title.to_uppercase()).small().extra_letter_spacing(1.0).color(FAINT));
}

/// Text that is a little smaller than the usual.
pub fn note(text: impl Into<String>) -> RichText {
    RichText::new(text).size(NOTE_SIZE)
}

/// A quiet line of explanation.
pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(note(text).color(FAINT)).wrap())
}

/// A name at the left, and `controls` from the right.
pub fn row<R>(
    ui: &mut Ui,
    name: impl Into<WidgetText>,
    controls: impl FnOnce(&mut Ui) -> R,
) -> InnerResponse<R> {
    let line = ui.horizontal(|ui| {
        let name = ui.label(name);
        (name, ui.with_layout(Layout::right_to_left(Align::Center), controls).inner)
    });
    InnerResponse::new(line.inner.1, line.inner.0)
}

/// A name at the left and its value at the right.
pub fn fact(ui: &mut Ui, name: &str, value: impl Into<String>) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 14.0;
        row(ui, RichText::new(name).color(FAINT), |ui| ui.add(Label::new(value.into()).truncate()));
    });
}

/// A slider as wide as the tab, under its name and a `reading` of its value.
pub fn slider<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    reading: impl Into<String>,
) -> Response {
    let reading = |ui: &mut Ui| _ = ui.weak(reading.into());
    slider_under(ui, |ui| _ = row(ui, name, reading), |ui| rail(ui, value, range))
}

/// A slider for the time of day.
pub fn hour_slider(ui: &mut Ui, hour: &mut Hour) {
    let mut hours = f32::from(*hour);
    let minutes = (hours * 60.0).round() as u32;
    slider(ui, "Hour", &mut hours, 0.0..=24.0, format!("{:02}:{:02}", minutes / 60, minutes % 60));
    *hour = Hour::try_from(hours).unwrap_or(*hour);
}

/// Lays out a line of text closely over a [`rail`].
pub fn slider_under<R>(
    ui: &mut Ui,
    line: impl FnOnce(&mut Ui),
    rail: impl FnOnce(&mut Ui) -> R,
) -> R {
    let both = |ui: &mut Ui| {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.y, spacing.button_padding.y) = (1.0, 0.0);
        spacing.interact_size.y = LINE_HEIGHT;
        line(ui);
        rail(ui)
    };
    ui.scope(both).inner
}

/// A bare slider that fills the width. A range that spans many doublings is logarithmic.
pub fn rail<N: Numeric>(ui: &mut Ui, value: &mut N, range: RangeInclusive<N>) -> Response {
    let (low, high) = (range.start().to_f64(), range.end().to_f64());
    let slider = Slider::new(value, range)
        .show_value(false)
        .clamping(SliderClamping::Edits)
        .logarithmic(low > 0.0 && high / low >= 16.0);
    let add = |ui: &mut Ui| {
        ui.spacing_mut().slider_width = ui.available_width();
        ui.spacing_mut().interact_size.y = RAIL_HEIGHT;
        ui.add(slider)
    };
    ui.scope(add).inner
}

/// Buttons of equal width, of which one is chosen. True if the player picked one.
pub fn segments<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, options: &[(T, &str)]) -> bool {
    let mut picked = false;
    ui.columns(options.len(), |columns| {
        for (ui, &(option, name)) in columns.iter_mut().zip(options) {
            if wide(ui, Button::new(name).selected(*chosen == option)).clicked() {
                (*chosen, picked) = (option, true);
            }
        }
    });
    picked
}

/// [`segments`] for the qualities.
pub fn quality_segments(ui: &mut Ui, chosen: &mut Quality) -> bool {
    let all = [(Quality::Low, "Low"), (Quality::Medium, "Medium"), (Quality::High, "High")];
    segments(ui, chosen, &all)
}

/// Adds a button that fills the width.
pub fn wide(ui: &mut Ui, button: Button<'_>) -> Response {
    ui.add_sized(vec2(ui.available_width(), 25.0), button.truncate())
}

/// Adds a [`wide`] button, which is greyed out unless it is `enabled`.
pub fn wide_if(ui: &mut Ui, enabled: bool, button: Button<'_>) -> Response {
    ui.add_enabled_ui(enabled, |ui| wide(ui, button)).inner
}

/// A small button that shows one glyph, and explains itself when pointed at.
pub fn icon(ui: &mut Ui, glyph: &str, help: &str) -> Response {
    let add = |ui: &mut Ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        let side = ui.spacing().interact_size.y;
        let button = Button::new(RichText::new(glyph).color(INK)).frame_when_inactive(false);
        ui.add_sized(vec2(side, side), button)
    };
    ui.scope(add).inner.on_hover_text(help)
}

/// A line to type in that fills the width, and shows `prompt` while it is empty.
pub fn text_box<'a>(text: &'a mut String, prompt: &'static str) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(prompt).margin(vec2(8.0, 4.0)).desired_width(f32::INFINITY)
}

/// A [`text_box`] that is read on Enter, and says what is wrong with it.
#[derive(Default)]
pub struct EntryBox {
    typed: String,
    trouble: Option<String>,
}

impl EntryBox {
    /// What the player has just entered, if `read` takes it. The box is then empty again.
    pub fn show<T>(
        &mut self,
        ui: &mut Ui,
        prompt: &'static str,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let response = ui.add(text_box(&mut self.typed, prompt));
        self.trouble.take_if(|_| response.changed());
        if let Some(trouble) = &self.trouble {
            ui.label(note(trouble).color(TROUBLE));
        }
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !is_entered || self.typed.is_empty() {
            return None;
        }
        let value = read(&self.typed).map_err(|trouble| self.trouble = Some(trouble)).ok()?;
        self.typed.clear();
        Some(value)
    }
}

/// A small square of colour.
pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
    ui.painter().rect_filled(rect, 3.0, color);
}
