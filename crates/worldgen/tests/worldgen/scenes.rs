//! Pieces of worlds for the tests of plants and caves to look through.

use std::sync::{Arc, LazyLock};

use blockpath_voxel::{
    BlockId, ColumnPos, Footprint, Landscape, Level, Underground, Volume, WORLD_LIMIT,
};
use blockpath_worldgen::find::find;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::ground::Ground;

use crate::world;

/// The side of a scene, in blocks.
pub const SIDE: usize = 96;

/// A square of one biome, from bedrock to sky.
pub struct Scene {
    pub name: String,
    pub generator: Arc<Generator>,
    pub ground: Ground,
    pub volume: Volume,
}

/// Every biome of three worlds: round the origin, at negative coordinates, and near the edge.
pub static SCENES: LazyLock<Vec<Scene>> = LazyLock::new(|| {
    let scenes_of = |(seed, near): (u64, i64)| {
        let generator = Arc::new(world(seed));
        let names: Vec<_> = generator.recipe().biomes.iter().map(|it| it.0.to_owned()).collect();
        names.into_iter().map(move |name| {
            let footprint = square_in(&generator, &name, ColumnPos::new(near, near), SIDE);
            Scene {
                name: format!("{name} of seed {seed}"),
                ground: generator.ground(footprint),
                volume: generator.generate(footprint, Underground::Whole).volume,
                generator: generator.clone(),
            }
        })
    };
    [(1, 0), (2, -70_000), (3, WORLD_LIMIT - 200_000)].into_iter().flat_map(scenes_of).collect()
});

/// A square of blocks round the nearest place inside a biome, with its corner on a chunk's.
pub fn square_in(generator: &Generator, biome: &str, near: ColumnPos, side: usize) -> Footprint {
    let biome = generator.recipe().biome_named(biome).unwrap();
    let half = side as i64 / 2;
    let corner = find(generator, biome, near).unwrap().offset(-half, 0, -half).chunk().min_block();
    Footprint::of_blocks(corner.column(), side, side)
}

/// The same land as a footprint of blocks, at another level.
pub fn at_level(blocks: Footprint, level: i32) -> Footprint {
    let (width, depth) = (blocks.width >> level, blocks.depth >> level);
    Footprint { level: Level(level), width, depth, ..blocks }
}

/// Every voxel of the columns that have a neighbour on each side, as `(x, y, z, block)`.
pub fn inner_voxels(volume: &Volume) -> impl Iterator<Item = (usize, i32, usize, BlockId)> {
    let Footprint { width, depth, .. } = volume.footprint();
    let inner = move |&(x, z): &(usize, usize)| x > 0 && z > 0 && x + 1 < width && z + 1 < depth;
    volume.footprint().cells().filter(inner).flat_map(move |(x, z)| {
        volume.heights().zip(volume.column(x, z)).map(move |(y, &block)| (x, y, z, block))
    })
}

/// The four voxels beside one, and the one below it.
pub fn beside_and_below(volume: &Volume, x: usize, y: i32, z: usize) -> [BlockId; 5] {
    [(x - 1, y, z), (x + 1, y, z), (x, y, z - 1), (x, y, z + 1), (x, y - 1, z)]
        .map(|(x, y, z)| volume.voxel(x, y, z))
}
