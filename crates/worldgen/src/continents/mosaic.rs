//! Which cell each column lies in, and how near it is to the cells around.

use std::cell::OnceCell;

use blockpath_voxel::{ColumnPos, Footprint};
use glam::Vec2;

use super::Continents;
use super::cells::{CellMap, CellPos, Sites};
use super::climate::Country;
use super::relief::{BEACH_WIDTH, Place};
use crate::curves::nearest;
use crate::ground::BiomeId;

/// A cell has a say in a column while its site is at most this much further away than the
/// nearest site, in cells.
const BLEND: f32 = 0.42;
/// Peaks begin at this share of a full range's height.
const PEAK_LINE: f32 = 0.4;
/// Ranges lower than this are hills and have no peaks, in blocks.
const LOWEST_PEAK: f32 = 60.0;
/// The steps to the nine squares whose sites can be nearest.
const WINDOW: [(i64, i64); 9] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The cells around one column.
pub(super) struct Surroundings<'a> {
    world: &'a Continents,
    countries: &'a CellMap<OnceCell<Country>>,
    square: CellPos,
    /// The squared distance to each site of [`WINDOW`], in cells.
    distances: [f32; 9],
    nearest: usize,
    /// How far the borders are pushed here, about -1 to 1. It frays other outlines too.
    pub fray: f32,
}

impl Surroundings<'_> {
    /// The cell that the column lies in.
    pub fn cell(&self) -> CellPos {
        self.square.offset(WINDOW[self.nearest])
    }

    /// The climate and biomes of that cell.
    #[inline]
    pub fn country(&self) -> &Country {
        self.country_at(self.nearest)
    }

    /// The biome of the column.
    #[inline]
    pub fn biome(&self, place: Place) -> BiomeId {
        let country = self.country();
        if place.is_sea() {
            country.sea
        } else if place.range * (1.0 + 0.25 * self.fray) > self.world.peak_line() {
            country.peaks
        } else if place.inland < BEACH_WIDTH * (1.0 + 0.5 * self.fray) && place.cliff() < 0.5 {
            country.shore
        } else {
            country.land
        }
    }

    /// Visits each cell that has a say in the column, with its weight. The weights add up to 1.
    #[inline]
    pub fn blend(&self, mut visit: impl FnMut(&Country, f32)) {
        let reach = self.distances[self.nearest].sqrt() + BLEND;
        let weights = self.distances.map(|squared| {
            let lead = (reach - squared.sqrt()).max(0.0);
            lead * lead * lead
        });
        let scale = 1.0 / weights.iter().sum::<f32>();
        for (index, weight) in weights.into_iter().enumerate() {
            if weight > 0.0 {
                visit(self.country_at(index), weight * scale);
            }
        }
    }

    #[inline]
    fn country_at(&self, index: usize) -> &Country {
        let cell = self.square.offset(WINDOW[index]);
        self.countries[cell].get_or_init(|| self.world.country(cell))
    }
}

impl Continents {
    /// The height of range above which a column belongs to the peaks, in blocks.
    #[inline]
    pub(super) fn peak_line(&self) -> f32 {
        (PEAK_LINE * self.relief.range_height()).max(LOWEST_PEAK)
    }

    /// What `read` makes of each column of `footprint`, given its index and surroundings.
    pub(super) fn survey<T>(
        &self,
        footprint: Footprint,
        mut read: impl FnMut(usize, &Surroundings) -> T,
    ) -> Vec<T> {
        let [push_x, push_z] = self.borders.each_ref().map(|it| it.sample_exactly(footprint));
        let (size, warp) = (self.cells.size, self.recipe.cells.warp);
        let split = |at: i64| (at.div_euclid(size), at.rem_euclid(size) as f32 / size as f32);
        let across: Vec<_> =
            (0..footprint.width).map(|x| split(footprint.column(x, 0).x)).collect();
        let pushed = |(square, within): (i64, f32), push: f32| {
            let within = within + (push * warp).clamp(-0.99, 0.99);
            let carry = nearest(within - 0.5);
            (square + carry as i64, within - carry)
        };

        // Where cells are smaller than the stride most are never seen, and none is seen well.
        let is_sparse = footprint.level.stride() > size;
        let last = footprint.column(footprint.width - 1, footprint.depth - 1);
        let is_one_column = footprint.area() == 1;
        let mut tiles = (!is_sparse && !is_one_column).then(|| self.tiles(footprint.min, last));
        let mut window = (None, [Vec2::ZERO; 9]);
        let mut results = Vec::with_capacity(footprint.area());
        for z in 0..footprint.depth {
            let down = split(footprint.column(0, z).z);
            for &across in &across {
                let index = results.len();
                let ((x, within_x), (z, within_z)) =
                    (pushed(across, push_x[index]), pushed(down, push_z[index]));
                let square = CellPos { x, z };
                if is_sparse || is_one_column {
                    let rounds = if is_sparse { 0 } else { self.cells.rounds };
                    tiles = Some(Tiles::new(self.cells.sites(
                        super::cells::CellArea { min: square, max: square }.grown(1),
                        rounds,
                    )));
                }
                let Tiles { sites, countries } = tiles.as_ref().expect("made just above");
                if window.0 != Some(square) {
                    window = (Some(square), WINDOW.map(|step| sites.beside(square, step)));
                }
                let point = Vec2::new(within_x, within_z);
                let distances = window.1.map(|site| site.distance_squared(point));
                let nearest = (1..9)
                    .fold(0, |best, it| if distances[it] < distances[best] { it } else { best });
                let fray = push_x[index];
                results.push(read(
                    index,
                    &Surroundings { world: self, countries, square, distances, nearest, fray },
                ));
            }
        }
        results
    }

    fn tiles(&self, min: ColumnPos, max: ColumnPos) -> Tiles {
        // One square for the warp and one for the window.
        Tiles::new(self.cells.sites(self.cells.covering(min, max).grown(2), self.cells.rounds))
    }
}

/// The sites of an area, and the countries of those cells that have been asked for.
struct Tiles {
    sites: Sites,
    countries: CellMap<OnceCell<Country>>,
}

impl Tiles {
    fn new(sites: Sites) -> Self {
        Self { countries: sites.area.map(|_| OnceCell::new()), sites }
    }
}
