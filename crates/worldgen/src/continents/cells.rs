//! The Voronoi cells that biomes and rivers are laid out on.
//!
//! Each square of a lattice holds one site, so a round of Lloyd relaxation reads only the eight
//! squares around it and gives the same answer wherever it is computed from.

use std::ops::Index;

use blockpath_voxel::ColumnPos;
use glam::Vec2;
use rand::RngExt;

use crate::context::Context;
use crate::field::NoiseField;
use crate::seed::{Layer, Seeds, Stage};
use crate::settings::settings;
use crate::simd::vectorised;

const SITES: Layer = Layer::named("cell_sites");
/// The share of its square's side within which a site is first dropped.
const JITTER: f32 = 0.88;
/// The squares around a square, those that share a side first.
pub(super) const AROUND: [(i64, i64); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

settings! {
    /// The cells that biomes are made of and rivers run between.
    pub struct CellSettings {
        /// The distance from one cell to the next.
        #[setting(256..=2048, "blocks")]
        size: u32,
        /// Rounds of Lloyd relaxation, which evens out the cells.
        #[setting(0..=6, "rounds")]
        relaxation: u32,
        /// How far the borders of cells wander, as a share of their size.
        #[setting(0.0..=1.0, "share")]
        warp: f32,
        /// The course of that wandering.
        borders: NoiseField,
    }
}

/// A cell, by the lattice square that holds its site.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellPos {
    /// Along the x axis, in cells.
    pub x: i64,
    /// Along the z axis, in cells.
    pub z: i64,
}

impl CellPos {
    pub(super) const fn offset(self, (x, z): (i64, i64)) -> Self {
        Self { x: self.x + x, z: self.z + z }
    }
}

/// A rectangle of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CellArea {
    pub min: CellPos,
    pub max: CellPos,
}

impl CellArea {
    /// The smallest area that holds `cells`, of which there is at least one.
    pub fn around(cells: impl Iterator<Item = CellPos>) -> Self {
        let (mut min, mut max) =
            (CellPos { x: i64::MAX, z: i64::MAX }, CellPos { x: i64::MIN, z: i64::MIN });
        for CellPos { x, z } in cells {
            min = CellPos { x: min.x.min(x), z: min.z.min(z) };
            max = CellPos { x: max.x.max(x), z: max.z.max(z) };
        }
        Self { min, max }
    }

    /// The square that holds `cell`, of those that tile the world with this side.
    pub fn square_holding(cell: CellPos, side: i64) -> Self {
        let min = cell.offset((-cell.x.rem_euclid(side), -cell.z.rem_euclid(side)));
        Self { min, max: min.offset((side - 1, side - 1)) }
    }

    /// Those of the same squares that it meets, row by row.
    pub fn squares(self, side: i64) -> impl Iterator<Item = Self> {
        let first = Self::square_holding(self.min, side).min;
        let starts = move |first, last| (first..=last).step_by(side as usize);
        starts(first.z, self.max.z).flat_map(move |z| {
            starts(first.x, self.max.x).map(move |x| Self::square_holding(CellPos { x, z }, side))
        })
    }

    /// The cells that it shares with `other`.
    pub fn within(self, other: Self) -> Self {
        Self {
            min: CellPos { x: self.min.x.max(other.min.x), z: self.min.z.max(other.min.z) },
            max: CellPos { x: self.max.x.min(other.max.x), z: self.max.z.min(other.max.z) },
        }
    }

    pub fn grown(self, by: i64) -> Self {
        Self { min: self.min.offset((-by, -by)), max: self.max.offset((by, by)) }
    }

    pub fn count(self) -> usize {
        self.index(self.max) + 1
    }

    pub fn contains(self, cell: CellPos) -> bool {
        (self.min.x..=self.max.x).contains(&cell.x) && (self.min.z..=self.max.z).contains(&cell.z)
    }

    pub fn cells(self) -> impl Iterator<Item = CellPos> {
        let row = move |z| (self.min.x..self.max.x + 1).map(move |x| CellPos { x, z });
        (self.min.z..self.max.z + 1).flat_map(row)
    }

    pub fn map<T>(self, value: impl FnMut(CellPos) -> T) -> CellMap<T> {
        CellMap { area: self, values: self.cells().map(value).collect() }
    }

    #[inline]
    pub fn index(self, cell: CellPos) -> usize {
        ((cell.z - self.min.z) * (self.max.x - self.min.x + 1) + cell.x - self.min.x) as usize
    }
}

/// A value for each cell of an area.
pub(super) struct CellMap<T> {
    pub area: CellArea,
    pub values: Vec<T>,
}

