//! Times our mesher and `block-mesh-bgm`'s AO-safe one on the same chunks of real terrain.
//!
//! Ours also floods light, computes occlusion, packs quads, makes plants and seams, and visits the
//! chunks that turn out empty. The peer gets only chunks with a surface, already copied out.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use block_mesh::ndshape::{ConstShape, ConstShape3u32};
use block_mesh::{MergeVoxel, RIGHT_HANDED_Y_UP_CONFIG, Voxel, VoxelVisibility};
use block_mesh_bgm::{BinaryGreedyQuadsBuffer, binary_greedy_quads_ao_safe};
use blockpath_voxel::mesh::{MeshStyle, Mesher, Occlusion};
use blockpath_voxel::{
    Anchor, BlockId, BlockKind, ColumnPos, Landscape, Level, NodeKey, Patch, Underground,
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

fn main() {
    let (mut mesher, mut buffer) = (Mesher::new(), BinaryGreedyQuadsBuffer::new());
    let (mut ours, mut theirs) = (Duration::ZERO, Duration::ZERO);
    let (mut chunks, mut our_quads, mut their_quads) = (0, 0, 0);
    for seed in 1..=5 {
        let generator = Generator::new(WorldSeed(seed), Arc::new(Recipe::default()));
        for place in 0..256 {
            let column = ColumnPos::new(place % 16 * 512 - 4096, place / 16 * 512 - 4096);
            let stack = NodeKey::stack_over(Anchor::WORLD, Level::BLOCKS, column);
            let patch = generator.generate(Mesher::footprint(stack), Underground::Shallow);
            let start = Instant::now();
            let mesh = black_box(mesher.mesh(stack, &patch, STYLE));
            ours += start.elapsed();
            our_quads += mesh.quads.len();

            for node in mesh.nodes.iter().filter(|node| node.has_surface()) {
                let (voxels, faces) =
                    (padded_chunk(&patch, node.key), &RIGHT_HANDED_Y_UP_CONFIG.faces);
                let start = Instant::now();
                binary_greedy_quads_ao_safe(
                    &voxels,
                    &Padded {},
                    [0; 3],
                    [33; 3],
                    faces,
                    &mut buffer,
                );
                theirs += start.elapsed();
                their_quads += buffer.quads.num_quads();
                chunks += 1;
            }
        }
    }
    for (name, time, quads) in
        [("blockpath", ours, our_quads), ("block-mesh-bgm", theirs, their_quads)]
    {
        let each = time.as_secs_f64() * 1e6 / chunks as f64;
        println!(
            "{name:<16}{each:>8.1} us and {} quads for each of {chunks} surface chunks",
            quads / chunks
        );
    }
}
