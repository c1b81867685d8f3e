use blockpath_voxel::{BlockId, BlockKind, Chunk};
use glam::{IVec2, IVec3, Vec2};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::neighbourhood::{MIDDLE, cells, index};
use super::*;
use crate::recipe::Recipe;
use crate::seed::{PathSeed, mix};
use crate::settings::{Value, walk};

fn named(name: &str) -> BlockId {
    name.parse().unwrap()
}

/// The neighbourhood round `centre` in an endless field of blocks.
fn neighbourhood(centre: IVec3, seed: u64, block: impl Fn(IVec3) -> BlockId) -> Neighbourhood {
    let cells: Vec<IVec3> = cells(1).map(|cell| centre + cell).collect();
    let hash = |cell: IVec3| PathSeed(mix(seed, index(cell, 50) as u64));
    Neighbourhood {
        blocks: std::array::from_fn(|at| block(cells[at])),
        seeds: std::array::from_fn(|at| hash(cells[at])),
        columns: std::array::from_fn(|at| hash(cells[at].with_y(-50))),
    }
}

fn voxels(chunk: &Chunk) -> impl Iterator<Item = BlockId> {
    Window::WHOLE.columns().flat_map(|(x, z)| chunk.column(x, z))
}

#[test]
fn every_block_has_an_inside_that_is_made_of_it_and_differs_by_seed() {
    let insides = Insides::new(&Recipe::default().insides);
    for block in BlockId::all().skip(1) {
        let around = |cell: IVec3| match cell {
            MIDDLE => block,
            _ if cell.y < 0 => named("sand"),
            _ if block.is_wet() => BlockId::WATER,
            _ => BlockId::AIR,
        };
        let [one, other] = [1, 2]
            .map(|seed| insides.generate(&neighbourhood(MIDDLE, seed, around), Window::WHOLE));
        assert_ne!(one, other, "{block:?}");
        let like = if block.is_wet() { BlockId::WATER } else { block };
        let own = voxels(&one).filter(|&voxel| voxel == like).count();
        assert!(own > 500 || block.kind() == BlockKind::Plant, "{block:?} holds {own} of itself");
    }
}

#[test]
fn a_window_holds_the_same_columns_as_the_whole_inside() {
    let insides = Insides::new(&Recipe::default().insides);
    let mut random = Pcg64Mcg::new(1);
    let all: Vec<BlockId> = BlockId::all().collect();
    for &block in &all {
        let choices = [block, block, BlockId::AIR, *all.choose(&mut random).unwrap()];
        let mut neighbourhood = neighbourhood(MIDDLE, random.random(), |_| block);
        cells(1).filter(|&cell| cell != MIDDLE).for_each(|cell| {
            neighbourhood.blocks[index(cell, 1)] = *choices.choose(&mut random).unwrap();
        });
        let min = IVec2::new(random.random_range(0..28), random.random_range(0..28));
        let window = Window { min, max: min + 4 };
        let [part, whole] =
            [window, Window::WHOLE].map(|window| insides.generate(&neighbourhood, window));
        assert!(
            window.columns().all(|(x, z)| part.column(x, z) == whole.column(x, z)),
            "{block:?}"
        );
    }
}

#[test]
fn neighbours_agree_on_the_ground_and_trees_cross_their_border() {
    let insides = Insides::new(&Recipe::default().insides);
    let field = |cell: IVec3| if cell.y > 0 { BlockId::AIR } else { named("grass") };
    let (mut touching, mut continued) = (0, 0);
    for seed in 0..30 {
        let sites = [MIDDLE, IVec3::X].map(|centre| neighbourhood(centre, seed, field));
        let traits = insides.traits(named("grass")).unwrap();
        let [west, east] = sites
            .each_ref()
            .map(|neighbourhood| Body::new(&insides, neighbourhood, MIDDLE, traits));
        for (x, z) in Window::WHOLE.columns() {
            let point = Vec2::new(x as f32 + 16.5, z as f32 + 0.5);
            assert_eq!(west.ground(point), east.ground(point - Vec2::X * 32.0));
        }
        let [west, east] =
            sites.map(|neighbourhood| insides.generate(&neighbourhood, Window::WHOLE));
        for (one, other) in
            (0..32).flat_map(|z| west.column(31, z).into_iter().zip(east.column(0, z)))
        {
            touching += usize::from(one.kind() == BlockKind::Leaves);
            continued += usize::from(one.kind() == BlockKind::Leaves && other != BlockId::AIR);
        }
    }
    assert!(touching > 100 && continued * 10 > touching * 6, "{continued} of {touching}");
}

#[test]
fn extreme_settings_generate_among_any_neighbours() {
    let mut random = Pcg64Mcg::new(4);
    let (recipe, all) = (Recipe::default(), Vec::from_iter(BlockId::all()));
    for _ in 0..12 {
        let mut rows = recipe.insides.clone();
        walk(&mut rows, |_, about, value| match value {
            Value::Float(number) => {
                let range = about.range.clone().unwrap();
                **number = *[*range.start(), *range.end()].choose(&mut random).unwrap() as f32;
            }
            Value::Choice(choice) => choice.select(random.random_range(0..choice.variants().len())),
            Value::Block(block) => **block = *all.choose(&mut random).unwrap(),
            _ => {}
        });
        let insides = Insides::new(&rows);
        for _ in 0..25 {
            let mut neighbourhood = neighbourhood(MIDDLE, random.random(), |_| BlockId::AIR);
            let choices = [*all.choose(&mut random).unwrap(), BlockId::AIR, BlockId::WATER];
            neighbourhood.blocks.fill_with(|| *choices.choose(&mut random).unwrap());
            neighbourhood.blocks[index(MIDDLE, 1)] = choices[0];
            let window = Window { min: IVec2::new(27, 0), max: IVec2::new(31, 4) };
            let [part, whole] =
                [window, Window::WHOLE].map(|it| insides.generate(&neighbourhood, it));
            assert!(window.columns().all(|(x, z)| part.column(x, z) == whole.column(x, z)));
        }
    }
}
