//! The map: a small one in the corner, and a full one to explore and travel by.

mod atlas;
mod island_steps;
mod lloyd;
pub mod minimap;
mod sidebar;
mod steps;
mod viewport;

use bevy::ecs::system::SystemParam;
use bevy::math::Vec3Swizzles;
use bevy::prelude::{InMut, Local, ResMut};
use bevy_egui::egui::{
    Align2, Area, CursorIcon, FontId, Frame, Id, Painter, Panel, Pos2, Rect, Sense, Ui, UiBuilder,
    vec2,
};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::map::MapLayer;

use self::atlas::{Atlas, Style};
use self::steps::Steps;
use self::viewport::{MapViewport, USUAL_SCALE};
use super::Overlays;
use super::bookmarks::{Bookmarks, Waypoint};
use super::lab::Blueprint;
use super::theme::{GAP, INK, NOTE_SIZE, PAPER};
use super::travel::{Destination, Traveller};
use super::widgets::{EntryBox, biome_title, distance, percent};
use crate::core::job::Latest;
use crate::ui::key_names::KeyNames;

/// In points.
const SIDEBAR_WIDTH: f32 = 232.0;
/// The longest that the scale bar gets, in points.
const SCALE_BAR: f64 = 140.0;
/// How far the wheel scrolls to double the size of things, in points.
const SCROLL_TO_DOUBLE: f32 = 100.0;

/// This many tiles on their way keep a core busy for a frame.
const TILES_PER_CORE: usize = 4;

/// The full map.
#[derive(SystemParam)]
pub(super) struct Map<'w, 's> {
    traveller: Traveller<'w>,
    bookmarks: ResMut<'w, Bookmarks>,
    overlays: ResMut<'w, Overlays>,
    keys: KeyNames<'w>,
    state: Local<'s, State>,
}

struct State {
    viewport: MapViewport,
    style: Style,
    atlas: Atlas,
    /// Shown instead of the map while it is there.
    steps: Option<Steps>,
    readout: Latest<(Blueprint, ColumnPos), String>,
    coordinates: EntryBox,
    was_open: bool,
}

impl Default for State {
    fn default() -> Self {
        Self {
            viewport: MapViewport {
                center: Default::default(),
                scale: USUAL_SCALE,
                rect: Rect::ZERO,
            },
            style: Style { layer: MapLayer::Relief, highlight: None },
            atlas: Atlas::default(),
            steps: None,
            readout: Latest::default(),
            coordinates: EntryBox::default(),
            was_open: false,
        }
    }
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut map: Map) {
    let open = map.overlays.map;
    if std::mem::replace(&mut map.state.was_open, open) != open {
        map.center_on_player();
        (map.state.atlas, map.state.steps) = Default::default();
    }
    if !open {
        return;
    }
    let whole = ui.max_rect();
    let area = Area::new(Id::new("map")).fixed_pos(whole.min).constrain(false).fade_in(false);
    area.show(ui.ctx(), |ui| {
        ui.expand_to_include_rect(whole);
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(whole));
        let sidebar = Panel::right("map sidebar").resizable(false).exact_size(SIDEBAR_WIDTH);
        sidebar.frame(Frame::new().fill(PAPER)).show(ui, |ui| map.sidebar(ui));
        let State { steps, viewport, .. } = &mut *map.state;
        match steps {
            Some(steps) => {
                steps.show(
                    ui,
                    &map.traveller.land.generator,
                    viewport.column(viewport.rect.center()),
                );
            }
            None => map.canvas(ui),
        }
    });
}

/// How much the wheel or a pinch magnifies this frame.
fn wheel_zoom(ui: &Ui) -> f32 {
    ui.input(|it| it.zoom_delta() * (it.smooth_scroll_delta().y / SCROLL_TO_DOUBLE).exp2())
}

impl Map<'_, '_> {
    fn center_on_player(&mut self) {
        self.state.viewport.center = self.traveller.pose().eye.xz();
    }

