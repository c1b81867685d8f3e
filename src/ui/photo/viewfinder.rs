//! What photo mode draws over the land: the frame, the thirds and a card of controls.

use bevy::prelude::{InMut, Local, ResMut};
use bevy_egui::egui::{
    Align2, Area, Button, Color32, Context, Id, LayerId, Rect, ScrollArea, StrokeKind, Ui, Vec2,
    lerp, vec2,
};

use super::settings;
use crate::core::bindings::Action;
use crate::photo::Lens;
use crate::photo::in_game::mode::{FIELDS_OF_VIEW, PhotoMode};
use crate::photo::in_game::shutter::Shutter;
use crate::ui::key_names::KeyNames;
use crate::ui::theme::{self, GAP};
use crate::ui::widgets::{hint, hour_slider, icon, percent, row, segments, slider, wide};
use crate::world::view::View;

/// In points.
const CARD_WIDTH: f32 = 256.0;
/// In blocks a second.
const SPEEDS: std::ops::RangeInclusive<f32> = 0.5..=200.0;
/// Over what lies outside the frame.
const MASK: Color32 = Color32::from_black_alpha(240);
/// A light line on a dark one shows against sky and forest alike.
const THIRDS: [(f32, Color32); 2] = [(3.0, Color32::from_black_alpha(70)), (1.0, Color32::WHITE)];

/// The pages of the card.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum ViewfinderPage {
    #[default]
    Camera,
    Picture,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut mode: ResMut<PhotoMode>,
    mut shutter: Shutter,
    keys: KeyNames,
    mut page: Local<ViewfinderPage>,
) {
    let context = ui.ctx();
    if shutter.settings.lens == Lens::Plain {
        let share = shutter.settings.frame(shutter.window()) / shutter.window();
        paint_frame(context, vec2(share.x, share.y), mode.shows_thirds);
    }
    if !mode.shows_card {
        return;
    }
    let room = context.content_rect().height() - 4.0 * GAP;
    Area::new(Id::new("photo card")).anchor(Align2::LEFT_TOP, vec2(GAP, GAP)).show(context, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(CARD_WIDTH);
            let scroll = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
            scroll.show(ui, |ui| card(ui, &mut mode, &mut shutter, &keys, &mut page));
        })
    });
}

/// Darkens all but the middle `share` of the window.
fn paint_frame(context: &Context, share: Vec2, thirds: bool) {
    let (painter, window) = (context.layer_painter(LayerId::background()), context.content_rect());
    let frame = Rect::from_center_size(window.center(), window.size() * share);
    let margin = (window.size() - frame.size()).max_elem() / 2.0;
    painter.rect_stroke(frame, 0.0, (margin, MASK), StrokeKind::Outside);
    for third in [1.0 / 3.0, 2.0 / 3.0].into_iter().filter(|_| thirds) {
        for stroke in THIRDS {
            painter.vline(lerp(frame.x_range(), third), frame.y_range(), stroke);
            painter.hline(frame.x_range(), lerp(frame.y_range(), third), stroke);
        }
    }
}

fn card(
    ui: &mut Ui,
    mode: &mut PhotoMode,
    shutter: &mut Shutter,
    keys: &KeyNames,
    page: &mut ViewfinderPage,
) {
    let help = format!("Hide this card. {} brings it back.", keys.of(Action::Panel));
    let hide = row(ui, "Photo mode", |ui| icon(ui, "🗙", &help));
    mode.shows_card &= !hide.inner.clicked();
    segments(ui, page, &[(ViewfinderPage::Camera, "Camera"), (ViewfinderPage::Picture, "Picture")]);
    match page {
        ViewfinderPage::Camera => {
            dials(ui, &mut shutter.view);
            let reading = format!("{:.1} blocks a second", mode.speed);
            slider(ui, "Speed", &mut mode.speed, SPEEDS, reading);
        }
        ViewfinderPage::Picture => {
            let window = shutter.window();
            settings::show(ui, &mut shutter.settings, window);
        }
    }
    ui.checkbox(&mut mode.shows_thirds, "Thirds");
    if wide(ui, Button::new(keys.after("Take the picture", Action::Picture)).selected(true))
        .clicked()
    {
        shutter.photograph();
    }
    mode.wanted &= !wide(ui, Button::new(keys.after("Back to the game", Action::Photo))).clicked();
    hint(ui, "Click the view to aim, and Esc to come back here. The wheel zooms.");
}

fn dials(ui: &mut Ui, View { pose, weather, .. }: &mut View) {
    let dial = |ui: &mut Ui, name, value: &mut f32, range, reading: fn(f32) -> String| {
        let reading = reading(*value);
        slider(ui, name, value, range, reading);
    };
    dial(ui, "Field of view", &mut pose.field_of_view, FIELDS_OF_VIEW, |it| format!("{it:.0}°"));
    dial(ui, "Roll", &mut pose.roll, -90.0..=90.0, |it| format!("{it:.0}°"));
    hour_slider(ui, &mut weather.hour);
    dial(ui, "Haze", &mut weather.haze, 0.0..=8.0, |it| format!("× {it:.1}"));
    dial(ui, "Clouds", &mut weather.clouds, 0.0..=1.0, percent);
    dial(ui, "Exposure", &mut weather.exposure, -3.0..=3.0, |it| format!("{it:+.1} stops"));
}
