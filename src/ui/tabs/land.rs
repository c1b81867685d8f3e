//! The first tab: the recipe to start from, and the few settings that matter most.

use bevy::prelude::*;
use bevy_egui::egui::{Button, ComboBox, Ui, vec2};
use blockpath_worldgen::recipe::{Kind, Recipe};
use blockpath_worldgen::settings::{Value, walk};
use egui_file_dialog::DialogMode;

use crate::ui::lab::files::RecipeFile;
use crate::ui::lab::{Lab, Origin};
use crate::ui::settings::{Settings, shapes};
use crate::ui::side::AddTab;
use crate::ui::widgets::{hint, title, wide};

/// In points.
const BUTTON_SIZE: [f32; 2] = [66.0, 23.0];
const FILE_BUTTONS: [(&str, DialogMode, &str); 2] = [
    ("Open…", DialogMode::PickFile, "Open a recipe, or drop one on the window"),
    ("Save…", DialogMode::SaveFile, "Save every setting as a recipe file"),
];

/// These lead the list, under names that need no group to explain them.
const LEADING: [(&str, &str); 5] = [
    ("height", "Tallest peaks"),
    ("relief.mountain_height", "Mountain height"),
    ("relief.mountain_share", "Mountain cover"),
    ("relief.sea_share", "Sea cover"),
    ("sea_level", "Sea level"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_tab("🌍", "Land", show);
}

/// The key and name of each main setting.
type MainSettings = Vec<(String, String)>;

fn show(
    InMut(ui): InMut<Ui>,
    mut settings: Settings,
    mut file: ResMut<RecipeFile>,
    mut main: Local<Option<(Kind, MainSettings)>>,
) {
    recipe_row(ui, &mut settings.lab, &mut file);
    ui.add_space(2.0);
    let draft = &mut settings.lab.draft;
    main.take_if(|(kind, _)| *kind != draft.kind);
    let (_, main) = main.get_or_insert_with(|| (draft.kind, main_settings(draft)));
    settings.show(ui, main);

    let lab = &mut *settings.lab;
    if lab.draft != *lab.origin.recipe && wide(ui, Button::new("↺ Reset every setting")).clicked()
    {
        lab.start_from(lab.origin.clone());
    }
}

fn recipe_row(ui: &mut Ui, lab: &mut Lab, file: &mut RecipeFile) {
    ui.horizontal(|ui| {
        let is_preset = Recipe::preset_names().any(|name| name == lab.origin.name);
        let name = if is_preset { title(&lab.origin.name) } else { lab.origin.name.clone() };
        let presets = ComboBox::from_id_salt("preset").selected_text(name).truncate();
        let gaps = 2.0 * ui.spacing().item_spacing.x;
        let add = |ui: &mut Ui| {
            presets.width(ui.available_width()).show_ui(ui, |ui| {
                for name in Recipe::preset_names() {
                    if ui.selectable_label(lab.origin.name == name, title(name)).clicked() {
                        lab.start_from(Origin::preset(name));
                        file.close();
                    }
                }
            })
        };
        ui.allocate_ui(
            vec2(ui.available_width() - 2.0 * BUTTON_SIZE[0] - gaps, BUTTON_SIZE[1]),
            add,
        );
        for (name, mode, help) in FILE_BUTTONS {
            if ui.add_sized(BUTTON_SIZE, Button::new(name)).on_hover_text(help).clicked() {
                file.ask(mode);
            }
        }
    });
    if let Some(name) = file.path().and_then(|path| path.file_name()) {
        hint(ui, format!("{} reloads whenever it is saved.", name.display()));
    }
}

/// Those declared as main, and all the plain numbers of the small kinds of world.
fn main_settings(recipe: &mut Recipe) -> MainSettings {
    let (kind, mut main) = (recipe.kind, Vec::new());
    walk(recipe, |key, about, value| {
        let (group, own) = key.split_once('.').unwrap_or(("", key));
        let is_number = matches!(value, Value::Float(_) | Value::Whole(_));
        let is_own = matches!(group, "islands" | "grown") && is_number && own == about.key;
        if (about.main || is_own) && shapes(key, kind) {
            let rank = LEADING.iter().position(|(leading, _)| *leading == key);
            let plain = title(if own == "amount" { group } else { about.key });
            let name = rank.map_or(plain, |rank| LEADING[rank].1.to_owned());
            main.push(((!is_own, rank.unwrap_or(LEADING.len())), (key.to_owned(), name)));
        }
    });
    main.sort_by_key(|(rank, _)| *rank);
    main.into_iter().map(|(_, setting)| setting).collect()
}
