//! Distances from the shore, by a chamfer transform.

use std::f32::consts::SQRT_2;

use super::Grid;
use super::coast::shoreline;

/// The distance of a cell that no shore has reached, in cells.
const UNREACHED: f32 = 200.0;

/// Each cell's distance inland in cells, negative at sea. `to_shore(here, there)` gives its size
/// for a cell that has the other element beside it.
pub(super) fn signed_distances(
    land: &Grid<bool>,
    to_shore: impl Fn(usize, usize) -> f32,
) -> Grid<f32> {
    let side = land.side;
    let mut far = land.map(|_| UNREACHED);
    for here in shoreline(land) {
        for there in [here - side, here - 1, here + 1, here + side] {
            if land.cells[here] != land.cells[there] {
                far.cells[here] = far.cells[here].min(to_shore(here, there));
            }
        }
    }
    // One sweep carries distances down and to the right; turned about, it carries them back.
    for _ in 0..2 {
        for z in 1..side - 1 {
            let (above, row) = far.cells[(z - 1) * side..].split_at_mut(side);
            sweep(above, &mut row[1..side - 1]);
        }
        far.cells.reverse();
    }
    for (distance, &is_land) in far.cells.iter_mut().zip(&land.cells) {
        *distance = if is_land { *distance } else { -*distance };
    }
    far
}

/// Carries distances into the inner cells of a row, from the row above and then from the left.
/// Apart, the first loop vectorises.
fn sweep(above: &[f32], row: &mut [f32]) {
    // Unlike `f32::min` it has no case for NaN, and so is one instruction.
    let least = |one: f32, other: f32| if one < other { one } else { other };
    for (here, &[west, north, east]) in row.iter_mut().zip(above.array_windows()) {
        *here = least(*here, least(least(west, east) + SQRT_2, north + 1.0));
    }
    let mut left = UNREACHED;
    for here in row {
        left = least(*here, left + 1.0);
        *here = left;
    }
}
