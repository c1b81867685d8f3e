//! Fits the colours of a model's blocks, in all its climates, into the 255 of a `.vox` file.
//!
//! A block's colour number is its own number. Those whose colour follows the climate take their
//! further shades from the numbers that no block has.

use bevy::math::UVec3;
use bevy::platform::collections::HashMap;
use blockpath_voxel::{BlockId, Rgb};
use rayon::prelude::*;

use super::Model;
use super::colors::{Climate, Material};

/// Number 0 is air.
const NUMBERS: usize = 256;

/// A bit for each block's number.
type BlockSet = u128;

/// The colours of a file, and which of them each block has in each column.
pub(super) struct Palette {
    /// The block and the colour of each number.
    pub entries: Vec<(BlockId, Rgb)>,
    /// For each column, at `[x, z]`, its place in `numbers`.
    climate_of: Vec<u32>,
    /// For each climate, the number of each block.
    numbers: Vec<[u8; BlockSet::BITS as usize]>,
}

/// A block's colour in one climate.
struct Shade {
    block: BlockId,
    climate: usize,
    color: UVec3,
}

impl Palette {
    pub fn of(model: &Model) -> Self {
        let (climates, climate_of) = distinct(&model.climates);
        let shades = shades(model, &climates, &climate_of);
        let plain = |block| (block, Rgb::from_linear(Material::of_voxel(block).plain()));
        let mut entries: Vec<_> = BlockId::all().map(plain).collect();
        let mut numbers = vec![std::array::from_fn(|number| number as u8); climates.len()];

        // Shades merge in ever larger cubes of colour space. At the largest each block has one.
        let fits = |groups: &Vec<Vec<&Shade>>| {
            let blocks = groups.chunk_by(|a, b| a[0].block == b[0].block).count();
            entries.len() + groups.len() - blocks <= NUMBERS
        };
        let sides = std::iter::successors(Some(1), |side| Some(side + 1 + side / 4));
        let groups = sides.map(|side| grouped(&shades, side)).find(fits).unwrap_or_default();
        for of_block in groups.chunk_by(|a, b| a[0].block == b[0].block) {
            let block = of_block[0][0].block;
            for (place, group) in of_block.iter().enumerate() {
                let number = if place == 0 { block.index() } else { entries.len() };
                entries.resize(entries.len().max(number + 1), Default::default());
                let (sum, count) = (group.iter().map(|it| it.color), group.len() as u32);
                let mean = (sum.sum::<UVec3>() + count / 2) / count;
                entries[number] = (block, Rgb(mean.as_u8vec3().into()));
                group.iter().for_each(|it| numbers[it.climate][block.index()] = number as u8);
            }
        }
        Self { entries, climate_of, numbers }
    }

    /// The colour number of a block in the column at place `column` of the model's `[x, z]`.
    #[inline]
    pub fn number(&self, block: BlockId, column: usize) -> u8 {
        self.numbers[self.climate_of[column] as usize][block.index()]
    }
}

/// Each climate once, and the place among them of each column's.
fn distinct(columns: &[Climate]) -> (Vec<Climate>, Vec<u32>) {
    let (mut climates, mut places) = (Vec::new(), HashMap::new());
    let place = |&climate: &Climate| {
        *places.entry(climate).or_insert_with(|| {
            climates.push(climate);
            climates.len() as u32 - 1
        })
    };
    let places = columns.iter().map(place).collect();
    (climates, places)
}

/// The colour of each varying block in each climate that it is found in.
fn shades(model: &Model, climates: &[Climate], climate_of: &[u32]) -> Vec<Shade> {
    let varying: Vec<_> = BlockId::all().filter(|&it| Material::of_voxel(it).varies()).collect();
    let mut varies = [false; NUMBERS];
    varying.iter().for_each(|block| varies[block.index()] = true);
    let [width, height, depth] = model.size;
    let in_sheet = |x: usize| {
        let mut found = vec![0 as BlockSet; depth];
        for y in 0..height {
            for (block, found) in model.row(x, y).iter().zip(&mut found) {
                if varies[block.index()] {
                    *found |= 1 << block.index();
                }
            }
        }
        let climates = climate_of[x * depth..].iter().copied();
        let mut merged: Vec<(u32, BlockSet)> = climates.zip(found).collect();
        merged.dedup();
        merged.shrink_to_fit();
        merged
    };
    let mut found = vec![0 as BlockSet; climates.len()];
    for sheet in (0..width).into_par_iter().map(in_sheet).collect::<Vec<_>>() {
        sheet.into_iter().for_each(|(climate, blocks)| found[climate as usize] |= blocks);
    }
    let found = &found;
    let of_block = |block: BlockId| {
        let places = (0..climates.len()).filter(move |&it| found[it] >> block.index() & 1 == 1);
        places.map(move |climate| {
            let color = Rgb::from_linear(Material::of_voxel(block).color(climates[climate]));
            Shade { block, climate, color: color.0.map(u32::from).into() }
        })
    };
    varying.into_iter().flat_map(of_block).collect()
}

/// The shades of one block that share a cube of this side, block after block.
fn grouped(shades: &[Shade], side: u32) -> Vec<Vec<&Shade>> {
    let mut groups = HashMap::<_, Vec<_>>::new();
    for shade in shades {
        groups.entry((shade.block, (shade.color / side).to_array())).or_default().push(shade);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_unstable_by_key(|(cube, _)| *cube);
    groups.into_iter().map(|(_, group)| group).collect()
}
