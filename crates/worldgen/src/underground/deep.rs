//! What lies under the crust: bedrock, strata, floors of tunnels, and lava.

use std::ops::Range;
use std::sync::OnceLock;

use blockpath_voxel::{BlockId, ColumnPos, MAX_HEIGHT};

use super::caverns::Caverns;
use super::crust::Survey;
use super::{UndergroundSettings, tunnel_heights, tunnel_radius};
use crate::blocks::block;
use crate::canvas::{Canvas, Shaft};
use crate::field::{Field, hash, share};
use crate::seed::{FieldSeed, Seeds, mix};
use crate::strata::banded;

/// Bedrock is from one to this many blocks thick, and no cave goes lower.
pub(super) const LOWEST_CAVE: i32 = 4;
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
    rocks: Vec<BlockId>,
    band_seed: FieldSeed,
    /// Made when first needed, which in a search of seeds is never.
    bands: OnceLock<Vec<BlockId>>,
    caverns: Caverns,
    width: f32,
    lava_level: i32,
    bedrock: BlockId,
}

impl Deep {
    pub fn new(seeds: Seeds, settings: &UndergroundSettings) -> Self {
        let field = |name, scale| Field::new(&settings.winding.scaled(scale), seeds.field(name));
        Self {
            fields: [field("tunnels", 1.0), field("cross_tunnels", 1.0), field("tunnel_dip", 1.3)],
            folds: field("folds", 2.0),
            bumps: seeds.field("bedrock"),
            rocks: settings.strata.clone(),
            band_seed: seeds.field("bands"),
            bands: OnceLock::new(),
            caverns: Caverns::new(seeds, settings),
            width: settings.tunnels,
            lava_level: settings.lava_level as i32,
            bedrock: block("bedrock"),
        }
    }

    /// The rock at each height, from [`FOLD`] under the world.
    fn bands(&self) -> &[BlockId] {
        self.bands.get_or_init(|| {
            let chance = |band| share(mix(self.band_seed.0, band));
            let bands = banded(&self.rocks, BAND_THICKNESS, chance);
            bands.chain(std::iter::repeat(BlockId::STONE)).take(BANDS_HEIGHT).collect()
        })
    }

    pub fn lay_strata(&self, canvas: &mut Canvas, survey: &Survey) {
        let (footprint, bands) = (canvas.footprint(), self.bands());
        for ((x, z), fold) in footprint.cells().zip(self.folds.sample(footprint)) {
            let mut shaft = canvas.shaft(x, z);
            let rock = shaft.span(0..survey.crust(shaft.index));
            let shift = (FOLD * (1.0 + fold.clamp(-1.0, 1.0))) as usize;
            rock.copy_from_slice(&bands[shift..][..rock.len()]);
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
            let mut shaft = canvas.shaft(x, z);
            let thickness = (thickness as i32).min(shaft.ground.top_y()).max(1);
            shaft.span(0..thickness).fill(self.bedrock);
        }
    }

    pub fn carve(&self, canvas: &mut Canvas, survey: &Survey) {
        let footprint = canvas.footprint();
        let roofs = footprint.cells().map(|(x, z)| survey.crust(canvas.index(x, z))).collect();
        let mut mine = Mine { canvas, roofs, lava_level: self.lava_level };

        let [along, across, dips] = self.fields.each_ref().map(|field| field.sample(footprint));
        let mut windings = Blend::new(along, across);
        let (mut floor, mut swing, top) = (FIRST_FLOOR, FLOOR_SWING, mine.highest_roof());
        while floor - FLOOR_SWING < top {
            for (index, &winding) in windings.values.iter().enumerate() {
                if let Some(radius) = tunnel_radius(winding, self.width) {
                    let middle = floor + swing * dips[index];
                    mine.pit(index).hollow(tunnel_heights(middle, radius));
                }
            }
            windings.turn();
            (floor, swing) = (floor + FLOOR_SPACING, -swing);
        }
        // Last, so that dripstones form only on rock that the tunnels have left.
        self.caverns.carve(&mut mine);
    }
}

/// Two fields that give any number of floors a plan of their own, for the price of two.
pub(super) struct Blend {
    pub values: Vec<f32>,
    others: Vec<f32>,
}

impl Blend {
    pub fn new(values: Vec<f32>, others: Vec<f32>) -> Self {
        Self { values, others }
    }

    /// Moves on to the next floor's blend. It is a rotation, so the values keep their spread.
    pub fn turn(&mut self) {
        for (value, other) in self.values.iter_mut().zip(&mut self.others) {
            (*value, *other) = (0.96 * *other - 0.28 * *value, -0.28 * *other - 0.96 * *value);
        }
    }
}

/// The part of a canvas in which deep caves may lie.
pub(super) struct Mine<'a, 'b> {
    pub canvas: &'a mut Canvas<'b>,
    /// For each column of the volume, the height at which the crust begins.
    pub roofs: Vec<i32>,
    lava_level: i32,
}

impl Mine<'_, '_> {
    pub fn highest_roof(&self) -> f32 {
        self.roofs.iter().copied().max().unwrap_or(0) as f32
    }

    /// The column at this index of the volume's footprint.
    #[inline]
    pub fn pit(&mut self, index: usize) -> Pit<'_> {
        let footprint = self.canvas.footprint();
        let (x, z) = (index % footprint.width, index / footprint.width);
        let (place, roof) = (footprint.column(x, z), self.roofs[index]);
        Pit { shaft: self.canvas.shaft(x, z), place, roof, lava_level: self.lava_level }
    }
}

/// One column of a [`Mine`].
pub(super) struct Pit<'a> {
    pub shaft: Shaft<'a>,
    pub place: ColumnPos,
    /// The height at which the crust begins.
    pub roof: i32,
    pub lava_level: i32,
}

impl Pit<'_> {
    /// Makes a cave of `heights`, with lava in the part that is low enough.
    #[inline]
    pub fn hollow(&mut self, heights: Range<i32>) {
        let (low, high) = (heights.start.max(LOWEST_CAVE), heights.end.min(self.roof));
        self.shaft.span(low..high.min(self.lava_level)).fill(BlockId::LAVA);
        self.shaft.span(low.max(self.lava_level)..high).fill(BlockId::AIR);
    }
}
