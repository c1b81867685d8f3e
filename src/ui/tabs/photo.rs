//! The panel's tab for pictures.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};

use crate::core::bindings::Action;
use crate::io::export::Format;
use crate::photo::PhotoMode;
use crate::photo::in_game::job::Work;
use crate::photo::in_game::shutter::Shutter;
use crate::ui::key_names::KeyNames;
use crate::ui::photo::chooser::Chooser;
use crate::ui::photo::settings;
use crate::ui::side::AddTab;
use crate::ui::widgets::{hint, section, segments, wide};

/// The sides of the squares that can be exported, in blocks.
const MODEL_SIDES: [(usize, &str); 3] =
    [(64, "64 blocks"), (128, "128 blocks"), (256, "256 blocks")];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chooser>().add_tab("📷", "Photo", show);
}

/// All that the tab can set going.
#[derive(SystemParam)]
struct PhotoTab<'w, 's> {
    shutter: Shutter<'w, 's>,
    mode: ResMut<'w, PhotoMode>,
    chooser: ResMut<'w, Chooser>,
    model_side: Local<'s, Option<usize>>,
}

fn show(InMut(ui): InMut<Ui>, mut tab: PhotoTab, keys: KeyNames) {
    let pressed =
        |ui: &mut Ui, name: &str, help| wide(ui, Button::new(name)).on_hover_text(help).clicked();
    ui.columns_const(|[left, right]| {
        let name = keys.after("Snapshot", Action::Picture);
        if pressed(left, &name, "Saves what the window shows, without the interface.") {
            tab.shutter.snapshot();
        }
        let name = keys.after("Photo mode", Action::Photo);
        tab.mode.wanted |= pressed(right, &name, "A slow camera, with lenses, light and frames.");
        if pressed(left, "Album", "Finds and photographs every biome, and adds a contact sheet.") {
            tab.shutter.album();
        }
        if pressed(
            right,
            "Open a picture…",
            "Stand where it was taken. Dropping it on the window does that too.",
        ) {
            tab.chooser.ask();
        }
    });
    hint(ui, "Files go to Blockpath in your pictures folder. Each picture carries its world.");

    section(ui, "For photo mode and albums");
    let window = tab.shutter.window();
    settings::show(ui, &mut tab.shutter.settings, window);

    section(ui, "Export the land around you");
    let side = tab.model_side.get_or_insert(MODEL_SIDES[1].0);
    segments(ui, side, &MODEL_SIDES);
    let (side, middle) = (*side, tab.shutter.view.pose.block());
    ui.columns_const(|[left, right]| {
        if pressed(left, "MagicaVoxel .vox", "Every block, as a voxel of its colour.") {
            tab.shutter.order(Work::Model(middle, side, Format::Vox));
        }
        if pressed(right, "Mesh .glb", "The faces that show, for Blender and game engines.") {
            tab.shutter.order(Work::Model(middle, side, Format::Glb));
        }
    });
}
