//! File dialogs, which have the keys to themselves while they are open.

use bevy_egui::egui::{Context, Id};
use egui_file_dialog::{DialogState, FileDialog};

/// The key in egui's memory of the last pass that showed a file dialog.
const DIALOG_PASS: &str = "file dialog pass";

/// Draws a file dialog.
pub fn show_file_dialog(context: &Context, dialog: &mut FileDialog) {
    dialog.update(context);
    if *dialog.state() == DialogState::Open {
        let pass = context.cumulative_pass_nr();
        context.data_mut(|data| data.insert_temp(Id::new(DIALOG_PASS), pass));
    }
}

pub fn is_dialog_open(context: &Context) -> bool {
    let shown = context.data(|data| data.get_temp::<u64>(Id::new(DIALOG_PASS)));
    shown.is_some_and(|pass| pass + 1 >= context.cumulative_pass_nr())
}
