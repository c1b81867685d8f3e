//! The stages of the grown world, in order.

use std::ops::Range;

use blockpath_voxel::rules::{self, Landing};
use blockpath_voxel::{BlockId, BlockPos, ColumnPos, Footprint, Level};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::Grown;
use super::height_sample::HeightSample;
use super::masks::{ColumnMasks, HeightMask, LAVA_LEVEL, MaskGrid, span, summit};
use super::random::stream;
use super::seedbed::{STONE_CEILING, Seedbed};
use crate::geometry::{columns, last_column};
use crate::seed::Layer;

/// Stone is sown in squares of this level.
const SOWING: Level = Level(2);
/// Each square of this level has one sapling at most.
const PLANTING: Level = Level(3);
/// Each square of this level has one spring at most.
const SPRINGING: Level = Level(4);
/// How far water may spread from a spring, in blocks.
const SPRING_REACH: i64 = 7;
/// How often a sapling or a spring tries again elsewhere in its square.
const TRIES: usize = 3;
/// How far a crown reaches from its trunk, in blocks.
const CROWN_REACH: i64 = 3;
/// How far from a column the stone can lie that decides its pools, in blocks.
const POOL_MARGIN: usize = 2 * SPRING_REACH as usize + 2;
/// How far from a column the ground can lie that decides its trees, in blocks.
const TREE_MARGIN: usize = (CROWN_REACH + PLANTING.stride()) as usize;

const BEDROCK: Layer = Layer::named("grown_bedrock");
const HEAPS: Layer = Layer::named("grown_heaps");
const ISLES: Layer = Layer::named("grown_isles");
const SPRINGS: Layer = Layer::named("grown_springs");
const SAPLINGS: Layer = Layer::named("grown_saplings");

/// The squares of `level` that touch a footprint of blocks.
fn squares(blocks: Footprint, level: Level) -> Footprint {
    Footprint::covering(blocks.min, last_column(blocks), level)
}

fn somewhere_in(square: ColumnPos, level: Level, random: &mut Pcg64Mcg) -> ColumnPos {
    square.offset(random.random_range(0..level.stride()), random.random_range(0..level.stride()))
}

impl Grown {
    /// A grid that is exact over `blocks`, trees included, and reaches some way beyond.
    pub(super) fn grow(&self, blocks: Footprint) -> MaskGrid {
        let mut grid = self.grow_bare(blocks.grown(TREE_MARGIN));
        self.drop_saplings(&mut grid, blocks.grown(CROWN_REACH as usize));
        grid
    }

    /// The same without trees.
    pub(super) fn grow_bare(&self, blocks: Footprint) -> MaskGrid {
        let footprint = blocks.grown(POOL_MARGIN);
        let mut grid = self.cover_and_flood(footprint, &self.grow_stone(footprint));
        self.open_springs(&mut grid, blocks.grown(SPRING_REACH as usize));
        grid
    }

    /// Sows and grows the heaps, and the isles above them.
    fn grow_stone(&self, footprint: Footprint) -> [Seedbed; 2] {
        let steps = self.settings.steps;
        let [mut heaps, mut isles] = [(); 2].map(|()| Seedbed::new(footprint, steps));
        let squares = squares(footprint.grown(steps.into()), SOWING);
        for (square, sample) in columns(squares).zip(self.height_samples(squares)) {
            if sample.heap >= 1.0 {
                self.sow_string(&mut heaps, HEAPS, square, -i32::from(steps)..sample.heap as i32);
            }
            if sample.has_isle() {
                self.sow_string(
                    &mut isles,
                    ISLES,
                    square,
                    sample.isle.start as i32..sample.isle.end as i32,
                );
            }
        }
        [heaps, isles].map(Seedbed::grown)
    }

    /// Sows a string of seeds down through some heights of one square.
    fn sow_string(&self, bed: &mut Seedbed, layer: Layer, square: ColumnPos, heights: Range<i32>) {
        let steps = i32::from(self.settings.steps);
        let mut random = stream(self.land, layer, square);
        let is_stray = random.random::<f32>() < self.settings.strays;
        let mut y = heights.end
            + random.random_range(if is_stray { 0..=2 * steps } else { -steps..=-steps / 2 });
        while y > heights.start {
            bed.sow(somewhere_in(square, SOWING, &mut random), y);
            // Seeds stay about as far apart as they will grow, so that they merge.
            y -= random.random_range(1..=2 + steps + steps / 2);
        }
    }

