//! The controls for a picture's lens, shape and size.

use bevy::math::Vec2;
use bevy_egui::egui::{DragValue, Ui};

use crate::photo::in_game::kit::{Kit, LONG_SIDES, SHAPES};
use crate::photo::{Lens, Shot};
use crate::ui::widgets::{distance, hint, quality_segments, row, segments, slider};

pub fn show(ui: &mut Ui, kit: &mut Kit, window: Vec2) {
    let lenses = [(Lens::Plain, "Plain"), (Lens::Panorama, "360°"), (Lens::Isometric, "Isometric")];
    segments(ui, &mut kit.lens, &lenses);
    match kit.lens {
        Lens::Plain => {}
        Lens::Panorama => _ = hint(ui, "All the way round, with what you face in the middle."),
        Lens::Isometric => {
            let reading = distance(kit.span.into());
            slider(ui, "Land around you", &mut kit.span, Shot::SPANS, reading);
        }
    }
    if kit.lens != Lens::Panorama {
        ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            segments(ui, &mut kit.shape, &SHAPES)
        });
    }
    segments(ui, &mut kit.long_side, &LONG_SIDES);
    let size = kit.size(window);
    row(ui, format!("{} × {} pixels", size.x, size.y), |ui| {
        let long_side = DragValue::new(&mut kit.long_side).range(Shot::SIDES).speed(8);
        ui.add(long_side).on_hover_text("The long side");
    });
    quality_segments(ui, &mut kit.quality);
    let reading = format!("{0} × {0}", kit.supersample);
    slider(ui, "Supersampling", &mut kit.supersample, Shot::SUPERSAMPLES, reading);
}
