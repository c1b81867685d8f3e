//! Where rivers run and lakes lie.
//!
//! Every cell drains to the Delaunay neighbour that lies most steeply below it, or holds a lake
//! if none does. So a river can only fall, and can only end in a lake or the sea. Rivers stop
//! widening once a few cells feed them, which bounds how far upstream anything must look: the
//! network is worked out in tiles that agree exactly, and their borders never show.

use std::sync::Arc;

use blockpath_voxel::ColumnPos;
use glam::Vec2;

use super::Continents;
use super::cells::{AROUND, CellArea, CellMap, CellPos, Sites};
use super::relief::Place;
use crate::cache::Cache;
use crate::curves::{lerp, nearest, ramp, wave};
use crate::field::{Field, Hasher, NoiseField};
use crate::seed::Seeds;
use crate::settings::settings;

/// The side of a tile of the network, in cells.
const TILE: i64 = 32;
/// How many tiles are cached, at about 30 KB each.
const CACHED_TILES: usize = 144;
/// The flow of the widest rivers. Each cell gives at least 1, so this is also how many cells
/// upstream can matter.
const FULL_FLOW: f32 = 14.0;
/// The number of stretches in a reach. Each is a slope, or a waterfall and a pool.
pub const STRETCHES: usize = 8;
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

/// A piece of river, from one cell's site to the next, or a lake around a site.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    /// Where it starts, before bends push it aside. [`Continents::course`] follows the bends.
    pub start: ColumnPos,
    /// Where it ends. A lake ends where it starts.
    pub end: ColumnPos,
    /// The height of the water's surface at the start of each stretch, and at the end.
    pub levels: [f32; STRETCHES + 1],
    /// Half its width at the start and at the end, in blocks.
    pub radii: [f32; 2],
    /// How far it winds to either side, in blocks. The sign says to which side first.
    pub(super) swing: f32,
    /// The number of those windings.
    pub(super) windings: f32,
}

impl Reach {
    /// Whether it is a lake.
    pub fn is_lake(&self) -> bool {
        self.start == self.end
    }

    /// The middle of the water `share` of the way along, before bends push it aside.
    pub fn point(&self, share: f32) -> ColumnPos {
        let stray = self.swing_at(share) * wave(share * self.windings);
        let offset = self.run() * share - self.run().normalize_or_zero().perp() * stray;
        self.start.offset(nearest(offset.x) as i64, nearest(offset.y) as i64)
    }

    /// The step from its start to its end, as (x, z) in blocks.
    pub(super) fn run(&self) -> Vec2 {
        Vec2::new((self.end.x - self.start.x) as f32, (self.end.z - self.start.z) as f32)
    }

    /// The windings die away at both ends, where reaches meet.
    #[inline]
    pub(super) fn swing_at(&self, share: f32) -> f32 {
        self.swing * (6.0 * share * (1.0 - share)).min(1.0)
    }
}

/// What the river network is made from, and the tiles of it that were used last.
pub(super) struct Drainage {
    /// How far rivers are pushed along x and along z.
    pub bends: [Field; 2],
    /// The push where a field of `bends` is 1, in blocks.
    pub bend_size: f32,
    hasher: Hasher,
    tiles: Cache<CellPos, Arc<[Reach]>>,
}

impl Drainage {
    pub fn new(seeds: Seeds, settings: &RiverSettings) -> Self {
        let NoiseField { scale, octaves, persistence, lacunarity, .. } = settings.bends;
        // Rough fields push less, or the land would fold over itself and rivers with it.
        let roughness: f32 =
            (0..octaves).map(|it| libm::powf(persistence * lacunarity, it as f32)).sum();
        Self {
            bends: ["bends_x", "bends_z"].map(|it| Field::new(&settings.bends, seeds.field(it))),
            bend_size: (0.42 * scale / roughness).min(200.0) * settings.meander,
            hasher: Hasher::new(seeds.field("lakes"), 0),
            tiles: Cache::new(CACHED_TILES),
        }
    }

    /// The column that is pushed to `point` where the fields of `bends` have these values.
    fn unbend(&self, point: ColumnPos, values: [f32; 2]) -> ColumnPos {
        let [x, z] = values.map(|value| nearest(value.clamp(-1.0, 1.0) * self.bend_size) as i64);
        point.offset(-x, -z)
    }
}

/// A cell's site, as the network sees it.
struct Node {
    place: Place,
    /// The height of water here above the sea, in blocks. It is negative near and under the sea.
    head: f32,
}

/// The cells of a tile and its surroundings, joined up.
struct Network<'a> {
    world: &'a Continents,
    sites: Sites,
    nodes: CellMap<Node>,
    outlets: CellMap<Option<CellPos>>,
    flows: CellMap<f32>,
    /// The flow at which a river begins.
    spring_flow: f32,
}

impl Continents {
    /// Every reach and lake that starts in the rectangle from `min` to `max`, always in the same
    /// order.
    pub fn reaches(&self, min: ColumnPos, max: ColumnPos) -> Vec<Reach> {
        if self.recipe.rivers.amount == 0.0 {
            return Vec::new();
        }
        let cells = self.cells.covering(min, max).grown(1);
        let tile_of = |it: CellPos| CellPos { x: it.x.div_euclid(TILE), z: it.z.div_euclid(TILE) };
        let is_inside = |reach: &&Reach| {
            (min.x..=max.x).contains(&reach.start.x) && (min.z..=max.z).contains(&reach.start.z)
        };
        let mut reaches = Vec::new();
        for tile in (CellArea { min: tile_of(cells.min), max: tile_of(cells.max) }).cells() {
            reaches.extend(self.tile(tile).iter().filter(is_inside).cloned());
        }
        reaches
    }

