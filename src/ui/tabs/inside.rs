//! The panel's tab for the player's size: the depth, the true scale, the path and the way back.

use bevy::prelude::*;
use bevy_egui::egui::{Button, RichText, Ui};
use blockpath_voxel::{BlockId, BlockPath, ChunkPos};
use blockpath_worldgen::nest::Nest;

use crate::core::bindings::Action;
use crate::core::notice::Notice;
use crate::gameplay::building::Target;
use crate::gameplay::inside::{Resize, block_path};
use crate::ui::key_names::KeyNames;
use crate::ui::side::AddTab;
use crate::ui::theme;
use crate::ui::widgets::{EntryBox, fact, hint, section, shortened, swatch, title, wide, wide_if};
use crate::world::land::{Land, SHRINKAGE, outwards};

/// How many of the nearest levels the breadcrumb lists.
const CRUMBS: usize = 8;
/// What is about as large as a block at each depth.
const LIKENESSES: [&str; 12] = [
    "a table",
    "a walnut",
    "a grain of sand",
    "a living cell",
    "a bacterium",
    "a virus",
    "a sugar molecule",
    "a hydrogen atom's radius",
    "the wavelength of a gamma ray",
    "two uranium nuclei",
    "a proton's radius",
    "less than a proton",
];

pub(super) fn plugin(app: &mut App) {
    app.add_tab("🔬", "Inside", show);
}

/// What is typed in the tab, and what is worked out only when the depth changes.
#[derive(Default)]
struct Form {
    entry: EntryBox,
    path: Option<Written>,
    /// The nearest levels, outermost first, each with the block that it lies in.
    crumbs: Vec<(usize, BlockId)>,
}

/// A path and its text, which takes long to write from far down.
#[derive(Clone)]
struct Written {
    short: String,
    path: BlockPath,
}

impl From<BlockPath> for Written {
    fn from(path: BlockPath) -> Self {
        Self { short: shortened(&path), path }
    }
}

fn show(
    InMut(ui): InMut<Ui>,
    land: Res<Land>,
    target: Single<&Target>,
    keys: KeyNames,
    mut form: Local<Form>,
    mut requests: MessageWriter<Resize>,
    mut notices: MessageWriter<Notice>,
) {
    if land.is_changed() {
        form.describe(land.nest());
    }
    let depth = land.depth();
    section(ui, "Worlds inside blocks");
    fact(ui, "Depth", depth.to_string());
    fact(ui, "A block is", true_size(depth));
    fact(ui, "About the size of", LIKENESSES[depth.min(LIKENESSES.len() - 1)]);
    ui.columns_const(|[left, right]| {
        if wide(left, Button::new(keys.after("Shrink", Action::Shrink))).clicked() {
            requests.write(Resize::Shrink);
        }
        if wide_if(right, depth > 0, Button::new(keys.after("Grow", Action::Grow))).clicked() {
            requests.write(Resize::GrowTo(depth - 1));
        }
    });
    hint(ui, "Shrinking goes into the block in the middle of the view. Hold the key to go on.");

    if depth > 0 {
        section(ui, "The way back");
        requests.write_batch(breadcrumb(ui, &form.crumbs, depth).map(Resize::GrowTo));
    }

    section(ui, if depth > 0 { "Path" } else { "Path of the block in the crosshair" });
    let aimed = || land.path_of_block(target.0?.crossing.block).map(Written::from);
    match form.path.clone().or_else(aimed) {
        Some(Written { short, path }) => {
            ui.label(RichText::new(short).monospace());
            if wide(ui, Button::new("Copy")).clicked() {
                ui.ctx().copy_text(path.to_string());
                notices.write(Notice::info("Copied the path"));
            }
        }
        None => drop(hint(ui, "None is within reach.")),
    }
    let entered = form.entry.show(ui, "Paste a path, then Enter", block_path);
    requests.write_batch(entered.map(Resize::Enter));
}

/// The depth that the player picks.
fn breadcrumb(ui: &mut Ui, crumbs: &[(usize, BlockId)], depth: usize) -> Option<usize> {
    let mut picked = wide(ui, Button::new("The world")).clicked().then_some(0);
    if let Some(hidden) = depth.checked_sub(CRUMBS).filter(|&hidden| hidden > 0) {
        hint(ui, format!("… {hidden} more"));
    }
    for &(level, block) in crumbs {
        ui.horizontal(|ui| {
            swatch(ui, theme::color(block.block().texture.1));
            let name = format!("{level}  {}", title(block.name()));
            if wide(ui, Button::new(name).selected(level == depth)).clicked() && level < depth {
                picked = Some(level);
            }
        });
    }
    picked
}

impl Form {
    fn describe(&mut self, nest: &Nest) {
        let crumb =
            |(nest, _): (Nest, _)| Some((nest.depth(), nest.outside_of(ChunkPos::default())?));
        self.crumbs = outwards(nest, default()).take(CRUMBS).filter_map(crumb).collect();
        self.crumbs.reverse();
        self.path = nest.path().map(Written::from);
    }
}

/// The side of a block at `depth`, if one of the world's is a metre.
fn true_size(depth: usize) -> String {
    const UNITS: [(i32, &str); 7] =
        [(0, "m"), (-2, "cm"), (-3, "mm"), (-6, "µm"), (-9, "nm"), (-12, "pm"), (-15, "fm")];
    // Through its logarithm, since the size itself underflows some 200 levels down.
    let power = -(depth as f64) * SHRINKAGE.log10();
    match UNITS.into_iter().find(|&(unit, _)| power > f64::from(unit) - 0.1) {
        Some((unit, name)) => {
            let number = 10_f64.powf(power - f64::from(unit));
            format!("{} {name}", (number * 100.0).round() / 100.0)
        }
        None => format!("{:.1} × 10^{} m", 10_f64.powf(power.rem_euclid(1.0)), power.floor()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_true_size_is_a_metre_over_32_for_each_level() {
        let sizes = ["1 m", "0.98 mm", "30.52 µm", "2.8 × 10^-17 m", "3.2 × 10^-15052 m"];
        assert_eq!([0, 2, 3, 11, 10_000].map(true_size), sizes);
    }
}
