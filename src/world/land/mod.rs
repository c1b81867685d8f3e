//! The world being shown.

mod airborne;
mod depths;
mod editor;
mod generated;
mod nearby;
mod surroundings;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use bevy::math::{DVec3, I64Vec3};
use bevy::prelude::*;
use blockpath_voxel::edit::{Author, EditedChunk, Edits};
use blockpath_voxel::{
    BlockId, BlockPath, BlockPos, Chunk, ChunkPos, ColumnPos, Landscape, MAX_HEIGHT, Patch,
};
use blockpath_worldgen::framing::Camera;
use blockpath_worldgen::generator::Generator;
use blockpath_worldgen::nest::{Nest, NoInside, Probe};
use blockpath_worldgen::recipe::Recipe;
use blockpath_worldgen::seed::WorldSeed;

pub use self::airborne::{Airborne, AirborneBlock};
pub use self::depths::{SHRINKAGE, outwards};
pub use self::editor::{BlockChanged, Cause, Editor, History};
use self::generated::{Edited, Generated, stack_footprint};
pub use self::nearby::Nearby;
use crate::core::camera::{CEILING, EYE_HEIGHT, Pose};
use crate::core::schedule::GameSystems;

/// Keeps [`Nearby`] loaded and [`History`] in step with the [`Land`], which the app must hold.
pub fn plugin(app: &mut App) {
    let forget = editor::forget.run_if(resource_changed::<Land>);
    app.add_message::<BlockChanged>()
        .init_resource::<History>()
        .init_resource::<Nearby>()
        .configure_sets(Update, LandSystems.in_set(GameSystems::Load))
        .add_systems(Update, (forget, nearby::load_chunks).in_set(LandSystems));
}

/// The part of [`GameSystems::Load`] in which [`Nearby`] takes in chunks.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LandSystems;

/// The world being shown. Replacing this resource redraws the world in place.
#[derive(Resource, Clone)]
pub struct Land {
    /// What makes its blocks.
    pub generator: Arc<Generator>,
    /// What has been changed in it.
    pub edits: Edits,
    generated: Arc<Generated>,
    /// The depth that the player is at. Positions of blocks and chunks count in it.
    nest: Nest,
}

impl Land {
    /// The world of a seed and a valid recipe.
    pub fn new(seed: WorldSeed, recipe: Arc<Recipe>) -> Self {
        let generator = Arc::new(Generator::new(seed, recipe));
        let generated = Arc::new(Generated::new(generator.clone()));
        Self { nest: Nest::world(generator.clone()), generator, edits: Edits::default(), generated }
    }

    /// The same land for a player inside the block at `path`, or with none, at full size.
    pub fn inside(&self, path: Option<&BlockPath>) -> Result<Self, NoInside> {
        let world = self.edited_nest().top();
        Ok(self.at_depth_of(path.map_or(Ok(world.clone()), |path| world.open(path))?))
    }

    /// The same land for a player in `nest`, which must come from [`Land::edited_nest`].
    #[must_use]
    pub fn at_depth_of(&self, nest: Nest) -> Self {
        Self { nest, ..self.clone() }
    }

    /// How many times the player has shrunk.
    pub fn depth(&self) -> usize {
        self.nest.depth()
    }

    /// Where the player's depth lies. Its blocks may lack the latest edits.
    pub fn nest(&self) -> &Nest {
        &self.nest
    }

    /// The player's depth, with every edit.
    pub fn edited_nest(&self) -> Nest {
        self.nest.with_edits(&self.edits)
    }

    /// The same world with its blocks from `source`, as on a test's stage.
    #[must_use]
    pub fn with_source(self, source: Arc<dyn Landscape>) -> Self {
        Self { generated: Arc::new(Generated::new(source)), ..self }
    }

    /// The same world as it was generated.
    #[must_use]
    pub fn unedited(&self) -> Self {
        self.with_edits(Edits::default())
    }

    /// The same land with other edits, which may change what the player is inside of.
    #[must_use]
    pub fn with_edits(&self, edits: Edits) -> Self {
        if edits.is_same(&self.edits) {
            return self.clone();
        }
        let edited = Self { edits, ..self.clone() };
        edited.inside(self.nest.path().as_ref()).expect("a nest's path names a block")
    }

