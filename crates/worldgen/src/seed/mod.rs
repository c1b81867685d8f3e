//! Where all chance comes from.
//!
//! ```text
//! world seed ─ stage ─┬─ field name ──────────────────────────── a continuous field
//!                     └─ region ─ chunk ─ block ─ … ─ layer name ─ a random stream
//! ```
//!
//! Everything is seeded by name and place, never in sequence, so adding a layer changes no other.
//! A game can add one of its own:
//!
//! ```
//! # use blockpath_voxel::ChunkPos;
//! # use blockpath_worldgen::recipe::Recipe;
//! use blockpath_worldgen::seed::{Layer, Seeds, Stage};
//! use rand::RngExt;
//!
//! let seeds = Seeds::new("glacier".parse()?, &Recipe::default().seeds, Stage::Plants);
//! let sheep_in = |chunk| seeds.column(chunk).stream(Layer::named("sheep")).random_range(0..1000);
//! assert_eq!(sheep_in(ChunkPos::new(3, 0, -8)), sheep_in(ChunkPos::new(3, 5, -8)));
//! assert_ne!(sheep_in(ChunkPos::new(3, 0, -8)), sheep_in(ChunkPos::new(4, 0, -8)));
//! # Ok::<(), blockpath_worldgen::seed::EmptySeed>(())
//! ```

mod prime_sum;
#[cfg(test)]
mod tests;
mod world;

use blockpath_voxel::{BlockPath, ChunkPos, LocalPos, RegionPos, spiral_number};
use prime_sum::{MAX_TAIL, PrimeSum};
use rand_pcg::Pcg64Mcg;
pub use world::{EmptySeed, WorldSeed};

use crate::settings::{choice, settings};

/// 2⁶⁴ over the golden ratio: its multiples lie as far apart as any can.
const GOLDEN: u64 = 0x9E37_79B9_7F4A_7C15;
/// Stands for the height in a column's step. No real step has it.
const ANY_HEIGHT: u8 = u8::MAX;

choice! {
    /// How a path's steps become a seed.
    pub enum Mixing {
        /// Each step is scrambled into its parent's seed, so nothing repeats.
        Hash,
        /// Coordinates are weighted by primes and added up, so patterns recur.
        PrimeSum,
    }
}

settings! {
    /// How the world seed reaches each part of the world.
    pub struct SeedSettings {
        /// How a block path becomes a seed for trees, ores and cells.
        mixing: Mixing,
        /// With PrimeSum, only this many of a path's last steps count.
        #[setting(1..=MAX_TAIL, "steps")]
        tail: Option<u8>,
        /// Change it for other coasts and ranges under the same seed.
        #[setting(0..=9999, "rerolls")]
        land: u32,
        /// Change it for other climates and biomes on the same land.
        #[setting(0..=9999, "rerolls")]
        climate: u32,
        /// Change it for other trees and flowers in the same biomes.
        #[setting(0..=9999, "rerolls")]
        plants: u32,
        /// Change it for other caves and ores under the same surface.
        #[setting(0..=9999, "rerolls")]
        underground: u32,
    }
}

/// A part of the generator that can be rerolled while the others stay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// Coasts and ranges.
    Land,
    /// Temperature, rainfall and biomes.
    Climate,
    /// Whatever grows.
    Plants,
    /// Caves and ores.
    Underground,
}

/// Whether a path's seed depends on its height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// It depends on x, y and z.
    Full,
    /// It ignores y.
    Column,
}

/// The seed of a continuous field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldSeed(pub u64);

/// The seed of a block path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PathSeed(pub u64);

/// The name of one use of chance, such as `trees`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layer(u64);

/// The source of every seed of one [`Stage`] of one world.
#[derive(Clone, Copy, Debug)]
pub struct Seeds {
    root: u64,
    mixing: Mixing,
    tail: Option<u8>,
}

/// A place on the way down a path. Its child costs the same at any depth.
#[derive(Clone, Copy, Debug)]
pub struct Descent {
    form: Form,
    hash: u64,
    sum: Option<PrimeSum>,
}

/// Scrambles a number so that each of its bits changes half of the result's. No two numbers give
/// the same result. This is the finaliser of SplitMix64.
#[inline]
pub(crate) const fn scramble(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ (bits >> 31)
}

/// A new seed from a parent and a number that tells its children apart.
#[inline]
pub(crate) const fn mix(parent: u64, child: u64) -> u64 {
    scramble(parent.wrapping_add(GOLDEN.wrapping_mul(child.wrapping_add(1))))
}

