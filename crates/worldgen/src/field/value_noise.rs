//! Patchiness: cheap noise for groves, clearings, drifts of flowers and ledges.

use blockpath_voxel::ColumnPos;

use super::{hash, share};
use crate::curves::{lerp, smoothstep};
use crate::seed::FieldSeed;

/// Positions on the lattice are fixed-point numbers with this many bits of fraction.
const FRACTION_BITS: u32 = 20;

/// Smooth noise that is spread evenly from 0 to 1.
///
/// Unlike a [`Field`](crate::field::Field) it is cheap at scattered points, and the share of land
/// under a threshold is the same at every level of detail.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ValueNoise {
    seed: u64,
    /// Lattice cells per block, turned so that patches do not line up with the world's axes.
    cos: i64,
    sin: i64,
}

impl ValueNoise {
    /// Noise whose patches are about `size` blocks wide.
    pub fn new(seed: FieldSeed, size: f32) -> Self {
        let frequency = (1 << FRACTION_BITS) as f32 / size;
        Self { seed: seed.0, cos: (0.8 * frequency) as i64, sin: (0.6 * frequency) as i64 }
    }

    #[inline]
    pub fn at(&self, ColumnPos { x, z }: ColumnPos) -> f32 {
        let (u, v) = (x * self.cos - z * self.sin, x * self.sin + z * self.cos);
        let corner = |du: i64, dv: i64| {
            let cell = ColumnPos::new((u >> FRACTION_BITS) + du, (v >> FRACTION_BITS) + dv);
            share(hash(self.seed, cell))
        };
        let within = |position: i64| {
            let fraction = position & ((1 << FRACTION_BITS) - 1);
            smoothstep(0.0, (1 << FRACTION_BITS) as f32, fraction as f32)
        };
        let (across, down) = (within(u), within(v));
        let row = |dv| lerp(corner(0, dv), corner(1, dv), across);
        // Blending crowds the values towards a half; this spreads them out again.
        smoothstep(0.0, 1.0, lerp(row(0), row(1), down))
    }
}
