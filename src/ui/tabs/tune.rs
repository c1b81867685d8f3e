//! The tab with every setting, in groups or as the results of a search.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::settings::{About, Setting, Value, walk};

use crate::ui::settings::{Settings, shapes};
use crate::ui::side::AddTab;
use crate::ui::widgets::{hint, section, text_box, title};

const MOST_RESULTS: usize = 30;

pub(super) fn plugin(app: &mut App) {
    app.add_tab("🔧", "Tune", show);
}

#[derive(Default)]
struct Search {
    text: String,
    /// The key and name of each setting found.
    results: Vec<(String, String)>,
}

fn show(InMut(ui): InMut<Ui>, mut settings: Settings, mut search: Local<Search>) {
    if ui.add(text_box(&mut search.text, "🔍 Search every setting")).changed() {
        search.results = matching(&mut settings.lab.draft, &search.text);
    }
    if !search.text.trim().is_empty() {
        let shown = search.results.len().min(MOST_RESULTS);
        for group in search.results[..shown].chunk_by(|a, b| parent(&a.0) == parent(&b.0)) {
            section(ui, &parent(&group[0].0).replace('.', " · ").replace('_', " "));
            settings.show(ui, group);
        }
        match (shown, search.results.len() - shown) {
            (0, _) => _ = hint(ui, "No setting has those words in its name or its help."),
            (_, 0) => {}
            (_, more) => _ = hint(ui, format!("{more} more. Add a word to narrow them down.")),
        }
        return;
    }

    let kind = settings.lab.draft.kind;
    let groups = settings.lab.draft.value().children(&About::default());
    let named = groups.into_iter().map(|(key, _)| (key.clone(), title(&key)));
    let (used, unused): (Vec<_>, Vec<_>) = named.partition(|(key, _)| shapes(key, kind));
    settings.show(ui, &used);
    section(ui, "For other kinds of world");
    settings.show(ui, &unused);
}

/// The single settings whose key or help has every word. Those with the shortest keys come first.
fn matching(recipe: &mut Recipe, text: &str) -> Vec<(String, String)> {
    let (text, mut found) = (text.to_lowercase(), Vec::<(String, String)>::new());
    walk(recipe, |key, about, value| {
        let words = format!("{key} {}", about.help().to_lowercase());
        let is_single = !matches!(value, Value::Group(_) | Value::List(_) | Value::Table(_));
        let is_new = found.last().is_none_or(|(last, _)| last != key);
        if is_single && is_new && text.split_whitespace().all(|word| words.contains(word)) {
            let name = title(key.rsplit('.').next().unwrap_or(key));
            found.push((key.to_owned(), name));
        }
    });
    found.sort_by_key(|(key, _)| key.matches('.').count());
    found
}

/// The key of the group that a setting is in.
fn parent(key: &str) -> &str {
    key.rsplit_once('.').map_or("world", |(parent, _)| parent)
}
