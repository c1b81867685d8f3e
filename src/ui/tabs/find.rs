//! The tab for finding things: the nearest place in a biome, and seeds that have certain biomes.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use bevy::prelude::*;
use bevy_egui::egui::{Button, ComboBox, ProgressBar, RichText, Ui};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::search::{Findings, Hopeless, Query, search};
use blockpath_worldgen::seed::WorldSeed;

use crate::ui::lab::{Blueprint, Lab};
use crate::ui::side::AddTab;
use crate::ui::theme::TROUBLE;
use crate::ui::thumbnails::{Card, Thumbnails};
use crate::ui::travel::{Destination, Traveller};
use crate::ui::widgets::{distance, hint, section, slider, title, wide, wide_if};

const SEEDS_WANTED: usize = 6;
/// How far from the origin the biomes may lie, in blocks.
const REACHES: RangeInclusive<u32> = 100..=20_000;
const USUAL_REACH: u32 = 1500;

pub(super) fn plugin(app: &mut App) {
    app.add_tab("🔍", "Find", show);
}

struct SeedSearch {
    wanted: Vec<String>,
    within: u32,
    last: Option<Run>,
}

struct Run {
    start: Blueprint,
    limit: u64,
    findings: Findings,
    refusal: Option<Hopeless>,
    /// Dropping it stops the search.
    reports: Option<Receiver<Result<Findings, Hopeless>>>,
}

impl Default for SeedSearch {
    fn default() -> Self {
        Self { wanted: Vec::new(), within: USUAL_REACH, last: None }
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut lab: ResMut<Lab>,
    mut thumbnails: ResMut<Thumbnails>,
    mut traveller: Traveller,
    mut seeds: Local<SeedSearch>,
) {
    section(ui, "Go to a biome");
    go_to_biome(ui, &mut traveller);

    section(ui, "Search for a seed");
    seeds.ask(ui, lab.blueprint());
    let Some(run) = &mut seeds.last else { return };
    run.show_progress(ui);
    let world = |&seed: &WorldSeed| Blueprint { seed, ..run.start.clone() };
    let worlds = run.findings.seeds.iter().map(world);
    let cards = Vec::from_iter(worlds.map(|world| Card::of_seed(&world, lab.blueprint())));
    let responses = thumbnails.grid(ui, &cards);
    if let Some(index) = responses.iter().position(|card| card.clicked()) {
        lab.open(&cards[index].subject.world);
        traveller.go(Destination::Over(ColumnPos::default()));
    }
}

fn go_to_biome(ui: &mut Ui, traveller: &mut Traveller) {
    let recipe = traveller.land.generator.recipe().clone();
    let prompt = if traveller.is_under_way() { "Looking…" } else { "Fly to the nearest…" };
    let list = ComboBox::from_id_salt("go").selected_text(prompt).width(ui.available_width());
    list.show_ui(ui, |ui| {
        for biome in recipe.biomes_in_use() {
            let name = recipe.biomes.name(biome.index());
            if ui.selectable_label(false, title(name)).clicked() {
                traveller.go(Destination::Biome(name.to_owned()));
            }
        }
    });
}

impl SeedSearch {
    fn ask(&mut self, ui: &mut Ui, current: &Blueprint) {
        hint(ui, "Choose biomes that must all lie near 0, 0.");
        self.choose_biomes(ui, &current.recipe);
        let reading = distance(self.within.into());
        slider(ui, "Within", &mut self.within, REACHES, reading);

        if let Some(run) = self.last.as_mut().filter(|run| run.reports.is_some()) {
            if wide(ui, Button::new("Stop")).clicked() {
                run.reports = None;
            }
            return;
        }
        let ready = !self.wanted.is_empty();
        let button = Button::new("Search").selected(ready);
        if wide_if(ui, ready, button).clicked() {
            let recipe = &current.recipe;
            let query = Query {
                want: self.wanted.iter().filter_map(|name| recipe.biome_named(name).ok()).collect(),
                within: self.within,
                first: current.seed,
                count: SEEDS_WANTED,
                limit: Query::usual_limit(recipe, self.within),
            };
            self.last = Some(Run::start(current.clone(), query));
        }
    }

    fn choose_biomes(&mut self, ui: &mut Ui, recipe: &Recipe) {
        let used = recipe.biomes_in_use().into_iter();
        let names = Vec::from_iter(used.map(|biome| recipe.biomes.name(biome.index())));
        self.wanted.retain(|name| names.contains(&name.as_str()));
        ui.horizontal_wrapped(|ui| {
            let spacing = ui.spacing_mut();
            (spacing.item_spacing, spacing.button_padding) = ([4.0; 2].into(), [6.0, 1.0].into());
            spacing.interact_size.y = 20.0;
            for name in names {
                let place = self.wanted.iter().position(|wanted| wanted == name);
                let chip = Button::new(RichText::new(title(name)).size(12.0)).corner_radius(10);
                match (ui.add(chip.selected(place.is_some())).clicked(), place) {
                    (true, Some(place)) => _ = self.wanted.remove(place),
                    (true, None) => self.wanted.push(name.to_owned()),
                    _ => {}
                }
            }
        });
    }
}

impl Run {
    fn start(start: Blueprint, query: Query) -> Self {
        let ((sender, reports), recipe, limit) = (channel(), start.recipe.clone(), query.limit);
        rayon::spawn(move || {
            let report = |findings: &Findings| match sender.send(Ok(findings.clone())) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            _ = sender.send(search(&recipe, &query, report));
        });
        Self { start, limit, findings: default(), refusal: None, reports: Some(reports) }
    }

    fn show_progress(&mut self, ui: &mut Ui) {
        while let Some(reports) = &self.reports {
            match reports.try_recv() {
                Ok(Ok(findings)) => self.findings = findings,
                Ok(Err(refusal)) => self.refusal = Some(refusal),
                Err(TryRecvError::Disconnected) => self.reports = None,
                Err(TryRecvError::Empty) => break,
            }
        }
        if let Some(refusal) = &self.refusal {
            ui.colored_label(TROUBLE, refusal.to_string());
            return;
        }
        let (found, tried) = (self.findings.seeds.len(), self.findings.tried);
        if self.reports.is_some() {
            let share = (found as f32 / SEEDS_WANTED as f32).max(tried as f32 / self.limit as f32);
            ui.add(ProgressBar::new(share).desired_height(4.0));
        }
        let gave_up = found < SEEDS_WANTED && tried == self.limit;
        let advice = if gave_up { " Try fewer biomes or a longer distance." } else { "" };
        hint(ui, format!("Found {found} in {tried} seeds.{advice}"));
    }
}
