use blockpath_voxel::{BlockKind, BlockPos};

use super::*;
use crate::recipe::Recipe;
use crate::seed::WorldSeed;

fn grown(seed: u64) -> Grown {
    let recipe = Recipe::preset("grown").unwrap();
    Grown::new(&recipe.context(WorldSeed(seed)), &recipe.grown)
}

/// Generated blocks, with stone all round.
struct World(Volume);

impl Blocks for World {
    fn block(&self, position: BlockPos) -> BlockId {
        self.0.block(position).unwrap_or(BlockId::STONE)
    }

    /// Trees come after the soil has settled.
    fn is_shaded(&self, position: BlockPos) -> bool {
        let mut above =
            (position.y + 1..CEILING.into()).map(|y| self.block(position.column().at(y)));
        above.any(|block| block.is_opaque() && !block.name().ends_with("_log"))
    }
}

#[test]
fn a_seed_takes_every_block_within_its_steps_even_from_outside() {
    let footprint = Footprint::of_blocks(ColumnPos::new(-6, -6), 13, 13);
    for (x, y, z, steps) in
        [(0, 20, 0, 5), (-15, 50, 6, 9), (2, -8, 1, 9), (0, 118, 0, 9), (3, 9, 7, 1)]
    {
        let mut bed = seedbed::Seedbed::new(footprint, steps);
        bed.sow(ColumnPos::new(x, z), y);
        let bed = bed.grown();
        for (across, down) in footprint.cells() {
            let column = footprint.column(across, down);
            let left = i32::from(steps) - ((column.x - x).abs() + (column.z - z).abs()) as i32;
            let expected = span(y - left..(y + left + 1).min(seedbed::STONE_CEILING));
            assert_eq!(bed.stone(across, down), expected, "{column:?} from {x},{y},{z}");
        }
    }
}

#[test]
fn the_rules_find_nothing_left_to_do_and_every_material_occurs() {
    let mut seen = [false; 256];
    for seed in 0..13 {
        let footprint = Footprint::of_blocks(ColumnPos::new(-50, 1 << (3 * seed)), 100, 100);
        let world = World(grown(seed).generate(footprint, Underground::Whole).volume);
        for (x, z) in footprint.cells().filter(|(x, z)| (1..99).contains(x) && (1..99).contains(z))
        {
            for position in (0..CEILING.into()).map(|y| footprint.column(x, z).at(y)) {
                let (block, below) =
                    (world.block(position), world.block(position.offset(0, -1, 0)));
                let is_tree = |block: BlockId| {
                    block.name().ends_with("_log") || block.kind() == BlockKind::Leaves
                };
                seen[block.index()] = true;
                assert_eq!(rules::flow(&world, position).next(), None, "{seed} {position:?}");
                if let Some(change) = rules::weather(&world, position) {
                    assert!(
                        is_tree(world.block(position.offset(0, 1, 0))),
                        "{seed} {position:?} {change:?}"
                    );
                }
                if block.is_opaque() && is_tree(block) {
                    assert!(
                        is_tree(below) || below == SOILS.grass,
                        "{seed} {position:?} {below:?}"
                    );
                }
            }
        }
    }
    for name in ["bedrock", "dirt", "grass", "sand", "water", "lava", "oak_log", "coal_ore"] {
        assert!(seen[BlockId::named(name).unwrap().index()], "{name}");
    }
}

#[test]
fn odd_pieces_equal_one_big_one_at_every_level() {
    let world = grown(7);
    for level in [0, 1, 2, 3, 6].map(Level) {
        let whole = Footprint { level, min: ColumnPos::new(-64, 1 << 36), width: 90, depth: 60 };
        let big = world.generate(whole, Underground::Whole).volume;
        for (left, top, width, depth) in
            [(0, 0, 37, 23), (37, 0, 53, 23), (0, 23, 89, 37), (89, 40, 1, 1)]
        {
            let part = Footprint { level, min: whole.column(left, top), width, depth };
            let small = world.generate(part, Underground::Whole).volume;
            assert!(
                part.cells().all(|(x, z)| small.column(x, z) == big.column(left + x, top + z)),
                "{level:?}"
            );
        }
    }
}

#[test]
fn a_shallow_volume_only_closes_what_is_deep_under_the_ground() {
    let (world, footprint) = (grown(2), Footprint::of_blocks(ColumnPos::new(0, -400), 300, 300));
    let [whole, shallow] =
        [Underground::Whole, Underground::Shallow].map(|it| world.generate(footprint, it));
    let mut under_isles = 0;
    for ((x, z), look) in footprint.cells().zip(&whole.columns) {
        let (exact, floor) = (whole.volume.column(x, z), look.ground as usize);
        let open = floor.saturating_sub(SHALLOW_DEPTH as usize);
        assert_eq!(exact[open..], shallow.volume.column(x, z)[open..]);
        assert!(floor < 80, "an isle was taken for the ground");
        under_isles += usize::from(exact[90] == BlockId::STONE);
    }
    assert!(under_isles > 100);
}
