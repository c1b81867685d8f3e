//! The dialog that picks a picture to open.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{Align2, Ui};
use egui_file_dialog::FileDialog;

use crate::photo::OpenPicture;
use crate::photo::in_game::job;
use crate::ui::file_dialog::show_file_dialog;

/// It is made when first needed, and remembers its folder.
#[derive(Resource, Default)]
pub struct Chooser(Option<FileDialog>);

impl Chooser {
    pub fn ask(&mut self) {
        let dialog = self.0.get_or_insert_with(|| {
            let folder = job::folder().unwrap_or_default();
            let nearest = folder.ancestors().find(|folder| folder.is_dir());
            FileDialog::new()
                .title("Open a picture")
                .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
                .initial_directory(nearest.map(PathBuf::from).unwrap_or_default())
                .add_file_filter_extensions("Pictures", vec!["png", "PNG"])
                .default_file_filter("Pictures")
        });
        dialog.pick_file();
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    mut chooser: ResMut<Chooser>,
    mut requests: MessageWriter<OpenPicture>,
) {
    if let Some(dialog) = &mut chooser.0 {
        show_file_dialog(ui.ctx(), dialog);
        requests.write_batch(dialog.take_picked().map(OpenPicture));
    }
}
