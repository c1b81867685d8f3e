//! Cuts a picture into tiles that any graphics device can draw, and resolves them into pixels.

use std::f32::consts::{PI, TAU};

use bevy::camera::SubCameraView;
use bevy::math::{Quat, Rect, URect, UVec2, Vec2, Vec3, Vec3Swizzles, uvec2, vec2};
use image::{RgbImage, RgbaImage};
use rayon::prelude::*;

use super::Shot;
use crate::core::camera::Pose;

/// Ripples read the mirrored land a little way off, so tiles overlap by this many drawn pixels.
const OVERLAP: u32 = 48;
/// A panorama's tiles are at most an eighth of a turn wide, which stretches their corners little.
const PANORAMA_TILES: u32 = 8;
/// Seen flat, such a tile is at most this many times as large as its angles suggest.
const MOST_STRETCH: f32 = 1.25;

/// A part of a picture that is drawn at once.
pub(super) struct Tile {
    /// The pixels of the picture that it gives.
    pub area: URect,
    /// The camera to draw it with.
    pub pose: Pose,
    /// The part of that camera's picture to draw, at the size to draw it.
    pub crop: SubCameraView,
    supersample: u32,
    /// From a place in the area to one in what was drawn, each in pixels from its top left corner.
    locate: Box<dyn Fn(Vec2) -> Vec2 + Sync>,
}

/// The tiles of a picture taken through one lens, row by row. None is drawn longer than `side`.
pub(super) fn flat(shot: &Shot, side: u32) -> Vec<Tile> {
    let (size, supersample) = (shot.size, shot.supersample);
    let fits = (size * supersample).cmple(UVec2::splat(side));
    let margin = UVec2::select(fits, UVec2::ZERO, UVec2::splat(OVERLAP / supersample));
    let step = even_step(size, tile_counts(size, side / supersample - 2 * margin));
    // Tiles at the edges are drawn whole too, because the size of ripples follows a tile's own.
    let padded = step + 2 * margin;
    let tile = |area: URect| {
        let offset = (area.min.as_vec2() - margin.as_vec2()) * supersample as f32;
        Tile {
            area,
            pose: shot.view.pose,
            crop: SubCameraView {
                full_size: size * supersample,
                offset,
                size: padded * supersample,
            },
            supersample,
            locate: Box::new(move |place| (place + margin.as_vec2()) * supersample as f32),
        }
    };
    areas(size, step).map(tile).collect()
}

/// The tiles of a panorama, row by row. Each is a plain picture, aimed at its own middle.
pub(super) fn panorama(shot: &Shot, side: u32) -> Vec<Tile> {
    let (size, supersample, pose) = (shot.size, shot.supersample, shot.view.pose);
    // Pixels are square, unless that would take the picture past the poles.
    let angles = vec2(TAU, (TAU * size.y as f32 / size.x as f32).min(PI));
    let radians_per_pixel = angles / size.as_vec2();
    let focal_length = supersample as f32 / radians_per_pixel.min_element();
    let widest = (side - 2 * OVERLAP) as f32 / MOST_STRETCH / focal_length;
    let widest = widest.min(TAU / PANORAMA_TILES as f32);
    let counts = tile_counts(size, (widest / radians_per_pixel).round().as_uvec2().max(UVec2::ONE));
    // Most of the land lies along the horizon, and would be drawn twice if two rows met there.
    let step = even_step(size, counts.with_y(counts.y | 1));

    let tile = |area: URect| {
        let corner = area.min.as_vec2() - size.as_vec2() / 2.0;
        let aim = move |place: Vec2| {
            let angle = (corner + place) * radians_per_pixel;
            Quat::from_rotation_y(-angle.x) * Quat::from_rotation_x(-angle.y)
        };
        let extent = area.size().as_vec2();
        let turn = aim(extent / 2.0).inverse();
        let on_film = move |place: Vec2| {
            let ray = turn * (aim(place) * Vec3::NEG_Z);
            ray.xy() / ray.z * vec2(-focal_length, focal_length)
        };
        let ninths = (0..9).map(|index| uvec2(index % 3, index / 3).as_vec2() / 2.0 * extent);
        let film = ninths.map(on_film).fold(Rect::EMPTY, |film, place| film.union_point(place));
        let reach = film.max.max(-film.min);
        let half = (reach + (0.05 * reach + 2.0).min(Vec2::splat(OVERLAP as f32))).ceil();
        let half = half.min(Vec2::splat(side as f32 / 2.0));
        let field_of_view = 2.0 * half.y.atan2(focal_length).to_degrees();
        let middle = ((corner + extent / 2.0) * radians_per_pixel).map(f32::to_degrees);
        let size = 2 * half.as_uvec2();
        Tile {
            area,
            pose: Pose {
                yaw: pose.yaw + middle.x,
                pitch: -middle.y,
                roll: 0.0,
                field_of_view,
                ..pose
            },
            crop: SubCameraView { full_size: size, offset: Vec2::ZERO, size },
            supersample,
            locate: Box::new(move |place| on_film(place) + half),
        }
    };
    areas(size, step).map(tile).collect()
}

