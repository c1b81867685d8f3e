//! The pieces that every tab is made of.

use std::ops::RangeInclusive;

use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::{
    Align, Button, Color32, InnerResponse, Label, Layout, Response, RichText, Sense, Slider,
    SliderClamping, TextEdit, Ui, WidgetText, vec2,
};

use super::theme::{FAINT, INK};

/// The height of a slider's handle, and of the line of text over it, in points.
const SLIDER_LINES: (f32, f32) = (14.0, 18.0);

/// Starts a part of a tab.
pub fn section(ui: &mut Ui, title: &str) {
    if ui.min_rect().height() > 0.0 {
        ui.add_space(8.0);
    }
    ui.label(RichText::new(title.to_uppercase()).small().extra_letter_spacing(1.0).color(FAINT));
}

/// A quiet line of explanation.
pub fn hint(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(Label::new(RichText::new(text).size(12.5).color(FAINT)).wrap())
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

/// Lays out a line of text closely over a [`rail`].
pub fn slider_under<R>(
    ui: &mut Ui,
    line: impl FnOnce(&mut Ui),
    rail: impl FnOnce(&mut Ui) -> R,
) -> R {
    let both = |ui: &mut Ui| {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.y, spacing.button_padding.y) = (1.0, 0.0);
        spacing.interact_size.y = SLIDER_LINES.1;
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
        ui.spacing_mut().interact_size.y = SLIDER_LINES.0;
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

/// Adds a button that fills the width.
pub fn wide(ui: &mut Ui, button: Button<'_>) -> Response {
    ui.add_sized(vec2(ui.available_width(), 25.0), button.truncate())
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

/// A small square of colour.
pub fn swatch(ui: &mut Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(12.0, 12.0), Sense::hover());
    ui.painter().rect_filled(rect, 3.0, color);
}

/// `snake_case` or `CamelCase` as words for people: `sea_level` is "Sea level".
pub fn title(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        match letter {
            _ if words.is_empty() => words.extend(letter.to_uppercase()),
            '_' => words.push(' '),
            'A'..='Z' => words.extend([' ', letter.to_ascii_lowercase()]),
            _ => words.push(letter),
        }
    }
    words
}

/// A distance in blocks, or in km once it is long. A block is a metre.
pub fn distance(blocks: f64) -> String {
    match blocks {
        ..999.5 => format!("{blocks:.0} blocks"),
        _ if blocks % 1000.0 == 0.0 => format!("{} km", blocks / 1000.0),
        ..9950.0 => format!("{:.1} km", blocks / 1000.0),
        _ => format!("{:.0} km", blocks / 1000.0),
    }
}
