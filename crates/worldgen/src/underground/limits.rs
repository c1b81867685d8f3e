//! How high and how low caves may reach in each column.

use crate::ground::{Column, Ground};

/// How many blocks under the lowest ground nearby a shallow volume of level 0 must hold.
pub const SHALLOW_DEPTH: i32 = 14;
/// Bedrock is from one to this many blocks thick, and no cave goes lower.
pub(super) const LOWEST_CAVE: i32 = 4;
/// How far an overhang reaches into its cliff, in blocks.
pub(super) const UNDERCUT: usize = 4;
/// The columns needed round a volume: an overhang, and the rock that holds it up.
pub(super) const MARGIN: usize = 2 * UNDERCUT;
/// The rock left between a cave and water, in blocks.
pub(super) const SEAL: usize = 2;

/// What each column of a ground must know about the land round it.
pub(super) struct CaveLimits {
    /// The y of the lowest top block within [`UNDERCUT`] columns.
    pub lowest: Vec<i16>,
    /// The y of the lowest bed of any water within [`SEAL`] columns.
    pub lowest_bed: Vec<i16>,
    width: usize,
}

impl CaveLimits {
    pub fn new(ground: &Ground) -> Self {
        let width = ground.footprint.width;
        let top = |column: &Column| column.top_y() as i16;
        let bed = |column| if Column::is_wet(column) { top(column) } else { i16::MAX };
        Self {
            lowest: least_within(UNDERCUT, ground.columns.iter().map(top).collect(), width),
            lowest_bed: least_within(SEAL, ground.columns.iter().map(bed).collect(), width),
            width,
        }
    }

    /// The lowest height of the crust. Nothing below it can be seen from outside.
    #[inline]
    pub fn crust(&self, index: usize) -> i32 {
        i32::from(self.lowest[index]) - SHALLOW_DEPTH
    }

    /// The highest level at which this column is part of a broad slab of rock.
    pub fn slab(&self, index: usize) -> i32 {
        let first = index - UNDERCUT * (self.width + 1);
        let row = |z| &self.lowest[first + z * self.width..][..=2 * UNDERCUT];
        (0..=2 * UNDERCUT).flat_map(row).copied().max().unwrap_or(0).into()
    }
}

/// The least value within `radius` of each along both axes. Those near the edges mean nothing.
fn least_within(radius: usize, mut values: Vec<i16>, width: usize) -> Vec<i16> {
    for step in [1, width] {
        let before = values.clone();
        for shift in (1..=radius).map(|distance| distance * step) {
            let lower = |(value, other): (&mut i16, &i16)| *value = (*value).min(*other);
            values.iter_mut().zip(&before[shift..]).for_each(lower);
            values[shift..].iter_mut().zip(&before).for_each(lower);
        }
    }
    values
}
