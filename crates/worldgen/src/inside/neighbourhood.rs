//! A block among its neighbours: everything that its inside may depend on.
//!
//! Points count small blocks from the middle block's lowest corner. Whatever is asked of a point
//! within 16 of that block gets the same answer when a neighbour is the middle, so insides join up.

use blockpath_voxel::BlockId;
use glam::{IVec3, Vec2, Vec3};

use crate::curves::lerp;
use crate::seed::{PathSeed, mix, scramble};

/// The side of a block, in the blocks inside it.
pub(super) const SIDE: f32 = 32.0;
/// How far beyond the middle block a neighbourhood can answer for.
pub(super) const REACH: f32 = 16.0;
/// The cell of the block whose inside is wanted. Its neighbours are at -1 and 1.
pub(super) const MIDDLE: IVec3 = IVec3::ZERO;
/// The steps to the four cells beside a cell.
pub(super) const BESIDE: [IVec3; 4] = [IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z];

/// Three by three by three blocks, in the order of [`cells`].
pub(crate) struct Neighbourhood {
    pub blocks: [BlockId; 27],
    pub seeds: [PathSeed; 27],
    /// The seeds that ignore height.
    pub columns: [PathSeed; 27],
}

/// Some of the nine cells at one height.
#[derive(Clone, Copy)]
pub(crate) struct Squares(u16);

/// Every cell within `reach` of the middle one.
pub(crate) fn cells(reach: i32) -> impl Iterator<Item = IVec3> + Clone {
    let side = 2 * reach + 1;
    (0..side.pow(3))
        .map(move |at| IVec3::new(at % side, at / side % side, at / side / side) - reach)
}

/// The place of a cell among [`cells`].
#[inline]
pub(crate) fn index(cell: IVec3, reach: i32) -> usize {
    let (side, cell) = (2 * reach + 1, cell + reach);
    ((cell.z * side + cell.y) * side + cell.x) as usize
}

/// A number from 0 up to 1.
#[inline]
pub(super) fn share(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}

impl Neighbourhood {
    /// The block in a cell. A cell further out counts as the nearest that is known.
    #[inline]
    pub fn block(&self, cell: IVec3) -> BlockId {
        self.blocks[index(cell.clamp(IVec3::NEG_ONE, IVec3::ONE), 1)]
    }

    pub fn seed(&self, cell: IVec3) -> PathSeed {
        self.seeds[index(cell, 1)]
    }

    /// Whether the faces towards a cell are exposed.
    pub fn is_open(&self, cell: IVec3) -> bool {
        !self.block(cell).is_opaque()
    }

    /// The cells at height `y` that pass a test.
    pub fn squares(&self, y: i32, test: impl Fn(IVec3) -> bool) -> Squares {
        let passes = |at: &i32| test(IVec3::new(at % 3 - 1, y, at / 3 - 1));
        Squares((0..9).filter(passes).fold(0, |set, at| set | 1 << at))
    }

    /// Smooth noise from 0 to 1 over the ground, with `knots` to a block. It uses column seeds.
    pub fn flat_noise(&self, layer: u64, knots: i32, point: Vec2) -> f32 {
        let (first, weight) = between_knots(Vec3::new(point.x, 0.0, point.y), knots);
        let knot =
            |x, z| knot(&self.columns, layer, knots, IVec3::new(first.x + x, 0, first.z + z));
        let row = |z| lerp(knot(0, z), knot(1, z), weight.x);
        lerp(row(0), row(1), weight.z)
    }

    /// The same through space, from full seeds.
    pub fn noise(&self, layer: u64, knots: i32, point: Vec3) -> f32 {
        let (first, weight) = between_knots(point, knots);
        let knot = |x, y, z| knot(&self.seeds, layer, knots, first + IVec3::new(x, y, z));
        let row = |y, z| lerp(knot(0, y, z), knot(1, y, z), weight.x);
        let slab = |z| lerp(row(0, z), row(1, z), weight.y);
        lerp(slab(0), slab(1), weight.z)
    }
}

/// The knot before a point, and how far the point has eased towards the next.
#[inline]
fn between_knots(point: Vec3, knots: i32) -> (IVec3, Vec3) {
    // Shifted to be positive, where a cast rounds down.
    let place = (point + SIDE) * (knots as f32 / SIDE) + 0.5;
    let first = place.as_ivec3();
    let past = place - first.as_vec3();
    (first - knots - 1, past * past * (3.0 - 2.0 * past))
}

/// A knot's value comes from the block that it lies in. `knots` is a power of two.
#[inline]
fn knot(seeds: &[PathSeed; 27], layer: u64, knots: i32, knot: IVec3) -> f32 {
    let cell = (knot >> knots.trailing_zeros()).clamp(IVec3::NEG_ONE, IVec3::ONE);
    let own = knot & (knots - 1);
    let number = (own.x | own.y << 5 | own.z << 10 | knots << 15) as u64;
    share(mix(seeds[index(cell, 1)].0, number | layer << 24))
}

/// Random bits for one column of the middle block.
pub(super) fn column_bits(seed: PathSeed, x: usize, z: usize) -> u64 {
    scramble(mix(seed.0, (z << 5 | x) as u64))
}

impl Squares {
    /// How far a point is from the nearest of them, up to [`REACH`].
    #[inline]
    pub fn distance(self, point: Vec2) -> f32 {
        let (mut rest, mut nearest) = (self.0, REACH * REACH);
        while rest != 0 {
            let at = rest.trailing_zeros();
            rest &= rest - 1;
            let centre = Vec2::new((at % 3) as f32 - 0.5, (at / 3) as f32 - 0.5) * SIDE;
            let gap = ((point - centre).abs() - SIDE / 2.0).max(Vec2::ZERO);
            nearest = nearest.min(gap.length_squared());
        }
        nearest.sqrt()
    }
}
