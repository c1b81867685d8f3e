//! Which cell each column lies in, and how near it is to the cells around.

use std::sync::Arc;

use blockpath_voxel::Footprint;
use glam::Vec2;

use super::cells::{CellArea, CellMap, CellPos, CellSettings, Cells, Sites};
use super::climate::{CellBiomes, ClimateModel};
use super::relief::{BEACH_WIDTH, Relief, ReliefSample};
use crate::cache::Cache;
use crate::context::Context;
use crate::curves::{nearest, wave};
use crate::field::Field;
use crate::ground::BiomeId;
use crate::seed::Stage;

/// A cell has a say in a column while its site is at most this much further away than the
/// nearest site, in cells.
const BLEND: f32 = 0.42;
/// The lengths of the waves in which rows and columns of cells sway, in cells.
const SWAY_PERIODS: [i64; 2] = [5, 3];
/// How far they sway for each cell of that length, beside the fields that fray the borders.
const SWAY: f32 = 0.55;
/// The steps to the nine squares whose sites can be nearest.
const WINDOW: [(i64, i64); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// How many cells are cached with their sites and climates, at about 100 bytes each.
const CACHED_CELLS: usize = 8192;

/// The cells around one column.
pub(super) struct Surroundings<'a> {
    relief: &'a Relief,
    biome_map: &'a CellMap<CellBiomes>,
    square: CellPos,
    /// The squared distance to each site of [`WINDOW`], in cells.
    distances: [f32; 9],
    nearest: usize,
    /// How far the borders are pushed here, about -1 to 1. It frays other outlines too.
    fray: f32,
}

impl Surroundings<'_> {
    /// The cell that the column lies in.
    #[inline]
    pub fn cell(&self) -> CellPos {
        self.square.offset(WINDOW[self.nearest])
    }

    /// The climate and biomes of that cell.
    #[inline]
    pub fn cell_biomes(&self) -> &CellBiomes {
        &self.biome_map[self.cell()]
    }

    /// The biome of the column.
    #[inline]
    pub fn biome(&self, place: ReliefSample) -> BiomeId {
        let cell_biomes = self.cell_biomes();
        if place.is_sea() {
            cell_biomes.sea
        } else if place.range * (1.0 + 0.25 * self.fray) > self.relief.peak_line() {
            cell_biomes.peaks
        } else if place.inland < BEACH_WIDTH * (1.0 + 0.5 * self.fray) && place.cliff() < 0.5 {
            cell_biomes.shore
        } else {
            cell_biomes.land
        }
    }

    /// Visits each cell that has a say in the column, with its weight. The weights add up to 1.
    #[inline]
    pub fn blend(&self, mut visit: impl FnMut(&CellBiomes, f32)) {
        let reach = self.distances[self.nearest].sqrt() + BLEND;
        let (mut weights, mut total, mut speakers) = ([0.0; 9], 0.0, 0_u32);
        for (index, weight) in weights.iter_mut().enumerate() {
            let lead = (reach - self.distances[index].sqrt()).max(0.0);
            *weight = lead * lead * lead;
            total += *weight;
            speakers |= u32::from(lead > 0.0) << index;
        }
        // Taking the set bits in turn costs one hard branch, where testing each weight costs nine.
        while speakers != 0 {
            let index = speakers.trailing_zeros() as usize;
            visit(&self.biome_map[self.square.offset(WINDOW[index])], weights[index] / total);
            speakers &= speakers - 1;
        }
    }
}

/// The cells of one world as they lie on the ground, with frayed borders.
pub(super) struct Mosaic {
    relief: Arc<Relief>,
    cells: Cells,
    climate: Arc<ClimateModel>,
    /// How far the borders of cells are pushed along x and along z.
    borders: [Field; 2],
    /// The push where a field of `borders` is 1, in cells.
    warp: f32,
    /// The relaxed sites and the climates of the areas asked for last. Footprints that are smaller
    /// than a cell ask for the same area many times.
    layouts: Cache<CellArea, Arc<(Sites, CellMap<CellBiomes>)>>,
}

impl Mosaic {
    pub fn new(
        context: &Context,
        settings: &CellSettings,
        relief: &Arc<Relief>,
        cells: Cells,
        climate: &Arc<ClimateModel>,
    ) -> Self {
        let field = |name| Field::new(&settings.borders, context.seeds(Stage::Land).field(name));
        Self {
            relief: Arc::clone(relief),
            cells,
            climate: Arc::clone(climate),
            borders: ["borders_x", "borders_z"].map(field),
            warp: settings.warp,
            layouts: Cache::with_costs(CACHED_CELLS, |area| area.count()),
        }
    }

