//! The array of one region: from noise to land, and from land to distances from the shore.

use blockpath_voxel::{ColumnPos, Footprint, Level, REGION_SIDE, border_number};
use glam::Vec2;
use rand::{Rng, RngExt};

use super::coast::{self, Tile};
use super::{Grid, IslandSettings};
use crate::curves::{ease, lerp};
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
pub(super) struct Chart<'a> {
    pub settings: &'a IslandSettings,
    pub seed: PathSeed,
    /// Roughly how much of this region is land.
    pub land_share: f32,
}

impl Chart<'_> {
    pub fn stages(&self) -> Stages {
        let mut heights = vec![self.fill(Level::BLOCKS)];
        for round in 0..self.settings.smoothing as usize {
            heights.push(heights[round].averaged());
        }
        let smooth = &heights[heights.len() - 1];
        let cut = self.cut(smooth);
        let land = land_above(smooth, cut, 1);
        let drained = coast::fill_ponds(&land);
        let repaired = coast::repair(&drained);
        Stages { tiles: coast::tiles(&repaired), heights, cut, land, drained, repaired }
    }

    /// The distance inland in blocks, negative at sea, for one cell in every `level.stride()`.
    ///
    /// Above level 0 it is a sketch for distant views: the same noise, falloff and cut, without
    /// the stages whose work is too fine to see.
    pub fn shore(&self, level: Level) -> Grid<f32> {
        let step = level.stride() as usize;
        let mut shore = if level == Level::BLOCKS {
            let Stages { repaired, tiles, .. } = self.stages();
            let setback = |here: usize, _| tiles.cells[here].setback().unwrap_or(0.5);
            // Averaging rounds off the cells' corners.
            distances(&repaired, setback).averaged().averaged()
        } else {
            let heights = self.fill(level);
            let cut = self.cut(&heights);
            let gap = |place: usize| (heights.cells[place] - cut).abs() + f32::EPSILON;
            let land = coast::fill_ponds(&land_above(&heights, cut, step));
            distances(&land, |here, there| gap(here) / (gap(here) + gap(there)))
        };
        for (place, distance) in shore.cells.iter_mut().enumerate() {
            let border = from_border(place % shore.side * step, place / shore.side * step);
            // Neighbouring regions know nothing of each other, so they meet in open sea.
            let most =
                if *distance > 0.0 { f32::MAX } else { OPEN_SEA * (ease(0.0, 14.0, border) - 1.0) };
            *distance = (*distance * CELL * step as f32).clamp(-OPEN_SEA, most);
        }
        shore
    }

    fn fill(&self, level: Level) -> Grid<f32> {
        let step = level.stride() as usize;
        let side = side_at(level);
        let mut stream = self.seed.stream(FILL);
        let noise = match &self.settings.noise {
            Some(noise) => Field::new(&noise.scaled(1.0 / CELL), FieldSeed(stream.next_u64()))
                .sample(Footprint { level, min: ColumnPos::default(), width: side, depth: side }),
            // A sketch's cell stands for the average of many.
            None => {
                (0..side * side).map(|_| stream.random_range(-1.0..1.0) / step as f32).collect()
            }
        };
        let mut rise = vec![-CORE_SLOPE; side * side];
        for Core { middle, radius, squeeze } in self.cores() {
            let reach = |along: f32| {
                let cell = |way: f32| (along + way * (radius + CORE_SLOPE)) / step as f32;
                cell(-1.0) as usize..(cell(1.0) as usize + 1).min(side)
            };
            for z in reach(middle.y) {
                for x in reach(middle.x) {
                    let away = Vec2::new((x * step) as f32, (z * step) as f32) - middle;
                    let across = away.dot(squeeze);
                    let here = &mut rise[z * side + x];
                    *here = here.max(radius - (away.length_squared() + across * across).sqrt());
                }
            }
        }
        let falloff = self.settings.falloff;
        Grid::from_fn(side, |x, z| {
            let place = z * side + x;
            let height = 1.0 + lerp(noise[place], rise[place] / CORE_SLOPE, falloff);
            // A falloff rounds the array's corners too.
            let from_middle =
                (Vec2::new(x as f32, z as f32) * step as f32).distance(Vec2::splat(HALF));
            let rim = HALF * lerp(2.0, 1.08, (2.0 * falloff).min(1.0));
            let border = from_border(x * step, z * step).min(rim - from_middle);
            height.max(0.0) * ease(MARGIN - 1.0, MARGIN + FADE * falloff, border)
        })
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

/// How many cells lie between a cell and the nearest border of the array.
fn from_border(x: usize, z: usize) -> f32 {
    x.min(z).min((SIDE - 1).saturating_sub(x.max(z))) as f32
}

fn land_above(heights: &Grid<f32>, cut: f32, step: usize) -> Grid<bool> {
    Grid::from_fn(heights.side, |x, z| {
        heights[(x, z)] > cut && from_border(x * step, z * step) >= MARGIN
    })
}

/// Each cell's distance inland, in cells. `to_shore(here, there)` gives it for a cell that has
/// the other element beside it.
fn distances(land: &Grid<bool>, to_shore: impl Fn(usize, usize) -> f32) -> Grid<f32> {
    const DIAGONAL: f32 = std::f32::consts::SQRT_2;
    let side = land.side;
    let mut far = land.map(|_| SIDE as f32);
    for here in land.inner() {
        for there in [here - side, here - 1, here + 1, here + side] {
            if land.cells[here] != land.cells[there] {
                far.cells[here] = far.cells[here].min(to_shore(here, there));
            }
        }
    }
    // One sweep carries distances down and to the right; turned about, it carries them back.
    for _ in 0..2 {
        for here in land.inner() {
            let (cells, above) = (&mut far.cells, here - side);
            let slanting = cells[above - 1].min(cells[above + 1]) + DIAGONAL;
            cells[here] = cells[here].min(slanting).min(cells[above].min(cells[here - 1]) + 1.0);
        }
        far.cells.reverse();
    }
    Grid::from_fn(side, |x, z| if land[(x, z)] { far[(x, z)] } else { -far[(x, z)] })
}
