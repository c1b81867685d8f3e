//! Takes the player into the world and the view of a picture.

use std::path::PathBuf;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::Align2;
use bevy_egui::{EguiContexts, EguiPrimaryContextPass};
use egui_file_dialog::FileDialog;

use super::{PhotoMode, order};
use crate::game::Step;
use crate::land::Land;
use crate::panel::{Notice, PanelHidden};
use crate::photo::Caption;
use crate::view::{DayLength, View};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenPicture>()
        .init_resource::<Chooser>()
        .add_systems(Update, (catch_drops, open).chain().in_set(Step::Input))
        .add_systems(EguiPrimaryContextPass, show_chooser);
}

/// The player asks to stand in the picture at this path.
#[derive(Message)]
pub struct OpenPicture(pub PathBuf);

/// The dialog that picks a picture. It is made when first needed, and remembers its folder.
#[derive(Resource, Default)]
pub struct Chooser(Option<FileDialog>);

impl Chooser {
    pub fn ask(&mut self) {
        let dialog = self.0.get_or_insert_with(|| {
            let folder = order::folder().unwrap_or_default();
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

fn show_chooser(
    mut contexts: EguiContexts,
    mut chooser: ResMut<Chooser>,
    mut requests: MessageWriter<OpenPicture>,
) -> Result {
    if let Some(dialog) = &mut chooser.0 {
        dialog.update(contexts.ctx_mut()?);
        requests.write_batch(dialog.take_picked().map(OpenPicture));
    }
    Ok(())
}

fn catch_drops(
    mut drops: MessageReader<FileDragAndDrop>,
    mut requests: MessageWriter<OpenPicture>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            requests.write(OpenPicture(path_buf.clone()));
        }
    }
}

/// What opening a picture changes.
#[derive(SystemParam)]
struct Stage<'w> {
    land: ResMut<'w, Land>,
    view: ResMut<'w, View>,
    day: ResMut<'w, DayLength>,
    mode: ResMut<'w, PhotoMode>,
    panel: ResMut<'w, PanelHidden>,
}

fn open(
    mut requests: MessageReader<OpenPicture>,
    mut stage: Stage,
    mut notices: MessageWriter<Notice>,
) {
    let Some(OpenPicture(path)) = requests.read().last() else { return };
    let name = path.file_name().unwrap_or_default().display();
    notices.write(match Caption::open(path) {
        Ok(caption) => {
            stage.enter(&caption);
            Notice::info(caption.warning().unwrap_or(format!("Opened {name}")))
        }
        Err(error) => Notice::trouble(format!("Cannot open {name}: {error}")),
    });
}

impl Stage<'_> {
    /// The quality and the view distance stay, since they suit this machine.
    fn enter(&mut self, caption: &Caption) {
        self.mode.abandon(&mut self.panel);
        if !self.land.is_from(caption.seed, &caption.recipe) {
            *self.land = Land::new(caption.seed, caption.recipe.clone());
        }
        if self.land.nest().path() != caption.inside {
            *self.land =
                self.land.inside(caption.inside.as_ref()).expect("captions hold blocks' paths");
        }
        match caption.shot {
            Some(shot) => {
                (self.view.pose, self.view.weather) = (shot.view.pose, shot.view.weather);
                self.day.0 = None;
            }
            None => self.view.pose = self.land.spawn(),
        }
    }
}