    /// The same land for a player of full size.
    #[must_use]
    pub fn at_full_size(&self) -> Self {
        self.at_depth_of(self.nest.top())
    }

    /// Whether it is the world of this seed and recipe.
    pub fn is_from(&self, seed: WorldSeed, recipe: &Recipe) -> bool {
        self.generator.seed() == seed && **self.generator.recipe() == *recipe
    }

    /// Whether both have one seed and one recipe, and so can have the same edits.
    pub fn is_like(&self, other: &Self) -> bool {
        self.is_from(other.generator.seed(), other.generator.recipe())
    }

    /// Whether both have one generator, and a player inside the same block.
    pub fn has_place_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.generator, &other.generator)
            && self.nest.offset_to(&other.nest) == Some(I64Vec3::ZERO)
    }

    /// A seed drawn at random, short enough to read out.
    pub fn random_seed() -> WorldSeed {
        WorldSeed(rand::random_range(0..1_000_000_000))
    }

    /// The source of the world's own voxels, at any depth, with the edits made so far.
    pub fn landscape(&self) -> Arc<dyn Landscape> {
        Arc::new(Edited { generated: self.generated.clone(), edits: self.edits.clone() })
    }

    /// The heights that hold blocks.
    pub fn heights(&self) -> Range<i64> {
        if self.depth() == 0 { 0..MAX_HEIGHT } else { -CEILING as i64..CEILING as i64 }
    }

    /// The path that a chunk's edits are kept under, unless it lies outside the world.
    pub fn path_of(&self, chunk: ChunkPos) -> Option<BlockPath> {
        self.nest.chunk_path(chunk)
    }

    /// The path of a block, unless it lies outside the world.
    pub fn path_of_block(&self, block: BlockPos) -> Option<BlockPath> {
        Some(self.path_of(block.chunk())?.child(block.local()))
    }

    /// A camera at the player's depth, in the world's own coordinates.
    pub fn in_world(&self, pose: Pose) -> Pose {
        Pose { eye: self.nest.in_world(pose.eye), ..pose }
    }

    /// A chunk as it was generated. This may take milliseconds: systems read [`Nearby`] instead.
    pub fn generated_chunk(&self, chunk: ChunkPos) -> Chunk {
        let min = chunk.min_block();
        if self.depth() > 0 {
            let in_world = self.nest.in_world(I64Vec3::from(min).as_dvec3());
            let is_under_all = min.y < self.heights().start || in_world.y < 0.0;
            return if is_under_all {
                Chunk::Uniform(BlockId::STONE)
            } else {
                self.nest.generated(chunk)
            };
        }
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

    /// Reads blocks along a line, fetching a chunk only on coming into it.
    pub fn reader(&self) -> impl FnMut(BlockPos) -> BlockId {
        let mut last: Option<(ChunkPos, Chunk)> = None;
        move |at| {
            last.take_if(|(chunk, _)| *chunk != at.chunk());
            last.get_or_insert_with(|| (at.chunk(), self.chunk(at.chunk()))).1.get(at.local())
        }
    }

    /// Changes a block and returns what was there, unless it lies outside the world. Systems use
    /// [`Editor`], which also tells the rest of the game.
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
        if self.depth() > 0 {
            let Camera { eye, yaw, pitch } = Probe::new(&self.edited_nest()).viewpoint();
            return Pose { eye, yaw, pitch, ..Pose::default() };
        }
        let spawn = self.generator.spawn();
        let eye = I64Vec3::from(spawn.feet).as_dvec3() + DVec3::new(0.5, EYE_HEIGHT, 0.5);
        Pose { eye, yaw: spawn.yaw, pitch: spawn.pitch, ..Pose::default() }
    }

    /// The height of the ground, or of the water over it.
    pub fn ground_height(&self, column: ColumnPos) -> f64 {
        let column = self.generator.column_at(column);
        column.height.max(column.water.into()).into()
    }
}
