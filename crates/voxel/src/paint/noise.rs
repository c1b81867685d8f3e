//! Noise that repeats, for painting textures.

use glam::{FloatExt, IVec2, Vec2};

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
        let mix = |bits: u32, odd: u32| (bits ^ bits >> 15).wrapping_mul(odd);
        let key = mix(self.0, 0x9e37_79b1) ^ (cell.x as u32) << 16 ^ cell.y as u32;
        let bits = mix(mix(mix(key, 0x2c1b_3c6d), 0x297a_2d39), 0x846c_a68b);
        (bits >> 8) as f32 / (1 << 24) as f32
    }

    /// Smooth noise from 0 to 1 with this many `cells` across the unit square.
    pub fn smooth(self, place: Vec2, cells: IVec2) -> f32 {
        let scaled = place * cells.as_vec2();
        let within = scaled.fract_gl();
        let eased = within * within * (3.0 - 2.0 * within);
        let first = scaled.floor().as_ivec2().rem_euclid(cells);
        let next = IVec2::select((first + 1).cmplt(cells), first + 1, IVec2::ZERO);
        let at =
            |x: usize, y: usize| self.white(IVec2::new([first.x, next.x][x], [first.y, next.y][y]));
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
