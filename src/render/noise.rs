//! Noise that repeats, for painting textures.

use bevy::math::{FloatExt, IVec2, Vec2};

/// Repeating noise. Different numbers give unrelated patterns.
#[derive(Clone, Copy)]
pub(super) struct Tiling(pub u32);

impl Tiling {
    /// Another pattern.
    pub fn and(self, other: u32) -> Self {
        Self(self.0.wrapping_mul(31).wrapping_add(other))
    }

    /// A number from 0 to 1 for each cell.
    pub fn white(self, cell: IVec2) -> f32 {
        let key =
            u64::from(self.0) << 32 | u64::from(cell.x as u16) << 16 | u64::from(cell.y as u16);
        (xxhash_rust::xxh3::xxh3_64(&key.to_le_bytes()) >> 40) as f32 / (1 << 24) as f32
    }

    /// Smooth noise from 0 to 1 with this many `cells` across the unit square.
    pub fn smooth(self, place: Vec2, cells: IVec2) -> f32 {
        let scaled = place * cells.as_vec2();
        let within = scaled.fract_gl();
        let eased = within * within * (3.0 - 2.0 * within);
        let at =
            |x, y| self.white((scaled.floor().as_ivec2() + IVec2::new(x, y)).rem_euclid(cells));
        at(0, 0).lerp(at(1, 0), eased.x).lerp(at(0, 1).lerp(at(1, 1), eased.x), eased.y)
    }

    /// Octaves of smooth noise, each `persistence` times as strong as the last.
    pub fn fractal(self, place: Vec2, cells: i32, octaves: u32, persistence: f32) -> f32 {
        let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
        for octave in 0..octaves {
            // The shift keeps the lattices of the octaves from lining up.
            let place = place + 0.377 * octave as f32;
            sum += weight * self.and(octave).smooth(place, IVec2::splat(cells << octave));
            total += weight;
            weight *= persistence;
        }
        sum / total
    }

    /// The offset from the nearest of some scattered points, in cells, and that point's own number.
    pub fn nearest(self, place: Vec2, cells: i32) -> (Vec2, f32) {
        let scaled = place * cells as f32;
        let around =
            (0..9).map(|index| scaled.floor().as_ivec2() + IVec2::new(index % 3, index / 3) - 1);
        let points = around.map(|cell| {
            let [x, y, own] =
                [1, 2, 3].map(|part| self.and(part).white(cell.rem_euclid(IVec2::splat(cells))));
            (scaled - cell.as_vec2() - Vec2::new(x, y), own)
        });
        points
            .min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()))
            .unwrap_or_default()
    }
}
