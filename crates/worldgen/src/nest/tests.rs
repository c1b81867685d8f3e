use std::collections::BTreeSet;
use std::sync::Arc;

use blockpath_voxel::edit::Edits;
use blockpath_voxel::mesh::{Face, MeshStyle, Occlusion, Part};
use blockpath_voxel::{
    BlockId, BlockKind, BlockPath, BlockPos, Chunk, ChunkPos, LocalPos, raycast,
};
use glam::{DVec3, I64Vec3};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::generator::Generator;
use crate::recipe::Recipe;
use crate::seed::{Form, Seeds, Stage, WorldSeed};

const ORIGIN: ChunkPos = ChunkPos::new(0, 0, 0);

fn world() -> Nest {
    Nest::world(Arc::new(Generator::new(WorldSeed(7), Arc::default())))
}

fn named(name: &str) -> BlockId {
    name.parse().unwrap()
}

#[test]
fn seeds_and_blocks_join_up_over_a_carry_of_five_hundred_levels() {
    let world = world();
    let path: BlockPath = format!("0/3.0.3/31.20.4{}", "/31.9.0".repeat(500)).parse().unwrap();
    let next = path.nearby(1, 0, -1).unwrap();
    let (here, there) = (world.open(&path).unwrap(), self::world().open(&next).unwrap());
    assert_eq!(here.offset_to(&there), Some(I64Vec3::new(1, 0, -1)));
    for (x, y) in [(0, 0), (1, 0), (-4, 1), (40, -2)] {
        assert_eq!(here.chunk(ChunkPos::new(x + 1, y, -1)), there.chunk(ChunkPos::new(x, y, 0)));
    }
    assert_eq!(
        here.enter(BlockPos::new(33, 2, -29)).unwrap().path(),
        Some(next.child(LocalPos::new(1, 2, 3)))
    );

    let seeds = Seeds::new(WorldSeed(7), &Recipe::default().seeds, Stage::Land);
    let neighbourhood = here.neighbourhood(ORIGIN, [BlockId::AIR; 27]);
    for (at, cell) in cells(1).enumerate() {
        let nearby = |form| seeds.nearby(&path, cell.as_i64vec3().to_array(), form).unwrap();
        assert_eq!(
            [neighbourhood.seeds[at], neighbourhood.columns[at]],
            [Form::Full, Form::Column].map(nearby)
        );
    }
}

#[test]
fn what_a_nest_keeps_of_its_parent_is_what_the_parent_holds() {
    let mut random = Pcg64Mcg::new(2);
    let world = world();
    let mut nest = world.enter(world.generator().spawn().feet.offset(0, -1, 0)).unwrap();
    for _ in 0..12 {
        let [x, z] = [(); 2].map(|()| random.random_range(-40..40));
        let top =
            (-32..64).rev().map(|y| BlockPos::new(x, y, z)).find(|&at| nest.block(at).is_opaque());
        let anchor = top.unwrap_or_default();
        // A world of its own has nothing cached, so it generates only the columns that it keeps.
        let child = self::world().open(&nest.enter(anchor).unwrap().path().unwrap()).unwrap();
        for (x, y, z) in cells(3).map(|cell| cell.as_i64vec3().into()) {
            assert_eq!(
                child.outside_of(ChunkPos::new(x, y, z)),
                Some(nest.block(anchor.offset(x, y, z)))
            );
        }
        nest = child;
    }
}

#[test]
fn an_edited_inside_outlasts_changes_around_it_and_opens_like_any_other() {
    let path: BlockPath = "0/3.0.3/4.20.4/1.2.3".parse().unwrap();
    let gold = Chunk::Uniform(named("gold"));
    let mut edits = Edits::default();
    edits.change(path.clone(), || gold.clone(), |_| ());
    edits.change("0/3.0.3".parse().unwrap(), || Chunk::Uniform(BlockId::AIR), |_| ());
    let nest = world().with_edits(&edits).open(&path).unwrap();
    assert_eq!(nest.chunk(ORIGIN), gold);
    assert_eq!(nest.chunk(ChunkPos::new(1, 0, 0)), Chunk::Uniform(BlockId::AIR));
    let deeper = nest.enter(BlockPos::new(9, 9, 9)).unwrap();
    let chunk = deeper.chunk(ORIGIN);
    assert!(Window::WHOLE.columns().any(|(x, z)| chunk.column(x, z).contains(&named("gold"))));
}

