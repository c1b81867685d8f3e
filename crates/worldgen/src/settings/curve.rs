//! Curves drawn through a few points.

/// A smooth curve through points in the unit square, which never overshoots them.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// The points `(x, y)`, with x rising from each to the next.
    pub points: Vec<(f32, f32)>,
}

impl Default for Curve {
    /// The diagonal, which changes nothing.
    fn default() -> Self {
        Self { points: vec![(0.0, 0.0), (1.0, 1.0)] }
    }
}

impl Curve {
    /// The most points that a curve may have.
    pub const MAX_POINTS: usize = 32;
    /// The least distance along x from one point to the next.
    pub const MIN_GAP: f32 = 1e-4;

    /// The curve's y at `x`. It is level beyond the first and last points.
    pub fn at(&self, x: f32) -> f32 {
        let next = self.points.partition_point(|point| point.0 <= x);
        if next == 0 || next == self.points.len() {
            return self.points.get(next.saturating_sub(1)).map_or(x, |point| point.1);
        }
        let ((x0, y0), (x1, y1)) = (self.points[next - 1], self.points[next]);
        let (width, rise) = (x1 - x0, y1 - y0);
        let (leave, arrive) = (self.tangent(next - 1) * width, self.tangent(next) * width);
        let t = (x - x0) / width;
        let (square, cube) = (3.0 * rise - 2.0 * leave - arrive, leave + arrive - 2.0 * rise);
        y0 + t * (leave + t * (square + t * cube))
    }

    /// The harmonic mean of the slopes on either side, which keeps a cubic monotone.
    fn tangent(&self, index: usize) -> f32 {
        let slope = |from: usize| {
            let ((x0, y0), (x1, y1)) = (self.points[from], self.points[from + 1]);
            (y1 - y0) / (x1 - x0)
        };
        let before = slope(index.saturating_sub(1));
        let after = slope(index.min(self.points.len() - 2));
        if before * after > 0.0 { 2.0 * before * after / (before + after) } else { 0.0 }
    }

    /// What is wrong with the points, if anything.
    pub fn check(&self) -> Result<(), String> {
        let count = self.points.len();
        if !(2..=Self::MAX_POINTS).contains(&count) {
            return Err(format!("a curve has 2 to {} points, not {count}", Self::MAX_POINTS));
        }
        let inside = |value| (0.0..=1.0).contains(value);
        if let Some(point) = self.points.iter().find(|(x, y)| !inside(x) || !inside(y)) {
            return Err(format!("the point {point:?} is out of range; allowed: 0 to 1 each way"));
        }
        match self.points.array_windows().find(|[a, b]| b.0 - a.0 < Self::MIN_GAP) {
            Some([a, b]) => {
                Err(format!("x must rise from point to point, but {b:?} follows {a:?}"))
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_meets_its_points_and_is_monotone_between_them() {
        let points = vec![(0.1, 0.2), (0.15, 0.9), (0.6, 0.95), (0.7, 0.95), (0.9, 0.0)];
        let curve = Curve { points };
        for &[(x0, y0), (x1, y1)] in curve.points.array_windows() {
            assert_eq!((curve.at(x0), curve.at(x1)), (y0, y1));
            let samples: Vec<_> = (0..=50).map(|i| x0 + (x1 - x0) * i as f32 / 50.0).collect();
            let rises = samples.array_windows().map(|&[a, b]| curve.at(b) - curve.at(a));
            assert!(rises.map(|rise| rise * (y1 - y0).signum()).all(|rise| rise > -1e-6));
        }
        assert_eq!((curve.at(-3.0), curve.at(3.0)), (0.2, 0.0));
        assert_eq!(Curve::default().at(0.375), 0.375);
    }
}
