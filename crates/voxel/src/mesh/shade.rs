//! The occlusion and light at a face's corners, and which neighbouring faces share them.

use super::grid::{self, EMPTY, Masks, X, Z, spread};
use super::light::Light;
use super::quad::{Corner, Face};

/// The four voxels that touch each corner, among the three by three in front of a face.
/// The first is straight in front, and the last is diagonal.
///
/// ```text
/// 2 5 8   ↑ height
/// 1 4 7
/// 0 3 6   → width
/// ```
const TOUCHING: [[usize; 4]; 4] = [[4, 1, 3, 0], [4, 7, 3, 6], [4, 1, 5, 2], [4, 7, 5, 8]];

/// The corners' openness for every way of filling those nine voxels.
static OPENNESS: [u32; 512] = {
    let (mut table, mut filled) = ([0; 512], 0);
    while filled < 512 {
        let (mut corners, mut index) = ([Corner { openness: 0, sky: 0, glow: 0 }; 4], 0);
        while index < 4 {
            let [_, first, second, diagonal] = TOUCHING[index];
            let sides = (filled >> first & 1) + (filled >> second & 1);
            if sides < 2 {
                corners[index].openness = (3 - sides - (filled >> diagonal & 1)) as u8;
            }
            index += 1;
        }
        table[filled] = Corner::pack(corners);
        filled += 1;
    }
    table
};

const FULL_SKY: u32 = Corner::pack([Corner { openness: 0, ..Corner::DAYLIT }; 4]);

/// Everything that shades the faces of one node.
#[derive(Clone, Copy)]
pub struct Shade<'a> {
    /// The voxels that darken corners.
    pub occluders: &'a Masks,
    /// The light in each voxel.
    pub light: &'a Light,
}

impl Shade<'_> {
    /// The packed corners of a face that looks into the voxel at `column` and `bit`.
    #[inline(always)]
    pub fn corners(self, face: Face, column: usize, bit: u32) -> u32 {
        let openness = OPENNESS[gather(self.occluders, face, column, bit)];
        if !self.light.varies || gather(&self.light.shaded, face, column, bit) == 0 {
            openness | FULL_SKY
        } else if gather(&self.light.lit, face, column, bit) == 0 {
            openness
        } else {
            openness | self.brightest_at_corners(face, column, bit)
        }
    }

    #[inline(never)]
    fn brightest_at_corners(self, face: Face, column: usize, bit: u32) -> u32 {
        let levels: [(u8, u8); 9] = std::array::from_fn(|voxel| {
            let (column, bit) = around(face, column, bit, voxel);
            self.light.at(column, bit)
        });
        Corner::pack(TOUCHING.map(|voxels| {
            let brightest = |(sky, glow): (u8, u8), voxel: usize| {
                (sky.max(levels[voxel].0), glow.max(levels[voxel].1))
            };
            let (sky, glow) = voxels.into_iter().fold((0, 0), brightest);
            Corner { openness: 0, sky, glow }
        }))
    }
}

/// The column and bit of one of the nine voxels in [`TOUCHING`].
#[inline(always)]
fn around(face: Face, column: usize, bit: u32, voxel: usize) -> (usize, u32) {
    let (along_width, along_height) = (voxel / 3, voxel % 3);
    match face {
        Face::Up | Face::Down => (column - X - Z + along_width * X + along_height * Z, bit),
        Face::West | Face::East => (column - Z + along_width * Z, bit - 1 + along_height as u32),
        _ => (column - X + along_width * X, bit - 1 + along_height as u32),
    }
}

/// The nine bits of `masks` in the order of [`TOUCHING`].
#[inline(always)]
fn gather(masks: &Masks, face: Face, column: usize, bit: u32) -> usize {
    // On a wall, each three lie in one column.
    let (run, run_mask) = if matches!(face, Face::Up | Face::Down) { (1, 1) } else { (3, 7) };
    let mut gathered = 0;
    for step in 0..9 / run {
        let (column, bit) = around(face, column, bit, step * run);
        gathered |= (masks[column] >> bit & run_mask) << (step * run);
    }
    gathered as usize
}

/// Where shading changes from one voxel to the next, which is where quads must end.
pub struct Creases {
    /// Voxels that shade differently from the next along x, y and z.
    changes: [Masks; 3],
    /// Voxels in front of a face that cannot join the next face along its width, and its height.
    pub ends: [Masks; 2],
}

impl Creases {
    pub const NONE: Self = Self { changes: [EMPTY; 3], ends: [EMPTY; 2] };

    /// Finds the changes in one node.
    #[inline(always)]
    pub fn find(&mut self, shade: Shade) {
        let [along_x, along_y, along_z] = &mut self.changes;
        let occluders = shade.occluders;
        grid::fill(along_x, |column| occluders[column] ^ occluders[column + X]);
        grid::fill(along_y, |column| occluders[column] ^ occluders[column] >> 1);
        grid::fill(along_z, |column| occluders[column] ^ occluders[column + Z]);
        for plane in shade.light.planes.iter().filter(|_| shade.light.varies) {
            for column in grid::COLUMNS {
                along_x[column] |= plane[column] ^ plane[column + X];
                along_y[column] |= plane[column] ^ plane[column] >> 1;
                along_z[column] |= plane[column] ^ plane[column + Z];
            }
        }
    }

    /// Fills `ends` for faces that look along the axis of `face`, either way.
    #[inline(always)]
    pub fn face(&mut self, face: Face) {
        let [along_x, along_y, along_z] = &self.changes;
        let (changes, step) = match face {
            Face::Up | Face::Down => ([along_x, along_z], X),
            Face::West | Face::East => ([along_z, along_y], Z),
            _ => ([along_x, along_y], X),
        };
        for (ends, changes) in self.ends.iter_mut().zip(changes) {
            for column in grid::COLUMNS {
                let middle = row(changes, column, step);
                ends[column] = match face {
                    Face::Up | Face::Down => {
                        row(changes, column - Z, X) | middle | row(changes, column + Z, X)
                    }
                    _ => spread(middle),
                };
            }
        }
    }
}

/// A column's mask together with those one `step` to each side.
#[inline(always)]
fn row(masks: &Masks, column: usize, step: usize) -> u64 {
    masks[column - step] | masks[column] | masks[column + step]
}