/// A number that tells a step of a path from every other.
#[inline]
pub(crate) const fn step_number(LocalPos { x, y, z }: LocalPos) -> u64 {
    u32::from_le_bytes([x, y, z, 0]) as u64
}

impl Layer {
    /// The layer of this name.
    pub const fn named(name: &str) -> Self {
        let (mut hash, mut rest) = (0, name.as_bytes());
        while let [byte, after @ ..] = rest {
            (hash, rest) = (mix(hash, *byte as u64), after);
        }
        Self(hash)
    }

    /// One of many layers that share a name, such as one for each ore.
    pub const fn numbered(self, number: u64) -> Self {
        Self(mix(self.0, number))
    }
}

impl PathSeed {
    /// The random numbers of one layer at this path.
    #[inline]
    pub fn stream(self, layer: Layer) -> Pcg64Mcg {
        let high = mix(self.0, layer.0);
        Pcg64Mcg::new(u128::from(high) << 64 | u128::from(mix(high, self.0)))
    }
}

impl SeedSettings {
    /// How often a stage has been rerolled, to change.
    pub fn rerolls_mut(&mut self, stage: Stage) -> &mut u32 {
        match stage {
            Stage::Land => &mut self.land,
            Stage::Climate => &mut self.climate,
            Stage::Plants => &mut self.plants,
            Stage::Underground => &mut self.underground,
        }
    }
}

impl Seeds {
    /// The seeds of one stage of a world.
    pub fn new(world: WorldSeed, settings: &SeedSettings, stage: Stage) -> Self {
        let rerolls = *settings.clone().rerolls_mut(stage);
        let root = mix(mix(scramble(world.0), stage as u64), rerolls.into());
        Self { root, mixing: settings.mixing, tail: settings.tail }
    }

    /// The seed of the continuous field of this name.
    pub fn field(&self, name: &str) -> FieldSeed {
        FieldSeed(mix(self.root, Layer::named(name).0))
    }

    /// The seed of a region.
    #[inline]
    pub fn region(&self, region: RegionPos) -> PathSeed {
        self.enter(region, Form::Full).seed()
    }

    /// The full seed of a chunk.
    #[inline]
    pub fn chunk(&self, chunk: ChunkPos) -> PathSeed {
        self.enter(chunk.region(), Form::Full).child(chunk.local()).seed()
    }

    /// The seed that a chunk shares with those above and below it.
    #[inline]
    pub fn column(&self, chunk: ChunkPos) -> PathSeed {
        self.enter(chunk.region(), Form::Column).child(chunk.local()).seed()
    }

    /// The seed of any path.
    pub fn path(&self, path: &BlockPath, form: Form) -> PathSeed {
        self.descend(path, form).seed()
    }

    /// The seed of [`BlockPath::nearby`]. There is none beyond the world's edge.
    pub fn nearby(&self, path: &BlockPath, [x, y, z]: [i64; 3], form: Form) -> Option<PathSeed> {
        Some(self.path(&path.nearby(x, y, z)?, form))
    }

    /// Follows a path down. Keep the result to seed the path's children.
    pub fn descend(&self, path: &BlockPath, form: Form) -> Descent {
        path.steps().iter().copied().fold(self.enter(path.region(), form), Descent::child)
    }

    #[inline]
    fn enter(&self, region: RegionPos, form: Form) -> Descent {
        let number = spiral_number(region);
        match self.mixing {
            Mixing::Hash => Descent { form, hash: mix(self.root, number), sum: None },
            Mixing::PrimeSum => {
                let sum = PrimeSum::new(form, self.tail).child([number as i32, 0, 0]);
                Descent { form, hash: self.root, sum: Some(sum) }
            }
        }
    }
}

impl Descent {
    /// One step further down.
    #[inline]
    #[must_use]
    pub fn child(self, LocalPos { x, y, z }: LocalPos) -> Self {
        if let Some(sum) = self.sum {
            return Self { sum: Some(sum.child([x, z, y].map(i32::from))), ..self };
        }
        let y = if self.form == Form::Column { ANY_HEIGHT } else { y };
        Self { hash: mix(self.hash, step_number(LocalPos { x, y, z })), ..self }
    }

    /// The seed of the path so far.
    #[inline]
    pub fn seed(&self) -> PathSeed {
        PathSeed(self.hash.wrapping_add_signed(self.sum.map_or(0, |sum| sum.total().into())))
    }
}
