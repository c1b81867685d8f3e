//! The land of the `continents` kind of world.
//!
//! ```text
//! relief -> cells -> climate -> biome -> drainage -> landform -> valleys -> surface
//! ```
//!
//! Each stage reads only earlier ones, and only nearby. Some can be asked on their own:
//!
//! ```
//! # use std::sync::Arc;
//! # use blockpath_voxel::ColumnPos;
//! # use blockpath_worldgen::{generator::Generator, seed::WorldSeed};
//! let world = Generator::new(WorldSeed(1), Arc::default());
//! let land = world.continents();
//! let reaches = land.reaches(ColumnPos::new(0, 0), ColumnPos::new(5000, 5000));
//! let midstream = land.course(reaches[0].point(0.5));
//! assert!(world.column_at(midstream).is_wet());
//! println!("{:?}", land.height_terms(midstream));
//! ```

mod cells;
mod climate;
mod drainage;
mod erosion;
mod landform;
mod mosaic;
mod network;
mod reach;
mod relief;
mod surface;
mod valleys;

use std::sync::{Arc, OnceLock};

use blockpath_voxel::{ColumnPos, Footprint};

use self::cells::Cells;
pub use self::cells::{CellPos, CellSettings};
use self::climate::Weather;
pub use self::climate::{ClimateSettings, FROZEN, HOT};
use self::drainage::Drainage;
pub use self::drainage::RiverSettings;
use self::landform::{Detail, Profile};
pub use self::landform::{DetailSettings, HeightTerms};
use self::mosaic::{Layouts, no_layouts};
pub use self::reach::{Reach, STRETCHES};
use self::relief::Relief;
pub use self::relief::ReliefSettings;
use crate::biome::{BiomeTable, Climate};
use crate::field::Field;
use crate::ground::{BiomeId, Column, Ground};
use crate::recipe::Recipe;
use crate::seed::{Seeds, Stage, WorldSeed};
use crate::strata::Strata;

/// Continents and oceans for one seed and recipe.
pub struct Continents {
    recipe: Arc<Recipe>,
    relief: Relief,
    cells: Cells,
    /// How far the borders of cells are pushed along x and along z.
    borders: [Field; 2],
    layouts: Layouts,
    weather: Weather,
    table: BiomeTable,
    drainage: Drainage,
    detail: Detail,
    /// Made on first use: a search through seeds asks only for biomes.
    profiles: OnceLock<Vec<Profile>>,
    strata: Strata,
}

impl Continents {
    pub(crate) fn new(seed: WorldSeed, recipe: Arc<Recipe>) -> Self {
        let land = Seeds::new(seed, &recipe.seeds, Stage::Land);
        let climate = Seeds::new(seed, &recipe.seeds, Stage::Climate);
        let borders = ["borders_x", "borders_z"];
        Self {
            relief: Relief::new(land, &recipe),
            cells: Cells::new(land, &recipe.cells),
            borders: borders.map(|name| Field::new(&recipe.cells.borders, land.field(name))),
            layouts: no_layouts(),
            weather: Weather::new(climate, &recipe.climate),
            table: BiomeTable::new(&recipe.biomes),
            drainage: Drainage::new(land, &recipe.rivers),
            detail: Detail::new(land, &recipe),
            profiles: OnceLock::new(),
            strata: Strata::new(land, recipe.clone()),
            recipe,
        }
    }

    /// The shape and cover of the land.
    pub(crate) fn ground(&self, footprint: Footprint) -> Ground {
        Ground { footprint, columns: self.columns(footprint, footprint.cells(), |_| true) }
    }

    /// Some of the columns of [`Continents::ground`], by their `(x, z)` in the footprint.
    pub(crate) fn ground_at(&self, footprint: Footprint, wanted: &[(usize, usize)]) -> Vec<Column> {
        let wider = footprint.grown(1);
        let mut needed = vec![false; wider.area()];
        for &(x, z) in wanted {
            for (east, south) in [(1, 0), (0, 1), (1, 1), (2, 1), (1, 2)] {
                needed[wider.index(x + east, z + south)] = true;
            }
        }
        self.columns(footprint, wanted.iter().copied(), |index| needed[index])
    }

    /// Slopes and banks depend on the neighbouring columns, so the footprint is grown by one.
    /// `is_needed` tells by a column's index there whether it is wanted or beside one that is.
    fn columns(
        &self,
        footprint: Footprint,
        wanted: impl Iterator<Item = (usize, usize)>,
        is_needed: impl Fn(usize) -> bool + Copy,
    ) -> Vec<Column> {
        let wider = footprint.grown(1);
        let places = self.relief.places(wider);
        let patterns = self.patterns(wider);
        let mut drafts = self.survey_some(wider, is_needed, |index, around| {
            let place = places.get(index);
            let (terms, traits) = self.landform(place, around, &patterns, index);
            self.draft(place, around.biome(place), terms.total(), &traits)
        });
        self.cut_channels(wider, is_needed, &patterns, &mut drafts);
        self.cut_terraces(&mut drafts);
        self.cover(footprint, wanted, &drafts, &patterns)
    }

    /// The biome of each column. It costs a fraction of [`Continents::ground`].
    pub(crate) fn biomes(&self, footprint: Footprint) -> Vec<BiomeId> {
        let places = self.relief.places(footprint);
        self.survey(footprint, |index, around| around.biome(places.get(index)))
    }

    /// The climate of the cell that each column lies in, which is what chose its biome.
    pub fn climates(&self, footprint: Footprint) -> Vec<Climate> {
        self.survey(footprint, |_, around| around.country().climate)
    }

    /// The cell that each column lies in.
    pub fn cells(&self, footprint: Footprint) -> Vec<CellPos> {
        self.survey(footprint, |_, around| around.cell())
    }

    /// The sites of the cells from `min` to `max`, after `rounds` of Lloyd relaxation.
    pub fn sites(&self, min: ColumnPos, max: ColumnPos, rounds: u32) -> Vec<(CellPos, ColumnPos)> {
        let sites = self.cells.sites(self.cells.covering(min, max), rounds);
        sites.area.cells().map(|cell| (cell, self.cells.column(cell, sites[cell]))).collect()
    }

    /// What makes up the height of one column.
    pub fn height_terms(&self, column: ColumnPos) -> HeightTerms {
        let footprint = Footprint::of_blocks(column, 1, 1);
        let (place, patterns) = (self.relief.places(footprint).get(0), self.patterns(footprint));
        let terms =
            self.survey(footprint, |_, around| self.landform(place, around, &patterns, 0).0)[0];
        HeightTerms { rivers: self.ground(footprint).columns[0].height - terms.total(), ..terms }
    }
}
