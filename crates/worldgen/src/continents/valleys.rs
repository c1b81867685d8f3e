//! Cuts the river network into the land: valleys, channels, lake beds and waterfalls.

use blockpath_voxel::Footprint;
use glam::Vec2;

use super::draft::Draft;
use super::drainage::{Drainage, VALLEY_FLOOR};
use super::network::Rivers;
use super::reach::{Reach, STRETCHES};
use crate::curves::{lerp, ramp, smoothstep, soft_clip, wave};
use crate::geometry::last_column;
use crate::raster::Raster;

/// Levels whose columns are further apart than this have no rivers, in blocks.
const FURTHEST_STRIDE: i64 = 128;
/// How far a valley in a range reaches from its floor, as a share of a cell.
const RANGE_VALLEY: f32 = 0.85;
/// The furthest that any other valley reaches from its floor, as a share of a cell.
const WIDEST_VALLEY: f32 = 0.5;
/// The width of the valley of a river that lies level with the land, in blocks.
const NARROWEST_VALLEY: f32 = 36.0;
/// The width of a river's bank, in blocks.
const BANK: f32 = 7.0;
/// A stretch that drops at least this far does so in one waterfall, in blocks.
const WATERFALL: f32 = 5.0;
/// How much narrower a valley is where a hill stands beside it.
const SPURS: f32 = 0.7;
/// How far a lake's shore strays from a circle, as a share of its radius.
const LAKE_FRAY: f32 = 0.4;
/// A river is widened to stay unbroken until columns are this many times as wide as it is.
const MOST_WIDENING: f32 = 4.0;

/// What the reaches near a column do to it.
#[derive(Clone, Copy)]
struct Cut {
    /// The share of the land's height above the valley floor that is left.
    kept: f32,
    /// The valley floors, weighted by nearness, and the sum of those weights.
    floors: f32,
    weights: f32,
    /// The distance to the nearest water's edge in blocks, negative in the water.
    edge: f32,
    /// The level of that water, and half its width.
    level: f32,
    radius: f32,
}

const UNCUT: Cut =
    Cut { kept: 1.0, floors: 0.0, weights: 0.0, edge: BANK, level: 0.0, radius: 0.0 };

/// A reach, ready to be measured against many columns.
struct Channel<'a> {
    reach: &'a Reach,
    /// The unit step downstream.
    along: Vec2,
    length: f32,
    /// Half the width that water needs to show at this level, in blocks.
    least_radius: f32,
    /// How far from its line the valley floor reaches, and how far the valley does beyond that.
    floor_width: f32,
    widest: f32,
    valley_width: f32,
}

impl Rivers {
    /// Lowers the ranges in `heights` along each river. It comes before erosion, so that ridges
    /// stand between rivers and gullies run down to them.
    pub fn open_valleys(&self, heights: &mut Raster) {
        if heights.values.iter().all(|&height| height == 0.0) {
            return;
        }
        let width = RANGE_VALLEY
            * self.drainage.cells.size as f32
            * soft_clip(self.drainage.settings.valley_width);
        let mut climbs = vec![1.0_f32; heights.values.len()];
        self.near_channels(
            heights.footprint,
            |_| width,
            |channel, index, offset| {
                let along = offset.dot(channel.along).clamp(0.0, channel.length);
                let from_floor = offset.distance(along * channel.along) - channel.reach.radii[1];
                climbs[index] = climbs[index].min(ramp(0.0, width, from_floor));
            },
        );
        for (height, climb) in heights.values.iter_mut().zip(climbs) {
            *height *= lerp(VALLEY_FLOOR, 1.0, climb);
        }
    }

