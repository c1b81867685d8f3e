//! The biome table as a chart of temperature and rainfall, in which a biome can be moved and sized.

use std::f32::consts::FRAC_PI_2;

use bevy_egui::egui::epaint::TextShape;
use bevy_egui::egui::{
    Align, Align2, Color32, CursorIcon, FontId, Image, Pos2, Rect, Sense, StrokeKind,
    TextureHandle, TextureOptions, Ui, pos2, text::LayoutJob, vec2,
};
use blockpath_voxel::Rgb;
use blockpath_worldgen::biome::{Biome, BiomeTable, Climate, Span, Zone};
use blockpath_worldgen::settings::Named;

use crate::ui::plot::Plot;
use crate::ui::theme::{self, FAINT, WELL};
use crate::ui::thumbnails::square_image;
use crate::ui::widgets::title;

/// In points.
const HEIGHT: f32 = 224.0;
/// The side of the picture of which biome wins where, in pixels.
const SIDE: usize = 100;
/// The least width and height that a biome can be given.
const NARROWEST: f32 = 0.02;

#[derive(Default)]
pub struct ClimateChart {
    /// The picture, and what it was made from.
    picture: Option<(Vec<(Rect, Rgb)>, TextureHandle)>,
    /// Where the dragged biome was when the drag began.
    dragged_from: Option<Rect>,
}

/// The climates that a biome likes, with temperature as x and rainfall as y.
fn liking(biome: &Biome) -> Rect {
    let (temperature, rainfall) = (&biome.temperature, &biome.rainfall);
    Rect::from_x_y_ranges(temperature.from..=temperature.to, rainfall.from..=rainfall.to)
}

fn winner(table: &BiomeTable, zone: Zone, place: Pos2) -> Option<usize> {
    table.best_fit(zone, Climate { temperature: place.x, rainfall: place.y }).map(|it| it.index())
}

impl ClimateChart {
    /// Shows the biomes that share a zone with the `chosen` one. A click chooses another.
    pub fn show(&mut self, ui: &mut Ui, biomes: &mut Named<Biome>, chosen: &mut usize) {
        let (plot, zone) = (Plot::new(ui, HEIGHT), biomes[*chosen].zone);
        let on_screen =
            |it: Rect| Rect::from_two_pos(plot.to_screen(it.min), plot.to_screen(it.max));
        Image::new(self.picture(ui, biomes, zone)).paint_at(ui, plot.rect);
        for (name, biome) in biomes.iter().filter(|(_, biome)| biome.zone == zone) {
            outline(ui, on_screen(liking(biome)), name, biome.color);
        }
        axes(ui);

        let mut liked = liking(&biomes[*chosen]);
        ui.painter().rect_stroke(on_screen(liked), 0, (2.0, Color32::WHITE), StrokeKind::Middle);
        let body = ui.interact(on_screen(liked), plot.response.id.with("body"), Sense::drag());
        let body = body.on_hover_cursor(CursorIcon::Move);
        let pressed_at = ui.input(|input| input.pointer.press_origin());
        match (plot.pointer(&body).filter(|_| body.dragged()), pressed_at) {
            (Some(now), Some(pressed_at)) => {
                let from = *self.dragged_from.get_or_insert(liked);
                let room = (Pos2::ZERO - from.min, pos2(1.0, 1.0) - from.max);
                liked = from.translate((now - plot.place(pressed_at)).max(room.0).min(room.1));
            }
            _ => self.dragged_from = None,
        }
        for corner in 0..4 {
            liked = resized(ui, &plot, liked, corner);
        }
        if liked != liking(&biomes[*chosen]) {
            let tidy = |share: f32| (share.clamp(0.0, 1.0) * 1000.0).round() / 1000.0;
            let span = |from, to| Span { from: tidy(from), to: tidy(to) };
            biomes[*chosen].temperature = span(liked.min.x, liked.max.x);
            biomes[*chosen].rainfall = span(liked.min.y, liked.max.y);
        }

        let under = |point| winner(&BiomeTable::new(biomes), zone, plot.place(point));
        if let Some(biome) = plot.response.hover_pos().and_then(under) {
            if plot.response.clicked() {
                *chosen = biome;
            }
            plot.response.on_hover_text_at_pointer(title(biomes.name(biome)));
        }
    }

