//! Drawn plants as upright runs of blocks, which are quick to set into the land.

use std::ops::Range;
use std::sync::OnceLock;

use blockpath_voxel::{BlockId, Level};
use rand_pcg::Pcg64Mcg;

use super::forms;
use super::settings::Species;
use super::sketch::Sketch;
use crate::curves::lerp;
use crate::seed::{FieldSeed, mix};

/// The coarsest level that shows plants one by one.
pub(super) const LAST_MODEL_LEVEL: Level = Level(2);
/// How many models a species has, from its smallest to its largest.
pub(super) const MODELS: usize = 24;
/// The size of the smallest model beside the largest.
const SMALLEST: f32 = 0.55;
/// The size of the middle model beside the largest.
pub(super) const USUAL_SIZE: f32 = 0.5 * (SMALLEST + 1.0);

/// Voxels of one block, one above another.
#[derive(Clone, Debug)]
pub(super) struct Run {
    /// Where its column lies from the root's.
    pub x: i8,
    pub z: i8,
    /// Counted from the first voxel above the ground at the root.
    pub heights: Range<i8>,
    pub block: BlockId,
}

/// The models of one species. Each is drawn when it is first wanted, so a new world starts at once.
pub(super) struct SpeciesModels {
    pub species: Species,
    seed: FieldSeed,
    models: OnceLock<Box<[OnceLock<Model>; MODELS]>>,
}

/// One plant at each level that shows it.
type Model = [Vec<Run>; LAST_MODEL_LEVEL.0 as usize + 1];

impl SpeciesModels {
    pub fn new(species: &Species, seed: FieldSeed) -> Self {
        Self { species: species.clone(), seed, models: OnceLock::new() }
    }

    /// The runs of model `number` at `level`.
    pub fn model(&self, number: usize, level: Level) -> &[Run] {
        let model = self.models.get_or_init(Box::default)[number].get_or_init(|| {
            let size = lerp(SMALLEST, 1.0, number as f32 / (MODELS - 1) as f32);
            let random = Pcg64Mcg::new(u128::from(mix(self.seed.0, number as u64)) << 1);
            let sketch = forms::draw(&self.species, size, random);
            std::array::from_fn(|level| match level {
                0 => exact(&sketch),
                _ => coarsened(&sketch, &self.species, Level(level as i32)),
            })
        });
        &model[level.0 as usize]
    }
}

fn exact(sketch: &Sketch) -> Vec<Run> {
    Sketch::square(sketch.reach).flat_map(|(x, z)| runs(x, z, sketch.column(x, z))).collect()
}

/// The plant in voxels of `level`, with the same outline and colour.
fn coarsened(sketch: &Sketch, species: &Species, level: Level) -> Vec<Run> {
    let (stride, voxel_height) = (level.stride() as i32, level.voxel_height() as usize);
    let blocks_in_voxel = (stride * stride) as usize * voxel_height;
    let mut model = Vec::new();
    for (x, z) in Sketch::square((sketch.reach + stride / 2) / stride) {
        let mut counts = vec![(0, 0); (sketch.height as usize).div_ceil(voxel_height)];
        for part in 0..stride * stride {
            let (dx, dz) = (part % stride - (stride - 1) / 2, part / stride - (stride - 1) / 2);
            for (y, &block) in sketch.column(x * stride + dx, z * stride + dz).iter().enumerate() {
                let (wood, leaves) = &mut counts[y / voxel_height];
                *wood += usize::from(block == species.wood);
                *leaves += usize::from(block != species.wood && block != BlockId::AIR);
            }
        }
        let choose = |&(wood, leaves): &(usize, usize)| match 4 * (wood + leaves) {
            filled if filled < blocks_in_voxel => BlockId::AIR,
            _ if 2 * leaves >= wood && leaves > 0 => species.leaves,
            _ => species.wood,
        };
        let column: Vec<_> = counts.iter().map(choose).collect();
        model.extend(runs(x, z, &column));
    }
    prop_up(&mut model, species, level);
    model
}

/// Gives a crown whose trunk was too thin to show a leg to stand on, under its middle.
fn prop_up(model: &mut Vec<Run>, species: &Species, level: Level) {
    if level < LAST_MODEL_LEVEL && model.iter().any(|run| run.heights.start == 0) {
        return;
    }
    let rank = |run: &&Run| (run.block.is_opaque(), run.x.abs() + run.z.abs(), run.heights.start);
    if let Some(middle) = model.iter().min_by_key(rank).filter(|run| run.heights.start > 0) {
        // A stump as wide as a coarse voxel is more of a lie than a low crown.
        let block = if middle.heights.start > 2 { species.wood } else { middle.block };
        model.push(Run { heights: 0..middle.heights.start, block, ..*middle });
    }
}

fn runs(x: i32, z: i32, column: &[BlockId]) -> impl Iterator<Item = Run> {
    let mut end = 0;
    column.chunk_by(|below, above| below == above).filter_map(move |run| {
        let start = end;
        end += run.len() as i8;
        let (x, z, block) = (x as i8, z as i8, run[0]);
        (block != BlockId::AIR).then_some(Run { x, z, heights: start..end, block })
    })
}
