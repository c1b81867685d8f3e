//! Times our mesher and `block-mesh-bgm`'s AO-safe one on the same chunks of real terrain.
//!
//! Ours also computes occlusion, packs quads, makes plants and seams, and visits the chunks that
//! turn out empty. It is timed with and without flooding light, which the peer does not do. The
//! peer gets only chunks with a surface, already copied out.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use block_mesh::ndshape::{ConstShape, ConstShape3u32};
use block_mesh::{MergeVoxel, RIGHT_HANDED_Y_UP_CONFIG, Voxel, VoxelVisibility};
use block_mesh_bgm::{BinaryGreedyQuadsBuffer, binary_greedy_quads_ao_safe};
use blockpath_voxel::mesh::{MeshStyle, Mesher, Occlusion};
use blockpath_voxel::{
    Anchor, BlockId, BlockKind, ColumnLook, ColumnPos, Landscape, Level, NodeKey, Patch,
    Underground, Volume,
};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

type Padded = ConstShape3u32<34, 34, 34>;

const STYLE: MeshStyle = MeshStyle { occlusion: Occlusion::Cubes, cut_out_leaves: true };

#[derive(Clone, Copy)]
struct PeerVoxel(BlockId);

impl Voxel for PeerVoxel {
    fn get_visibility(&self) -> VoxelVisibility {
        match self.0 {
            block if block.is_opaque() => VoxelVisibility::Opaque,
            block if block >= BlockId::WATER => VoxelVisibility::Translucent,
            _ => VoxelVisibility::Empty,
        }
    }
}

impl MergeVoxel for PeerVoxel {
    type MergeValue = BlockId;

    fn merge_value(&self) -> BlockId {
        self.0
    }
}

fn padded_chunk(patch: &Patch, chunk: NodeKey) -> Vec<PeerVoxel> {
    let voxel = |index| {
        let place =
            chunk.min_corner() + glam::UVec3::from(Padded::delinearize(index)).as_i64vec3() - 1;
        let block = patch.volume.block(place.into()).expect("the patch has a margin");
        PeerVoxel(if block.kind() == BlockKind::SeaPlant { BlockId::WATER } else { block })
    };
    (0..Padded::SIZE).map(voxel).collect()
}

/// The same voxels as a stack of the next level, at which the mesher floods no light.
fn unlit(patch: &Patch) -> (NodeKey, Patch) {
    let stack = NodeKey::stack_over(Anchor::WORLD, Level(1), ColumnPos::default());
    let inset = Mesher::margin(Level::BLOCKS) - Mesher::margin(stack.level);
    let footprint = Mesher::footprint(stack);
    let mut volume = Volume::new(footprint, patch.volume.heights());
    for (x, z) in footprint.cells() {
        volume.column_mut(x, z).copy_from_slice(patch.volume.column(x + inset, z + inset));
    }
    (stack, Patch { volume, columns: vec![ColumnLook::default(); footprint.area()] })
}

#[derive(Default)]
struct Tally {
    time: Duration,
    quads: usize,
}

impl Tally {
    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = black_box(work());
        self.time += start.elapsed();
        outcome
    }
}

fn main() {
    let (mut mesher, mut buffer) = (Mesher::new(), BinaryGreedyQuadsBuffer::new());
    let [mut lit, mut plain, mut peer] = <[Tally; 3]>::default();
    let mut chunks = 0;
    for seed in 1..=5 {
        let generator = Generator::new(WorldSeed(seed), Arc::new(Recipe::default()));
        for place in 0..256 {
            let column = ColumnPos::new(place % 16 * 512 - 4096, place / 16 * 512 - 4096);
            let stack = NodeKey::stack_over(Anchor::WORLD, Level::BLOCKS, column);
            let patch = generator.generate(Mesher::footprint(stack), Underground::Shallow);
            let mesh = lit.time(|| mesher.mesh(stack, &patch, STYLE));
            lit.quads += mesh.quads.len();

            for node in mesh.nodes.iter().filter(|node| node.has_surface()) {
                let (voxels, faces) =
                    (padded_chunk(&patch, node.key), &RIGHT_HANDED_Y_UP_CONFIG.faces);
                peer.time(|| {
                    binary_greedy_quads_ao_safe(
                        &voxels,
                        &Padded {},
                        [0; 3],
                        [33; 3],
                        faces,
                        &mut buffer,
                    )
                });
                peer.quads += buffer.quads.num_quads();
                chunks += 1;
            }

            let (stack, patch) = unlit(&patch);
            plain.quads += plain.time(|| mesher.mesh(stack, &patch, STYLE)).quads.len();
        }
    }
    let names = ["blockpath, with light", "blockpath", "block-mesh-bgm"];
    for (name, Tally { time, quads }) in names.into_iter().zip([lit, plain, peer]) {
        let each = time.as_secs_f64() * 1e6 / chunks as f64;
        println!(
            "{name:<22}{each:>8.1} us and {} quads for each of {chunks} surface chunks",
            quads / chunks
        );
    }
}
