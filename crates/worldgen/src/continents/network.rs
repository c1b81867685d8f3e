//! Joins cells into rivers and lakes.
//!
//! Rivers stop widening once a few cells feed them, which bounds how far upstream anything must
//! look. So any piece of the network can be worked out alone, when it is first wanted.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use blockpath_voxel::ColumnPos;

use super::cells::{AROUND, CellArea, CellMap, CellPos};
use super::drainage::{District, Drainage, Junction, OFFSHORE};
use super::reach::{Reach, STRETCHES};
use crate::cache::Cache;
use crate::context::Context;
use crate::curves::{lerp, ramp};
use crate::field::Hasher;
use crate::geometry::step_between;
use crate::seed::Stage;

/// The flow of the widest rivers. Each cell gives at least 1, so this is also how many cells
/// upstream can matter.
const FULL_FLOW: f32 = 14.0;
/// Ranges higher than this catch twice the rain, in blocks.
const RAINY_RANGE: f32 = 50.0;
/// A reach is level from this share of its length on, so that rivers meet at one height.
const LEVEL_FROM: f32 = 0.75;
/// Half the width of a stream at its spring, in blocks.
const SPRING_RADIUS: f32 = 1.3;

/// How far from its cell a reach may start or end, in cells. Relaxation throws about one site in
/// a thousand several cells away, and what lies further off than this is never looked for.
const FURTHEST_STRAY: i64 = 9;
/// The side of a tile of reaches, in cells. It fixes their order, and so how their cuts round.
const TILE: i64 = 32;
/// How many tiles are cached, at 25 KB each and 88 bytes for each reach that has been wanted.
const CACHED_TILES: usize = 64;

/// The reaches that start in each cell of a square.
type Tile = Arc<CellMap<OnceLock<Box<[Reach]>>>>;

/// The rivers and lakes of one world, and those that were used last.
pub(super) struct Rivers {
    pub drainage: Drainage,
    hasher: Hasher,
    tiles: Cache<CellArea, Tile>,
}

impl Rivers {
    pub fn new(context: &Context, drainage: Drainage) -> Self {
        let hasher = Hasher::new(context.seeds(Stage::Land).field("lakes"), 0);
        Self { drainage, hasher, tiles: Cache::new(CACHED_TILES) }
    }

    /// The reaches that `is_wanted` picks, out of at least all whose line meets the rectangle.
    pub fn reaches_near(
        &self,
        min: ColumnPos,
        max: ColumnPos,
        is_wanted: impl Fn(&Reach) -> bool,
    ) -> Vec<Reach> {
        if self.drainage.settings.amount == 0.0 {
            return Vec::new();
        }
        let cells = self.drainage.cells.covering(min, max).grown(FURTHEST_STRAY);
        let mut reaches = Vec::new();
        for area in cells.squares(TILE) {
            let blank = || Arc::new(area.map(|_| OnceLock::new()));
            let (tile, network) = (self.tiles.get_or_make(area, blank), Network::new(self));
            for cell in area.within(cells).cells() {
                let starting = tile[cell].get_or_init(|| network.reaches_from(cell));
                reaches.extend(starting.iter().filter(|reach| is_wanted(reach)).cloned());
            }
        }
        reaches
    }
}

/// The endless network of one world. It looks only at the districts that a question leads to.
struct Network<'a> {
    drainage: &'a Drainage,
    hasher: Hasher,
    visited: RefCell<Vec<District>>,
    /// The flow at which a river begins.
    spring_flow: f32,
}

impl<'a> Network<'a> {
    fn new(Rivers { drainage, hasher, .. }: &'a Rivers) -> Self {
        let dryness = 1.0 - drainage.settings.amount;
        let spring_flow = lerp(1.0, FULL_FLOW, dryness * dryness);
        Self { drainage, hasher: *hasher, visited: RefCell::default(), spring_flow }
    }

    /// The lake at `cell` and the river that leaves it, if it has them.
    fn reaches_from(&self, cell: CellPos) -> Box<[Reach]> {
        let Junction { point, node, outlet } = self.junction(cell);
        if node.place.inland <= OFFSHORE || self.flow(cell) < self.spring_flow {
            return Box::default();
        }
        let lake = self.lake_radius(cell).map(|radius| Reach {
            start: point,
            end: point,
            levels: [self.drainage.water_level(&node); STRETCHES + 1],
            radii: [radius; 2],
            swing: 0.0,
            windings: 0.0,
        });
        let range = CellArea { min: cell, max: cell }.grown(FURTHEST_STRAY);
        let is_in_range = |reach: &Reach| {
            let ends = self.drainage.cells.covering(reach.start, reach.end);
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
            None => visited.push_mut(self.drainage.district(cell))[cell],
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
        self.hasher.share(4 * cell.x + purpose, cell.z)
    }

    /// The radius in blocks of the lake that a river would fill at `cell`.
    fn lake_radius(&self, cell: CellPos) -> Option<f32> {
        let Junction { node, outlet, .. } = self.junction(cell);
        let (inland, is_pit) = (node.place.inland, outlet.is_none());
        let by_chance = inland > 0.1 && self.chance(cell, 0) < self.drainage.settings.lakes;
        let size = if is_pit { 0.12 + 0.3 * self.flow(cell) / FULL_FLOW } else { 0.24 };
        // Lakes near the coast are small, so that they do not spill into the sea.
        let size =
            size * lerp(0.55, 1.0, self.chance(cell, 1)) * lerp(0.3, 1.0, ramp(0.02, 0.2, inland));
        (inland > OFFSHORE && (is_pit || by_chance))
            .then_some(size * self.drainage.cells.size as f32)
    }

    fn radius(&self, cell: CellPos) -> f32 {
        let grown = ramp(self.spring_flow - 1.0, FULL_FLOW + 0.1, self.flow(cell));
        lerp(2.0, 0.5 * self.drainage.settings.width, grown)
    }

    /// Whether a river flows into `cell`.
    fn is_fed(&self, cell: CellPos) -> bool {
        self.inlets(cell).any(|from| self.flow(from) >= self.spring_flow)
    }

    fn river(&self, from: CellPos, to: CellPos) -> Reach {
        let drainage = self.drainage;
        let [start, end] = [from, to].map(|cell| self.junction(cell).point);
        let run = step_between(start, end);
        let [top, bottom] = [from, to].map(|cell| drainage.water_level(&self.junction(cell).node));
        let [leaves_lake, meets_lake] =
            [from, to].map(|cell| self.lake_radius(cell).unwrap_or(0.0) * 1.3 / run.length());

        // The water follows the land down, and cuts through wherever the land rises again.
        let mut levels = [top; STRETCHES + 1];
        let share = |stretch: usize| stretch as f32 / STRETCHES as f32;
        let point = |stretch| (run * share(stretch)).as_i64vec2();
        let points: Vec<_> =
            (1..=STRETCHES).map(point).map(|at| start.offset(at.x, at.y)).collect();
        for (stretch, node) in (1..).zip(drainage.nodes(&points)) {
            let (share, land) = (share(stretch), drainage.water_level(&node));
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
        let swing = side * calm * drainage.settings.meander * 0.27 * run.length() / windings;
        Reach { start, end, levels, radii, swing, windings }
    }
}
