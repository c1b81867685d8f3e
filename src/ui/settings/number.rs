//! A number: a slider under its name and its value, which can also be typed.

use bevy_egui::egui::{Color32, DragValue, Rect, Ui, vec2};

use super::{Field, Wishes};
use crate::photo::Sweep;
use crate::photo::in_game::shutter::TakeSweep;
use crate::ui::theme::FAINT;
use crate::ui::widgets::{icon, rail, slider_under};

/// The new number, if the player changed it.
pub(super) fn show(
    ui: &mut Ui,
    field: &Field<'_>,
    number: f64,
    is_whole: bool,
    wishes: &mut Wishes,
) -> Option<f64> {
    let range = field.about.range.clone().unwrap_or(0.0..=1.0);
    let (low, high) = range.clone().into_inner();
    let (scale, suffix) = match field.about.unit {
        "share" => (100.0, "%".to_owned()),
        "times" => (1.0, "×".to_owned()),
        "" | "shift" => (1.0, String::new()),
        unit => (1.0, format!(" {unit}")),
    };
    let width = (high - low) * scale;
    let decimals = if is_whole { 0 } else { (2.0 - width.log10()).ceil().clamp(0.0, 4.0) as usize };

    let both_lines = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), 34.0));
    let (mut typed, mut slid, mut sweep) = (None, number, false);
    let controls = |ui: &mut Ui| {
        let resting = &mut ui.visuals_mut().widgets.inactive;
        (resting.weak_bg_fill, resting.fg_stroke.color) = (Color32::TRANSPARENT, FAINT);
        ui.spacing_mut().button_padding.x = 2.0;
        ui.spacing_mut().interact_size.x = 24.0;
        let mut shown = number * scale;
        let value = DragValue::new(&mut shown)
            .range(low * scale..=high * scale)
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .speed(width / 400.0)
            .fixed_decimals(decimals)
            .suffix(suffix);
        typed = ui.add(value).changed().then_some(shown / scale);
        let help = "Take a row of pictures across this setting's range";
        ui.scope(|ui| {
            if !ui.rect_contains_pointer(both_lines) {
                ui.set_invisible();
            }
            sweep = icon(ui, "🎞", help).clicked();
        });
    };
    let slider = slider_under(
        ui,
        |ui| field.row(ui, wishes, controls),
        |ui| rail(ui, &mut slid, range.clone()),
    );
    if sweep {
        wishes.sweep = Some(TakeSweep(Sweep { key: field.key.to_owned(), range }));
    }
    let changed = typed.or(slider.changed().then_some(slid));
    changed.filter(|number| number.is_finite()).map(|number| number.clamp(low, high))
}
