//! The card that lists the keys. It shows at first start, and on F1.

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Area, Button, Frame, Id, Margin, Order, RichText, Ui, vec2};

use super::Overlays;
use super::theme::{self, RAISED};
use super::widgets::{hint, wide};
use crate::core::bindings::Action;
use crate::ui::key_names::KeyNames;

/// In points.
const WIDTH: f32 = 470.0;
const KEY_WIDTH: f32 = 62.0;

pub(super) fn show(InMut(ui): InMut<Ui>, mut overlays: ResMut<Overlays>, names: KeyNames) {
    let top = ui.max_rect().center_top() + vec2(-40.0, 44.0);
    let area = Area::new(Id::new("help")).pivot(Align2::CENTER_TOP).fixed_pos(top);
    area.order(Order::Foreground).show(ui.ctx(), |ui| {
        theme::card().inner_margin(18).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.heading("Welcome to Blockpath");
            hint(ui, "Type any word as a seed, or drag a slider, and the land changes around you.");
            ui.add_space(4.0);
            ui.columns(2, |columns| {
                for (ui, keys) in columns.iter_mut().zip(keys(&names)) {
                    ui.spacing_mut().interact_size.y = 20.0;
                    keys.into_iter().for_each(|(key, action)| key_row(ui, &key, action));
                }
            });
            ui.add_space(4.0);
            overlays.help = !wide(ui, Button::new("Start exploring").selected(true)).clicked();
        });
    });
}

fn key_row(ui: &mut Ui, key: &str, action: &str) {
    ui.horizontal(|ui| {
        let cap = Frame::new().fill(RAISED).corner_radius(4).inner_margin(Margin::symmetric(6, 1));
        let width =
            cap.show(ui, |ui| ui.label(RichText::new(key).size(12.0))).response.rect.width();
        ui.add_space((KEY_WIDTH + 8.0 - width).max(0.0));
        ui.label(action);
    });
}

/// Two columns of keys, as the player has bound them, and what they do.
fn keys(names: &KeyNames) -> [[(String, &'static str); 8]; 2] {
    use Action::*;
    let bound = |actions: &[Action]| {
        Vec::from_iter(actions.iter().map(|&action| names.of(action))).join(" ")
    };
    [
        [
            ("Click".to_owned(), "Look around"),
            ("Esc".to_owned(), "Free the mouse"),
            (bound(&[Forward, Left, Back, Right]), "Move"),
            (bound(&[Up]), "Rise or jump"),
            (bound(&[Down]), "Sink or sneak"),
            ("Wheel".to_owned(), "Change speed"),
            (bound(&[Walk]), "Fly or walk"),
            (bound(&[Shrink, Grow]), "Shrink and grow"),
        ],
        [
            (bound(&[Palette]), "Choose blocks"),
            (bound(&[Throw]), "Throw a block"),
            (bound(&[Map]), "Open the map"),
            (bound(&[Inspect]), "Inspect a block"),
            (bound(&[Picture]), "Save a picture"),
            (bound(&[Photo]), "Photo mode"),
            (bound(&[Panel]), "Hide the panel"),
            (bound(&[Help]), "Show this card"),
        ],
    ]
}
