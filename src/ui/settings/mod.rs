//! Widgets for any setting of a recipe, made from its declaration.

mod collections;
mod compare;
mod curve;
mod number;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Local, MessageWriter, ResMut};
use bevy_egui::egui::{CollapsingHeader, ComboBox, Response, RichText, Ui};
use blockpath_voxel::BlockId;
use blockpath_worldgen::recipe::{Kind, Recipe};
use blockpath_worldgen::settings::{About, Choice, Value};

use self::compare::{copy, entry_at, same};
use super::lab::Lab;
use super::theme::{self, INK, MARK};
use super::widgets::{hint, icon, row, swatch, text_box, title};
use crate::photo::in_game::shutter::TakeSweep;

/// The width of a list to choose from, or of a text box, in points.
const FIELD_WIDTH: f32 = 132.0;

/// Shows the settings of the lab's draft.
#[derive(SystemParam)]
pub struct Settings<'w, 's> {
    pub lab: ResMut<'w, Lab>,
    sweeps: MessageWriter<'w, TakeSweep>,
    /// The lab's origin, and a copy of it, since settings can only be walked mutably.
    original: Local<'s, Option<(Arc<Recipe>, Recipe)>>,
}

/// One setting, ready to show.
struct Field<'a> {
    key: &'a str,
    name: &'a str,
    about: &'a About,
    /// Whether it differs from the recipe that the draft started from.
    changed: bool,
}

/// What the player did besides changing a value in place.
#[derive(Default)]
struct Wishes {
    /// The key of a setting to reset.
    reset: Option<String>,
    sweep: Option<TakeSweep>,
}

/// Whether the settings under a dotted key shape this kind of world.
pub fn shapes(key: &str, kind: Kind) -> bool {
    match key.split('.').next() {
        Some("relief" | "cells" | "climate" | "rivers" | "detail") => kind == Kind::Continents,
        Some("islands") => kind == Kind::Islands,
        Some("grown") => kind == Kind::Grown,
        _ => true,
    }
}

impl Settings<'_, '_> {
    /// Shows the settings at these dotted keys under these names, with all that is inside them.
    pub fn show(&mut self, ui: &mut Ui, keys_and_names: &[(String, String)]) {
        let Lab { draft, origin, .. } = &mut *self.lab;
        self.original.take_if(|(source, _)| !Arc::ptr_eq(source, &origin.recipe));
        let copied = || (origin.recipe.clone(), Recipe::clone(&origin.recipe));
        let ((_, original), mut wishes) =
            (self.original.get_or_insert_with(copied), Wishes::default());
        for (key, name) in keys_and_names {
            let Some(mut entry) = entry_at(draft, key) else { continue };
            let mut before = entry_at(original, key).map(|entry| entry.value);
            let field = Field::new(key, name, &entry.about);
            field.show(ui, &mut entry.value, before.as_mut(), &mut wishes);
        }
        if let Some(key) = wishes.reset
            && let Some(mut entry) = entry_at(draft, &key)
            && let Some(mut before) = entry_at(original, &key)
        {
            copy(&mut entry.value, &mut before.value, &entry.about);
        }
        self.sweeps.write_batch(wishes.sweep);
    }
}

impl<'a> Field<'a> {
    fn new(key: &'a str, name: &'a str, about: &'a About) -> Self {
        Self { key, name, about, changed: false }
    }

    fn show(
        mut self,
        ui: &mut Ui,
        value: &mut Value<'_>,
        mut before: Option<&mut Value<'_>>,
        wishes: &mut Wishes,
    ) {
        self.changed = before.as_mut().is_some_and(|before| !same(value, before));
        ui.push_id(self.key, |ui| match value {
            Value::Float(float) => {
                if let Some(number) = number::show(ui, &self, f64::from(**float), false, wishes) {
                    **float = number as f32;
                }
            }
            Value::Whole(whole) => {
                if let Some(number) = number::show(ui, &self, whole.get() as f64, true, wishes) {
                    whole.set(number.round() as i64);
                }
            }
            Value::Curve(curve) => {
                self.row(ui, wishes, |_| {});
                curve::plot(ui, curve);
            }
            Value::Optional(optional) => {
                let mut present = optional.content().is_some();
                self.row(ui, wishes, |ui| _ = ui.checkbox(&mut present, ""));
                if !present {
                    return optional.clear();
                }
                let mut before = match before {
                    Some(Value::Optional(before)) => before.content(),
                    _ => None,
                };
                let content = Field::new(self.key, self.name, self.about);
                ui.indent("content", |ui| {
                    content.show(ui, &mut optional.fill(self.about), before.as_mut(), wishes);
                });
            }
            Value::Group(_) | Value::List(_) | Value::Table(_) => {
                CollapsingHeader::new(self.label()).id_salt("inside").show(ui, |ui| {
                    // The items of a collection share its help, which is said once.
                    if self.key.ends_with(self.about.key) {
                        hint(ui, self.about.help());
                    }
                    if self.changed && ui.small_button("↺ Reset all of these").clicked() {
                        wishes.reset = Some(self.key.to_owned());
                    }
                    collections::show(ui, &self, value, before, wishes);
                });
            }
            _ => self.row(ui, wishes, |ui| small_value(ui, value)),
        });
    }

    fn label(&self) -> RichText {
        match self.changed {
            true => RichText::new(format!("{} •", self.name)).color(MARK),
            false => RichText::new(self.name).color(INK),
        }
    }

    /// Its name, which explains it when pointed at, with `controls` and a button that resets it.
    fn row(&self, ui: &mut Ui, wishes: &mut Wishes, controls: impl FnOnce(&mut Ui)) {
        let line = row(ui, self.label(), |ui| {
            controls(ui);
            self.changed && icon(ui, "↺", "Reset").clicked()
        });
        if line.inner {
            wishes.reset = Some(self.key.to_owned());
        }
        self.explain(line.response);
    }

    fn explain(&self, response: Response) {
        response.on_hover_ui(|ui| {
            ui.label(self.about.help());
            let allowed = self.about.allowed().map(|allowed| format!(": {allowed}"));
            hint(ui, format!("{}{}", self.key, allowed.unwrap_or_default()));
        });
    }
}

/// The control of a value that fits beside its name.
fn small_value(ui: &mut Ui, value: &mut Value<'_>) {
    match value {
        Value::Switch(on) => _ = ui.checkbox(on, ""),
        Value::Text(text) => _ = ui.add(text_box(text, "").desired_width(FIELD_WIDTH)),
        Value::Color(color) => {
            // The picker rounds what it is given, so only a real change is kept.
            let mut picked = color.0;
            if ui.color_edit_button_srgb(&mut picked).changed() {
                color.0 = picked;
            }
        }
        Value::Choice(choice) => choose(ui, *choice),
        Value::Block(block) => {
            list_box(block.name()).show_ui(ui, |ui| {
                for option in BlockId::all() {
                    ui.selectable_value(*block, option, title(option.name()));
                }
            });
            swatch(ui, theme::color(block.block().texture.1));
        }
        _ => {}
    }
}

fn choose(ui: &mut Ui, choice: &mut dyn Choice) {
    let (variants, chosen) = (choice.variants(), choice.index());
    list_box(variants[chosen].name).show_ui(ui, |ui| {
        for (index, variant) in variants.iter().enumerate() {
            let option = ui.selectable_label(index == chosen, title(variant.name));
            if option.on_hover_text(variant.help.trim()).clicked() {
                choice.select(index);
            }
        }
    });
}

fn list_box(chosen: &str) -> ComboBox {
    ComboBox::from_id_salt("options").selected_text(title(chosen)).width(FIELD_WIDTH)
}
