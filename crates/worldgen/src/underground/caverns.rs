//! Great halls, with stalactites, stalagmites, pillars and crystals.

use blockpath_voxel::{BlockId, BlockKind, ColumnPos};

use super::floors::{Blend, DeepCanvas, DeepColumn};
use super::limits::LOWEST_CAVE;
use super::settings::UndergroundSettings;
use crate::blocks::block;
use crate::field::{Field, hash, quantile, share};
use crate::seed::{Seeds, mix};

/// The height of the first floor of caverns, and from each floor to the next, in blocks.
const FIRST_FLOOR: f32 = 17.0;
const FLOOR_SPACING: f32 = 38.0;
/// How far the largest halls rise above their floor's level and sink below it, in blocks.
const VAULT: f32 = 20.0;
const BASIN: f32 = 9.0;
/// Each square of 2ⁿ blocks has one spike, or one pillar.
const SPIKE_SQUARE: u32 = 3;
const PILLAR_SQUARE: u32 = 5;

/// The caverns of one world.
pub(super) struct Caverns {
    /// Each floor lies where its own blend of the first two is high. The third roughens the rock.
    fields: [Field; 3],
    threshold: f32,
    seed: u64,
    crystals: f32,
    crystal: BlockId,
    dripstone: BlockId,
    moss: BlockId,
    mushrooms: [BlockId; 2],
}

/// A cone that stands somewhere in a square of the land.
struct Cone {
    /// 1 at its middle, falling to 0 at its rim.
    nearness: f32,
    bits: u64,
}

impl Cone {
    /// The cone of the square of 2^`square` blocks that holds `place`. It stays inside.
    #[inline]
    fn at(seed: u64, place: ColumnPos, square: u32, radius: f32) -> Self {
        let bits = hash(seed, ColumnPos::new(place.x >> square, place.z >> square));
        let (side, border) = (1 << square, radius as i64);
        let away = |at: i64, bits: u64| {
            let middle = border + (share(bits) * (side - 2 * border) as f32) as i64;
            ((at & (side - 1)) - middle) as f32
        };
        let (x, z) = (away(place.x, bits), away(place.z, bits >> 8));
        Self { nearness: (1.0 - (x * x + z * z).sqrt() / radius).max(0.0), bits: bits >> 24 }
    }

    /// Its length here, as a share of the room that it may take.
    fn length(&self) -> f32 {
        self.nearness * self.nearness * share(self.bits)
    }
}

impl Caverns {
    pub fn new(seeds: Seeds, settings: &UndergroundSettings) -> Self {
        let field = |name, scale| Field::new(&settings.halls.scaled(scale), seeds.field(name));
        Self {
            fields: [field("halls", 1.0), field("cross_halls", 1.0), field("hall_rock", 0.3)],
            threshold: quantile(1.0 - settings.caverns),
            seed: seeds.field("dripstones").0,
            crystals: settings.crystals,
            crystal: block("glow_crystal"),
            dripstone: block("limestone"),
            moss: block("moss"),
            mushrooms: ["red_mushroom", "brown_mushroom"].map(block),
        }
    }

    /// Hollows every floor of caverns.
    pub fn carve(&self, deep: &mut DeepCanvas) {
        let footprint = deep.canvas.footprint();
        let [first, second, roughs] = self.fields.each_ref().map(|field| field.sample(footprint));
        let mut halls = Blend::new(first, second);
        let (mut level, top) = (FIRST_FLOOR, deep.highest_roof());
        while level < top {
            for (index, &hall) in
                halls.values.iter().enumerate().filter(|it| *it.1 > self.threshold)
            {
                // Halls close up as they near the crust, so that it never cuts one off flat.
                let room = (deep.roofs[index] as f32 - level) / (VAULT + 4.0);
                if room > 0.0 {
                    let size = (3.0 * (hall - self.threshold)).sqrt().min(room).min(1.0);
                    self.carve_hall(&mut deep.column(index), level, size, roughs[index]);
                }
            }
            halls.turn();
            level += FLOOR_SPACING;
        }
    }

    fn carve_hall(&self, column: &mut DeepColumn, level: f32, size: f32, rough: f32) {
        let place = column.place;
        let seed = mix(self.seed, level as u64);
        let floor = level - size * BASIN * (0.7 + 0.5 * rough);
        let vault = level + size * VAULT * (0.85 + 0.3 * rough);
        let room = vault - floor;
        let pillar = Cone::at(seed, place, PILLAR_SQUARE, 7.9).nearness;
        // Floor and vault flare towards each other and meet well short of the pillar's middle.
        let flare = room * 1.3 * pillar * pillar * pillar * (1.0 + pillar);
        let hanging = Cone::at(seed ^ 1, place, SPIKE_SQUARE, 2.7);
        let standing = Cone::at(seed ^ 2, place.offset(3, 5), SPIKE_SQUARE, 2.3);
        let rise = room * 0.5 * (standing.length() - 0.3 * standing.nearness).max(0.0);
        let hall = (floor as i32).max(LOWEST_CAVE)..(vault as i32).min(column.roof);
        let mut is_rock =
            |y| column.voxels.voxel(y).is_some_and(|it| it.kind() == BlockKind::Solid);
        if !is_rock(hall.start - 1) || !is_rock(hall.end) {
            return column.hollow(hall);
        }
        let low = ((floor + flare + rise) as i32).max(hall.start);
        let high = ((vault - flare - room * 0.5 * hanging.length()) as i32).min(hall.end);
        column.voxels.span(hall).fill(self.dripstone);
        column.hollow(low..high);
        if high - low < 4 {
            return;
        }
        let glows = |cone: &Cone| cone.nearness > 0.6 && share(cone.bits >> 16) < self.crystals;
        if glows(&hanging) {
            column.voxels.span(high..(high + 2).min(column.roof)).fill(self.crystal);
        }
        if low <= column.lava_level {
            return;
        }
        if glows(&standing) {
            column
                .voxels
                .span(low - 1..low + i32::from(standing.nearness == 1.0))
                .fill(self.crystal);
        } else if rough > 0.1 && low == floor as i32 {
            column.voxels.span(low - 1..low).fill(self.moss);
            if let Some(&mushroom) = self.mushrooms.get(hash(seed, place) as usize % 32) {
                column.voxels.span(low..low + 1).fill(mushroom);
            }
        }
    }
}
