//! The tab for biomes: how much there is of each nearby, where each lies, and the shape of its land.

use std::cmp::Reverse;

use bevy::prelude::{App, InMut, Local, Res};
use bevy_egui::egui::{Button, Color32, ComboBox, Rect, Sense, Ui, vec2};
use blockpath_voxel::{ColumnPos, Footprint, Level};
use blockpath_worldgen::biome::Zone;
use blockpath_worldgen::generator::Generator;

use super::climate_chart::ClimateChart;
use crate::core::job::Latest;
use crate::ui::lab::Blueprint;
use crate::ui::settings::Settings;
use crate::ui::side::AddTab;
use crate::ui::theme;
use crate::ui::widgets::{hint, note, section, swatch, title};
use crate::world::land::Land;
use crate::world::view::View;

/// The land nearby is sampled at this level, this many columns each way: 2 km.
const SURVEY: (Level, usize) = (Level(6), 32);
/// It is sampled again when the camera has moved this far, in blocks.
const SURVEY_STEP: i64 = 256;
/// The list has this many rows of two, so that the chart under it never moves.
const SHARE_ROWS: usize = 3;

/// The parts of a biome under the chart, in order.
const PARTS: [(&str, &str); 12] = [
    ("shape.curve", "Height curve"),
    ("shape.hills", "Hills"),
    ("shape.roughness", "Roughness"),
    ("shape.dunes", "Dunes"),
    ("shape.terraces", "Terraces"),
    ("zone", "Zone"),
    ("color", "Colour on maps"),
    ("grass_color", "Grass"),
    ("water_color", "Water"),
    ("cover", "Cover"),
    ("temperature", "Temperature"),
    ("rainfall", "Rainfall"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_tab("🌳", "Biomes", show);
}

#[derive(Default)]
struct State {
    chosen: Option<String>,
    chart: ClimateChart,
    shares: Latest<(Blueprint, ColumnPos), Vec<Share>>,
}

struct Share {
    name: String,
    color: Color32,
    share: f32,
}

fn show(
    InMut(ui): InMut<Ui>,
    mut settings: Settings,
    land: Res<Land>,
    view: Res<View>,
    mut state: Local<State>,
) {
    let State { chosen, chart, shares } = &mut *state;
    let (generator, here) = (land.generator.clone(), land.in_world(view.pose).block().column());
    let center = here.offset(-here.x.rem_euclid(SURVEY_STEP), -here.z.rem_euclid(SURVEY_STEP));
    let shares =
        shares.ask((Blueprint::of(&generator), center), move |_| survey(&generator, center));
    section(ui, "Within 2 km");
    show_shares(ui, shares.map_or(&[], Vec::as_slice), chosen);

    let biomes = &mut settings.lab.draft.biomes;
    if biomes.is_empty() {
        return;
    }
    let name = chosen.get_or_insert_with(|| first_shown(&land.generator, here).to_owned());
    let mut index = biomes.index_of(name).unwrap_or(0);
    section(ui, "Where each one lies");
    let list = ComboBox::from_id_salt("biome").selected_text(title(biomes.name(index)));
    list.width(ui.available_width()).show_ui(ui, |ui| {
        for (option, name) in biomes.names().enumerate() {
            ui.selectable_value(&mut index, option, title(name));
        }
    });
    chart.show(ui, biomes, &mut index);
    hint(ui, "Click a biome, then drag it or its corners.");
    biomes.name(index).clone_into(name);

    section(ui, &title(name));
    let parts = PARTS.map(|(part, label)| (format!("biomes.{name}.{part}"), label.to_owned()));
    settings.show(ui, &parts);
}

/// The biome underfoot if that is ordinary land, whose chart has the most to show.
fn first_shown(generator: &Generator, here: ColumnPos) -> &str {
    let (biomes, underfoot) = (&generator.recipe().biomes, generator.biome_at(here).index());
    let mut candidates = std::iter::once(underfoot).chain(0..biomes.len());
    biomes.name(candidates.find(|&index| biomes[index].zone == Zone::Land).unwrap_or(underfoot))
}

/// The biomes round `center`, the commonest first.
fn survey(generator: &Generator, center: ColumnPos) -> Vec<Share> {
    let (level, radius) = SURVEY;
    let square = Footprint::covering(center, center, level).grown(radius);
    let biomes = &generator.recipe().biomes;
    let mut counts = vec![0_u16; biomes.len()];
    for ((x, z), biome) in square.cells().zip(generator.biomes(square)) {
        let is_near = x.abs_diff(radius).pow(2) + z.abs_diff(radius).pow(2) <= radius.pow(2);
        counts[biome.index()] += u16::from(is_near);
    }
    let total = f32::from(counts.iter().sum::<u16>());
    let mut seen: Vec<_> = counts.into_iter().zip(biomes.iter()).filter(|it| it.0 > 0).collect();
    seen.sort_by_key(|(count, _)| Reverse(*count));
    let shares = seen.into_iter().map(|(count, (name, biome))| Share {
        name: name.to_owned(),
        color: theme::color(biome.color),
        share: f32::from(count) / total,
    });
    shares.collect()
}

fn show_shares(ui: &mut Ui, shares: &[Share], chosen: &mut Option<String>) {
    let words = |it: &Share| format!("{} {:.0}%", title(&it.name), (it.share * 100.0).max(1.0));
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let mut corner = bar.min;
    for share in shares {
        let part = Rect::from_min_size(corner, vec2(bar.width() * share.share, bar.height()));
        corner = part.right_top();
        ui.painter().rect_filled(part, 0, share.color);
        let response = ui.interact(part, ui.id().with(&share.name), Sense::click());
        if response.on_hover_text(words(share)).clicked() {
            *chosen = Some(share.name.clone());
        }
    }
    ui.columns(2, |columns| {
        for (ui, first) in columns.iter_mut().zip([0, SHARE_ROWS]) {
            let spacing = ui.spacing_mut();
            (spacing.item_spacing.y, spacing.interact_size.y) = (2.0, 16.0);
            ui.set_min_height(SHARE_ROWS as f32 * 18.0);
            for share in shares.iter().skip(first).take(SHARE_ROWS) {
                ui.horizontal(|ui| {
                    swatch(ui, share.color);
                    let name = Button::new(note(words(share))).frame(false);
                    if ui.add(name.truncate()).clicked() {
                        *chosen = Some(share.name.clone());
                    }
                });
            }
        }
    });
}
