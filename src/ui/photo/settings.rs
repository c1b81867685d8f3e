//! The controls for a picture's lens, shape and size.

use bevy::math::Vec2;
use bevy_egui::egui::{DragValue, Ui};

use crate::photo::in_game::settings::{LONG_SIDES, PhotoSettings, SHAPES};
use crate::photo::{Lens, Shot};
use crate::ui::widgets::{distance, hint, quality_segments, row, segments, slider};

pub fn show(ui: &mut Ui, settings: &mut PhotoSettings, window: Vec2) {
    let lenses = [(Lens::Plain, "Plain"), (Lens::Panorama, "360°"), (Lens::Isometric, "Isometric")];
    segments(ui, &mut settings.lens, &lenses);
    match settings.lens {
        Lens::Plain => {}
        Lens::Panorama => _ = hint(ui, "All the way round, with what you face in the middle."),
        Lens::Isometric => {
            let reading = distance(settings.span.into());
            slider(ui, "Land around you", &mut settings.span, Shot::SPANS, reading);
        }
    }
    if settings.lens != Lens::Panorama {
        ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            segments(ui, &mut settings.shape, &SHAPES)
        });
    }
    segments(ui, &mut settings.long_side, &LONG_SIDES);
    let size = settings.size(window);
    row(ui, format!("{} × {} pixels", size.x, size.y), |ui| {
        let long_side = DragValue::new(&mut settings.long_side).range(Shot::SIDES).speed(8);
        ui.add(long_side).on_hover_text("The long side");
    });
    quality_segments(ui, &mut settings.quality);
    let reading = format!("{0} × {0}", settings.supersample);
    slider(ui, "Supersampling", &mut settings.supersample, Shot::SUPERSAMPLES, reading);
}