    fn travel(&mut self, column: ColumnPos) {
        self.traveller.go(Destination::Over(column));
        self.overlays.map = false;
    }

    fn add_waypoint(&mut self, column: ColumnPos) {
        let generator = &self.traveller.land.generator;
        let name = biome_title(generator.recipe(), generator.biome_at(column));
        self.bookmarks.waypoints.add(Waypoint { name, seed: generator.seed(), column });
    }

    fn canvas(&mut self, ui: &mut Ui) {
        let rect = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(rect, Sense::click_and_drag());
        let response = response.on_hover_cursor(CursorIcon::Crosshair);
        let State { viewport, style, atlas, readout, .. } = &mut *self.state;
        viewport.rect = rect;
        viewport.pan(response.drag_delta());
        if let Some(point) = response.hover_pos() {
            viewport.zoom(wheel_zoom(ui), point);
        }

        let (painter, generator) = (ui.painter_at(rect), self.traveller.land.generator.clone());
        atlas.draw(
            &painter,
            *viewport,
            &generator,
            *style,
            rayon::current_num_threads() * TILES_PER_CORE,
        );
        for waypoint in self.bookmarks.waypoints.iter().filter(|it| it.seed == generator.seed()) {
            let point = viewport.draw_pin(&painter, waypoint.column);
            tag(&painter, point - vec2(0.0, 9.0), Align2::CENTER_BOTTOM, &waypoint.name);
        }
        viewport.draw_player(&painter, self.traveller.pose());
        scale_bar(&painter, *viewport);

        let pointed = response.hover_pos().map(|point| viewport.column(point));
        let words = pointed.and_then(|column| {
            readout.ask((Blueprint::of(&generator), column), move |_| describe(&generator, column))
        });
        let advice = "Drag to pan, scroll to zoom, click to travel, right-click for a waypoint";
        tag(&painter, rect.left_top() + vec2(GAP, GAP), Align2::LEFT_TOP, advice);
        if let Some(words) = words {
            tag(&painter, rect.left_bottom() + vec2(GAP, -GAP), Align2::LEFT_BOTTOM, words);
        }
        match pointed {
            Some(column) if response.clicked() => self.travel(column),
            Some(column) if response.secondary_clicked() => self.add_waypoint(column),
            _ => {}
        }
    }
}

fn describe(generator: &Generator, at: ColumnPos) -> String {
    let column = generator.column_at(at);
    format!(
        "{}  ·  {}, {}  ·  height {}  ·  {} warm, {} wet",
        biome_title(generator.recipe(), column.biome),
        at.x,
        at.z,
        column.top_y(),
        percent(column.temperature),
        percent(column.rainfall),
    )
}

/// Words on a dark slip, which can be read over any land.
fn tag(painter: &Painter, point: Pos2, anchor: Align2, words: &str) {
    let text = painter.layout_no_wrap(words.to_owned(), FontId::proportional(NOTE_SIZE), INK);
    let padding = vec2(7.0, 3.0);
    let slip = anchor.anchor_size(point, text.size() + 2.0 * padding);
    painter.rect_filled(slip, 5, PAPER);
    painter.galley(slip.min + padding, text, INK);
}

fn scale_bar(painter: &Painter, viewport: MapViewport) {
    let most = SCALE_BAR * viewport.scale;
    let power = 10_f64.powf(most.log10().floor());
    let blocks =
        [5.0, 2.0].map(|it| it * power).into_iter().find(|it| *it <= most).unwrap_or(power);
    let end = viewport.rect.right_bottom() - vec2(GAP, GAP + 3.0);
    let ends = [end - vec2((blocks / viewport.scale) as f32, 0.0), end];
    painter.line_segment(ends, (6.0, PAPER));
    painter.line_segment(ends, (2.0, INK));
    tag(painter, end - vec2(0.0, 7.0), Align2::RIGHT_BOTTOM, &distance(blocks));
}
