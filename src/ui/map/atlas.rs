//! A map's tiles: made off the main thread, coarse ones first, and kept as textures.

use std::collections::HashMap;
use std::sync::Arc;

use bevy::math::I64Vec2;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use bevy_egui::egui::{
    Color32, ColorImage, Painter, Pos2, Rect, TextureFilter, TextureHandle, TextureOptions, Vec2,
};
use blockpath_voxel::{ColumnPos, Footprint, Level};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::ground::BiomeId;
use blockpath_worldgen::map::{self, MapArea, MapLayer};

use super::viewport::MapViewport;
use crate::core::job;
use crate::ui::lab::Blueprint;
use crate::ui::theme::WELL;
use crate::ui::thumbnails::square_image;

/// In pixels.
const TILE: i64 = 128;
/// A first rough picture comes from this many levels up, where one tile covers sixty-four.
const ROUGH: u32 = 3;
/// So few tiles are soon done, and need no rough picture first.
const HANDFUL: usize = 16;
/// How far the biomes that do not stand out are darkened, from 0 to 1.
const DIMMING: f32 = 0.75;
/// Beyond this many tiles, those that are out of sight are dropped.
const SPARE_TILES: usize = 160;

/// What the tiles show.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub layer: MapLayer,
    /// The biome that stands out, while the others are dimmed.
    pub highlight: Option<BiomeId>,
}

#[derive(Default)]
pub struct Atlas {
    subject: Option<(Blueprint, Style)>,
    /// Counts the subjects. A tile of an earlier one shows until it is replaced.
    edition: u64,
    tiles: HashMap<TileKey, Tile>,
    coming: Vec<(TileKey, u64, Task<ColorImage>)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TileKey {
    /// A pixel is 2 to this power blocks wide.
    level: u32,
    place: I64Vec2,
}

struct Tile {
    texture: TextureHandle,
    edition: u64,
}

impl TileKey {
    fn coarser(self, by: u32) -> Self {
        Self { level: self.level + by, place: self.place >> by }
    }

    fn on_screen(self, viewport: MapViewport) -> Rect {
        let corner = |place: I64Vec2| viewport.to_screen((place * (TILE << self.level)).as_dvec2());
        Rect::from_min_max(corner(self.place), corner(self.place + 1))
    }

    /// Its part of the tile that is `by` levels coarser.
    fn part_of_coarser(self, by: u32) -> Rect {
        let (within, parts) = ((self.place & ((1 << by) - 1)).as_vec2(), (1 << by) as f32);
        Rect::from_min_size(Pos2::new(within.x, within.y) / parts, Vec2::splat(1.0 / parts))
    }

    fn paint(self, generator: &Generator, style: Style) -> ColorImage {
        let span = TILE << self.level;
        let min = ColumnPos::new(self.place.x * span, self.place.y * span);
        let area = MapArea::new(min.offset(span / 2, span / 2), span as u32, TILE as u32);
        let mut image = square_image(TILE as usize, map::paint(generator, style.layer, &area));
        if let Some(wanted) = style.highlight {
            let last = min.offset(span - 1, span - 1);
            let biomes = generator.biomes(Footprint::covering(min, last, Level(self.level as i32)));
            for (pixel, _) in image.pixels.iter_mut().zip(biomes).filter(|it| it.1 != wanted) {
                *pixel = pixel.lerp_to_gamma(WELL, DIMMING);
            }
        }
        image
    }
}

impl Atlas {
    /// Draws what there is, and keeps up to `jobs` tiles on their way.
    pub fn draw(
        &mut self,
        painter: &Painter,
        viewport: MapViewport,
        generator: &Arc<Generator>,
        style: Style,
        jobs: usize,
    ) {
        let subject = Some((Blueprint::of(generator), style));
        if self.subject != subject {
            (self.subject, self.edition) = (subject, self.edition + 1);
        }
        self.collect(painter);

        let visible = visible_tiles(viewport, painter.pixels_per_point());
        let mut in_use = Vec::new();
        for &key in &visible {
            let stand_ins =
                (0..=2 * ROUGH).filter_map(|by| Some((by, self.tiles.get(&key.coarser(by))?)));
            match stand_ins.min_by_key(|(by, tile)| (self.edition - tile.edition, *by)) {
                Some((by, tile)) => {
                    let (rect, part) = (key.on_screen(viewport), key.part_of_coarser(by));
                    painter.image(tile.texture.id(), rect, part, Color32::WHITE);
                    in_use.push(key.coarser(by));
                }
                None => _ = painter.rect_filled(key.on_screen(viewport), 0, WELL),
            }
        }

        let is_fresh =
            |key: &TileKey| self.tiles.get(key).is_some_and(|it| it.edition == self.edition);
        let missing = Vec::from_iter(visible.iter().copied().filter(|key| !is_fresh(key)));
        let rough =
            missing.iter().map(|key| key.coarser(ROUGH)).filter(|_| visible.len() > HANDFUL);
        let wanted = Vec::from_iter(rough.filter(|key| !is_fresh(key)).chain(missing.clone()));
        for &key in &wanted {
            if self.coming.len() < jobs && self.coming.iter().all(|(other, ..)| *other != key) {
                let generator = generator.clone();
                let task = job::spawn(move || key.paint(&generator, style));
                self.coming.push((key, self.edition, task));
            }
        }
        if self.tiles.len() > visible.len() + SPARE_TILES.min(visible.len() * 2) {
            in_use.extend(visible.iter().map(|key| key.coarser(ROUGH)));
            self.tiles.retain(|key, _| in_use.contains(key));
        }
    }

    fn collect(&mut self, painter: &Painter) {
        self.coming.retain_mut(|(key, edition, task)| {
            let Some(image) = check_ready(task) else { return true };
            // Single blocks stay square however far they are magnified.
            let sharp = key.level == 0;
            let magnification = if sharp { TextureFilter::Nearest } else { TextureFilter::Linear };
            let options = TextureOptions { magnification, ..TextureOptions::LINEAR };
            let texture = painter.ctx().load_texture("map", image, options);
            self.tiles.insert(*key, Tile { texture, edition: *edition });
            false
        });
    }
}

/// The tiles whose pixels best match the screen's, from the middle outwards.
fn visible_tiles(viewport: MapViewport, pixels_per_point: f32) -> Vec<TileKey> {
    let level = (viewport.scale / f64::from(pixels_per_point)).log2().round().max(0.0) as u32;
    let tile_at = |point| (viewport.to_world(point) / (TILE << level) as f64).floor().as_i64vec2();
    let [first, middle, last] =
        [viewport.rect.min, viewport.rect.center(), viewport.rect.max].map(tile_at);
    let row = |z| (first.x..=last.x).map(move |x| TileKey { level, place: I64Vec2::new(x, z) });
    let mut tiles: Vec<_> = (first.y..=last.y).flat_map(row).collect();
    tiles.sort_by_key(|key| key.place.distance_squared(middle));
    tiles
}
