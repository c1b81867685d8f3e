//! What lies under the crust: bedrock, strata, floors of tunnels, and lava.

use std::ops::Range;

use blockpath_voxel::{BlockId, ColumnPos, MAX_HEIGHT};

use super::caverns::Caverns;
use super::floors::{Blend, DeepCanvas};
use super::limits::{CaveLimits, LOWEST_CAVE};
use super::settings::UndergroundSettings;
use super::tunnel::{tunnel_heights, tunnel_radius};
use crate::blocks::block;
use crate::canvas::Canvas;
use crate::field::{Field, hash, share};
use crate::seed::{FieldSeed, Seeds, mix};
use crate::strata::banded;

/// The thinnest and the thickest band of rock, in blocks.
const BAND_THICKNESS: Range<f32> = 4.0..14.0;
/// How far the bands rise and fall, in blocks.
const FOLD: f32 = 10.0;
/// The height of all the bands together, in blocks.
const BANDS_HEIGHT: usize = MAX_HEIGHT as usize + 2 * FOLD as usize;
/// The height of the first floor of tunnels, and from each floor to the next, in blocks.
const FIRST_FLOOR: f32 = 16.0;
const FLOOR_SPACING: f32 = 24.0;
/// How far a floor rises and falls, in blocks. Neighbours meet, which joins them into one system.
const FLOOR_SWING: f32 = 20.0;

/// The deep rock and its caves.
pub(super) struct Deep {
    /// Each floor winds along its own blend of the first two and rises with the third.
    fields: [Field; 3],
    folds: Field,
    bumps: FieldSeed,
    /// The rock at each height, from [`FOLD`] under the world.
    bands: Vec<BlockId>,
    caverns: Caverns,
    width: f32,
    lava_level: i32,
    bedrock: BlockId,
}

impl Deep {
    pub fn new(seeds: Seeds, settings: &UndergroundSettings) -> Self {
        let field = |name, scale| Field::new(&settings.winding.scaled(scale), seeds.field(name));
        let band_seed = seeds.field("bands");
        let bands = banded(&settings.strata, BAND_THICKNESS, |band| share(mix(band_seed.0, band)));
        Self {
            fields: [field("tunnels", 1.0), field("cross_tunnels", 1.0), field("tunnel_dip", 1.3)],
            folds: field("folds", 2.0),
            bumps: seeds.field("bedrock"),
            bands: bands.chain(std::iter::repeat(BlockId::STONE)).take(BANDS_HEIGHT).collect(),
            caverns: Caverns::new(seeds, settings),
            width: settings.tunnels,
            lava_level: settings.lava_level as i32,
            bedrock: block("bedrock"),
        }
    }

    pub fn lay_strata(&self, canvas: &mut Canvas, limits: &CaveLimits) {
        let footprint = canvas.footprint();
        for ((x, z), fold) in footprint.cells().zip(self.folds.sample(footprint)) {
            let mut voxels = canvas.column(x, z);
            let rock = voxels.span(0..limits.crust(voxels.index));
            let shift = (FOLD * (1.0 + fold.clamp(-1.0, 1.0))) as usize;
            rock.copy_from_slice(&self.bands[shift..][..rock.len()]);
        }
    }

    pub fn lay_bedrock(&self, canvas: &mut Canvas) {
        if canvas.volume.heights().start >= LOWEST_CAVE {
            return;
        }
        let footprint = canvas.footprint();
        for (x, z) in footprint.cells() {
            // Bumps are two blocks wide.
            let place = footprint.column(x, z);
            let bump = hash(self.bumps.0, ColumnPos::new(place.x >> 1, place.z >> 1));
            let thickness = 1 + bump % LOWEST_CAVE as u64;
            let mut voxels = canvas.column(x, z);
            let thickness = (thickness as i32).min(voxels.ground.top_y()).max(1);
            voxels.span(0..thickness).fill(self.bedrock);
        }
    }

    pub fn carve(&self, canvas: &mut Canvas, limits: &CaveLimits) {
        let footprint = canvas.footprint();
        let roofs = footprint.cells().map(|(x, z)| limits.crust(canvas.index(x, z))).collect();
        let mut deep = DeepCanvas { canvas, roofs, lava_level: self.lava_level };

        let [along, across, dips] = self.fields.each_ref().map(|field| field.sample(footprint));
        let mut windings = Blend::new(along, across);
        let (mut floor, mut swing, top) = (FIRST_FLOOR, FLOOR_SWING, deep.highest_roof());
        while floor - FLOOR_SWING < top {
            for (index, &winding) in windings.values.iter().enumerate() {
                if let Some(radius) = tunnel_radius(winding, self.width) {
                    let middle = floor + swing * dips[index];
                    deep.column(index).hollow(tunnel_heights(middle, radius));
                }
            }
            windings.turn();
            (floor, swing) = (floor + FLOOR_SPACING, -swing);
        }
        // Last, so that dripstones form only on rock that the tunnels have left.
        self.caverns.carve(&mut deep);
    }
}
