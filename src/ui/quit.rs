//! Closing the window, and the question that quitting asks when edits cannot be saved.

use bevy::prelude::*;
use bevy::window::{CursorOptions, PrimaryWindow, WindowCloseRequested};
use bevy_egui::egui::{Align2, Button, Id, Key, Modal, RichText, Ui};
use egui_file_dialog::{DialogState, FileDialog};

use super::file_dialog::show_file_dialog;
use super::theme::{self, TROUBLE};
use super::widgets::{hint, wide};
use crate::core::modes::Menu;
use crate::core::schedule::GameSystems;
use crate::gameplay::player::{grab, is_grabbed};
use crate::world::saves::{Quit, QuitRefused, Saves};

/// In points.
const WIDTH: f32 = 360.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Quit>().add_message::<WindowCloseRequested>().add_systems(
        Update,
        (quit_on_close, exit.run_if(on_message::<Quit>)).chain().in_set(GameSystems::Input),
    );
}

fn quit_on_close(mut closes: MessageReader<WindowCloseRequested>, mut quit: MessageWriter<Quit>) {
    quit.write_batch(closes.read().map(|_| Quit::Saving));
}

/// A game that saves nothing, such as a benchmark's, has no one else to end it.
fn exit(saves: Option<Res<Saves>>, mut exit: MessageWriter<AppExit>) {
    exit.write_batch(saves.is_none().then_some(AppExit::Success));
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    refusal: Option<Res<QuitRefused>>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
    mut menu: ResMut<Menu>,
    mut commands: Commands,
    mut chooser: Local<Option<FileDialog>>,
) {
    let (Some(refusal), context) = (refusal, ui.ctx()) else { return };
    // The question takes the place of any menu, and needs the mouse.
    menu.set_if_neq(Menu::Closed);
    if is_grabbed(&cursor) {
        grab(&mut cursor, false);
    }
    if let Some(dialog) = chooser.as_mut().filter(|it| *it.state() == DialogState::Open) {
        show_file_dialog(context, dialog);
        if let Some(folder) = dialog.take_picked() {
            commands.write_message(Quit::SavingIn(folder));
        }
        return;
    }

    let shown = Modal::new(Id::new("unsaved edits")).frame(theme::card()).show(context, |ui| {
        ui.set_width(WIDTH);
        ui.vertical_centered(|ui| ui.heading("Your latest edits are not saved"));
        ui.colored_label(TROUBLE, format!("Blockpath {}.", refusal.0));
        hint(ui, "Make room on that disk and try again, or choose a folder on another one.");
        if wide(ui, Button::new("Save somewhere else and quit…")).clicked() {
            chooser.get_or_insert_with(folder_chooser).pick_directory();
        }
        if wide(ui, Button::new("Try again")).clicked() {
            commands.write_message(Quit::Saving);
        }
        if wide(ui, Button::new(RichText::new("Quit and lose them").color(TROUBLE))).clicked() {
            commands.write_message(Quit::Discarding);
        }
        wide(ui, Button::new("Back to the game")).clicked()
    });
    if shown.inner || shown.is_top_modal && context.input(|it| it.key_pressed(Key::Escape)) {
        commands.remove_resource::<QuitRefused>();
    }
}

fn folder_chooser() -> FileDialog {
    let home = directories::UserDirs::new().map(|it| it.home_dir().to_owned());
    let mut dialog = FileDialog::new()
        .title("Choose a folder for this world")
        .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
        .initial_directory(home.unwrap_or_default());
    dialog.labels_mut().open_button = "Save here".to_owned();
    dialog
}
