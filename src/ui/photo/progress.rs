//! The card that shows how far a picture or an export has come.

use bevy::prelude::{InMut, ResMut};
use bevy_egui::egui::{Align2, Area, Id, ProgressBar, Ui, vec2};

use crate::photo::in_game::queue::{PhotoQueue, Status};
use crate::ui::{theme, widgets};

/// In points.
const CARD_WIDTH: f32 = 260.0;

pub fn show(InMut(ui): InMut<Ui>, mut queue: ResMut<PhotoQueue>) {
    let Some((title, Status { subject, share, cancelled }, waiting)) = queue.progress() else {
        return;
    };
    let title = match waiting {
        // The tile in hand is drawn to its end.
        0 if cancelled => "Stopping".to_owned(),
        0 => title.to_owned(),
        more => format!("{title}, and {more} more"),
    };
    let area = Area::new(Id::new("photo progress"))
        .anchor(Align2::RIGHT_BOTTOM, -vec2(theme::GAP, theme::GAP));
    area.show(ui.ctx(), |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(CARD_WIDTH);
            if widgets::row(ui, title, |ui| ui.button("Cancel")).inner.clicked() {
                queue.cancel_all();
            }
            ui.add(ProgressBar::new(share).text(widgets::title(&subject)).desired_height(16.0));
        })
    });
}
