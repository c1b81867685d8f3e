//! The world being shown.

mod generated;
pub mod nearby;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::Resource;
use blockpath_voxel::edit::{Author, EditedChunk, Edits};
use blockpath_voxel::{
    BlockId, BlockPath, BlockPos, Chunk, ChunkPos, ColumnPos, Footprint, Landscape, MAX_HEIGHT,
    Patch,
};
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

use self::generated::{Edited, Generated, stack_footprint};
pub use self::nearby::Nearby;
use crate::camera::{EYE_HEIGHT, Pose};
use crate::render::Dive;

/// The world being shown. Replacing this resource redraws the world in place.
#[derive(Resource, Clone)]
pub struct Land {
    /// What makes its blocks.
    pub generator: Arc<Generator>,
    /// What has been changed in it.
    pub edits: Edits,
    generated: Arc<Generated>,
}

/// What a camera is in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surroundings {
    /// Whether it is under the ground.
    pub underground: bool,
    /// The water over it.
    pub dive: Option<Dive>,
}

impl Land {
    /// The world of a seed and a valid recipe.
    pub fn new(seed: WorldSeed, recipe: Arc<Recipe>) -> Self {
        let generator = Arc::new(Generator::new(seed, recipe));
        let generated = Arc::new(Generated::new(generator.clone()));
        Self { generator, edits: Edits::default(), generated }
    }

    /// The same world with its blocks from `source`, as on a test's stage.
    #[must_use]
    pub fn with_source(self, source: Arc<dyn Landscape>) -> Self {
        Self { generated: Arc::new(Generated::new(source)), ..self }
    }

    /// A seed drawn at random, short enough to read out.
    pub fn random_seed() -> WorldSeed {
        WorldSeed(rand::random_range(0..1_000_000_000))
    }

    /// The source of its voxels, with the edits made so far.
    pub fn landscape(&self) -> Arc<dyn Landscape> {
        Arc::new(Edited { generated: self.generated.clone(), edits: self.edits.clone() })
    }

    /// The heights that hold blocks.
    pub fn heights(&self) -> Range<i64> {
        0..MAX_HEIGHT
    }

    /// The path that a chunk's edits are kept under, unless it lies outside the world.
    pub fn path_of(&self, chunk: ChunkPos) -> Option<BlockPath> {
        BlockPath::of_chunk(chunk)
    }

    /// A chunk as it was generated. This may take milliseconds: systems read [`Nearby`] instead.
    pub fn generated_chunk(&self, chunk: ChunkPos) -> Chunk {
        let min = chunk.min_block();
        if self.path_of(chunk).is_none() {
            return Chunk::Uniform(if min.y < 0 { BlockId::STONE } else { BlockId::AIR });
        }
        let cut = |stack: &Patch| Chunk::cut_from(&stack.volume, chunk);
        self.generated.read(stack_footprint(min.column()), cut).expect("a stack covers its chunks")
    }

    /// A chunk, if it has been edited.
    pub fn edited_chunk(&self, chunk: ChunkPos) -> Option<Cow<'_, EditedChunk>> {
        self.edits.get(self.path_of(chunk)?)
    }

    /// A chunk as it is now. It costs what [`Land::generated_chunk`] does.
    pub fn chunk(&self, chunk: ChunkPos) -> Chunk {
        self.edited_chunk(chunk)
            .map_or_else(|| self.generated_chunk(chunk), |it| it.blocks().clone())
    }

    /// A block as it is now. It costs a whole [`Land::chunk`].
    pub fn block(&self, position: BlockPos) -> BlockId {
        self.chunk(position.chunk()).get(position.local())
    }

    /// Changes a block and returns what was there, unless it lies outside the world. Systems use
    /// [`Editor`](crate::building::Editor), which also tells the rest of the game.
    pub fn set(
        &mut self,
        at: BlockPos,
        block: BlockId,
        author: Author,
    ) -> Option<(BlockId, Author)> {
        let path = self.path_of(at.chunk())?;
        let mut edits = std::mem::take(&mut self.edits);
        let generated = || self.generated_chunk(at.chunk());
        let before = edits.change(path, generated, |chunk| chunk.set(at.local(), block, author));
        self.edits = edits;
        before
    }

    /// A safe place to start, with a fine view.
    pub fn spawn(&self) -> Pose {
        let spawn = self.generator.spawn();
        let eye = I64Vec3::from(spawn.feet).as_dvec3() + DVec3::new(0.5, EYE_HEIGHT, 0.5);
        Pose { eye, yaw: spawn.yaw, pitch: spawn.pitch, ..Pose::default() }
    }

    /// The height of the ground, or of the water over it.
    pub fn ground_height(&self, column: ColumnPos) -> f64 {
        let column = self.generator.ground(Footprint::of_blocks(column, 1, 1)).columns[0];
        column.height.max(column.water.into()).into()
    }

    /// What a camera at `eye` is in.
    pub fn surroundings(&self, eye: DVec3) -> Surroundings {
        let footprint = Footprint::of_blocks(BlockPos::containing(eye).column(), 1, 1);
        let column = self.generator.ground(footprint).columns[0];
        let underground = eye.y < f64::from(column.height) - 1.0;
        let dive = Dive {
            surface: f32::from(column.water) - Dive::SURFACE_DROP,
            color: column.water_color,
        };
        let submerged = !underground && eye.y < f64::from(dive.surface);
        Surroundings { underground, dive: submerged.then_some(dive) }
    }
}