    /// The column to which the bends push a point of a reach.
    pub fn course(&self, point: ColumnPos) -> ColumnPos {
        // Half steps settle even where the bends are tight.
        let step = |guess: ColumnPos, _| {
            let aim =
                self.drainage.unbend(point, self.drainage.bends.each_ref().map(|it| it.at(guess)));
            let half = |gap: i64| (gap + gap.signum()) / 2;
            guess.offset(half(aim.x - guess.x), half(aim.z - guess.z))
        };
        (0..24).fold(point, step)
    }

    fn tile(&self, tile: CellPos) -> Arc<[Reach]> {
        self.drainage.tiles.get_or_make(tile, || {
            let min = CellPos { x: tile.x * TILE, z: tile.z * TILE };
            let area = CellArea { min, max: min.offset((TILE - 1, TILE - 1)) };
            let network = Network::new(self, area);
            area.cells().flat_map(|cell| network.reaches_from(cell)).collect()
        })
    }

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
}

impl<'a> Network<'a> {
    /// A network that is exact over `area` and the cells next to it.
    fn new(world: &'a Continents, area: CellArea) -> Self {
        let catchment = area.grown(FULL_FLOW as i64);
        let sites = world.cells.sites(catchment.grown(1), world.cells.rounds);
        let points = sites.area.map(|cell| world.cells.column(cell, sites[cell]));
        let nodes = CellMap { area: sites.area, values: world.nodes(&points.values) };
        let outlets = catchment.map(|cell| outlet(&sites, &nodes, cell));
        let mut flows = catchment.map(|_| 0.0);
        for source in catchment.cells() {
            // Mountains catch the most rain, so rivers start high.
            let rain = if nodes[source].place.range > RAINY_RANGE { 2.0 } else { 1.0 };
            let next = |&cell: &CellPos| outlets[cell].filter(|&it| catchment.contains(it));
            for cell in std::iter::successors(Some(source), next).take(FULL_FLOW as usize) {
                let flow: &mut f32 = &mut flows.values[catchment.index(cell)];
                *flow = (*flow + rain).min(FULL_FLOW);
            }
        }
        let dryness = 1.0 - world.recipe.rivers.amount;
        let spring_flow = lerp(1.0, FULL_FLOW, dryness * dryness);
        Self { world, sites, nodes, outlets, flows, spring_flow }
    }

    fn reaches_from(&self, cell: CellPos) -> impl Iterator<Item = Reach> {
        let is_wet =
            self.flows[cell] >= self.spring_flow && self.nodes[cell].place.inland > OFFSHORE;
        let lake = self.lake_radius(cell).filter(|_| is_wet).map(|radius| Reach {
            start: self.point(cell),
            end: self.point(cell),
            levels: [self.world.water_level(&self.nodes[cell]); STRETCHES + 1],
            radii: [radius; 2],
            swing: 0.0,
            windings: 0.0,
        });
        let river = self.outlets[cell].filter(|_| is_wet).map(|outlet| self.river(cell, outlet));
        lake.into_iter().chain(river)
    }

    fn point(&self, cell: CellPos) -> ColumnPos {
        self.world.cells.column(cell, self.sites[cell])
    }

    fn chance(&self, cell: CellPos, purpose: i64) -> f32 {
        self.world.drainage.hasher.share(4 * cell.x + purpose, cell.z)
    }

    /// The radius in blocks of the lake that a river would fill at `cell`.
    fn lake_radius(&self, cell: CellPos) -> Option<f32> {
        let (inland, is_pit) = (self.nodes[cell].place.inland, self.outlets[cell].is_none());
        let by_chance = inland > 0.1 && self.chance(cell, 0) < self.world.recipe.rivers.lakes;
        let size = if is_pit { 0.12 + 0.3 * self.flows[cell] / FULL_FLOW } else { 0.24 };
        // Lakes near the coast are small, so that they do not spill into the sea.
        let size =
            size * lerp(0.55, 1.0, self.chance(cell, 1)) * lerp(0.3, 1.0, ramp(0.02, 0.2, inland));
        (inland > OFFSHORE && (is_pit || by_chance)).then_some(size * self.world.cells.size as f32)
    }

    fn radius(&self, cell: CellPos) -> f32 {
        let grown = ramp(self.spring_flow - 1.0, FULL_FLOW + 0.1, self.flows[cell]);
        lerp(2.0, 0.5 * self.world.recipe.rivers.width, grown)
    }

    /// Whether a river flows into `cell`.
    fn is_fed(&self, cell: CellPos) -> bool {
        let feeds = |from| self.outlets[from] == Some(cell) && self.flows[from] >= self.spring_flow;
        AROUND.into_iter().any(|step| feeds(cell.offset(step)))
    }

    fn river(&self, from: CellPos, to: CellPos) -> Reach {
        let world = self.world;
        let (start, end) = (self.point(from), self.point(to));
        let run = Vec2::new((end.x - start.x) as f32, (end.z - start.z) as f32);
        let [top, bottom] = [from, to].map(|cell| world.water_level(&self.nodes[cell]));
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
