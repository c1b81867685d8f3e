//! The column beside the map: layers, travel, waypoints and the legend.

use bevy::math::Vec3Swizzles;
use bevy_egui::egui::{Align, Button, Frame, Layout, RichText, ScrollArea, Ui};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::map::{MapLayer, legend};
use blockpath_worldgen::recipe::MAX_NAME;

use super::Map;
use super::steps::{Steps, Story};
use crate::core::bindings::Action;
use crate::core::coordinates::{block_position, column_position};
use crate::ui::theme;
use crate::ui::widgets::{
    biome_title, hint, icon, note, row, section, segments, swatch, text_box, wide, wide_if,
};

const LAYERS: [[(MapLayer, &str); 2]; 3] = [
    [(MapLayer::Relief, "Land"), (MapLayer::Biome, "Biomes")],
    [(MapLayer::Height, "Height"), (MapLayer::Cells, "Cells")],
    [(MapLayer::Temperature, "Warmth"), (MapLayer::Rainfall, "Rainfall")],
];

impl Map<'_, '_> {
    pub(super) fn sidebar(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            Frame::new().inner_margin(14).show(ui, |ui| {
                let key = self.keys.of(Action::Map);
                let close = |ui: &mut Ui| ui.button("Close").on_hover_text(key).clicked();
                self.overlays.map &= !row(ui, RichText::new("Map").heading(), close).inner;
                self.layers(ui);
                self.go_to(ui);
                self.waypoints(ui);
                self.legend(ui);
            });
        });
    }

    fn layers(&mut self, ui: &mut Ui) {
        let state = &mut *self.state;
        let mut layer = state.steps.is_none().then_some(state.style.layer);
        for pair in LAYERS {
            segments(ui, &mut layer, &pair.map(|(layer, name)| (Some(layer), name)));
        }
        if let Some(layer) = layer {
            (state.style.layer, state.steps) = (layer, None);
        }
        section(ui, "Step by step");
        let mut story = state.steps.as_ref().map(|steps| steps.story);
        let stories = [(Some(Story::Lloyd), "Relaxation"), (Some(Story::Island), "Islands")];
        if segments(ui, &mut story, &stories) {
            state.steps = story.map(Steps::new);
        }
    }

    fn go_to(&mut self, ui: &mut Ui) {
        section(ui, "Go to");
        if let Some(column) = self.state.coordinates.show(ui, "x, z and Enter", coordinates) {
            self.travel(column);
        }
        ui.columns(2, |columns| {
            if wide(&mut columns[0], Button::new("Where I am")).clicked() {
                self.center_on_player();
            }
            let back =
                wide_if(&mut columns[1], self.traveller.can_go_back(), Button::new("⮪ Go back"));
            if back.clicked()
                && let Some(pose) = self.traveller.go_back()
            {
                self.state.viewport.center = pose.eye.xz();
            }
        });
    }

    fn waypoints(&mut self, ui: &mut Ui) {
        section(ui, "Waypoints");
        let seed = self.traveller.land.generator.seed();
        let all = self.bookmarks.waypoints.iter().cloned().enumerate();
        let (here, mut removed) = (Vec::from_iter(all.filter(|(_, it)| it.seed == seed)), None);
        for (index, mut waypoint) in here {
            let size = [ui.available_width(), 23.0].into();
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if icon(ui, "×", "Remove").clicked() {
                    removed = Some(index);
                }
                if ui.button("Go").clicked() {
                    self.travel(waypoint.column);
                }
                let name = text_box(&mut waypoint.name, "Name").char_limit(MAX_NAME);
                if ui.add(name).changed() {
                    self.bookmarks.waypoints.change(index, |kept| *kept = waypoint);
                }
            });
        }
        if let Some(index) = removed {
            self.bookmarks.waypoints.remove(index);
        }
        if wide(ui, Button::new("Mark where I am")).clicked() {
            self.add_waypoint(self.traveller.column());
        }
    }

    fn legend(&mut self, ui: &mut Ui) {
        if self.state.steps.is_some() {
            return;
        }
        let (recipe, style) = (self.traveller.land.generator.recipe(), &mut self.state.style);
        let spacing = ui.spacing_mut();
        (spacing.item_spacing.y, spacing.interact_size.y) = (2.0, 16.0);
        spacing.button_padding = [4.0, 0.0].into();
        if !matches!(style.layer, MapLayer::Biome | MapLayer::Cells) {
            section(ui, "Legend");
            for (name, color) in legend(recipe, style.layer) {
                ui.horizontal(|ui| {
                    swatch(ui, theme::color(color));
                    ui.add_space(4.0);
                    ui.label(note(name));
                });
            }
        }
        section(ui, "Biomes");
        hint(ui, "Click one to make it stand out.");
        let used = recipe.biomes_in_use();
        style.highlight.take_if(|biome| !used.contains(biome));
        for biome in used {
            ui.horizontal(|ui| {
                swatch(ui, theme::color(recipe.biomes[biome.index()].color));
                let name = note(biome_title(recipe, biome));
                let is_lit = style.highlight == Some(biome);
                if ui.selectable_label(is_lit, name).clicked() {
                    style.highlight = (!is_lit).then_some(biome);
                }
            });
        }
    }
}

/// Reads `x, z` or `x, y, z`, with commas, spaces or both between them.
fn coordinates(text: &str) -> Result<ColumnPos, String> {
    let numbers: Vec<_> = text.split([',', ' ']).filter(|part| !part.is_empty()).collect();
    match numbers.len() {
        3 => block_position(&numbers.join(",")).map(|block| block.column()),
        _ => column_position(&numbers.join(",")),
    }
}