/// The fewest tiles each way, none larger than `largest`, that cover `size`.
fn tile_counts(size: UVec2, largest: UVec2) -> UVec2 {
    (size + largest - 1) / largest
}

/// The size of equal tiles that cover `size`, with at most `counts` of them each way.
fn even_step(size: UVec2, counts: UVec2) -> UVec2 {
    (size + counts - 1) / counts
}

fn areas(size: UVec2, step: UVec2) -> impl Iterator<Item = URect> {
    let row = move |top| (0..size.x).step_by(step.x as usize).map(move |left| uvec2(left, top));
    let corners = (0..size.y).step_by(step.y as usize).flat_map(row);
    corners.map(move |min| URect { min, max: (min + step).min(size) })
}

impl Tile {
    /// Fills its part of `band`, which holds the picture's rows that it lies in.
    pub fn resolve(&self, drawn: &RgbaImage, band: &mut RgbImage) {
        let (row_bytes, side) = (3 * band.width() as usize, self.supersample);
        let samples: Vec<_> = (0..side * side)
            .map(|index| (uvec2(index % side, index / side).as_vec2() + 0.5) / side as f32)
            .collect();
        band.par_chunks_mut(row_bytes).enumerate().for_each(|(y, row)| {
            let own = &mut row[3 * self.area.min.x as usize..3 * self.area.max.x as usize];
            for (x, pixel) in own.chunks_mut(3).enumerate() {
                let corner = vec2(x as f32, y as f32);
                let lights = samples.iter().map(|&at| light_at(drawn, (self.locate)(corner + at)));
                let light = lights.sum::<Vec3>() / samples.len() as f32;
                pixel.copy_from_slice(&light.to_array().map(|it| (it.sqrt() + 0.5) as u8));
            }
        });
    }
}

/// The colour between pixels, squared, which is near enough to light for taking means.
fn light_at(picture: &RgbaImage, place: Vec2) -> Vec3 {
    let last = UVec2::from(picture.dimensions()) - 1;
    let place = (place - 0.5).clamp(Vec2::ZERO, last.as_vec2());
    let first = place.as_uvec2();
    let (next, share) = ((first + 1).min(last), place - first.as_vec2());
    let light = |x, y| {
        let color = Vec3::from_slice(&picture.get_pixel(x, y).0.map(f32::from));
        color * color
    };
    let along = |y| light(first.x, y).lerp(light(next.x, y), share.x);
    along(first.y).lerp(along(next.y), share.y)
}

#[cfg(test)]
mod tests {
    use bevy::camera::CameraProjection;
    use blockpath_terrain::{Quality, Weather};

    use super::*;
    use crate::world::view::View;

    const TILE_SIDE: u32 = 2048;

    /// Checks that `tiles` cover the picture, and that each pixel is read from where the renderer
    /// draws the direction that `ray` gives it.
    fn check(shot: &Shot, tiles: Vec<Tile>, ray: impl Fn(Vec2) -> Vec3) {
        let covered: u32 = tiles.iter().map(|tile| tile.area.size().element_product()).sum();
        assert_eq!(covered, shot.size.element_product());
        for tile in tiles {
            assert!(tile.crop.size.max_element() <= TILE_SIDE);
            for share in [vec2(0.0, 0.0), vec2(1.0, 0.3), vec2(0.5, 1.0), vec2(0.2, 0.0), Vec2::ONE]
            {
                let place = share * tile.area.size().as_vec2();
                let seen = tile.pose.rotation().inverse() * ray(tile.area.min.as_vec2() + place);
                let clip = tile
                    .pose
                    .lens()
                    .get_clip_from_view_for_sub(&tile.crop)
                    .project_point3(seen)
                    .xy();
                let drawn = (clip * vec2(0.5, -0.5) + 0.5) * tile.crop.size.as_vec2();
                assert!(clip.abs().max_element() < 1.001, "{shot:?}");
                assert!(drawn.distance((tile.locate)(place)) < 0.25, "{shot:?}");
            }
        }
    }

    #[test]
    fn every_pixel_of_any_size_is_read_from_where_its_ray_is_drawn() {
        let pose = Pose { yaw: 40.0, pitch: -20.0, roll: 9.0, ..Pose::default() };
        let view = View { pose, weather: Weather::default(), quality: Quality::Low, radius: 64 };
        for (size, supersample) in
            [([640, 360], 1), ([2049, 77], 3), ([16_384, 8192], 4), ([900, 4001], 2)]
        {
            let shot = Shot { supersample, ..Shot::new(view, size.into()) };
            let size = shot.size.as_vec2();
            check(&shot, flat(&shot, TILE_SIDE), |place| {
                let film = (place - size / 2.0) * vec2(1.0, -1.0);
                pose.rotation() * film.extend(-pose.focal_length(shot.size))
            });
            check(&shot, panorama(&shot, TILE_SIDE), |place| {
                let angles =
                    (place / size - 0.5) * vec2(360.0, (360.0 * size.y / size.x).min(180.0));
                Pose { yaw: pose.yaw + angles.x, pitch: -angles.y, ..pose }.forward()
            });
        }
    }
}
