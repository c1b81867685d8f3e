//! Caves that show from outside: entrances and overhangs.

use std::ops::Range;

use blockpath_voxel::{BlockId, ColumnPos, REGION_SIDE, Underground};

use super::deep::LOWEST_CAVE;
use super::{SHALLOW_DEPTH, UndergroundSettings, tunnel_heights, tunnel_radius, tunnel_vault};
use crate::canvas::{Canvas, Shaft};
use crate::curves::lerp;
use crate::field::{Drift, Field};
use crate::ground::{Column, Ground};
use crate::seed::Seeds;

/// How far an overhang reaches into its cliff, in blocks.
const UNDERCUT: usize = 4;
/// The columns needed round a volume: an overhang, and the rock that holds it up.
pub(super) const MARGIN: usize = 2 * UNDERCUT;
/// Ground is a cliff where it drops this many blocks within [`UNDERCUT`].
const CLIFF_DROP: i32 = 7;
/// The height from one ledge of a cliff to the next, and of the hollow under it, in blocks.
const LEDGE_SPACING: i32 = 13;
const LEDGE_HOLLOW: f32 = 8.0;
/// The width of the stretches of cliff that are undercut or not, in blocks.
const LEDGE_SIZE: f32 = 40.0;
/// The rock left between a cave and water, in blocks.
const SEAL: usize = 2;
/// A cave's roof that would be thinner than this falls in, in blocks.
const THINNEST_ROOF: i32 = 2;
/// How deep the upper tunnels lie on average with no entrances and with the most, in blocks.
const TUNNEL_DEPTHS: [f32; 2] = [66.0, 10.0];
/// How far they rise and fall, in blocks for each unit of their field.
const TUNNEL_SWING: f32 = 44.0;

/// What each column of a ground must know about the land round it.
pub(super) struct Survey {
    /// The y of the lowest top block within [`UNDERCUT`] columns.
    lowest: Vec<i16>,
    /// The y of the lowest bed of any water within [`SEAL`] columns.
    lowest_bed: Vec<i16>,
    width: usize,
}

impl Survey {
    pub fn new(ground: &Ground) -> Self {
        let width = ground.footprint.width;
        let top = |column: &Column| column.top_y() as i16;
        let bed = |column| if Column::is_wet(column) { top(column) } else { i16::MAX };
        Self {
            lowest: least_within(UNDERCUT, ground.columns.iter().map(top).collect(), width),
            lowest_bed: least_within(SEAL, ground.columns.iter().map(bed).collect(), width),
            width,
        }
    }

    /// The lowest height of the crust. Nothing below it can be seen from outside.
    #[inline]
    pub fn crust(&self, index: usize) -> i32 {
        i32::from(self.lowest[index]) - SHALLOW_DEPTH
    }

    /// The highest level at which this column is part of a broad slab of rock.
    fn slab(&self, index: usize) -> i32 {
        let first = index - UNDERCUT * (self.width + 1);
        let row = |z| &self.lowest[first + z * self.width..][..=2 * UNDERCUT];
        (0..=2 * UNDERCUT).flat_map(row).copied().max().unwrap_or(0).into()
    }
}

/// The least value within `radius` of each along both axes. Those near the edges mean nothing.
fn least_within(radius: usize, mut values: Vec<i16>, width: usize) -> Vec<i16> {
    for step in [1, width] {
        let before = values.clone();
        for shift in (1..=radius).map(|distance| distance * step) {
            let lower = |(value, other): (&mut i16, &i16)| *value = (*value).min(*other);
            values.iter_mut().zip(&before[shift..]).for_each(lower);
            values[shift..].iter_mut().zip(&before).for_each(lower);
        }
    }
    values
}

/// The caves of the crust.
pub(super) struct Crust {
    winding: Field,
    dip: Field,
    ledges: Drift,
    width: f32,
    usual_depth: f32,
    overhangs: f32,
    lava_level: i32,
}

