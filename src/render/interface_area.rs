//! The parts of the window that the interface touches. Software need not blend it over the rest.

use bevy::math::U16Vec2;
use bevy::prelude::*;
use bevy::render::extract_resource::ExtractResource;
use bevy_egui::egui::epaint::Primitive;
use bevy_egui::{EguiOutput, EguiRenderOutput};

/// Pixels along the side of a tile.
const TILE: u32 = 64;

/// The tiles, counted from the top left, in which egui has a triangle.
#[derive(Resource, ExtractResource, Clone, Default)]
pub(super) struct InterfaceArea(Vec<Vec<bool>>);

impl InterfaceArea {
    /// Cuts a window of `size` into strips, and tells of each whether the interface touches it.
    pub fn strips(&self, size: UVec2) -> Vec<(URect, bool)> {
        let tiles = size.map(|side| side.div_ceil(TILE));
        let mut strips: Vec<(URect, bool)> = Vec::new();
        for (x, y) in (0..tiles.y).flat_map(|y| (0..tiles.x).map(move |x| (x, y))) {
            let touched = self.0.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&true);
            let min = UVec2::new(x, y) * TILE;
            let max = (min + TILE).min(size);
            match strips.last_mut() {
                Some((strip, alike)) if x > 0 && *alike == touched => strip.max = max,
                _ => strips.push((URect { min, max }, touched)),
            }
        }
        strips
    }

    fn touch(&mut self, [first, last]: [U16Vec2; 2]) {
        let (columns, rows) = (usize::from(last.x) + 1, usize::from(last.y) + 1);
        self.0.resize(rows.max(self.0.len()), Vec::new());
        for row in &mut self.0[first.y.into()..rows] {
            row.resize(columns.max(row.len()), false);
            row[first.x.into()..columns].fill(true);
        }
    }
}

pub(super) fn find_interface(
    egui: Single<(&EguiRenderOutput, &EguiOutput, &Camera)>,
    mut area: ResMut<InterfaceArea>,
) {
    let (painted, output, camera) = *egui;
    let size = camera.physical_target_size().unwrap_or_default().as_vec2();
    let tile_of = |point: Vec2| {
        ((point * output.pixels_per_point).clamp(Vec2::ZERO, size) / TILE as f32).as_u16vec2()
    };
    area.0.clear();
    for job in &painted.paint_jobs {
        let Primitive::Mesh(mesh) = &job.primitive else { continue };
        for triangle in mesh.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| {
                let point = mesh.vertices[index as usize].pos;
                tile_of(Vec2::new(point.x, point.y))
            });
            area.touch([a.min(b).min(c), a.max(b).max(c)]);
        }
    }
}