    /// Cuts every river and lake into the needed ones of `drafts`, which lie over `footprint`
    /// as the pattern of `hills` does.
    pub fn cut_channels(
        &self,
        footprint: Footprint,
        is_needed: impl Fn(usize) -> bool,
        hills: &[f32],
        drafts: &mut [Draft],
    ) {
        let mut cuts = vec![UNCUT; drafts.len()];
        self.near_channels(
            footprint,
            |channel| channel.widest,
            |channel, index, offset| {
                if is_needed(index) {
                    let (height, hill) = (drafts[index].height, hills[index]);
                    channel.measure(offset, height, hill, &mut cuts[index]);
                }
            },
        );
        for (draft, cut) in drafts.iter_mut().zip(cuts).filter(|(_, cut)| cut.weights > 0.0) {
            cut.apply(draft);
        }
    }

    /// Visits each channel with every column that may lie within `width` of its floor, giving the
    /// column's index and its place as seen from the channel's start.
    #[inline]
    fn near_channels(
        &self,
        footprint: Footprint,
        width: impl Fn(&Channel) -> f32,
        mut visit: impl FnMut(&Channel, usize, Vec2),
    ) {
        let (cell, stride) = (self.drainage.cells.size, footprint.level.stride());
        // From so far off no valley shows, and the view should not wait for the network.
        if stride > FURTHEST_STRIDE {
            return;
        }
        // No valley reaches three cells from its line.
        let (bend, margin) = (self.drainage.bend_size, 3 * cell + self.drainage.bend_size as i64);
        let (min, max) =
            (footprint.min.offset(-margin, -margin), last_column(footprint).offset(margin, margin));
        let is_near = |&Reach { start, end, .. }: &Reach| {
            start.x.min(end.x) <= max.x
                && start.x.max(end.x) >= min.x
                && start.z.min(end.z) <= max.z
                && start.z.max(end.z) >= min.z
        };
        let mut bends = None;
        for reach in &self.reaches_near(min, max, is_near) {
            let channel = Channel::new(&self.drainage, reach, stride as f32);
            let extent = (channel.floor_width + width(&channel) + bend) as i64 + 1;
            let span = |start: i64, end: i64, first: i64, count: usize| {
                let index = |at: i64| {
                    (((at - first) >> footprint.level.0) + 1).clamp(0, count as i64) as usize
                };
                index(start.min(end) - extent)..index(start.max(end) + extent)
            };
            let across = span(reach.start.x, reach.end.x, footprint.min.x, footprint.width);
            let down = span(reach.start.z, reach.end.z, footprint.min.z, footprint.depth);
            if across.is_empty() || down.is_empty() {
                continue;
            }
            let push = |axis: usize| {
                let values = self.drainage.bends[axis].sample(footprint).into_iter();
                values.map(|value| bend * value.clamp(-1.0, 1.0)).collect::<Vec<_>>()
            };
            let [push_x, push_z] = bends.get_or_insert_with(|| [push(0), push(1)]);
            for z in down {
                for x in across.clone() {
                    let (column, index) = (footprint.column(x, z), footprint.index(x, z));
                    let east = (column.x - reach.start.x) as f32 + push_x[index];
                    let south = (column.z - reach.start.z) as f32 + push_z[index];
                    visit(&channel, index, Vec2::new(east, south));
                }
            }
        }
    }
}

impl<'a> Channel<'a> {
    fn new(drainage: &Drainage, reach: &'a Reach, stride: f32) -> Self {
        let run = reach.run();
        let shows = 2.0 * reach.radii[1] * MOST_WIDENING >= stride;
        let least_radius = if shows { 0.62 * stride } else { 0.0 };
        let fray = if reach.is_lake() { 1.0 + LAKE_FRAY } else { 1.0 };
        Self {
            reach,
            along: run.normalize_or(Vec2::X),
            length: run.length(),
            least_radius,
            floor_width: (fray * reach.radii[1]).max(least_radius) + reach.swing.abs(),
            widest: WIDEST_VALLEY * drainage.cells.size as f32,
            valley_width: drainage.settings.valley_width,
        }
    }

