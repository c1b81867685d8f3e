//! The island array of a region, after each of its stages.

use std::sync::Arc;

use bevy_egui::egui::{
    Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2,
};
use blockpath_voxel::{ColumnPos, RegionPos};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::islands::{Grid, Stages, Tile};
use blockpath_worldgen::recipe::{Kind, Recipe};

use crate::core::job::Latest;
use crate::ui::lab::Blueprint;
use crate::ui::theme::{MARK, TROUBLE};

const SEA: Color32 = Color32::from_rgb(30, 72, 124);
const LAND: Color32 = Color32::from_rgb(104, 160, 88);
const SAND: Color32 = Color32::from_rgb(232, 214, 160);

#[derive(Default)]
pub struct IslandSteps(Latest<(Blueprint, ColumnPos), Vec<IslandStep>>);

struct IslandStep {
    name: String,
    meaning: &'static str,
    texture: TextureHandle,
}

impl IslandSteps {
    /// The name and meaning of each step for a world and a place. There are none until it is ready.
    pub fn captions(
        &mut self,
        context: &Context,
        question: (Blueprint, ColumnPos),
    ) -> Vec<(String, &'static str)> {
        let context = context.clone();
        let steps =
            self.0.ask(question, move |(world, at)| pictures(&context, &stages(world, *at)));
        steps.into_iter().flatten().map(|step| (step.name.clone(), step.meaning)).collect()
    }

    pub fn draw(&self, painter: &Painter, rect: Rect, position: f32) {
        if let Some(step) = self.0.answer().and_then(|steps| steps.get(position.round() as usize)) {
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(step.texture.id(), rect, whole, Color32::WHITE);
        }
    }
}

/// Of the region at `center`, or of one beside it if that is all sea. A world without islands
/// shows those that its seed gives with the preset.
fn stages(world: &Blueprint, center: ColumnPos) -> Stages {
    let recipe = match world.recipe.kind {
        Kind::Islands => world.recipe.clone(),
        _ => Arc::new(Recipe::preset("islands").expect("the embedded presets are valid")),
    };
    let generator = Generator::new(world.seed, recipe);
    let (islands, region) = (generator.islands().expect("the kind is Islands"), center.region());
    let around = [(0, 0), (-1, 0), (0, -1), (1, 0), (0, 1)].into_iter();
    let mut all = around.map(|(x, z)| islands.stages(RegionPos::new(region.x + x, region.z + z)));
    all.find(|it| it.repaired.cells.contains(&true)).unwrap_or_else(|| islands.stages(region))
}

fn pictures(context: &Context, stages: &Stages) -> Vec<IslandStep> {
    let step = |name: &str, meaning, Grid { side, cells }| {
        let image = ColorImage::new([side; 2], cells);
        let texture = context.load_texture("island", image, TextureOptions::NEAREST);
        IslandStep { name: name.to_owned(), meaning, texture }
    };
    let changes = |before: &Grid<bool>, after: &Grid<bool>| {
        Grid::from_fn(after.side, |x, z| match (before[(x, z)], after[(x, z)]) {
            (false, true) => MARK,
            (true, false) => TROUBLE,
            (true, true) => LAND,
            (false, false) => SEA,
        })
    };
    let first = stages.heights[0].cells.iter().copied();
    let (low, high) =
        first.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let grey = |height: f32| Color32::from_gray(((height - low) / (high - low) * 255.0) as u8);
    let heights = stages.heights.iter().enumerate().map(|(round, heights)| match round {
        0 => step(
            "Noise",
            "Chance, raised round a few cores, in an empty margin.",
            heights.map(grey),
        ),
        _ => {
            let meaning = "Each cell becomes the average of its eight neighbours.";
            step(&format!("Smoothing, round {round}"), meaning, heights.map(grey))
        }
    });
    let Stages { land, drained, repaired, tiles, .. } = stages;
    let beaches = tiles.map(|tile| match tile {
        Tile::Sea => SEA,
        Tile::Inland => LAND,
        Tile::Edge(_) => SAND,
        Tile::Outer(_) => Color32::WHITE,
        Tile::Inner(_) => MARK,
    });
    let rest = [
        step("The cut", "The highest cells become land.", changes(land, land)),
        step(
            "Ponds",
            "Water that the sea cannot reach is filled (yellow).",
            changes(land, drained),
        ),
        step("Repair", "Land that fits no beach is removed (red).", changes(drained, repaired)),
        step(
            "Beaches",
            "Each shore cell is an edge, a headland (white) or a cove (yellow).",
            beaches,
        ),
    ];
    heights.chain(rest).collect()
}