    /// Sets the stone on bumpy bedrock, lays dirt on it, and fills the lowlands: those on one side
    /// of the ridges with water and those on the other with lava. Each has spread as far as it can.
    fn cover_and_flood(&self, footprint: Footprint, [heaps, isles]: &[Seedbed; 2]) -> MaskGrid {
        let (bumps, around) = (squares(footprint, SOWING), footprint.grown(1));
        let bump = |square| stream(self.land, BEDROCK, square).random_range(1..LAVA_LEVEL);
        let bedrock: Vec<_> = columns(bumps).map(bump).collect();
        let (basins, lake_level) = (self.basins.sample_exactly(around), self.lake_level);
        let masks = |x, z| {
            let square = bumps.locate(footprint.column(x, z)).expect("the squares cover it");
            let bedrock = bedrock[bumps.index(square.0, square.1)];
            let here = around.index(x + 1, z + 1);
            let beside = [here - 1, here + 1, here - around.width, here + around.width];
            let in_lakeland = basins[here] > 0.0;
            // Deep in the ridge, a dam closes the gaps between the seeds.
            let is_dam = !in_lakeland && beside.iter().any(|&there| basins[there] > 0.0);
            let solid = if is_dam { bedrock.max(lake_level) } else { bedrock };
            let heap = span(0..solid) | heaps.stone(x, z);
            let mut masks = ColumnMasks {
                stone: heap | isles.stone(x, z),
                bedrock: bedrock as u8,
                crest: summit(heap) as u8,
                in_lakeland,
                ..ColumnMasks::default()
            };
            masks.cover(lake_level);
            masks
        };
        let mut columns = Vec::with_capacity(footprint.area());
        for z in 0..footprint.depth {
            columns.extend((0..footprint.width).map(|x| masks(x, z)));
        }
        MaskGrid { footprint, columns }
    }

    /// Lets each spring in `within` fill its hollow, as high as the hollow holds water.
    fn open_springs(&self, grid: &mut MaskGrid, within: Footprint) {
        let squares = squares(within, SPRINGING);
        let mut pools = Vec::new();
        for square in columns(squares) {
            let mut random = stream(self.land, SPRINGS, square);
            if random.random::<f32>() >= self.settings.springs {
                continue;
            }
            for _ in 0..TRIES {
                let column = somewhere_in(square, SPRINGING, &mut random);
                let Some(masks) = within.locate(column).and(grid.get(column)) else { continue };
                let floor = masks.surface();
                let heights = (floor..STONE_CEILING).map(|y| pool(grid, column.at(y.into())));
                pools.extend(heights.map_while(|pool| pool).last().into_iter().flatten());
            }
        }
        for block in pools {
            let masks = grid.get_mut(block.column()).expect("a pool lies in its grid");
            masks.water |= 1 << block.y;
        }
    }

    fn drop_saplings(&self, grid: &mut MaskGrid, within: Footprint) {
        let squares = squares(within, PLANTING);
        for ((x, z), HeightSample { woods, species, .. }) in
            squares.cells().zip(self.height_samples(squares))
        {
            let square = squares.column(x, z);
            let mut random = stream(self.plants, SAPLINGS, square);
            if random.random::<f32>() >= woods {
                continue;
            }
            let root = (0..TRIES).find_map(|_| {
                let column = somewhere_in(square, PLANTING, &mut random);
                let masks = grid.get(column)?;
                let sky = masks.surface() + 1;
                match rules::drop_sapling(grid, column.at(sky.into())) {
                    Landing::Rooted(root) => Some(root),
                    Landing::Barren => None,
                }
            });
            if let Some(root) = root {
                grow_tree(grid, root, species, &mut random);
            }
        }
    }
}

/// Every block that water fills from `source`, unless it runs out of reach or into lava.
fn pool(grid: &MaskGrid, source: BlockPos) -> Option<Vec<BlockPos>> {
    /// The grid with one more block of water.
    struct Spill<'a>(&'a MaskGrid, BlockPos);
    impl rules::Blocks for Spill<'_> {
        fn block(&self, position: BlockPos) -> BlockId {
            if position == self.1 { BlockId::WATER } else { self.0.block(position) }
        }
    }

    const SIDE: usize = 2 * SPRING_REACH as usize + 1;
    let reach =
        Footprint::of_blocks(source.column().offset(-SPRING_REACH, -SPRING_REACH), SIDE, SIDE);
    let mut filled: [HeightMask; SIDE * SIDE] = [0; _];
    let (mut blocks, mut pending) = (Vec::new(), vec![(source, BlockId::WATER)]);
    while let Some((position, block)) = pending.pop() {
        let (x, z) = reach.locate(position.column()).filter(|_| block == BlockId::WATER)?;
        let filled = &mut filled[reach.index(x, z)];
        if *filled >> position.y & 1 == 0 {
            *filled |= 1 << position.y;
            blocks.push(position);
            pending.extend(rules::flow(&Spill(grid, position), position));
        }
    }
    Some(blocks)
}

fn grow_tree(grid: &mut MaskGrid, root: BlockPos, species: u8, random: &mut Pcg64Mcg) {
    let (foot, trunk) = (root.y as i32, random.random_range(5..10));
    let radius = random.random_range(2.3..CROWN_REACH as f32 + 0.9);
    for (x, z) in
        (-CROWN_REACH..=CROWN_REACH).flat_map(|x| (-CROWN_REACH..=CROWN_REACH).map(move |z| (x, z)))
    {
        let room = radius * radius - (x * x + z * z) as f32 - random.random_range(0.0..2.0);
        let Some(masks) = grid.get_mut(root.column().offset(x, z)).filter(|_| room > 0.0) else {
            continue;
        };
        let (middle, half) = (foot + trunk - 1, room.sqrt());
        masks.leaves |= span(middle - (0.6 * half) as i32..middle + 1 + half as i32);
        masks.species[1] = species;
        if (x, z) == (0, 0) {
            masks.log |= span(foot..foot + trunk);
            masks.species[0] = species;
        }
    }
}