    fn picture(&mut self, ui: &Ui, biomes: &Named<Biome>, zone: Zone) -> &TextureHandle {
        let of_zone = biomes.values().filter(|biome| biome.zone == zone);
        let source: Vec<_> = of_zone.map(|biome| (liking(biome), biome.color)).collect();
        self.picture.take_if(|(made_from, _)| *made_from != source);
        let paint = || {
            let table = BiomeTable::new(biomes);
            let share = |pixel: usize| (pixel as f32 + 0.5) / SIDE as f32;
            let color = |index| {
                let place = pos2(share(index % SIDE), 1.0 - share(index / SIDE));
                let nothing = Rgb([WELL.r(), WELL.g(), WELL.b()]);
                winner(&table, zone, place).map_or(nothing, |biome| biomes[biome].color)
            };
            let image = square_image(SIDE, (0..SIDE * SIDE).map(color));
            (source, ui.ctx().load_texture("climates", image, TextureOptions::NEAREST))
        };
        &self.picture.get_or_insert_with(paint).1
    }
}

/// `liked` after any drag of one of its four corners.
fn resized(ui: &Ui, plot: &Plot, mut liked: Rect, corner: usize) -> Rect {
    let is_upper = [corner & 1 == 1, corner & 2 == 2];
    let end = |axis: usize| if is_upper[axis] { liked.max[axis] } else { liked.min[axis] };
    let handle = plot.handle(ui, corner, pos2(end(0), end(1)));
    let Some(to) = plot.pointer(&handle).filter(|_| handle.dragged()) else { return liked };
    for (axis, is_upper) in is_upper.into_iter().enumerate() {
        if is_upper {
            liked.max[axis] = to[axis].max(liked.min[axis] + NARROWEST);
        } else {
            liked.min[axis] = to[axis].min(liked.max[axis] - NARROWEST);
        }
    }
    liked
}

/// Draws a biome's border, and its name if that fits across or upwards.
fn outline(ui: &Ui, rect: Rect, name: &str, color: Rgb) {
    let painter = ui.painter();
    painter.rect_stroke(rect, 0, (1.0, Color32::from_black_alpha(90)), StrokeKind::Middle);
    let ink = if theme::color(color).intensity() > 0.52 { WELL } else { Color32::WHITE };
    let lines = title(name).replace(' ', "\n");
    let job = LayoutJob::simple(lines, FontId::proportional(11.0), ink, f32::INFINITY);
    let text = painter.layout_job(LayoutJob { halign: Align::Center, ..job });
    if text.size().x < rect.width() && text.size().y < rect.height() {
        painter.galley(rect.center() - vec2(0.0, text.size().y / 2.0), text, ink);
        return;
    }
    let text = painter.layout_no_wrap(title(name), FontId::proportional(11.0), ink);
    if text.size().x < rect.height() && text.size().y < rect.width() {
        let start = rect.center() + vec2(-text.size().y, text.size().x) / 2.0;
        painter.add(TextShape::new(start, text, ink).with_angle(-FRAC_PI_2));
    }
}

fn axes(ui: &mut Ui) {
    let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    let labels = [
        (Align2::LEFT_CENTER, "⬅ Colder"),
        (Align2::CENTER_CENTER, "⬆ Wetter"),
        (Align2::RIGHT_CENTER, "Hotter ➡"),
    ];
    for (side, text) in labels {
        ui.painter().text(side.pos_in_rect(&line), side, text, FontId::proportional(11.5), FAINT);
    }
}
