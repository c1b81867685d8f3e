//! The cells round a place, after each round of Lloyd relaxation.

use bevy_egui::egui::{Color32, Painter, Pos2, Rect, Shape, Vec2, vec2};
use blockpath_voxel::ColumnPos;
use blockpath_worldgen::generator::Generator;

use crate::ui::theme::{self, WELL};

/// The most that a recipe may ask for.
const ROUNDS: u32 = 6;
/// This many cells fit along the longer side of the picture.
const CELLS_ACROSS: i64 = 12;
/// A site further away than this many cells shares no border.
const NEIGHBOURHOOD: f32 = 2.5;

pub struct Rounds {
    /// For each round, where each site is, in cells from the middle.
    sites: Vec<Vec<Vec2>>,
    /// The colour of the biome at each site.
    colors: Vec<Color32>,
}

/// The name and meaning of each step, for a world that uses `used` rounds.
pub fn captions(used: u32) -> Vec<(String, &'static str)> {
    let caption = |round| {
        let note = if round == used { ", where this world stops" } else { "" };
        match round {
            0 => (
                format!("The start{note}"),
                "Sites fall by chance. Each owns the land nearest to it.",
            ),
            _ => (format!("Round {round}{note}"), "Each site moves to the middle of its cell."),
        }
    };
    (0..=ROUNDS).map(caption).collect()
}

impl Rounds {
    pub fn new(generator: &Generator, center: ColumnPos) -> Self {
        let recipe = generator.recipe();
        let size = i64::from(recipe.cells.size);
        let reach = (CELLS_ACROSS / 2 + 2) * size;
        let (min, max) = (center.offset(-reach, -reach), center.offset(reach, reach));
        let after =
            |rounds| generator.continents().sites(min, max, rounds).into_iter().map(|it| it.1);
        let in_cells = |site: ColumnPos| {
            vec2((site.x - center.x) as f32, (site.z - center.z) as f32) / size as f32
        };
        let color = |site| theme::color(recipe.biomes[generator.biome_at(site).index()].color);
        Self {
            sites: (0..=ROUNDS).map(|rounds| after(rounds).map(in_cells).collect()).collect(),
            colors: after(recipe.cells.relaxation).map(color).collect(),
        }
    }

    /// Draws the cells at a `round`, which may lie between two.
    pub fn draw(&self, painter: &Painter, rect: Rect, round: f32) {
        let [before, after] =
            [round.floor(), round.ceil()].map(|it| &self.sites[(it as usize).min(ROUNDS as usize)]);
        let between = |(from, to): (&Vec2, &Vec2)| *from + (*to - *from) * round.fract();
        let sites: Vec<_> = before.iter().zip(after).map(between).collect();
        let scale = rect.size().max_elem() / CELLS_ACROSS as f32;
        let on_screen = |place: Vec2| -> Pos2 { rect.center() + place * scale };
        for ((&site, &start), &color) in sites.iter().zip(&self.sites[0]).zip(&self.colors) {
            let outline = cell(site, &sites).into_iter().map(on_screen).collect();
            painter.add(Shape::convex_polygon(outline, color, (1.5, WELL)));
            painter.line_segment([start, site].map(on_screen), (1.5, Color32::WHITE));
            painter.circle(on_screen(site), 3.5, Color32::WHITE, (1.5, WELL));
        }
    }
}

/// The corners of the land that is nearer to `site` than to any other.
fn cell(site: Vec2, sites: &[Vec2]) -> Vec<Vec2> {
    let square = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    let mut corners = square.map(|corner| site + Vec2::from(corner) * NEIGHBOURHOOD / 2.0).to_vec();
    for &other in sites.iter().filter(|&&it| it != site && (it - site).length() < NEIGHBOURHOOD) {
        let beyond = |corner: Vec2| (corner - (site + other) / 2.0).dot(other - site);
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let (leaves, arrives) = (beyond(from), beyond(to));
            kept.extend((leaves <= 0.0).then_some(from));
            let crossing = || from + (to - from) * leaves / (leaves - arrives);
            kept.extend((leaves * arrives < 0.0).then(crossing));
        }
        corners = kept;
    }
    corners
}
