//! Reads coordinates as people type them, such as `-40,90,-7`.

use std::str::FromStr;

use blockpath_voxel::{BlockPos, ColumnPos, WORLD_LIMIT};

/// Just `N` numbers between `separators`. A refusal says that `form` was expected.
pub fn numbers<T: FromStr, const N: usize>(
    text: &str,
    separators: &[char],
    form: &str,
) -> Result<[T; N], String> {
    let parts: Option<Vec<T>> =
        text.split(separators).map(|part| part.trim().parse().ok()).collect();
    parts.and_then(|parts| parts.try_into().ok()).ok_or_else(|| format!("expected {form}"))
}

/// Refuses an x and a z that lie beyond the edge of the world.
pub fn within_world(coordinates: [f64; 2]) -> Result<(), String> {
    let inside = coordinates.iter().all(|coordinate| coordinate.abs() <= WORLD_LIMIT as f64);
    inside.then_some(()).ok_or_else(|| format!("x and z run from -{WORLD_LIMIT} to {WORLD_LIMIT}"))
}

/// `X,Y,Z` in whole blocks.
pub fn block_position(text: &str) -> Result<BlockPos, String> {
    let [x, y, z] = numbers(text, &[','], "three whole numbers, such as -40,90,7")?;
    within_world([x as f64, z as f64]).map(|()| BlockPos::new(x, y, z))
}

/// `X,Z` in whole blocks.
pub fn column_position(text: &str) -> Result<ColumnPos, String> {
    let [x, z] = numbers(text, &[','], "two whole numbers, such as -400,750")?;
    within_world([x as f64, z as f64]).map(|()| ColumnPos::new(x, z))
}
