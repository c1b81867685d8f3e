//! The top of the side panel: the seed, and undo.

use bevy::prelude::*;
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{Align, FontId, Layout, RichText, Ui};
use blockpath_worldgen::seed::WorldSeed;

use super::bookmarks::{Bookmarks, Favourite};
use super::lab::Lab;
use super::theme::FAINT;
use super::travel::Traveller;
use super::widgets::{icon, text_box};
use crate::core::bindings::Action;
use crate::core::notice::Notice;
use crate::ui::key_names::KeyNames;
use crate::world::land::Land;

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    mut lab: ResMut<Lab>,
    mut bookmarks: ResMut<Bookmarks>,
    traveller: Traveller,
    keys: KeyNames,
    mut notices: MessageWriter<Notice>,
    mut typed: Local<String>,
) {
    let size = [ui.available_width(), 26.0].into();
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        ui.style_mut().override_font_id = Some(FontId::proportional(17.0));
        ui.spacing_mut().button_padding.y = 0.0;
        undo_and_redo(ui, &mut lab, &keys);
        ui.add_space(6.0);

        let favourites = &mut bookmarks.favourites;
        let kept = favourites.iter().position(|favourite| favourite.world == *lab.blueprint());
        match kept {
            Some(index) if icon(ui, "★", "Remove from favourites").clicked() => {
                favourites.remove(index);
            }
            None if icon(ui, "☆", "Keep this world and view as a favourite").clicked() => {
                let (name, world) = (typed.trim().to_owned(), lab.blueprint().clone());
                favourites.add(Favourite { name, world, pose: traveller.pose() });
                notices.write(Notice::info("Kept among the favourites, under Seeds"));
            }
            _ => {}
        }
        if icon(ui, "🗐", "Copy the seed").clicked() {
            ui.ctx().copy_text(typed.trim().to_owned());
            notices.write(Notice::info("Copied the seed"));
        }
        if icon(ui, "🎲", "Roll a new seed").clicked() {
            lab.seed = Land::random_seed();
        }
        ui.add_space(4.0);
        ui.style_mut().override_font_id = None;
        seed_box(ui, &mut typed, &mut lab.seed);
    });
}

fn undo_and_redo(ui: &mut Ui, lab: &mut Lab, keys: &KeyNames) {
    let button = |ui: &mut Ui, enabled, glyph, help: String| {
        ui.add_enabled_ui(enabled, |ui| icon(ui, glyph, &help)).inner.clicked()
    };
    let key = keys.of(Action::Undo);
    if button(ui, lab.can_redo(), "⮫", format!("Redo (Ctrl+Shift+{key})")) {
        lab.redo();
    }
    if button(ui, lab.can_undo(), "⮪", format!("Undo (Ctrl+{key})")) {
        lab.undo();
    }
}

/// The world follows each letter. Text stays as it was typed for as long as it means the seed.
fn seed_box(ui: &mut Ui, typed: &mut String, seed: &mut WorldSeed) {
    let id = ui.id().with("seed");
    if !ui.memory(|memory| memory.has_focus(id)) && typed.parse() != Ok(*seed) {
        *typed = seed.to_string();
    }
    let mut output = text_box(typed, "any number or word")
        .id(id)
        .prefix(RichText::new("Seed").color(FAINT))
        .show(ui);
    if output.response.gained_focus() {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(typed.chars().count()));
        output.state.cursor.set_char_range(Some(all));
        output.state.store(ui.ctx(), id);
    }
    if output.response.changed() {
        *seed = typed.parse().unwrap_or(*seed);
    }
}
