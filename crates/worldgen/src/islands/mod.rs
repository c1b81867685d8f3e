//! An archipelago. Each region draws its islands on an array, which gives every column its
//! distance from the shore; beaches, shallows and hills follow from that distance.
//!
//! ```text
//! noise and falloff → averaged → cut → ponds filled → repaired → beach tiles → distances
//! ```
//!
//! ```
//! # use std::sync::Arc;
//! # use blockpath_voxel::RegionPos;
//! # use blockpath_worldgen::{generator::Generator, recipe::Recipe, seed::WorldSeed};
//! let world = Generator::new(WorldSeed(1), Arc::new(Recipe::preset("islands")?));
//! let stages = world.islands().unwrap().stages(RegionPos::new(0, 0));
//! assert!(stages.repaired.cells.contains(&true) && !stages.repaired[(0, 0)]);
//! # Ok::<(), blockpath_worldgen::recipe::RecipeError>(())
//! ```

mod archipelago;
mod coast;
mod distance;
mod grid;
mod settings;
mod surface;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::sync::Arc;

use archipelago::{Archipelago, OPEN_SEA};
pub use archipelago::{CELL, SIDE, Stages};
use blockpath_voxel::{ColumnPos, Footprint, Level, REGION_SIDE, RegionPos};
pub use coast::{Corner, Side, Tile};
pub use grid::Grid;
use rand::RngExt;
pub use settings::IslandSettings;

use crate::biome::Biome;
use crate::cache::Cache;
use crate::context::{Context, Elevations};
use crate::curves::lerp;
use crate::field::{Field, NoiseField, Style, equalise};
use crate::ground::BiomeId;
use crate::seed::{Layer, Seeds, Stage};
use crate::settings::Named;

/// How many bytes of finished arrays are cached.
const CACHED_BYTES: usize = 32 << 20;

const DRIFT: Layer = Layer::named("island_drift");

/// The islands of one world.
pub struct Islands {
    settings: IslandSettings,
    elevations: Elevations,
    biomes: Arc<Named<Biome>>,
    seeds: Seeds,
    /// Where islands crowd.
    plenty: Field,
    hills: Field,
    /// Varies the width of beaches and shallows, and roughens the sea bed.
    ripple: Field,
    patches: Field,
    rainfall: Field,
    /// The biomes of the open sea, the shallows and the shore.
    coastal: [BiomeId; 3],
    inland: Vec<BiomeId>,
    /// The finished arrays, by region and by how coarse they are.
    shores: Cache<(RegionPos, Level), Arc<Grid<f32>>>,
}

impl Islands {
    pub(crate) fn new(context: &Context, settings: &IslandSettings) -> Self {
        let [land, climate] = [Stage::Land, Stage::Climate].map(|stage| context.seeds(stage));
        let field = |seeds: Seeds, name, scale, octaves| {
            let (style, persistence, lacunarity) = (Style::Classic, 0.45, 2.0);
            Field::new(
                &NoiseField { style, scale, octaves, persistence, lacunarity },
                seeds.field(name),
            )
        };
        let biome = |name: &String| context.biome(name);
        Self {
            settings: settings.clone(),
            elevations: context.elevations,
            biomes: Arc::clone(&context.biomes),
            seeds: land,
            plenty: field(land, "island_plenty", 6000.0, 2),
            hills: Field::new(&settings.hills, land.field("island_hills")),
            ripple: field(land, "island_ripple", 90.0, 4),
            patches: field(climate, "island_patches", 26.0, 2),
            rainfall: field(climate, "island_rainfall", 1500.0, 5),
            coastal: [&settings.sea, &settings.shallows, &settings.shore].map(biome),
            inland: settings.inland.iter().map(biome).collect(),
            shores: Cache::with_costs(CACHED_BYTES, |&(_, level)| {
                archipelago::side_at(level).pow(2) * size_of::<f32>()
            }),
        }
    }

    /// The array of a region after each stage.
    pub fn stages(&self, region: RegionPos) -> Stages {
        self.archipelago(region).stages()
    }

    /// The column at which the first cell of a region's array lies.
    fn corner(&self, region: RegionPos) -> ColumnPos {
        let mut stream = self.seeds.region(region).stream(DRIFT);
        let reach = self.settings.drift * (REGION_SIDE - 1) as f32;
        let [x, z] = [(); 2].map(|()| (stream.random::<f32>() * reach) as i64);
        region.min_column().offset(x, z)
    }

    /// For each column, the region whose islands are nearest, and its distance inland in blocks.
    /// In the open sea it is the column's own region.
    pub(crate) fn shore_distances(&self, footprint: Footprint) -> Vec<(RegionPos, f32)> {
        // From afar, a cell of the array need not be much finer than a column.
        let level = Level(if footprint.level.0 <= 4 { 0 } else { (footprint.level.0 - 3).min(4) });
        let cells_per_block = 1.0 / (CELL * level.stride() as f32);
        let own = |(x, z)| (footprint.column(x, z).region(), -OPEN_SEA);
        let mut nearest: Vec<_> = footprint.cells().map(own).collect();
        // An array drifts by less than a region, and only towards +x and +z.
        let regions = |first: i64, count: usize| {
            let own = (0..count as i64)
                .map(|i| (first + (i << footprint.level.0)).div_euclid(REGION_SIDE));
            own.flat_map(|region| [region - 1, region]).collect::<BTreeSet<_>>()
        };
        let covered = |corner: i64, first: i64, count: usize| {
            let cut = |at: i64| ((at - first - 1) >> footprint.level.0) + 1;
            let [start, end] =
                [corner, corner + REGION_SIDE].map(|at| cut(at).clamp(0, count as i64));
            start as usize..end as usize
        };
        let Footprint { min, width, depth, .. } = footprint;
        let (across, down) = (regions(min.x, width), regions(min.z, depth));
        for region in down.iter().flat_map(|&z| across.iter().map(move |&x| RegionPos::new(x, z))) {
            let corner = self.corner(region);
            let (columns, rows) =
                (covered(corner.x, min.x, width), covered(corner.z, min.z, depth));
            if columns.is_empty() || rows.is_empty() {
                continue;
            }
            let draw = || Arc::new(self.archipelago(region).shore(level));
            let shore = self.shores.get_or_make((region, level), draw);
            for (x, z) in rows.flat_map(|z| columns.clone().map(move |x| (x, z))) {
                let column = footprint.column(x, z);
                let place = [column.x - corner.x, column.z - corner.z]
                    .map(|it| it as f32 * cells_per_block);
                let (inland, nearest) = (shore.blend(place), &mut nearest[footprint.index(x, z)]);
                if inland > nearest.1 {
                    *nearest = (region, inland);
                }
            }
        }
        nearest
    }

    fn archipelago(&self, region: RegionPos) -> Archipelago<'_> {
        let settings = &self.settings;
        let plenty = 2.0 * equalise(self.plenty.roughly_at(region.min_column(), usize::MAX));
        let land_share = settings.land_share * lerp(1.0, plenty, settings.clustering);
        Archipelago { settings, seed: self.seeds.region(region), land_share }
    }
}