impl Crust {
    pub fn new(seeds: Seeds, settings: &UndergroundSettings) -> Self {
        Self {
            winding: Field::new(&settings.winding, seeds.field("upper_tunnels")),
            dip: Field::new(&settings.winding.scaled(1.2), seeds.field("upper_tunnel_dip")),
            ledges: Drift::new(seeds.field("ledges"), LEDGE_SIZE),
            width: 1.2 * settings.tunnels,
            usual_depth: lerp(TUNNEL_DEPTHS[0], TUNNEL_DEPTHS[1], settings.entrances),
            overhangs: settings.overhangs,
            lava_level: settings.lava_level as i32,
        }
    }

    /// Carves the canvas, and tells for each column of its ground whether the top may be gone.
    pub fn carve(&self, canvas: &mut Canvas, survey: &Survey, wanted: Underground) -> Vec<bool> {
        let (ground, footprint) = (canvas.ground, canvas.footprint());
        let [winding, dip] = [&self.winding, &self.dip].map(|it| it.sample(ground.footprint));
        let tunnel = |index: usize| self.tunnel(&ground.columns[index], winding[index], dip[index]);
        for (x, z) in footprint.cells() {
            let index = canvas.index(x, z);
            let (tunnel, foot) = (tunnel(index), i32::from(survey.lowest[index]));
            let is_cliff = ground.columns[index].top_y() - foot >= CLIFF_DROP;
            if tunnel.is_none() && !is_cliff {
                continue;
            }
            let mut shaft = canvas.shaft(x, z);
            // Staying above the lava keeps its surface level.
            let mut lowest = self.lava_level.max(LOWEST_CAVE);
            if wanted == Underground::Shallow {
                lowest = lowest.max(survey.crust(index));
            }
            let highest = i32::from(survey.lowest_bed[index]) - SEAL as i32;
            let cut = |shaft: &mut Shaft, heights: Range<i32>| {
                shaft.span(heights.start.max(lowest)..heights.end.min(highest)).fill(BlockId::AIR);
            };
            if let Some(heights) = tunnel {
                cut(&mut shaft, heights);
            } else {
                self.undercuts(footprint.column(x, z), foot, survey.slab(index))
                    .for_each(|heights| cut(&mut shaft, heights));
            }
        }
        let opens =
            |index: usize| tunnel(index).is_some_and(|it| it.end > ground.columns[index].top_y());
        (0..ground.columns.len()).map(opens).collect()
    }

    /// The hollows under the ledges of a cliff that rises from `foot` to a `slab` of rock.
    fn undercuts(
        &self,
        place: ColumnPos,
        foot: i32,
        slab: i32,
    ) -> impl Iterator<Item = Range<i32>> {
        let roof = slab - THINNEST_ROOF;
        (foot / LEDGE_SPACING..=roof / LEDGE_SPACING).map(move |ledge| {
            // Each ledge reads the noise far from the others, so that they do not stack.
            let place = place.offset(REGION_SIDE * i64::from(ledge), 0);
            let strength = (4.0 * (self.overhangs - self.ledges.at(place))).min(1.0);
            let floor = ledge * LEDGE_SPACING;
            floor.max(foot + 1)..(floor + (LEDGE_HOLLOW * strength) as i32).min(roof)
        })
    }

    /// The heights of the upper tunnel in a column. It follows the land, now deep and now not.
    #[inline]
    fn tunnel(&self, column: &Column, winding: f32, dip: f32) -> Option<Range<i32>> {
        let radius = tunnel_radius(winding, self.width)?;
        let (middle, top) = (column.height - self.usual_depth + TUNNEL_SWING * dip, column.top_y());
        let Range { start: low, end: high } = tunnel_heights(middle, radius);
        // Judged before rounding, which would leave scraps of roof in mid-air. On a slope a roof
        // must be thicker to stay in one piece.
        let roof = column.height - tunnel_vault(middle, radius);
        let falls_in = roof < THINNEST_ROOF as f32 + column.slope.min(UNDERCUT as f32);
        (low < high && low <= top).then_some(low..if falls_in { top + 1 } else { high })
    }
}
