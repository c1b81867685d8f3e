//! The insides of groups, lists and tables.

use bevy_egui::egui::{Align, Button, Layout, Ui};
use blockpath_worldgen::names::snake_case;
use blockpath_worldgen::recipe::{MAX_ITEMS, MAX_NAME};
use blockpath_worldgen::settings::{List, Table, Value, child_key};

use super::{FIELD_WIDTH, Field, Wishes};
use crate::ui::widgets::{icon, text_box, title};

pub(super) fn show(
    ui: &mut Ui,
    field: &Field<'_>,
    value: &mut Value<'_>,
    before: Option<&mut Value<'_>>,
    wishes: &mut Wishes,
) {
    match (value, before) {
        (Value::Group(entries), before) => {
            let mut before = match before {
                Some(Value::Group(before)) => Some(before),
                _ => None,
            };
            let mut entries: Vec<_> = entries.iter_mut().enumerate().collect();
            entries.sort_by_key(|(_, entry)| !entry.about.main);
            for (index, entry) in entries {
                let (key, name) = (child_key(field.key, entry.about.key), title(entry.about.key));
                let before = before.as_mut().map(|before| &mut before[index].value);
                Field::new(&key, &name, &entry.about).show(ui, &mut entry.value, before, wishes);
            }
        }
        (Value::List(list), Some(Value::List(before))) => {
            show_list(ui, field, *list, before.items(), wishes);
        }
        (Value::List(list), _) => show_list(ui, field, *list, Vec::new(), wishes),
        (Value::Table(table), Some(Value::Table(before))) => {
            show_table(ui, field, *table, before.rows(), wishes);
        }
        (Value::Table(table), _) => show_table(ui, field, *table, Vec::new(), wishes),
        _ => {}
    }
}

fn show_list(
    ui: &mut Ui,
    field: &Field<'_>,
    list: &mut dyn List,
    mut before: Vec<Value<'_>>,
    wishes: &mut Wishes,
) {
    let (count, mut removed) = (list.items().len(), None);
    for (index, item) in list.items().iter_mut().enumerate() {
        let (key, name) = (child_key(field.key, index), format!("Number {}", index + 1));
        let item_field = Field::new(&key, &name, field.about);
        if removable(ui, |ui| item_field.show(ui, item, before.get_mut(index), wishes)) {
            removed = Some(index);
        }
    }
    let added = ui.add_enabled(count < MAX_ITEMS, Button::new("Add one")).clicked();
    match (removed, added, count) {
        (Some(index), ..) => list.delete(index),
        (_, true, 0) => _ = list.add(field.about),
        (_, true, _) => list.duplicate(count - 1),
        _ => {}
    }
}

fn show_table(
    ui: &mut Ui,
    field: &Field<'_>,
    table: &mut dyn Table,
    mut before: Vec<(&str, Value<'_>)>,
    wishes: &mut Wishes,
) {
    let (names, mut removed) = (table.keys(), None);
    for (name, row) in &mut table.rows() {
        let (key, label) = (child_key(field.key, &name), title(name));
        let before = before.iter_mut().find(|(other, _)| other == name).map(|(_, row)| row);
        if removable(ui, |ui| Field::new(&key, &label, field.about).show(ui, row, before, wishes)) {
            removed = Some(name.to_string());
        }
    }
    if let Some(name) = removed {
        table.delete(&name);
    }

    let id = ui.id().with("new name");
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal(|ui| {
        let text = text_box(&mut typed, "New name").char_limit(MAX_NAME);
        ui.add(text.desired_width(FIELD_WIDTH));
        let name = snake_case(&typed);
        let is_free = !name.is_empty() && !names.contains(&name) && names.len() < MAX_ITEMS;
        if ui.add_enabled(is_free, Button::new("Add")).clicked() {
            if !names.first().is_some_and(|first| table.copy(first, &name)) {
                table.row(&name, field.about);
            }
            typed.clear();
        }
    });
    ui.data_mut(|data| data.insert_temp(id, typed));
}

/// Shows an item with a button at its right. True if the player removes it.
fn removable(ui: &mut Ui, item: impl FnOnce(&mut Ui)) -> bool {
    let both = |ui: &mut Ui| {
        let removed = icon(ui, "×", "Remove").clicked();
        ui.with_layout(Layout::top_down(Align::Min), item);
        removed
    };
    let size = [ui.available_width(), 0.0].into();
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Min), both).inner
}
