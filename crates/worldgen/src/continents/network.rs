//! Joins cells into rivers.
//!
//! Every cell drains to the Delaunay neighbour that lies most steeply below it, or holds a lake
//! if none does. So a river can only fall, and can only end in a lake or the sea.

use std::cell::RefCell;
use std::sync::Arc;

use blockpath_voxel::ColumnPos;

use super::Continents;
use super::cells::{AROUND, CellArea, CellMap, CellPos, Sites};
use super::reach::{Reach, STRETCHES};
use super::relief::Place;
use crate::curves::{lerp, ramp};
use crate::geometry::step_between;

/// The flow of the widest rivers. Each cell gives at least 1, so this is also how many cells
/// upstream can matter.
const FULL_FLOW: f32 = 14.0;
/// The share of a range's height at which its valley floors lie.
pub(super) const VALLEY_FLOOR: f32 = 0.3;
/// Ranges higher than this catch twice the rain, in blocks.
const RAINY_RANGE: f32 = 50.0;
/// A reach is level from this share of its length on, so that rivers meet at one height.
const LEVEL_FROM: f32 = 0.75;
/// How far rivers lie below the plain, in blocks.
const SINK: f32 = 3.5;
/// A place is surely at sea, whatever detail its estimate lacks, once it is this far out.
const OFFSHORE: f32 = -0.06;
/// Rivers reach sea level this far inland, so that none passes a bay at a higher level.
const ESTUARY: f32 = 0.05;
/// Half the width of a stream at its spring, in blocks.
const SPRING_RADIUS: f32 = 1.3;

/// How far from its cell a reach may start or end, in cells. Relaxation throws about one site in
/// a thousand several cells away, and what lies further off than this is never looked for.
pub(super) const FURTHEST_STRAY: i64 = 9;
/// The side of a district, in cells. The junctions of one are worked out together.
const DISTRICT: i64 = 16;

/// A point of the land, as the network sees it.
#[derive(Clone, Copy)]
struct Node {
    place: Place,
    /// The height of water here above the sea, in blocks. It is negative near and under the sea.
    head: f32,
}

/// A cell's site, and the cell that it drains to.
#[derive(Clone, Copy)]
pub(super) struct Junction {
    point: ColumnPos,
    node: Node,
    outlet: Option<CellPos>,
}

/// The junctions of one square of cells.
pub(super) type District = Arc<CellMap<Junction>>;

/// The endless network of one world. It looks only at the districts that a question leads to.
pub(super) struct Network<'a> {
    world: &'a Continents,
    visited: RefCell<Vec<District>>,
    /// The flow at which a river begins.
    spring_flow: f32,
}

impl Continents {
    fn nodes(&self, points: &[ColumnPos]) -> Vec<Node> {
        let columns = points.iter().copied().collect();
        let [x, z] = self.drainage.bends.each_ref().map(|it| it.roughly_over(&columns, usize::MAX));
        let bent = (0..points.len()).map(|it| self.drainage.unbend(points[it], [x[it], z[it]]));
        let places = self.relief.estimate(&bent.collect());
        let uncut = 1.0 - self.recipe.rivers.cutting;
        let node = |place: Place| {
            let low = Place { inland: place.inland - ESTUARY, ..place };
            let raised = uncut * self.relief.plateau(low) + VALLEY_FLOOR * low.range;
            let head = self.relief.floor(low) + ramp(0.0, 0.1, low.inland) * raised - SINK;
            Node { place, head: self.under_ceiling(head) }
        };
        (0..points.len()).map(|index| node(places.get(index))).collect()
    }

    fn water_level(&self, node: &Node) -> f32 {
        (self.recipe.sea_level as f32 + node.head.max(0.0)).floor()
    }

