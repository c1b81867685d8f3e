//! The tab for choosing among worlds: rerolls of this one, favourites, and seeds seen before.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Button, Ui};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::map::MapLayer;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::Stage;

use crate::ui::bookmarks::Bookmarks;
use crate::ui::lab::{Blueprint, Lab};
use crate::ui::side::AddTab;
use crate::ui::thumbnails::{Card, Subject, ThumbnailKind, Thumbnails};
use crate::ui::travel::{Destination, Traveller};
use crate::ui::widgets::{hint, section, wide, wide_if};

/// Each stage that can be kept, and the picture that best shows it change.
const STAGES: [(Stage, &str, ThumbnailKind); 4] = [
    (Stage::Land, "Land", ThumbnailKind::Map(MapLayer::Relief)),
    (Stage::Climate, "Climate", ThumbnailKind::Map(MapLayer::Biome)),
    (Stage::Plants, "Plants", ThumbnailKind::Plants),
    (Stage::Underground, "Caves", ThumbnailKind::Caves),
];
const CANDIDATES: u32 = 6;
/// A recipe counts rerolls up to 9999.
const PAGES: u32 = 10_000 / CANDIDATES;
/// The thumbnails follow the camera once it is this far from their middle, in blocks.
const WANDER: u64 = 512;

pub(super) fn plugin(app: &mut App) {
    app.add_tab("🎲", "Seeds", show);
}

/// The world, the locks, the page and the middle of the thumbnails.
type Deal = (Blueprint, [bool; STAGES.len()], u32, ColumnPos);

struct Reroll {
    locked: [bool; STAGES.len()],
    page: u32,
    center: Option<ColumnPos>,
    /// The cards, and what they were dealt for.
    dealt: Option<(Deal, Vec<Card>)>,
}

impl Default for Reroll {
    fn default() -> Self {
        Self { locked: [true, false, false, false], page: 0, center: None, dealt: None }
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    mut lab: ResMut<Lab>,
    mut thumbnails: ResMut<Thumbnails>,
    mut bookmarks: ResMut<Bookmarks>,
    mut traveller: Traveller,
    mut reroll: Local<Reroll>,
) {
    section(ui, "Lock and reroll");
    reroll.show(ui, &mut lab, &mut thumbnails, traveller.column());

    section(ui, "Favourites");
    let favourites = &mut bookmarks.favourites;
    let cards = Vec::from_iter(favourites.iter().map(|favourite| {
        let mut card = Card::of_seed(&favourite.world, lab.blueprint());
        card.subject.center = favourite.pose.block().column();
        Card { caption: favourite.name.clone(), ..card }
    }));
    if cards.is_empty() {
        hint(ui, "The ☆ beside the seed keeps this world and this view.");
    }
    let (responses, mut removed) = (thumbnails.grid(ui, &cards), None);
    for (index, (response, favourite)) in responses.iter().zip(favourites.iter()).enumerate() {
        if response.clicked() {
            lab.open(&favourite.world);
            traveller.go(Destination::View(favourite.pose));
        }
        response.context_menu(|ui| {
            if ui.button("Remove from favourites").clicked() {
                removed = Some(index);
            }
        });
    }
    if let Some(index) = removed {
        favourites.remove(index);
    }

    section(ui, "Recent seeds");
    let cards = Vec::from_iter(lab.history.iter().map(|seen| Card::of_seed(seen, lab.blueprint())));
    if let Some(index) = thumbnails.grid(ui, &cards).iter().position(|card| card.clicked()) {
        lab.open(&cards[index].subject.world);
    }
}

impl Reroll {
    fn show(&mut self, ui: &mut Ui, lab: &mut Lab, thumbnails: &mut Thumbnails, here: ColumnPos) {
        ui.columns(STAGES.len(), |columns| {
            for ((ui, locked), (_, name, _)) in columns.iter_mut().zip(&mut self.locked).zip(STAGES)
            {
                ui.spacing_mut().button_padding.x = 2.0;
                let (glyph, help) = if *locked { ("🔒", "Kept") } else { ("🔓", "Rerolled") };
                let button = Button::new(format!("{glyph} {name}")).selected(*locked);
                *locked ^= wide(ui, button).on_hover_text(help).clicked();
            }
        });
        let free = STAGES.iter().zip(self.locked).filter(|(_, locked)| !locked).map(|it| it.0);
        let Some(&(.., kind)) = free.clone().next() else {
            hint(ui, "Everything is locked. Unlock what you want to reroll.");
            return;
        };

        self.center.take_if(|it| it.x.abs_diff(here.x).max(it.z.abs_diff(here.z)) > WANDER);
        let (center, current) = (*self.center.get_or_insert(here), lab.blueprint());
        let candidate = |number| {
            let mut recipe = Recipe::clone(&current.recipe);
            free.clone().for_each(|&(stage, ..)| *recipe.seeds.rerolls_mut(stage) = number);
            let world = Blueprint { seed: current.seed, recipe: Arc::new(recipe) };
            let caption = if number == 0 { "Original".into() } else { format!("Roll {number}") };
            Card { chosen: world == *current, caption, subject: Subject { world, center, kind } }
        };
        let deal = (current.clone(), self.locked, self.page, center);
        self.dealt.take_if(|(dealt, _)| *dealt != deal);
        let numbers = (self.page * CANDIDATES..).take(CANDIDATES as _);
        let (_, cards) = self.dealt.get_or_insert_with(|| (deal, numbers.map(candidate).collect()));
        if let Some(index) = thumbnails.grid(ui, cards).iter().position(|card| card.clicked()) {
            lab.open(&cards[index].subject.world);
        }
        ui.columns(2, |columns| {
            let back = wide_if(&mut columns[0], self.page > 0, Button::new("Earlier rolls"));
            self.page -= u32::from(back.clicked());
            if wide(&mut columns[1], Button::new("More rolls")).clicked() {
                self.page = (self.page + 1) % PAGES;
            }
        });
    }
}
