//! The array of one region: from noise to land, and from land to distances from the shore.

use blockpath_voxel::{ColumnPos, Footprint, Level, REGION_SIDE, border_number};
use glam::Vec2;
use rand::{Rng, RngExt};

use super::coast::{self, Tile};
use super::distance::signed_distances;
use super::{Grid, IslandSettings};
use crate::curves::{lerp, smoothstep};
use crate::field::{DEVIATION, Field, quantile};
use crate::seed::{FieldSeed, Layer, PathSeed};

/// Cells along each side of a region's array.
pub const SIDE: usize = 200;
const HALF: f32 = SIDE as f32 / 2.0;
/// The width of a cell, in blocks.
pub const CELL: f32 = REGION_SIDE as f32 / SIDE as f32;
/// The width of the empty margin, in cells.
const MARGIN: f32 = 3.0;
/// Over how many cells a full falloff fades into the margin.
const FADE: f32 = 26.0;
/// The sea is at its full depth this far from any shore, and at a region's border, in blocks.
pub(super) const OPEN_SEA: f32 = 110.0;
/// The falloff drops by 1 over this many cells from the rim of a core.
const CORE_SLOPE: f32 = 24.0;
/// Two cores with less water than this between them may be joined by islets, in cells.
const ISLET_REACH: f32 = 60.0;

const CORES: Layer = Layer::named("island_cores");
const ISLETS: Layer = Layer::named("islets");
const FILL: Layer = Layer::named("island_fill");

/// A region's array after each stage, in order.
#[derive(Clone, Debug)]
pub struct Stages {
    /// Noise and falloff inside an empty margin, then the result of each round of averaging.
    pub heights: Vec<Grid<f32>>,
    /// The height above which a cell is land.
    pub cut: f32,
    /// Which cells are land.
    pub land: Grid<bool>,
    /// The same with the ponds filled.
    pub drained: Grid<bool>,
    /// The same without the land that fits no beach.
    pub repaired: Grid<bool>,
    /// The shape of each cell.
    pub tiles: Grid<Tile>,
}

/// A place that the falloff raises: the seed of one island.
struct Core {
    /// In cells.
    middle: Vec2,
    /// In cells.
    radius: f32,
    /// The direction in which it is squeezed, scaled by how much.
    squeeze: Vec2,
}

/// Makes the array of one region.
pub(super) struct Archipelago<'a> {
    pub settings: &'a IslandSettings,
    pub seed: PathSeed,
    /// Roughly how much of this region is land.
    pub land_share: f32,
}

