//! How high the ground rises round the eye, in each direction and within each distance.

use glam::{Vec2, Vec3Swizzles};

use super::Bounds;

const SECTORS: usize = 256;
const RINGS_PER_DOUBLING: f32 = 4.0;
/// The last ring holds everything from about 55,000 blocks on.
const RINGS: usize = 64;

/// What solid ground hides from an eye at the origin.
pub struct Horizon {
    /// For each ring and sector, a slope under which every ray meets ground before that ring.
    slopes: Vec<[f32; SECTORS]>,
}

/// A box as the eye sees it.
struct Seen {
    /// Of its two edges, in sectors. They may lie outside the first turn.
    bearings: [f32; 2],
    /// Of its nearest and furthest points, along the ground.
    distances: [f32; 2],
    /// Of rays to the height of its top at those distances.
    slopes: Vec2,
}

impl Horizon {
    /// The horizon of boxes that are solid from the bottom of the world up.
    /// From inside one of them, nothing is hidden: the eye sees out through the backs of faces.
    pub fn new(pillars: impl IntoIterator<Item = Bounds>) -> Option<Self> {
        let mut slopes = vec![[f32::NEG_INFINITY; SECTORS]; RINGS];
        for pillar in pillars {
            let Some(Seen { bearings, distances, slopes: top }) = Seen::of(pillar) else {
                if pillar.max.y > 0.0 {
                    return None;
                }
                continue;
            };
            let Some(behind) = slopes.get_mut(ring(distances[1]) + 1) else { continue };
            for sector in sectors(bearings[0].ceil(), bearings[1].floor()) {
                behind[sector] = behind[sector].max(top.min_element());
            }
        }
        for ring in 1..RINGS {
            let nearer = slopes[ring - 1];
            slopes[ring].iter_mut().zip(nearer).for_each(|(slope, near)| *slope = slope.max(near));
        }
        Some(Self { slopes })
    }

    /// Whether all of a box surely lies behind the ground.
    pub fn hides(&self, bounds: Bounds) -> bool {
        Seen::of(bounds).is_some_and(|Seen { bearings, distances, slopes }| {
            let ground = &self.slopes[ring(distances[0])];
            sectors(bearings[0].floor(), bearings[1].ceil())
                .all(|sector| ground[sector] > slopes.max_element())
        })
    }
}

impl Seen {
    /// `None` if the box is within a block of being straight above or below the eye.
    fn of(bounds: Bounds) -> Option<Self> {
        let (min, max) = (bounds.min.xz(), bounds.max.xz());
        let nearest = Vec2::ZERO.clamp(min, max).length();
        (nearest >= 1.0).then(|| {
            let (first, turn) = (bearing(min), SECTORS as f32);
            let beside_first = |corner| {
                let bearing = bearing(corner);
                bearing - turn * ((bearing - first) / turn).round()
            };
            let others = [max, min.with_x(max.x), max.with_x(min.x)].map(beside_first);
            let distances = [nearest, min.abs().max(max.abs()).length()];
            Self {
                bearings: [f32::min, f32::max].map(|pick| others.into_iter().fold(first, pick)),
                distances,
                slopes: bounds.max.y / Vec2::from(distances),
            }
        })
    }
}

/// Grows with the angle of `point`, by [`SECTORS`] in a turn, and is quicker to find.
fn bearing(point: Vec2) -> f32 {
    let sideways = point.y / point.abs().element_sum();
    (SECTORS / 4) as f32 * if point.x < 0.0 { 2.0 - sideways } else { sideways }
}

fn ring(distance: f32) -> usize {
    ((distance.log2() * RINGS_PER_DOUBLING) as usize).min(RINGS - 1)
}

/// The sectors between two whole bearings.
fn sectors(start: f32, end: f32) -> impl Iterator<Item = usize> {
    (start as i32..end as i32).map(|sector| sector.rem_euclid(SECTORS as i32) as usize)
}
