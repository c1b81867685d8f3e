//! Caves that show from outside: entrances and overhangs.

use std::ops::Range;

use blockpath_voxel::{BlockId, ColumnPos, REGION_SIDE, Underground};

use super::limits::{CaveLimits, LOWEST_CAVE, SEAL, UNDERCUT};
use super::settings::UndergroundSettings;
use super::tunnel::{tunnel_heights, tunnel_radius, tunnel_vault};
use crate::canvas::{Canvas, CanvasColumn};
use crate::curves::lerp;
use crate::field::{Field, ValueNoise};
use crate::ground::Column;
use crate::seed::Seeds;

/// Ground is a cliff where it drops this many blocks within [`UNDERCUT`].
const CLIFF_DROP: i32 = 7;
/// The height from one ledge of a cliff to the next, and of the hollow under it, in blocks.
const LEDGE_SPACING: i32 = 13;
const LEDGE_HOLLOW: f32 = 8.0;
/// The width of the stretches of cliff that are undercut or not, in blocks.
const LEDGE_SIZE: f32 = 40.0;
/// A cave's roof that would be thinner than this falls in, in blocks.
const THINNEST_ROOF: i32 = 2;
/// How deep the upper tunnels lie on average with no entrances and with the most, in blocks.
const TUNNEL_DEPTHS: [f32; 2] = [66.0, 10.0];
/// How far they rise and fall, in blocks for each unit of their field.
const TUNNEL_SWING: f32 = 44.0;

/// The caves of the crust.
pub(super) struct Crust {
    winding: Field,
    dip: Field,
    ledges: ValueNoise,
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
            ledges: ValueNoise::new(seeds.field("ledges"), LEDGE_SIZE),
            width: 1.2 * settings.tunnels,
            usual_depth: lerp(TUNNEL_DEPTHS[0], TUNNEL_DEPTHS[1], settings.entrances),
            overhangs: settings.overhangs,
            lava_level: settings.lava_level as i32,
        }
    }

    /// Carves the canvas, and tells for each column of its ground whether the top may be gone.
    pub fn carve(
        &self,
        canvas: &mut Canvas,
        limits: &CaveLimits,
        wanted: Underground,
    ) -> Vec<bool> {
        let (ground, footprint) = (canvas.ground, canvas.footprint());
        let [winding, dip] = [&self.winding, &self.dip].map(|it| it.sample(ground.footprint));
        let tunnel = |index: usize| self.tunnel(&ground.columns[index], winding[index], dip[index]);
        for (x, z) in footprint.cells() {
            let index = canvas.index(x, z);
            let (tunnel, foot) = (tunnel(index), i32::from(limits.lowest[index]));
            let is_cliff = ground.columns[index].top_y() - foot >= CLIFF_DROP;
            if tunnel.is_none() && !is_cliff {
                continue;
            }
            let mut voxels = canvas.column(x, z);
            // Staying above the lava keeps its surface level.
            let mut lowest = self.lava_level.max(LOWEST_CAVE);
            if wanted == Underground::Shallow {
                lowest = lowest.max(limits.crust(index));
            }
            let highest = i32::from(limits.lowest_bed[index]) - SEAL as i32;
            let cut = |voxels: &mut CanvasColumn, heights: Range<i32>| {
                voxels.span(heights.start.max(lowest)..heights.end.min(highest)).fill(BlockId::AIR);
            };
            if let Some(heights) = tunnel {
                cut(&mut voxels, heights);
            } else {
                self.undercuts(footprint.column(x, z), foot, limits.slab(index))
                    .for_each(|heights| cut(&mut voxels, heights));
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