    /// Adds this reach to the cut of a column that lies `offset` from its start. `hill`, from 0
    /// to 1, shapes the shores of lakes so that hills stand out as headlands.
    #[inline]
    fn measure(&self, offset: Vec2, height: f32, hill: f32, cut: &mut Cut) {
        let reach = self.reach;
        let (along, aside) = (offset.dot(self.along), offset.perp_dot(self.along));
        let beyond = along - along.clamp(0.0, self.length);
        let squared = beyond * beyond + aside * aside;
        let depth = (height - reach.levels[0]).abs().max((height - reach.levels[STRETCHES]).abs());
        let valley = (NARROWEST_VALLEY + self.valley_width * depth).min(self.widest);
        if squared >= (self.floor_width + valley) * (self.floor_width + valley) {
            return;
        }

        let share = (along - beyond) / self.length.max(1.0);
        let mut radius = lerp(reach.radii[0], reach.radii[1], share);
        if reach.is_lake() {
            radius *= 1.0 + LAKE_FRAY * (1.0 - 2.0 * hill);
        }
        let swing = reach.swing_at(share);
        let turns = share * reach.windings;
        let stray = swing * wave(turns);
        // The valley follows the windings in part, which leaves a flood plain inside each.
        let valley_aside = aside - 0.5 * stray * ramp(valley, 0.0, aside.abs());
        let from_floor =
            (beyond * beyond + valley_aside * valley_aside).sqrt() - radius - 0.4 * swing.abs();
        let climb = (from_floor * (1.0 + SPURS * hill) / valley).clamp(0.0, 1.0);
        let kept = lerp(climb * (2.0 - climb), smoothstep(0.0, 1.0, climb), 0.6);
        let weight = (1.0 - kept) * (1.0 - kept) / (kept + 0.01);
        cut.kept *= kept;
        cut.weights += weight;
        cut.floors += weight * self.level(share, from_floor);

        let heading = 5.0 * swing * reach.windings / self.length.max(1.0) * wave(turns + 0.25);
        let off_course = (aside - stray) * (aside - stray) / (1.0 + heading * heading);
        let edge = (beyond * beyond + off_course).sqrt() - radius.max(self.least_radius);
        if edge < cut.edge.max(0.0) {
            // Where two waters overlap, the higher has already fallen into the lower.
            let level = self.level(share, 0.0);
            cut.level = if cut.edge < 0.0 { level.min(cut.level) } else { level };
            if edge < cut.edge {
                (cut.edge, cut.radius) = (edge, radius);
            }
        }
    }

    /// The water level `share` of the way along, with each waterfall spread over `blur` blocks.
    #[inline]
    fn level(&self, share: f32, blur: f32) -> f32 {
        let place = share * STRETCHES as f32;
        let stretch = (place as usize).min(STRETCHES - 1);
        let (top, bottom) = (self.reach.levels[stretch], self.reach.levels[stretch + 1]);
        let mut fallen = place - stretch as f32;
        if top - bottom >= WATERFALL {
            let spread = blur * STRETCHES as f32 / self.length;
            fallen = (fallen / spread.clamp(1e-5, 1.0)).min(1.0);
        }
        lerp(top, bottom, fallen)
    }
}

impl Cut {
    #[inline]
    fn apply(self, draft: &mut Draft) {
        let mut height = lerp(self.floors / self.weights + 1.2, draft.height, self.kept);
        let level = (self.level + 0.5) as u16;
        if self.edge < 0.0 {
            let deepest = (1.5 + 0.25 * self.radius).min(14.0);
            height = f32::from(level) - 0.6 - deepest * soft_clip(-0.45 * self.edge / deepest);
        } else if self.edge < BANK {
            height = lerp(f32::from(level), height, smoothstep(0.0, BANK, self.edge));
        }
        draft.terraces *= smoothstep(0.02, 0.2, self.kept) * ramp(0.0, BANK, self.edge);
        if draft.is_sea {
            // A river may deepen the sea at its mouth, but builds nothing in it.
            draft.height = draft.height.min(height);
            return;
        }
        draft.height = height.max(2.0);
        draft.riverside = ramp((1.5 + 0.3 * self.radius).min(BANK), 0.0, self.edge);
        if self.edge < 0.0 {
            draft.water = level;
        }
    }
}
