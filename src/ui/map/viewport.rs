//! Which part of the world a map shows, and where on the screen.

use bevy::math::{DVec2, Vec3Swizzles};
use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, Vec2, emath::Rot2, vec2};
use blockpath_voxel::{ColumnPos, WORLD_LIMIT};

use crate::core::camera::Pose;
use crate::ui::theme::{MARK, WELL};

/// From blocks that are 24 points wide, to over 500 km across a small window.
const SCALES: (f64, f64) = (1.0 / 24.0, 768.0);
/// Blocks to a point, at first.
pub const USUAL_SCALE: f64 = 16.0;

#[derive(Clone, Copy)]
pub struct MapViewport {
    /// The x and z at the middle of `rect`.
    pub center: DVec2,
    /// Blocks to a point.
    pub scale: f64,
    pub rect: Rect,
}

/// The x and z of the middle of a column.
fn middle(column: ColumnPos) -> DVec2 {
    DVec2::new(column.x as f64, column.z as f64) + 0.5
}

impl MapViewport {
    pub fn to_screen(self, place: DVec2) -> Pos2 {
        let offset = ((place - self.center) / self.scale).as_vec2();
        self.rect.center() + vec2(offset.x, offset.y)
    }

    pub fn to_world(self, point: Pos2) -> DVec2 {
        let offset = point - self.rect.center();
        self.center + DVec2::new(offset.x.into(), offset.y.into()) * self.scale
    }

    pub fn column(self, point: Pos2) -> ColumnPos {
        let [x, z] = within_world(self.to_world(point)).floor().as_i64vec2().to_array();
        ColumnPos::new(x, z)
    }

    pub fn pan(&mut self, by: Vec2) {
        self.center = within_world(self.to_world(self.rect.center() - by));
    }

    /// Magnifies by `factor`. What is at `point` stays there.
    pub fn zoom(&mut self, factor: f32, point: Pos2) {
        let held = self.to_world(point);
        self.scale = (self.scale / f64::from(factor)).clamp(SCALES.0, SCALES.1);
        self.center = within_world(self.center + held - self.to_world(point));
    }

    /// An arrow where the camera is, with the wedge that it sees.
    pub fn draw_player(self, painter: &Painter, pose: Pose) {
        let (place, turn) =
            (self.to_screen(pose.eye.xz()), Rot2::from_angle(pose.yaw.to_radians()));
        let turned = |corners: &[(f32, f32)]| -> Vec<_> {
            corners.iter().map(|&(x, y)| place + turn * vec2(x, y)).collect()
        };
        let wedge =
            turned(&[(0.0, 0.0), (-24.0, -26.0), (-9.0, -34.0), (9.0, -34.0), (24.0, -26.0)]);
        painter.add(Shape::convex_polygon(wedge, Color32::from_white_alpha(56), Stroke::NONE));
        let arrow = turned(&[(0.0, -8.0), (5.5, 6.0), (-5.5, 6.0)]);
        painter.add(Shape::convex_polygon(arrow, Color32::WHITE, (1.5, WELL)));
    }

    /// A waypoint's dot.
    pub fn draw_pin(self, painter: &Painter, column: ColumnPos) -> Pos2 {
        let point = self.to_screen(middle(column));
        painter.circle(point, 4.5, MARK, (1.5, WELL));
        point
    }
}

fn within_world(place: DVec2) -> DVec2 {
    let limit = DVec2::splat(WORLD_LIMIT as f64);
    place.clamp(-limit, limit)
}