    /// The district that holds `cell`.
    fn district(&self, cell: CellPos) -> District {
        let area = CellArea::square_holding(cell, DISTRICT);
        self.drainage.districts.get_or_make(area, || {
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

impl<'a> Network<'a> {
    pub fn new(world: &'a Continents) -> Self {
        let dryness = 1.0 - world.recipe.rivers.amount;
        let spring_flow = lerp(1.0, FULL_FLOW, dryness * dryness);
        Self { world, visited: RefCell::default(), spring_flow }
    }

    /// The lake at `cell` and the river that leaves it, if it has them.
    pub fn reaches_from(&self, cell: CellPos) -> Box<[Reach]> {
        let Junction { point, node, outlet } = self.junction(cell);
        if node.place.inland <= OFFSHORE || self.flow(cell) < self.spring_flow {
            return Box::default();
        }
        let lake = self.lake_radius(cell).map(|radius| Reach {
            start: point,
            end: point,
            levels: [self.world.water_level(&node); STRETCHES + 1],
            radii: [radius; 2],
            swing: 0.0,
            windings: 0.0,
        });
        let range = CellArea { min: cell, max: cell }.grown(FURTHEST_STRAY);
        let is_in_range = |reach: &Reach| {
            let ends = self.world.cells.covering(reach.start, reach.end);
            range.contains(ends.min) && range.contains(ends.max)
        };
        let river = outlet.map(|outlet| self.river(cell, outlet));
        lake.into_iter().chain(river).filter(is_in_range).collect()
    }

    #[inline]
    fn junction(&self, cell: CellPos) -> Junction {
        let mut visited = self.visited.borrow_mut();
        match visited.iter().rfind(|district| district.area.contains(cell)) {
            Some(district) => district[cell],
            None => visited.push_mut(self.world.district(cell))[cell],
        }
    }

    /// The cells that drain straight into `cell`.
    fn inlets(&self, cell: CellPos) -> impl Iterator<Item = CellPos> {
        let around = AROUND.into_iter().map(move |step| cell.offset(step));
        around.filter(move |&from| self.junction(from).outlet == Some(cell))
    }

    /// The rain of `cell` and of every cell upstream, up to [`FULL_FLOW`].
    fn flow(&self, cell: CellPos) -> f32 {
        let (mut flow, mut pending) = (0.0, vec![cell]);
        while flow < FULL_FLOW
            && let Some(source) = pending.pop()
        {
            // Mountains catch the most rain, so rivers start high.
            flow += if self.junction(source).node.place.range > RAINY_RANGE { 2.0 } else { 1.0 };
            pending.extend(self.inlets(source));
        }
        flow.min(FULL_FLOW)
    }

    fn chance(&self, cell: CellPos, purpose: i64) -> f32 {
        self.world.drainage.hasher.share(4 * cell.x + purpose, cell.z)
    }

    /// The radius in blocks of the lake that a river would fill at `cell`.
    fn lake_radius(&self, cell: CellPos) -> Option<f32> {
        let Junction { node, outlet, .. } = self.junction(cell);
        let (inland, is_pit) = (node.place.inland, outlet.is_none());
        let by_chance = inland > 0.1 && self.chance(cell, 0) < self.world.recipe.rivers.lakes;
        let size = if is_pit { 0.12 + 0.3 * self.flow(cell) / FULL_FLOW } else { 0.24 };
        // Lakes near the coast are small, so that they do not spill into the sea.
        let size =
            size * lerp(0.55, 1.0, self.chance(cell, 1)) * lerp(0.3, 1.0, ramp(0.02, 0.2, inland));
        (inland > OFFSHORE && (is_pit || by_chance)).then_some(size * self.world.cells.size as f32)
    }

    fn radius(&self, cell: CellPos) -> f32 {
        let grown = ramp(self.spring_flow - 1.0, FULL_FLOW + 0.1, self.flow(cell));
        lerp(2.0, 0.5 * self.world.recipe.rivers.width, grown)
    }

    /// Whether a river flows into `cell`.
    fn is_fed(&self, cell: CellPos) -> bool {
        self.inlets(cell).any(|from| self.flow(from) >= self.spring_flow)
    }

    fn river(&self, from: CellPos, to: CellPos) -> Reach {
        let world = self.world;
        let [start, end] = [from, to].map(|cell| self.junction(cell).point);
        let run = step_between(start, end);
        let [top, bottom] = [from, to].map(|cell| world.water_level(&self.junction(cell).node));
        let [leaves_lake, meets_lake] =
            [from, to].map(|cell| self.lake_radius(cell).unwrap_or(0.0) * 1.3 / run.length());

        // The water follows the land down, and cuts through wherever the land rises again.
        let mut levels = [top; STRETCHES + 1];
        let share = |stretch: usize| stretch as f32 / STRETCHES as f32;
        let point = |stretch| (run * share(stretch)).as_i64vec2();
        let points: Vec<_> =
            (1..=STRETCHES).map(point).map(|at| start.offset(at.x, at.y)).collect();
        for (stretch, node) in (1..).zip(world.nodes(&points)) {
            let (share, land) = (share(stretch), world.water_level(&node));
            levels[stretch] = if share >= (1.0 - meets_lake).min(LEVEL_FROM) {
                bottom
            } else if share <= leaves_lake + 1.0 / STRETCHES as f32 {
                top
            } else {
                land.clamp(bottom, levels[stretch - 1])
            };
        }

        let first = if self.is_fed(from) { self.radius(from) } else { SPRING_RADIUS };
        let radii = [first, self.radius(to)];
        let wavelength = 60.0 + 11.0 * (radii[0] + radii[1]) * lerp(0.6, 1.1, self.chance(from, 2));
        let windings = (run.length() / wavelength).ceil();
        let calm = lerp(1.0, 0.35, ramp(0.01, 0.08, (top - bottom) / run.length()));
        let side = (self.chance(from, 3) - 0.5).signum();
        let swing = side * calm * world.recipe.rivers.meander * 0.27 * run.length() / windings;
        Reach { start, end, levels, radii, swing, windings }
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
