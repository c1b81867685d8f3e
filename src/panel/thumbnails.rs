//! Small pictures of worlds, made off the main thread and kept while they are on show.

use bevy::prelude::Resource;
use bevy::tasks::Task;
use bevy::tasks::futures::check_ready;
use bevy_egui::egui::{
    Align2, ColorImage, FontId, Image, Response, Sense, StrokeKind, TextureHandle, TextureOptions,
    Ui, vec2,
};
use blockpath_voxel::{BlockId, ColumnPos, Footprint, Landscape, Rgb, Underground};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::map::{self, MapArea, MapLayer};

use super::job;
use super::lab::Blueprint;
use super::theme::{self, ACCENT, FAINT, INK, WELL};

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
    pub sight: Sight,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    Map(MapLayer),
    /// The blocks from above, one to a pixel.
    Plants,
    /// A level cut through the rock.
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
        let (center, sight) = (ColumnPos::default(), Sight::Map(MapLayer::Relief));
        let subject = Subject { world: world.clone(), center, sight };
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
        let colors = match self.sight {
            Sight::Map(layer) => {
                map::paint(&generator, layer, &MapArea::new(self.center, SPAN, SIDE))
            }
            Sight::Plants => from_above(&generator, blocks),
            Sight::Caves => cut_through(&generator, blocks),
        };
        square_image(side, colors)
    }
}

fn from_above(generator: &Generator, footprint: Footprint) -> Vec<Rgb> {
    let volume = generator.generate(footprint, Underground::Shallow).volume;
    let top = |x, z| {
        let mut downwards = volume.column(x, z).iter().copied().enumerate().rev();
        downwards.find(|&(_, block)| block != BlockId::AIR).unwrap_or((0, BlockId::AIR))
    };
    let color = |(x, z): (usize, usize)| {
        let ((height, block), (beside, _)) =
            (top(x, z), top(x.saturating_sub(1), z.saturating_sub(1)));
        let light = 1.0 + 0.1 * (height as f32 - beside as f32).clamp(-4.0, 2.0);
        Rgb(block.block().texture.1.0.map(|channel| (f32::from(channel) * light) as u8))
    };
    footprint.cells().map(color).collect()
}

fn cut_through(generator: &Generator, footprint: Footprint) -> Vec<Rgb> {
    let volume = generator.generate(footprint, Underground::Whole).volume;
    let y = generator.recipe().sea_level as i32 / 3;
    let color = |(x, z)| match volume.voxel(x, y, z) {
        BlockId::AIR => Rgb([12, 12, 16]),
        block => block.block().texture.1,
    };
    footprint.cells().map(color).collect()
}
