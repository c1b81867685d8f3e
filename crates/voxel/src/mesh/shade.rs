//! The occlusion and light at a face's corners.

use super::grid::{self, Masks, Z};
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
/// The ways of filling those nine voxels.
const FILLINGS: usize = 1 << 9;

/// For every filling, four bits for each corner: those of the voxels that touch it.
static BY_CORNER: [u32; FILLINGS] = {
    let (mut table, mut entry) = ([0; FILLINGS], 0);
    while entry < FILLINGS * 16 {
        let (filled, corner, voxel) = (entry / 16, entry / 4 % 4, entry % 4);
        let bit = (filled >> TOUCHING[corner][voxel] & 1) as u32;
        table[filled] |= bit << (corner * Corner::BITS + voxel);
        entry += 1;
    }
    table
};

/// The corners' ambient occlusion for every filling.
static OPENNESS: [u32; FILLINGS] = {
    let (mut table, mut entry) = ([0; FILLINGS], 0);
    while entry < FILLINGS * 4 {
        let (filled, corner) = (entry / 4, entry % 4);
        let [_, first, second, diagonal] = TOUCHING[corner];
        let sides = (filled >> first & 1) + (filled >> second & 1);
        let ambient_occlusion = if sides == 2 { 0 } else { 3 - sides - (filled >> diagonal & 1) };
        table[filled] |= (ambient_occlusion as u32) << (corner * Corner::BITS);
        entry += 1;
    }
    table
};

/// The lowest bit of each packed corner.
const EACH_CORNER: u32 = Corner::pack([Corner { ambient_occlusion: 1, sky: 0, block_light: 0 }; 4]);
/// The packed light of corners under open sky.
pub const DAYLIGHT: u32 = Corner::pack([Corner { ambient_occlusion: 0, ..Corner::DAYLIT }; 4]);
/// The packed ambient occlusion of corners with nothing beside them.
pub const UNOCCLUDED: u32 = OPENNESS[0];

/// The three by three voxels in front of a face.
#[derive(Clone, Copy)]
pub struct Front {
    pub face: Face,
    /// The column of the middle one.
    pub column: usize,
    /// Its bit.
    pub bit: u32,
}

impl Front {
    /// The packed ambient occlusion of the face's corners.
    #[inline(always)]
    pub fn ambient_occlusion(self, occluders: &Masks) -> u32 {
        OPENNESS[self.gather(occluders)]
    }

    /// The packed light at the face's corners.
    #[inline(always)]
    pub fn light(self, light: &Light) -> u32 {
        if !light.varies() || self.gather(&light.shaded) == 0 {
            return DAYLIGHT;
        }
        let block_light = if light.has_emitters { self.brightest(&light.block_light) } else { 0 };
        self.brightest(&light.sky) << Corner::SKY_SHIFT | block_light << Corner::BLOCK_LIGHT_SHIFT
    }

    /// For all four corners at once, the highest level among the voxels that touch each.
    /// `planes` holds Gray codes, the highest bit first.
    #[inline(always)]
    fn brightest<const N: usize>(self, planes: &[Masks; N]) -> u32 {
        const VOXELS: u32 = EACH_CORNER * 0b1111;
        let (mut digits, mut leading, mut levels) = (0, VOXELS, 0);
        for plane in planes {
            digits ^= BY_CORNER[self.gather(plane)];
            // Adding carries out of the four bits of any corner where a leader has this digit.
            let has_digit = ((digits & leading) + VOXELS) >> 4 & EACH_CORNER;
            leading &= digits | !(has_digit * 0b1111);
            levels = levels << 1 | has_digit;
        }
        levels
    }

    /// The nine bits of `masks` in the order of [`TOUCHING`].
    #[inline(always)]
    fn gather(self, masks: &Masks) -> usize {
        let Self { face, column, bit } = self;
        let mut gathered = 0;
        for across in 0..3 {
            let column = column - grid::along_width(face) + across * grid::along_width(face);
            let three = if face.is_level() {
                let voxel = |column: usize| masks[column] >> bit & 1;
                voxel(column - Z) | voxel(column) << 1 | voxel(column + Z) << 2
            } else {
                masks[column] >> (bit - 1) & 0b111
            };
            gathered |= three << (3 * across);
        }
        gathered as usize
    }
}