impl<T> Index<CellPos> for CellMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: CellPos) -> &T {
        &self.values[self.area.index(cell)]
    }
}

/// Where each site lies in its square, from 0 to 1 along each axis.
pub(super) type Sites = CellMap<Vec2>;

impl Sites {
    /// The site of the cell that lies `step` from `cell`, measured from `cell`'s square.
    #[inline]
    pub fn beside(&self, cell: CellPos, step: (i64, i64)) -> Vec2 {
        self[cell.offset(step)] + Vec2::new(step.0 as f32, step.1 as f32)
    }

    /// Whether the Delaunay graph joins `cell` to the one that lies `step` away, in [`AROUND`].
    pub fn joined(&self, cell: CellPos, step: (i64, i64)) -> bool {
        if step.0 == 0 || step.1 == 0 {
            return true;
        }
        // Four squares meet at this corner. The circle test picks one of their two diagonals.
        let first = cell.offset((step.0.min(0), step.1.min(0)));
        let [a, b, c] = [(1, 0), (1, 1), (0, 1)].map(|it| self.beside(first, it) - self[first]);
        let inside = a.length_squared() * b.perp_dot(c) - b.length_squared() * a.perp_dot(c)
            + c.length_squared() * a.perp_dot(b);
        (inside > 0.0) == (step.0 == step.1)
    }

    /// The centre of mass of a cell: the mean of the triangles from its site to each edge.
    ///
    /// Each edge is a piece of the line halfway to a neighbour, cut short by the other
    /// neighbours. All eight are cut side by side, which vectorises.
    #[inline(always)]
    fn centroid(&self, cell: CellPos) -> Vec2 {
        let site = self[cell];
        let (mut x, mut z) = ([0.0; 8], [0.0; 8]);
        for edge in 0..8 {
            (x[edge], z[edge]) = (self.beside(cell, AROUND[edge]) - site).into();
        }
        let (mut from, mut to) = ([-8.0; 8], [8.0; 8]);
        for (other_x, other_z) in x.into_iter().zip(z) {
            for edge in 0..8 {
                let room = 0.5 * ((other_x - x[edge]) * other_x + (other_z - z[edge]) * other_z);
                let approach = x[edge] * other_z - z[edge] * other_x;
                let meeting = room / approach;
                from[edge] =
                    if (approach < 0.0) & (meeting > from[edge]) { meeting } else { from[edge] };
                to[edge] = if (approach > 0.0) & (meeting < to[edge]) { meeting } else { to[edge] };
            }
        }
        let (mut moment, mut mass) = (Vec2::ZERO, 0.0);
        for edge in 0..8 {
            let neighbour = Vec2::new(x[edge], z[edge]);
            let weight = (to[edge] - from[edge]).max(0.0) * neighbour.length_squared();
            moment += weight * (neighbour + neighbour.perp() * (from[edge] + to[edge]));
            mass += weight;
        }
        site + moment / (3.0 * mass)
    }
}

/// The endless lattice of cells.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    seeds: Seeds,
    /// The side of a lattice square, in blocks.
    pub size: i64,
    pub rounds: u32,
}

impl Cells {
    pub fn new(context: &Context, settings: &CellSettings) -> Self {
        let seeds = context.seeds(Stage::Land);
        Self { seeds, size: settings.size.into(), rounds: settings.relaxation }
    }

    /// The squares that hold any column from `min` to `max`.
    pub fn covering(&self, min: ColumnPos, max: ColumnPos) -> CellArea {
        let square = |at: ColumnPos| CellPos {
            x: at.x.div_euclid(self.size),
            z: at.z.div_euclid(self.size),
        };
        CellArea { min: square(min), max: square(max) }
    }

    /// The column at `place` in a cell's square.
    pub fn column(&self, cell: CellPos, place: Vec2) -> ColumnPos {
        let place = place * self.size as f32;
        ColumnPos::new(cell.x * self.size + place.x as i64, cell.z * self.size + place.y as i64)
    }

    /// The sites of `area` after `rounds` of relaxation.
    pub fn sites(&self, area: CellArea, rounds: u32) -> Sites {
        if rounds == 0 {
            return area.map(|cell| self.first_site(cell));
        }
        let before = self.sites(area.grown(1), rounds - 1);
        area.map(|cell| vectorised!(before.centroid(cell)))
    }

    fn first_site(&self, cell: CellPos) -> Vec2 {
        let chunk = self.column(cell, Vec2::ZERO).at(0).chunk();
        let mut stream = self.seeds.column(chunk).stream(SITES);
        0.5 + JITTER * (Vec2::new(stream.random(), stream.random()) - 0.5)
    }
}
