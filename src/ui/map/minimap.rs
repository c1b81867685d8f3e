//! The small map in the corner.

use bevy::math::Vec3Swizzles;
use bevy::prelude::{InMut, Local, Res, ResMut};
use bevy_egui::egui::{Align2, Area, Button, Id, Sense, Ui, Vec2, vec2};
use blockpath_worldgen::map::MapLayer;

use super::atlas::{Atlas, Style};
use super::viewport::{MapViewport, USUAL_SCALE};
use crate::core::bindings::Action;
use crate::ui::Overlays;
use crate::ui::bookmarks::Bookmarks;
use crate::ui::key_names::KeyNames;
use crate::ui::theme::{self, GAP};
use crate::ui::travel::Traveller;
use crate::ui::widgets::wide;

/// In points.
const SIDE: f32 = 152.0;

pub fn show(
    InMut(ui): InMut<Ui>,
    mut traveller: Traveller,
    mut overlays: ResMut<Overlays>,
    bookmarks: Res<Bookmarks>,
    keys: KeyNames,
    mut atlas: Local<Atlas>,
    mut scale: Local<Option<f64>>,
) {
    let area = Area::new(Id::new("minimap")).anchor(Align2::RIGHT_TOP, vec2(-GAP, GAP));
    area.show(ui.ctx(), |ui| {
        theme::card().corner_radius(4).inner_margin(3).show(ui, |ui| {
            ui.set_width(SIDE);
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::click());
            let (pose, generator) = (traveller.pose(), &traveller.land.generator);
            let mut viewport =
                MapViewport { center: pose.eye.xz(), scale: scale.unwrap_or(USUAL_SCALE), rect };
            if response.hovered() {
                viewport.zoom(super::wheel_zoom(ui), rect.center());
                *scale = Some(viewport.scale);
            }
            let (painter, style) =
                (ui.painter_at(rect), Style { layer: MapLayer::Relief, highlight: None });
            atlas.draw(&painter, viewport, generator, style, 1);
            for waypoint in bookmarks.waypoints.iter().filter(|it| it.seed == generator.seed()) {
                viewport.draw_pin(&painter, waypoint.column);
            }
            viewport.draw_player(&painter, pose);
            overlays.map |=
                response.on_hover_text(keys.after("Open the map", Action::Map)).clicked();

            if traveller.can_go_back() {
                ui.add_space(-3.0);
                if wide(ui, Button::new("⮪ Go back")).clicked() {
                    traveller.go_back();
                }
            }
        });
    });
}