impl Archipelago<'_> {
    pub fn stages(&self) -> Stages {
        let mut heights = vec![self.fill(Level::BLOCKS)];
        for round in 0..self.settings.smoothing as usize {
            heights.push(heights[round].averaged());
        }
        let smooth = &heights[heights.len() - 1];
        let cut = self.cut(smooth);
        let land = land_above(smooth, cut, Level::BLOCKS);
        let drained = coast::fill_ponds(&land);
        let repaired = coast::repair(&drained);
        Stages { tiles: coast::tiles(&repaired), heights, cut, land, drained, repaired }
    }

    /// The distance inland in blocks, negative at sea, for one cell in every `level.stride()`.
    ///
    /// Above level 0 it is a sketch for distant views: the same noise, falloff and cut, without
    /// the stages whose work is too fine to see.
    pub fn shore(&self, level: Level) -> Grid<f32> {
        let is_sketch = level > Level::BLOCKS;
        let rounds = if is_sketch { 0 } else { self.settings.smoothing };
        let heights = (0..rounds).fold(self.fill(level), |heights, _| heights.averaged());
        let cut = self.cut(&heights);
        let land = coast::fill_ponds(&land_above(&heights, cut, level));
        let mut shore = if is_sketch {
            let gap = |place: usize| (heights.cells[place] - cut).abs() + f32::EPSILON;
            signed_distances(&land, |here, there| gap(here) / (gap(here) + gap(there)))
        } else {
            let land = coast::repair(&land);
            // Averaging rounds off the cells' corners.
            signed_distances(&land, |here, _| coast::setback(&land, here)).averaged().averaged()
        };
        let step = level.stride() as f32;
        shore.update(&positions(level), |distance, position| {
            // Neighbouring regions know nothing of each other, so they meet in open sea.
            let at_sea = OPEN_SEA * (smoothstep(0.0, 14.0, from_border(position)) - 1.0);
            let most = if distance > 0.0 { f32::MAX } else { at_sea };
            (distance * CELL * step).max(-OPEN_SEA).min(most)
        });
        shore
    }

    /// Noise, raised round the cores and faded into the margin.
    fn fill(&self, level: Level) -> Grid<f32> {
        let (mut heights, falloff) = (self.noise(level), self.settings.falloff);
        for (height, rise) in heights.cells.iter_mut().zip(self.rise(level)) {
            *height = (1.0 + lerp(*height, rise / CORE_SLOPE, falloff)).max(0.0);
        }
        // A falloff rounds the array's corners too.
        let rim = HALF * lerp(2.0, 1.08, (2.0 * falloff).min(1.0));
        heights.update(&positions(level), |height, position| {
            let border = from_border(position).min(rim - position.distance(Vec2::splat(HALF)));
            height * smoothstep(MARGIN - 1.0, MARGIN + FADE * falloff, border)
        });
        heights
    }

    fn noise(&self, level: Level) -> Grid<f32> {
        let (side, mut stream) = (side_at(level), self.seed.stream(FILL));
        let Some(noise) = &self.settings.noise else {
            // A sketch's cell stands for the average of many.
            let step = level.stride() as f32;
            return Grid::from_fn(side, |_, _| stream.random_range(-1.0..1.0) / step);
        };
        let field = Field::new(&noise.scaled(1.0 / CELL), FieldSeed(stream.next_u64()));
        let cells = Footprint { level, min: ColumnPos::default(), width: side, depth: side };
        Grid { side, cells: field.sample(cells) }
    }

    /// How far each cell lies inside the rim of a core, in cells.
    fn rise(&self, level: Level) -> Vec<f32> {
        let (side, positions) = (side_at(level), positions(level));
        let mut rise = vec![-CORE_SLOPE; side * side];
        for Core { middle, radius, squeeze } in self.cores() {
            let reach = |along: f32| {
                let cell = |way: f32| (along + way * (radius + CORE_SLOPE)) / level.stride() as f32;
                cell(-1.0) as usize..(cell(1.0) as usize + 1).min(side)
            };
            let columns = reach(middle.x);
            for z in reach(middle.y) {
                let row = &mut rise[z * side..][columns.clone()];
                let down = positions[z];
                for (here, &x) in row.iter_mut().zip(&positions[columns.clone()]) {
                    let away = Vec2::new(x, down) - middle;
                    let across = away.dot(squeeze);
                    *here = here.max(radius - (away.length_squared() + across * across).sqrt());
                }
            }
        }
        rise
    }

    fn cores(&self) -> Vec<Core> {
        let mut stream = self.seed.stream(CORES);
        let count = stream.random_range(1..=2 * self.settings.islands - 1);
        let usual_radius = 52.0 / (count as f32).sqrt();
        let mut cores: Vec<_> = (0..count)
            .map(|_| {
                let radius = usual_radius * stream.random_range(0.35..1.25);
                let inset = 14.0 + 0.6 * radius;
                let middle = [(); 2].map(|()| stream.random_range(inset..SIDE as f32 - inset));
                let squeeze = [(); 2].map(|()| stream.random_range(-1.2..1.2));
                Core { middle: middle.into(), radius, squeeze: squeeze.into() }
            })
            .collect();
        for (one, other) in (0..count).flat_map(|one| (0..one).map(move |other| (one, other))) {
            // The strait between two cores is seeded by its number, whatever other cores there are.
            let mut stream = self.seed.stream(ISLETS.numbered(border_number(one, other)));
            let (a, b) = (&cores[usize::from(one)], &cores[usize::from(other)]);
            let strait = a.middle.distance(b.middle) - a.radius - b.radius;
            if (12.0..ISLET_REACH).contains(&strait) && stream.random::<bool>() {
                let along = a.radius + strait * stream.random_range(0.3..0.7);
                let middle = a.middle.move_towards(b.middle, along);
                cores.push(Core {
                    middle,
                    radius: stream.random_range(1.0..7.0),
                    squeeze: Vec2::ZERO,
                });
            }
        }
        cores
    }

    /// The mean height, shifted by as many deviations as leave about the wanted share above it.
    fn cut(&self, heights: &Grid<f32>) -> f32 {
        let count = heights.cells.len() as f32;
        let mean = heights.cells.iter().sum::<f32>() / count;
        let variance =
            heights.cells.iter().map(|it| (it - mean) * (it - mean)).sum::<f32>() / count;
        mean - variance.sqrt() * quantile(self.land_share) / DEVIATION
    }
}

/// The cells along each side of an array that has one in every `level.stride()`.
pub(super) fn side_at(level: Level) -> usize {
    (SIDE - 1).div_ceil(level.stride() as usize) + 1
}

/// Where each row or column of such an array lies in the whole one, in cells.
fn positions(level: Level) -> Vec<f32> {
    (0..side_at(level)).map(|index| (index << level.0) as f32).collect()
}

/// How many cells lie between a position and the nearest border of the array.
#[inline(always)]
fn from_border(position: Vec2) -> f32 {
    position.min_element().min((SIDE - 1) as f32 - position.max_element()).max(0.0)
}

fn land_above(heights: &Grid<f32>, cut: f32, level: Level) -> Grid<bool> {
    let mut land = heights.map(|height| height > cut);
    land.update(&positions(level), |land, position| land & (from_border(position) >= MARGIN));
    land
}