    /// What `read` makes of each column of `footprint`, given its index and surroundings.
    pub fn sample<T: Default>(
        &self,
        footprint: Footprint,
        read: impl FnMut(usize, &Surroundings) -> T,
    ) -> Vec<T> {
        self.sample_some(footprint, |_| true, read)
    }

    /// The same, with a default for each column that is not needed.
    pub fn sample_some<T: Default>(
        &self,
        footprint: Footprint,
        is_needed: impl Fn(usize) -> bool,
        mut read: impl FnMut(usize, &Surroundings) -> T,
    ) -> Vec<T> {
        let [push_x, push_z] = self.borders.each_ref().map(|it| it.sample_exactly(footprint));
        let places = self.pushed_places(footprint, &push_x, &push_z);
        let mut results = Vec::with_capacity(places.len());
        // Where cells are smaller than the stride most are never seen, and none is seen well.
        let is_sparse = footprint.level.stride() > self.cells.size;
        let rounds = if is_sparse { 0 } else { self.cells.rounds };
        let is_scattered = footprint.level.stride() > 4 * self.cells.size;
        for places in places.chunks(if is_scattered { 1 } else { places.len() }) {
            let area = CellArea::around(places.iter().map(|(square, _)| *square)).grown(1);
            let lay_out =
                || Arc::new((self.cells.sites(area, rounds), self.climate.biome_map(area)));
            let layout =
                if is_sparse { lay_out() } else { self.layouts.get_or_make(area, lay_out) };
            let (sites, biome_map) = &*layout;
            let mut window = Window::new(sites, places[0].0);
            for &(square, point) in places {
                if !is_needed(results.len()) {
                    results.push(T::default());
                    continue;
                }
                if window.square != square {
                    window = Window::new(sites, square);
                }
                let ((distances, nearest), index) = (window.measure(point), results.len());
                let fray = push_x[index];
                let around = Surroundings {
                    relief: &self.relief,
                    biome_map,
                    square,
                    distances,
                    nearest,
                    fray,
                };
                results.push(read(index, &around));
            }
        }
        results
    }

    /// The lattice square that each column is pushed into, and its place in that square.
    fn pushed_places(
        &self,
        footprint: Footprint,
        push_x: &[f32],
        push_z: &[f32],
    ) -> Vec<(CellPos, Vec2)> {
        let (size, warp) = (self.cells.size, self.warp);
        let split = |at: i64| (at.div_euclid(size), at.rem_euclid(size) as f32 / size as f32);
        let pushed = |(square, within): (i64, f32), push: f32| {
            let carry = nearest(within + push * warp - 0.5);
            (square + carry as i64, within + push * warp - carry)
        };
        // Swaying along one axis and then the other hides the lattice and keeps every area.
        let sway = |(square, within): (i64, f32), period: i64| {
            SWAY * period as f32 * wave((square.rem_euclid(period) as f32 + within) / period as f32)
        };
        let across: Vec<_> =
            (0..footprint.width).map(|x| split(footprint.column(x, 0).x)).collect();
        let mut places = Vec::with_capacity(footprint.area());
        for row in 0..footprint.depth {
            let down = split(footprint.column(0, row).z);
            let row_sway = sway(down, SWAY_PERIODS[0]);
            places.extend((places.len()..).zip(&across).map(|(index, &across)| {
                let (x, east) = pushed(across, push_x[index] + row_sway);
                let (z, south) = pushed(down, push_z[index] + sway((x, east), SWAY_PERIODS[1]));
                (CellPos { x, z }, Vec2::new(east, south))
            }));
        }
        places
    }
}

/// The sites of the [`WINDOW`] around one square, measured from that square.
struct Window {
    square: CellPos,
    x: [f32; 9],
    z: [f32; 9],
}

impl Window {
    #[inline]
    fn new(sites: &Sites, square: CellPos) -> Self {
        let mut window = Self { square, x: [0.0; 9], z: [0.0; 9] };
        for (index, step) in WINDOW.into_iter().enumerate() {
            (window.x[index], window.z[index]) = sites.beside(square, step).into();
        }
        window
    }

    /// The squared distance from `point` to each site, and which is least.
    #[inline]
    fn measure(&self, point: Vec2) -> ([f32; 9], usize) {
        const INDEX_BITS: u32 = 0xF;
        let (mut distances, mut least) = ([0.0; 9], u32::MAX);
        for (index, distance) in distances.iter_mut().enumerate() {
            *distance = Vec2::new(self.x[index], self.z[index]).distance_squared(point);
            // Positive floats sort as their bits do, so the index can ride in the lowest ones.
            least = least.min(distance.to_bits() & !INDEX_BITS | index as u32);
        }
        (distances, (least & INDEX_BITS) as usize)
    }
}
