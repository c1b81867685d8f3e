//! Where each cell drains.
//!
//! Every cell drains to the Delaunay neighbour that lies most steeply below it, or holds a lake
//! if none does. So a river can only fall, and can only end in a lake or the sea.

use std::sync::Arc;

use blockpath_voxel::ColumnPos;

use super::cells::{AROUND, CellArea, CellMap, CellPos, Cells, Sites};
use super::relief::{Relief, ReliefSample};
use crate::cache::Cache;
use crate::context::Context;
use crate::curves::{nearest, ramp};
use crate::field::{Field, NoiseField};
use crate::seed::Stage;
use crate::settings::settings;

/// The share of a range's height at which its valley floors lie.
pub(super) const VALLEY_FLOOR: f32 = 0.3;
/// How far rivers lie below the plain, in blocks.
const SINK: f32 = 3.5;
/// A place is surely at sea, whatever detail its estimate lacks, once it is this far out.
pub(super) const OFFSHORE: f32 = -0.06;
/// Rivers reach sea level this far inland, so that none passes a bay at a higher level.
const ESTUARY: f32 = 0.05;
/// The side of a district, in cells. The junctions of one are worked out together.
const DISTRICT: i64 = 16;
/// How many districts are cached, at 14 KB each.
const CACHED_DISTRICTS: usize = 128;

settings! {
    /// Rivers, lakes and waterfalls.
    pub struct RiverSettings {
        /// How many rivers there are. 0 gives none, and no lakes.
        #[setting(0.0..=1.0, "share", main)]
        amount: f32,
        /// The width of the largest rivers.
        #[setting(4.0..=80.0, "blocks")]
        width: f32,
        /// How many of the bends of a river hold a lake.
        #[setting(0.0..=1.0, "share")]
        lakes: f32,
        /// How wide valleys are for their depth. Narrow ones are gorges.
        #[setting(0.3..=4.0, "times")]
        valley_width: f32,
        /// How far rivers cut down into plateaus. Deep cuts are canyons; shallow ones end in falls.
        #[setting(0.0..=1.0, "share")]
        cutting: f32,
        /// How strongly rivers wind.
        #[setting(0.0..=1.0, "share")]
        meander: f32,
        /// The course of their larger bends.
        bends: NoiseField,
    }
}

/// A point of the land, as the network sees it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub place: ReliefSample,
    /// The height of water here above the sea, in blocks. It is negative near and under the sea.
    head: f32,
}

/// A cell's site, and the cell that it drains to.
#[derive(Clone, Copy)]
pub(super) struct Junction {
    pub point: ColumnPos,
    pub node: Node,
    pub outlet: Option<CellPos>,
}

/// The junctions of one square of cells.
pub(super) type District = Arc<CellMap<Junction>>;

/// The way that water takes over one world, and the parts of it that were used last.
pub(super) struct Drainage {
    pub settings: RiverSettings,
    pub cells: Cells,
    relief: Arc<Relief>,
    sea_level: f32,
    /// How far rivers are pushed along x and along z.
    pub bends: [Field; 2],
    /// The push where a field of `bends` is 1, in blocks.
    pub bend_size: f32,
    districts: Cache<CellArea, District>,
}

impl Drainage {
    pub fn new(
        context: &Context,
        settings: &RiverSettings,
        relief: &Arc<Relief>,
        cells: Cells,
    ) -> Self {
        let seeds = context.seeds(Stage::Land);
        let NoiseField { scale, octaves, persistence, lacunarity, .. } = settings.bends;
        // Rough fields push less, or the land would fold over itself and rivers with it.
        let roughness: f32 =
            (0..octaves).map(|it| libm::powf(persistence * lacunarity, it as f32)).sum();
        Self {
            settings: settings.clone(),
            cells,
            relief: Arc::clone(relief),
            sea_level: context.elevations.sea_level as f32,
            bends: ["bends_x", "bends_z"].map(|it| Field::new(&settings.bends, seeds.field(it))),
            bend_size: (0.42 * scale / roughness).min(200.0) * settings.meander,
            districts: Cache::new(CACHED_DISTRICTS),
        }
    }

    /// The column that is pushed to `point` where the fields of `bends` have these values.
    fn unbend(&self, point: ColumnPos, values: [f32; 2]) -> ColumnPos {
        let [x, z] = values.map(|value| nearest(value.clamp(-1.0, 1.0) * self.bend_size) as i64);
        point.offset(-x, -z)
    }

    /// The column to which the bends push a point of a reach.
    pub fn course(&self, point: ColumnPos) -> ColumnPos {
        // Half steps settle even where the bends are tight.
        let step = |guess: ColumnPos, _| {
            let aim = self.unbend(point, self.bends.each_ref().map(|it| it.at(guess)));
            let half = |gap: i64| (gap + gap.signum()) / 2;
            guess.offset(half(aim.x - guess.x), half(aim.z - guess.z))
        };
        (0..24).fold(point, step)
    }

    pub fn nodes(&self, points: &[ColumnPos]) -> Vec<Node> {
        let columns = points.iter().copied().collect();
        let [x, z] = self.bends.each_ref().map(|it| it.roughly_over(&columns, usize::MAX));
        let bent = (0..points.len()).map(|it| self.unbend(points[it], [x[it], z[it]]));
        let samples = self.relief.estimate(&bent.collect());
        let uncut = 1.0 - self.settings.cutting;
        let node = |place: ReliefSample| {
            let low = ReliefSample { inland: place.inland - ESTUARY, ..place };
            let raised = uncut * self.relief.plateau(low) + VALLEY_FLOOR * low.range;
            let head = self.relief.floor(low) + ramp(0.0, 0.1, low.inland) * raised - SINK;
            Node { place, head: self.relief.under_ceiling(head) }
        };
        (0..points.len()).map(|index| node(samples.get(index))).collect()
    }

    pub fn water_level(&self, node: &Node) -> f32 {
        (self.sea_level + node.head.max(0.0)).floor()
    }

    /// The district that holds `cell`.
    pub fn district(&self, cell: CellPos) -> District {
        let area = CellArea::square_holding(cell, DISTRICT);
        self.districts.get_or_make(area, || {
            let sites = self.cells.sites(area.grown(1), self.cells.rounds);
            let points = sites.area.map(|cell| self.cells.column(cell, sites[cell]));
            let nodes = CellMap { area: sites.area, values: self.nodes(&points.values) };
            Arc::new(area.map(|cell| Junction {
                point: points[cell],
                node: nodes[cell],
                outlet: outlet(&sites, &nodes, cell),
            }))
        })
    }
}

/// The neighbour that `cell` drains to.
fn outlet(sites: &Sites, nodes: &CellMap<Node>, cell: CellPos) -> Option<CellPos> {
    let here = &nodes[cell];
    if here.place.inland <= OFFSHORE {
        return None;
    }
    let downhill = AROUND.into_iter().filter_map(|step| {
        let drop = here.head - nodes[cell.offset(step)].head;
        let slope = || drop / sites.beside(cell, step).distance(sites[cell]);
        (drop > 0.0 && sites.joined(cell, step)).then(|| (cell.offset(step), slope()))
    });
    downhill.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(outlet, _)| outlet)
}
