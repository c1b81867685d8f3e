//! The land of the `continents` kind of world.
//!
//! ```text
//! relief -> cells -> climate -> mosaic -> drainage -> network -> landform -> valleys -> surface
//! ```
//!
//! Each stage is given its own settings and some earlier stages, and reads those only nearby.
//! Some can be asked on their own:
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
mod draft;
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
use self::climate::ClimateModel;
pub use self::climate::{ClimateSettings, FROZEN, HOT};
use self::drainage::Drainage;
pub use self::drainage::RiverSettings;
use self::landform::Landform;
pub use self::landform::{DetailSettings, HeightTerms};
use self::mosaic::Mosaic;
use self::network::Rivers;
pub use self::reach::{Reach, STRETCHES};
use self::relief::Relief;
pub use self::relief::ReliefSettings;
use self::surface::Surface;
use crate::biome::Climate;
use crate::context::Context;
use crate::ground::{BiomeId, Column, Ground};

/// The settings of each stage.
pub(crate) struct StageSettings<'a> {
    pub relief: &'a ReliefSettings,
    pub cells: &'a CellSettings,
    pub climate: &'a ClimateSettings,
    pub rivers: &'a RiverSettings,
    pub detail: &'a DetailSettings,
}

/// Continents and oceans for one seed and recipe.
pub struct Continents {
    context: Context,
    detail: DetailSettings,
    relief: Arc<Relief>,
    cells: Cells,
    climate: Arc<ClimateModel>,
    mosaic: Mosaic,
    rivers: Arc<Rivers>,
    // These are made on first use: a search through seeds asks only for biomes.
    landform: OnceLock<Landform>,
    surface: OnceLock<Surface>,
}

impl Continents {
    pub(crate) fn new(context: &Context, settings: StageSettings) -> Self {
        let relief = Arc::new(Relief::new(context, settings.relief));
        let cells = Cells::new(context, settings.cells);
        let climate = Arc::new(ClimateModel::new(context, settings.climate, &relief, cells));
        let mosaic = Mosaic::new(context, settings.cells, &relief, cells, &climate);
        let drainage = Drainage::new(context, settings.rivers, &relief, cells);
        Self {
            context: context.clone(),
            detail: settings.detail.clone(),
            relief,
            cells,
            climate,
            mosaic,
            rivers: Arc::new(Rivers::new(context, drainage)),
            landform: OnceLock::new(),
            surface: OnceLock::new(),
        }
    }

    fn landform(&self) -> &Landform {
        let new = || Landform::new(&self.context, &self.detail, &self.relief, &self.rivers);
        self.landform.get_or_init(new)
    }

    fn surface(&self) -> &Surface {
        self.surface.get_or_init(|| Surface::new(&self.context, &self.climate))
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

    /// Raises the relief, adds each biome's landforms, cuts rivers and terraces, and covers it.
    ///
    /// Slopes and banks depend on the neighbouring columns, so the footprint is grown by one.
    /// `is_needed` tells by a column's index there whether it is wanted or beside one that is.
    fn columns(
        &self,
        footprint: Footprint,
        wanted: impl Iterator<Item = (usize, usize)>,
        is_needed: impl Fn(usize) -> bool + Copy,
    ) -> Vec<Column> {
        let (wider, landform) = (footprint.grown(1), self.landform());
        let samples = self.relief.sample(wider);
        let patterns = landform.patterns(wider);
        let mut drafts = self.mosaic.sample_some(wider, is_needed, |index, around| {
            landform.draft(samples.get(index), around, &patterns, index)
        });
        self.rivers.cut_channels(wider, is_needed, &patterns.hills, &mut drafts);
        landform.cut_terraces(&mut drafts);
        self.surface().cover(footprint, wanted, &drafts, &patterns)
    }

    /// The biome of each column. It costs a fraction of [`Continents::ground`].
    pub(crate) fn biomes(&self, footprint: Footprint) -> Vec<BiomeId> {
        let samples = self.relief.sample(footprint);
        self.mosaic.sample(footprint, |index, around| around.biome(samples.get(index)))
    }

    /// The climate of the cell that each column lies in, which is what chose its biome.
    pub fn climates(&self, footprint: Footprint) -> Vec<Climate> {
        self.mosaic.sample(footprint, |_, around| around.cell_biomes().climate)
    }

    /// The cell that each column lies in.
    pub fn cells(&self, footprint: Footprint) -> Vec<CellPos> {
        self.mosaic.sample(footprint, |_, around| around.cell())
    }

    /// The sites of the cells from `min` to `max`, after `rounds` of Lloyd relaxation.
    pub fn sites(&self, min: ColumnPos, max: ColumnPos, rounds: u32) -> Vec<(CellPos, ColumnPos)> {
        let sites = self.cells.sites(self.cells.covering(min, max), rounds);
        sites.area.cells().map(|cell| (cell, self.cells.column(cell, sites[cell]))).collect()
    }

    /// Every reach and lake that starts in the rectangle from `min` to `max`, always in the same
    /// order.
    pub fn reaches(&self, min: ColumnPos, max: ColumnPos) -> Vec<Reach> {
        self.rivers.reaches_near(min, max, |reach| {
            (min.x..=max.x).contains(&reach.start.x) && (min.z..=max.z).contains(&reach.start.z)
        })
    }

    /// The column to which the bends push a point of a reach.
    pub fn course(&self, point: ColumnPos) -> ColumnPos {
        self.rivers.drainage.course(point)
    }

    /// What makes up the height of one column.
    pub fn height_terms(&self, column: ColumnPos) -> HeightTerms {
        let (footprint, landform) = (Footprint::of_blocks(column, 1, 1), self.landform());
        let place = self.relief.sample(footprint).get(0);
        let patterns = landform.patterns(footprint);
        let (terms, _) = self
            .mosaic
            .sample(footprint, |_, around| landform.height_terms(place, around, &patterns, 0))[0];
        HeightTerms { rivers: self.ground(footprint).columns[0].height - terms.total(), ..terms }
    }
}