#[test]
fn ten_thousand_levels_open_and_close_on_a_small_stack() {
    let descend = || {
        let path: BlockPath = format!("0/3.0.3/4.0.4{}", "/5.3.7".repeat(9999)).parse().unwrap();
        let nest = world().open(&path).unwrap();
        assert_eq!((nest.depth(), nest.path()), (10_000, Some(path.clone())));
        let far = ChunkPos::new(1 << 40, 3, -(1 << 40));
        let mut edits = Edits::default();
        edits.change(nest.chunk_path(far).unwrap(), || Chunk::Uniform(BlockId::LAVA), |_| ());
        assert_ne!(nest.chunk(far), Chunk::Uniform(BlockId::LAVA));
        assert_eq!(nest.with_edits(&edits).chunk(far), Chunk::Uniform(BlockId::LAVA));
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(descend).unwrap().join().unwrap();
}

#[test]
fn only_blocks_of_the_world_can_be_entered() {
    let open = |text: &str| world().open(&text.parse().unwrap()).err();
    assert_eq!(open("0/1.2.3"), Some(NoInside::Short(1)));
    assert_eq!(
        open(&format!("0{}", "/1.1.1".repeat(MAX_DEPTH + 2))),
        Some(NoInside::Deep(MAX_DEPTH + 1))
    );
    let bedrock = world().enter(BlockPos::default()).unwrap();
    assert_eq!(bedrock.enter(BlockPos::new(0, -1, 0)).err(), Some(NoInside::Outside));
}

/// The grass under the spawn point, `depth` levels down.
fn meadow(depth: usize) -> Nest {
    let world = world();
    let feet = world.generator().spawn().feet;
    world.enter(feet.offset(0, -1, 0)).unwrap().descend(depth - 1).unwrap()
}

#[test]
fn an_opened_box_and_the_level_above_close_every_line_of_sight_down() {
    let style = MeshStyle { occlusion: Occlusion::Off, cut_out_leaves: false };
    let mut bared = 0;
    for depth in [1, 2, 30] {
        let nest = meadow(depth);
        let opening = Opening::new(&nest, ORIGIN, 1, style).unwrap();
        let mut faces = BTreeSet::new();
        for built in opening.stacks().into_iter().map(|stack| opening.mesh(stack)) {
            for (node, face) in
                built.mesh.nodes.iter().flat_map(|node| Face::CUBE.map(|face| (node, face)))
            {
                let corner = node.key.min_corner() + I64Vec3::Y * opening.floor();
                for quad in node.quads(Part::Opaque(face)).map(|at| built.mesh.quads[at as usize]) {
                    let ([across, up], [width, height]) =
                        (face.axes(), quad.size().map(|it| it as i32));
                    let steps =
                        (0..width * height).map(|at| across * (at % width) + up * (at / width));
                    let voxels =
                        steps.map(|step| corner + (quad.voxel().as_ivec3() + step).as_i64vec3());
                    faces.extend(
                        voxels.map(|voxel| (BlockPos::from(voxel), face.normal().to_array())),
                    );
                }
            }
        }

        // A ray must meet a face of the box, or else one that the level above has, and never both.
        let hides = |block: BlockId| block.kind() >= BlockKind::Leaves;
        let outside_hides = |at: BlockPos| hides(nest.outside_of(at.chunk()).unwrap());
        let in_box = |at: BlockPos| {
            ChunkPos::between(ORIGIN.offset(-1, -1, -1), ORIGIN.offset(1, 1, 1))
                .any(|it| it == at.chunk())
        };
        let (mut random, eye) = (Pcg64Mcg::new(3), Probe::new(&nest).viewpoint().eye);
        for _ in 0..4000 {
            let way = DVec3::from([(); 3].map(|()| random.random_range(-1.0..1.0)))
                * DVec3::new(1.0, 0.3, 1.0);
            let mut ray = raycast(eye, way.normalize(), 200.0);
            let mut left = false;
            let hit = ray.find(|at| {
                left = !in_box(at.block);
                left || hides(opening.block(at.block))
            });
            let hit = hit.unwrap();
            let is_bared = left && outside_hides(hit.block) && outside_hides(hit.before());
            bared += usize::from(is_bared);
            let face = (hit.block, hit.normal.as_ivec3().to_array());
            assert_eq!(faces.contains(&face), !left || is_bared, "{hit:?} at depth {depth}");
        }
    }
    assert!(bared > 0, "some rays must reach the shell");
}

#[test]
fn a_stack_is_shared_with_a_moved_or_edited_box_only_if_its_mesh_is_the_same() {
    let (nest, style) =
        (meadow(1), MeshStyle { occlusion: Occlusion::Cubes, cut_out_leaves: true });
    let mut edits = Edits::default();
    edits.change(
        nest.chunk_path(ChunkPos::new(-2, 1, -2)).unwrap(),
        || Chunk::Uniform(BlockId::LAVA),
        |_| (),
    );
    let before = Opening::new(&nest, ORIGIN, 3, style).unwrap();
    let after = Opening::new(&nest.with_edits(&edits), ChunkPos::new(1, 0, 0), 3, style).unwrap();
    let shared: Vec<_> =
        after.stacks().into_iter().filter(|&stack| after.shares(stack, &before)).collect();
    assert!(shared.len() >= 10, "{}", shared.len());
    assert!(shared.into_iter().all(|stack| after.mesh(stack) == before.mesh(stack)));
}

#[test]
fn a_descent_through_grass_is_still_in_grass_five_hundred_levels_down() {
    let world = world();
    let feet = world.generator().spawn().feet;
    let mut blocks = (0..).map(|step| feet.offset(step / 9, step % 9 - 5, 0));
    let grass = blocks.find(|&at| world.block(at) == named("grass")).unwrap();
    let nest = world.enter(grass).unwrap().descend(500).unwrap();
    assert_eq!((nest.depth(), nest.outside_of(ORIGIN)), (501, Some(named("grass"))));
}
