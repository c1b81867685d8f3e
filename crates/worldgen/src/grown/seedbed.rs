//! Seeds of stone, which grow into the six blocks that touch them, step by step.

use blockpath_voxel::{ColumnPos, Footprint};

use super::masks::{HeightMask, span};
use super::settings::MAX_STEPS;

/// Stone stays below this height, which leaves room for dirt and trees.
pub(super) const STONE_CEILING: i32 = 110;
/// Seeds may lie this far under the world, so every height is stored as much higher.
const SUNK: i32 = MAX_STEPS as i32;

/// The stone of a footprint of blocks, and of the land round it from which seeds can reach it.
pub(super) struct Seedbed {
    steps: u8,
    /// The columns that it holds. The outermost ones do not grow.
    footprint: Footprint,
    /// Row by row. A row with no stone is empty, which spares most of the work for isles.
    rows: Vec<Vec<HeightMask>>,
}

impl Seedbed {
    pub fn new(footprint: Footprint, steps: u8) -> Self {
        let footprint = footprint.grown(usize::from(steps) + 1);
        Self { steps, footprint, rows: vec![Vec::new(); footprint.depth] }
    }

    /// Sows one seed, if it is near enough to matter.
    #[inline]
    pub fn sow(&mut self, column: ColumnPos, y: i32) {
        if let Some((x, z)) = self.footprint.locate(column) {
            self.rows[z].resize(self.footprint.width, 0);
            self.rows[z][x] |= HeightMask::unbounded_shl(1, (y + SUNK) as u32);
        }
    }

    /// The bed after all its steps, when each seed has become an octahedron.
    pub fn grown(mut self) -> Self {
        let bare = vec![0; self.footprint.width];
        let mut next = vec![Vec::new(); self.rows.len()];
        for _ in 0..self.steps {
            for (rows, grown) in self.rows.array_windows::<3>().zip(&mut next[1..]) {
                if rows.iter().any(|row| !row.is_empty()) {
                    grown.resize(bare.len(), 0);
                    grow_row(
                        rows.each_ref().map(|it| if it.is_empty() { &bare[..] } else { it }),
                        grown,
                    );
                }
            }
            std::mem::swap(&mut self.rows, &mut next);
        }
        self
    }

    /// The stone in column `(x, z)` of the footprint that it was made for.
    #[inline]
    pub fn stone(&self, x: usize, z: usize) -> HeightMask {
        let margin = usize::from(self.steps) + 1;
        let stored = self.rows[z + margin].get(x + margin);
        stored.map_or(0, |stone| stone >> SUNK & span(0..STONE_CEILING))
    }
}

fn grow_row([north, row, south]: [&[HeightMask]; 3], grown: &mut [HeightMask]) {
    let around = row.array_windows().zip(&north[1..]).zip(&south[1..]);
    for (grown, ((&[west, here, east], north), south)) in grown[1..].iter_mut().zip(around) {
        *grown = here | here << 1 | here >> 1 | west | east | north | south;
    }
}
