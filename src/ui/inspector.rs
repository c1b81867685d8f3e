//! Says why the block under the pointer is there.

use bevy::math::{DVec3, I64Vec3, Vec3};
use bevy::prelude::{InMut, Local, Res};
use bevy_egui::egui::{Align2, Area, Id, Order, Pos2, Rect, Ui, vec2};
use blockpath_voxel::edit::Edits;
use blockpath_voxel::{BlockId, BlockPos, Footprint, raycast};
use blockpath_worldgen::recipe::Kind;
use blockpath_worldgen::seed::{Form, Seeds, Stage};

use super::lab::Blueprint;
use super::theme::{self, GAP, INK, WELL};
use super::widgets::{biome_title, distance, fact, hint, percent, section, shortened, title};
use crate::core::camera::Pose;
use crate::core::job::Latest;
use crate::world::land::Land;
use crate::world::view::View;

/// Up to here the ray meets every block, trees and buildings too, and beyond only the ground.
const EXACT_REACH: f64 = 160.0;
/// Each far step is this much longer than the way so far.
const STRIDE: f64 = 0.015;
/// In points.
const WIDTH: f32 = 250.0;

/// What is known of one block.
pub(super) struct Report {
    block: BlockId,
    /// Titled lists of names and values.
    parts: Vec<(&'static str, Vec<(&'static str, String)>)>,
}

/// All that a report depends on.
#[derive(PartialEq)]
pub(super) struct Question {
    world: Blueprint,
    edits: EditsVersion,
    eye: DVec3,
    direction: DVec3,
}

/// Edits that equal only their own clones, which is quick to tell.
struct EditsVersion(Edits);

impl PartialEq for EditsVersion {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }
}

pub(super) fn show(
    InMut(ui): InMut<Ui>,
    land: Res<Land>,
    view: Res<View>,
    mut report: Local<Latest<Question, Option<Report>>>,
) {
    let (context, screen) = (ui.ctx(), ui.ctx().content_rect());
    let on_land = context.pointer_hover_pos().filter(|_| !context.is_pointer_over_egui());
    let point = on_land.unwrap_or(screen.center());
    ui.painter().circle_stroke(point, 6.0, (3.5, WELL));
    ui.painter().circle_stroke(point, 6.0, (1.5, INK));

    let question = Question {
        world: Blueprint::of(&land.generator),
        edits: EditsVersion(land.edits.clone()),
        eye: view.pose.eye,
        direction: ray(view.pose, screen, point),
    };
    let (land, reach) = (land.clone(), f64::from(view.radius));
    let report = report.ask(question, move |&Question { eye, direction, .. }| {
        let (place, block) = first_block(&land, eye, direction, reach)?;
        Some(describe(&land, place, block, eye))
    });

    let area = Area::new(Id::new("inspector")).anchor(Align2::RIGHT_BOTTOM, vec2(-GAP, -GAP));
    area.order(Order::Foreground).interactable(false).show(context, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 2.0;
            let Some(Some(Report { block, parts })) = report else {
                hint(ui, "Point at a block to see why it is there.");
                return;
            };
            ui.heading(title(block.name()));
            for (name, facts) in parts {
                section(ui, name);
                facts.iter().for_each(|(name, value)| fact(ui, name, value));
            }
        });
    });
}

/// The direction in which a camera that fills `screen` sees `point`.
fn ray(pose: Pose, screen: Rect, point: Pos2) -> DVec3 {
    let offset = point - screen.center();
    let size = [screen.width() as u32, screen.height() as u32].into();
    let along = Vec3::new(offset.x, -offset.y, -pose.focal_length(size));
    (pose.rotation() * along.normalize()).as_dvec3()
}

fn first_block(
    land: &Land,
    eye: DVec3,
    direction: DVec3,
    reach: f64,
) -> Option<(BlockPos, BlockId)> {
    let mut block_at = land.reader();
    let around = block_at(BlockPos::containing(eye));
    let mut near = raycast(eye, direction, EXACT_REACH).map(|it| (it.block, block_at(it.block)));
    if let Some(hit) = near.find(|&(_, block)| block != BlockId::AIR && block != around) {
        return Some(hit);
    }
    if land.depth() > 0 {
        return None;
    }

    let column_at = |way: f64| BlockPos::containing(eye + direction * way).column();
    let top = f64::from(land.generator.recipe().height);
    let is_buried = |way: f64| {
        let y = eye.y + direction.y * way;
        y < top && y < land.ground_height(column_at(way))
    };
    let ways = std::iter::successors(Some(EXACT_REACH), |way| Some(way * (1.0 + STRIDE)));
    let mut inside = ways.take_while(|&way| way < reach).find(|&way| is_buried(way))?;
    let mut outside = inside / (1.0 + STRIDE);
    while inside - outside > 0.5 {
        let middle = inside.midpoint(outside);
        *(if is_buried(middle) { &mut inside } else { &mut outside }) = middle;
    }
    let column = column_at(inside);
    let place = column.at((land.ground_height(column) + 0.5) as i64 - 1);
    Some((place, block_at(place)))
}

fn describe(land: &Land, place: BlockPos, block: BlockId, eye: DVec3) -> Report {
    let (generator, recipe) = (&land.generator, land.generator.recipe());
    let corner = I64Vec3::from(place).as_dvec3();
    let in_world = BlockPos::containing(land.nest().in_world(corner)).column();
    let footprint = Footprint::of_blocks(in_world, 1, 1);
    let (column, cell) = (generator.ground(footprint).columns[0], generator.cells(footprint)[0]);
    let way = eye.distance(corner + 0.5);

    let mut position =
        vec![("At", format!("{}, {}, {}", place.x, place.y, place.z)), ("Away", distance(way))];
    if let Some(path) = land.path_of_block(place) {
        let seed = Seeds::new(generator.seed(), &recipe.seeds, Stage::Land).path(&path, Form::Full);
        position.extend([("Path", shortened(&path)), ("Seed", format!("{:016x}", seed.0))]);
    }
    let mut country = vec![
        ("Biome", biome_title(recipe, column.biome)),
        ("Cell", format!("{}, {}", cell.x, cell.z)),
        ("Temperature", percent(column.temperature)),
        ("Rainfall", percent(column.rainfall)),
    ];
    let mut height = Vec::new();
    if recipe.kind == Kind::Continents {
        let climate = generator.continents().climates(footprint)[0];
        let (warm, wet) = (percent(climate.temperature), percent(climate.rainfall));
        country.push(("Whole cell", format!("{warm} warm, {wet} wet")));
        let terms = generator.continents().height_terms(in_world);
        let added = [
            ("Plain or sea bed", terms.continent),
            ("Plateau", terms.plateau),
            ("Mountains", terms.mountains),
            ("Biome's hills", terms.biome),
            ("Rivers and ledges", terms.rivers),
        ];
        height.push(("Sea level", format!("{:.0}", terms.sea_level)));
        height.extend(added.map(|(name, blocks)| (name, format!("{blocks:+.1}"))));
    }
    height.push(("Ground", format!("{:.1}", column.height)));
    Report { block, parts: vec![("Place", position), ("Country", country), ("Height", height)] }
}
