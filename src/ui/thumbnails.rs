//! Small pictures of worlds, made off the main thread and kept while they are on show.

use bevy::prelude::Resource;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use bevy_egui::egui::{
    Align2, ColorImage, FontId, Image, Response, Sense, StrokeKind, TextureHandle, TextureOptions,
    Ui, vec2,
};
use blockpath_voxel::{BlockId, ColumnLook, ColumnPos, Footprint, Landscape, Rgb, Underground};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::map::{self, MapArea, MapLayer};

use super::lab::Blueprint;
use super::theme::{self, ACCENT, FAINT, INK, WELL};
use crate::core::job;

/// In pixels.
const SIDE: u32 = 128;
/// The width of a map, in blocks.
const SPAN: u32 = 8192;
const COLUMNS: usize = 3;
const MOST_AT_ONCE: usize = 2;
const MOST_KEPT: usize = 48;

/// What a thumbnail shows.
#[derive(Clone, PartialEq)]
pub struct Subject {
    pub world: Blueprint,
    pub center: ColumnPos,
    pub kind: ThumbnailKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ThumbnailKind {
    Map(MapLayer),
    /// The blocks from above, one to a pixel.
    Plants,
    /// The hollows in the rock, from above.
    Caves,
}

/// Those shown last come last.
#[derive(Resource, Default)]
pub struct Thumbnails(Vec<(Subject, Picture)>);

enum Picture {
    Coming(Task<ColorImage>),
    Ready(TextureHandle),
}

/// One tile of a grid.
pub struct Card {
    pub subject: Subject,
    pub caption: String,
    pub chosen: bool,
}

impl Card {
    /// A map of a world round its origin.
    pub fn of_seed(world: &Blueprint, current: &Blueprint) -> Self {
        let (center, kind) = (ColumnPos::default(), ThumbnailKind::Map(MapLayer::Relief));
        let subject = Subject { world: world.clone(), center, kind };
        Self { subject, caption: world.seed.to_string(), chosen: world == current }
    }
}

/// An image of `side` pixels each way.
pub fn square_image(side: usize, colors: impl IntoIterator<Item = Rgb>) -> ColorImage {
    ColorImage::new([side; 2], colors.into_iter().map(theme::color).collect())
}

impl Thumbnails {
    /// Shows cards in rows, and gives the response of each.
    pub fn grid(&mut self, ui: &mut Ui, cards: &[Card]) -> Vec<Response> {
        let gaps = ui.spacing().item_spacing.x * (COLUMNS - 1) as f32;
        let side = ((ui.available_width() - gaps) / COLUMNS as f32).floor();
        let mut responses = Vec::new();
        for row in cards.chunks(COLUMNS) {
            ui.horizontal(|ui| responses.extend(row.iter().map(|card| self.card(ui, card, side))));
        }
        responses
    }

    fn card(&mut self, ui: &mut Ui, card: &Card, side: f32) -> Response {
        let (whole, response) = ui.allocate_exact_size(vec2(side, side + 17.0), Sense::click());
        if !ui.is_rect_visible(whole) {
            return response;
        }
        let square = whole.with_max_y(whole.top() + side);
        match self.texture(ui, &card.subject) {
            Some(texture) => Image::new(&texture).corner_radius(5).paint_at(ui, square),
            None => _ = ui.painter().rect_filled(square, 5, WELL),
        }
        let ink = if card.chosen { ACCENT } else { INK };
        if card.chosen || response.hovered() {
            ui.painter().rect_stroke(square, 5, (2.0, ink), StrokeKind::Inside);
        }
        let (font, ink) = (FontId::proportional(11.5), if card.chosen { ACCENT } else { FAINT });
        let corner = square.left_bottom() + vec2(1.0, 2.0);
        ui.painter_at(whole).text(corner, Align2::LEFT_TOP, &card.caption, font, ink);
        response
    }

    fn texture(&mut self, ui: &Ui, subject: &Subject) -> Option<TextureHandle> {
        let mut coming = 0;
        for (_, picture) in &mut self.0 {
            let Picture::Coming(task) = picture else { continue };
            match check_ready(task) {
                Some(image) => {
                    let texture = ui.ctx().load_texture("thumbnail", image, TextureOptions::LINEAR);
                    *picture = Picture::Ready(texture);
                }
                None => coming += 1,
            }
        }
        let entry = match self.0.iter().position(|(other, _)| other == subject) {
            Some(index) => self.0.remove(index),
            None if coming >= MOST_AT_ONCE => return None,
            None => {
                let wanted = subject.clone();
                (subject.clone(), Picture::Coming(job::spawn(move || wanted.paint())))
            }
        };
        self.0.drain(..self.0.len().saturating_sub(MOST_KEPT));
        match &self.0.push_mut(entry).1 {
            Picture::Ready(texture) => Some(texture.clone()),
            Picture::Coming(_) => None,
        }
    }
}

impl Subject {
    fn paint(&self) -> ColorImage {
        let (generator, side) = (self.world.generator(), SIDE as usize);
        let half = i64::from(SIDE / 2);
        let blocks = Footprint::of_blocks(self.center.offset(-half, -half), side, side);
        let colors = match self.kind {
            ThumbnailKind::Map(layer) => {
                map::paint(&generator, layer, &MapArea::new(self.center, SPAN, SIDE))
            }
            ThumbnailKind::Plants => from_above(&generator, blocks),
            ThumbnailKind::Caves => hollows(&generator, blocks),
        };
        square_image(side, colors)
    }
}

/// It looks through water, so that what grows on a sea bed shows too.
fn from_above(generator: &Generator, footprint: Footprint) -> Vec<Rgb> {
    let patch = generator.generate(footprint, Underground::Shallow);
    let top = |x, z| {
        let mut downwards = patch.volume.column(x, z).iter().copied().enumerate().rev();
        let is_seen = |&(_, block): &_| block != BlockId::AIR && block != BlockId::WATER;
        downwards.find(is_seen).unwrap_or((0, BlockId::AIR))
    };
    let color = |((x, z), look): ((usize, usize), &ColumnLook)| {
        let ((height, block), (beside, _)) =
            (top(x, z), top(x.saturating_sub(1), z.saturating_sub(1)));
        let own = mix(block.block().texture.1, look.grass_color, block.block().tint);
        let shade = 0.12 * (beside as f32 - height as f32 + 1.0).clamp(0.0, 5.0);
        mix(mix(own, look.water_color, 0.5 * f32::from(look.water > 0)), Rgb([0; 3]), shade)
    };
    footprint.cells().zip(&patch.columns).map(color).collect()
}

/// The more of a column is hollow, the lighter it is.
fn hollows(generator: &Generator, footprint: Footprint) -> Vec<Rgb> {
    let patch = generator.generate(footprint, Underground::Whole);
    let color = |((x, z), look): ((usize, usize), &ColumnLook)| {
        let buried = (0..look.ground as i32 - 1).map(|y| patch.volume.voxel(x, y, z));
        let hollow = buried.filter(|&block| block == BlockId::AIR).count() as f32;
        mix(Rgb([38, 40, 50]), Rgb([250, 226, 170]), hollow / (hollow + 8.0))
    };
    footprint.cells().zip(&patch.columns).map(color).collect()
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    let [red, green, blue, _] =
        theme::color(from).lerp_to_gamma(theme::color(to), share).to_array();
    Rgb([red, green, blue])
}
