//! One depth of the worlds inside blocks, around one path.

mod lineage;
mod opening;
mod probe;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use blockpath_voxel::edit::{Edits, Siblings};
use blockpath_voxel::{
    Anchor, BlockId, BlockPath, BlockPos, CHUNK_SIDE, Chunk, ChunkPos, ColumnPos, Footprint,
    Landscape, LocalPos, MAX_HEIGHT, Underground, WORLD_LIMIT,
};
use glam::{DVec3, I64Vec3, IVec2, IVec3};

use self::lineage::{Lineage, anchor_of};
pub use self::opening::{AnchorLand, Opening};
pub use self::probe::Probe;
use crate::cache::Cache;
use crate::generator::Generator;
use crate::inside::Insides;
use crate::inside::brush::Window;
use crate::inside::neighbourhood::{Neighbourhood, cells, index};
use crate::seed::{PathSeed, Seeds, Stage};

/// The most levels that a player can shrink by.
pub const MAX_DEPTH: usize = 100_000;
/// A nest remembers its parent's blocks this far round its anchor. That is enough to open the
/// anchor's neighbours, and so to give its own child the same, without asking any further up.
const KEPT: i32 = 2;
/// How many insides are cached, at 32 KB or less each.
const CACHED_INSIDES: usize = 2048;
/// How many stacks of the world's own chunks are cached, at 1 MB or less each.
const CACHED_STACKS: usize = 32;

/// Why a path cannot be gone into.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoInside {
    /// It names a region or a chunk.
    #[error(
        "the path stops at step {0}, short of a block, which takes two, as in 12/3.2.17/5.30.1"
    )]
    Short(usize),
    /// It goes down this many levels.
    #[error("the path goes {0} levels deep, but the limit is {MAX_DEPTH}")]
    Deep(usize),
    /// The block lies over or under the world, or beyond its edge.
    #[error("there are no blocks outside the world")]
    Outside,
}

/// The blocks at one depth. Depth 0 is the world, with its own coordinates. Deeper down they count
/// from the corner of the *anchor*: the block, one depth up, that was gone into.
///
/// It reaches as far as the world does, and is cheap to clone.
///
/// ```
/// # use std::sync::Arc;
/// # use blockpath_worldgen::{generator::Generator, nest::*, seed::WorldSeed};
/// use blockpath_voxel::BlockPos;
///
/// let generator = Arc::new(Generator::new(WorldSeed(1), Arc::default()));
/// let world = Nest::world(generator);
/// let bedrock = world.enter(BlockPos::new(5, 0, 7))?;
/// assert_eq!(bedrock.path().unwrap().to_string(), "0/0.0.0/5.0.7");
/// let deeper = bedrock.enter(BlockPos::new(-1, 2, 3))?;
/// assert_eq!(deeper.path().unwrap().to_string(), "0/0.0.0/4.0.7/31.2.3");
/// # Ok::<(), NoInside>(())
/// ```
#[derive(Clone)]
pub struct Nest {
    source: Arc<Source>,
    /// By the name of their parent, so that finding one never reads a path.
    edits: Arc<HashMap<Anchor, Arc<Siblings>>>,
    link: Option<Arc<Link>>,
}

/// What all nests of one world share. Its caches hold nothing that an edit can make stale.
struct Source {
    generator: Arc<Generator>,
    seeds: Seeds,
    insides: Insides,
    opened: Cache<(Anchor, [BlockId; 27]), Chunk>,
    stacks: Cache<ColumnPos, Arc<[Chunk]>>,
}

/// What ties a depth to the one above.
struct Link {
    parent: Option<Arc<Link>>,
    depth: usize,
    name: Anchor,
    /// Roughly where the anchor's corner is in the world, and the size there of a block in it.
    placement: (DVec3, f64),
    /// In the parent's coordinates. Unless that is the world, it lies in the chunk at the origin.
    anchor: BlockPos,
    /// The parent's blocks within [`KEPT`] of the anchor.
    blocks: Box<[BlockId]>,
    /// The parent's chunks that hold them.
    lineages: Box<[(ChunkPos, Option<Lineage>)]>,
}

impl Drop for Link {
    /// Lets go of the chain in a loop. The usual way would nest a call for each level.
    fn drop(&mut self) {
        let mut next = self.parent.take();
        while let Some(mut link) = next.and_then(Arc::into_inner) {
            next = link.parent.take();
        }
    }
}

fn shifted(block: BlockPos, by: IVec3) -> BlockPos {
    (I64Vec3::from(block) + by.as_i64vec3()).into()
}

impl Nest {
    /// The world itself, at depth 0.
    pub fn world(generator: Arc<Generator>) -> Self {
        let source = Source {
            seeds: Seeds::new(generator.seed(), &generator.recipe().seeds, Stage::Land),
            insides: Insides::new(&generator.recipe().insides),
            opened: Cache::new(CACHED_INSIDES),
            stacks: Cache::new(CACHED_STACKS),
            generator,
        };
        Self { source: Arc::new(source), edits: Arc::default(), link: None }
    }

    /// The same place with other edits. They must differ only at this depth or further down.
    #[must_use]
    pub fn with_edits(&self, edits: &Edits) -> Self {
        let named = edits.families().map(|(parent, chunks)| (anchor_of(parent), chunks.clone()));
        Self { edits: Arc::new(named.collect()), ..self.clone() }
    }

    /// The generator of its world.
    pub fn generator(&self) -> &Arc<Generator> {
        &self.source.generator
    }

    /// How many times 32 its blocks are smaller than the world's.
    pub fn depth(&self) -> usize {
        self.link.as_ref().map_or(0, |link| link.depth)
    }

    /// The nest one depth up, and the anchor's place in it. The world has none.
    pub fn parent(&self) -> Option<(Self, BlockPos)> {
        let link = self.link.as_ref()?;
        Some((Self { link: link.parent.clone(), ..self.clone() }, link.anchor))
    }

    /// The world that it lies in.
    #[must_use]
    pub fn top(&self) -> Self {
        Self { link: None, ..self.clone() }
    }

    /// The path of the anchor. The world has none.
    pub fn path(&self) -> Option<BlockPath> {
        let links = std::iter::successors(self.link.as_deref(), |link| link.parent.as_deref());
        let mut anchors: Vec<BlockPos> = links.map(|link| link.anchor).collect();
        let top = BlockPath::of_block(anchors.pop()?)?;
        Some(anchors.into_iter().rev().fold(top, |path, anchor| path.child(anchor.local())))
    }

    /// The path of one of its chunks, unless that lies outside the world.
    pub fn chunk_path(&self, chunk: ChunkPos) -> Option<BlockPath> {
        match self.link {
            Some(_) => self.path()?.nearby(chunk.x, chunk.y, chunk.z),
            None => BlockPath::of_chunk(chunk),
        }
    }

    /// Where a point is in the world's own coordinates, as nearly as they can say.
    pub fn in_world(&self, point: DVec3) -> DVec3 {
        let (corner, size) = self.placement();
        corner + point * size
    }

    fn placement(&self) -> (DVec3, f64) {
        self.link.as_ref().map_or((DVec3::ZERO, 1.0), |link| link.placement)
    }

    /// The chunk of this nest that is the anchor of `other`, if that is as deep and in range.
    pub fn offset_to(&self, other: &Self) -> Option<I64Vec3> {
        let (mut own, mut other) = (self.link.as_deref(), other.link.as_deref());
        let mut gaps = Vec::new();
        while own.map(|link| link.name) != other.map(|link| link.name) {
            let (near, far) = own.zip(other)?;
            gaps.push(I64Vec3::from(far.anchor) - I64Vec3::from(near.anchor));
            (own, other) = (near.parent.as_deref(), far.parent.as_deref());
        }
        gaps.into_iter().rev().try_fold(I64Vec3::ZERO, |offset, gap| {
            Some(offset * CHUNK_SIDE + gap).filter(|it| it.abs().max_element() <= WORLD_LIMIT)
        })
    }

    /// Whether a path names a block that can be gone into.
    pub fn check(path: &BlockPath) -> Result<BlockPos, NoInside> {
        let block = path.block().ok_or(NoInside::Short(path.depth()))?;
        let depth = path.depth() + 1 - BlockPath::BLOCK_DEPTH;
        if depth > MAX_DEPTH { Err(NoInside::Deep(depth)) } else { Ok(block) }
    }

    /// The nest of the same world whose anchor is `path`.
    pub fn open(&self, path: &BlockPath) -> Result<Self, NoInside> {
        let first = self.top().child(Self::check(path)?);
        let steps = path.steps()[BlockPath::BLOCK_DEPTH..].iter();
        Ok(steps.fold(first, |nest, &LocalPos { x, y, z }| {
            nest.child(BlockPos::new(x.into(), y.into(), z.into()))
        }))
    }

    /// The nest one depth down whose anchor is one of this nest's blocks.
    pub fn enter(&self, block: BlockPos) -> Result<Self, NoInside> {
        if self.depth() >= MAX_DEPTH {
            return Err(NoInside::Deep(self.depth() + 1));
        }
        // Carries upwards until the block lies in an anchor that can stay.
        let (mut nest, mut block, mut steps) = (self.clone(), block, Vec::new());
        while block.chunk() != ChunkPos::default()
            && let Some((parent, anchor)) = nest.parent()
        {
            let (ChunkPos { x, y, z }, step) = (block.chunk(), I64Vec3::from(block));
            steps.push(step.rem_euclid(I64Vec3::splat(CHUNK_SIDE)).into());
            (nest, block) = (parent, anchor.offset(x, y, z));
        }
        nest.lineage(block.chunk()).ok_or(NoInside::Outside)?;
        Ok(steps.into_iter().rev().fold(nest.child(block), |nest, step| nest.child(step)))
    }

    fn child(&self, anchor: BlockPos) -> Self {
        let [min, max] = [-KEPT, KEPT].map(|reach| shifted(anchor, IVec3::splat(reach)));
        let blocks = self.read(anchor, KEPT, |chunk| {
            let corner = chunk.min_block();
            let within =
                |at: BlockPos| IVec2::new((at.x - corner.x) as i32, (at.z - corner.z) as i32);
            let whole = Window::WHOLE;
            self.part(
                chunk,
                Window { min: within(min).max(whole.min), max: within(max).min(whole.max) },
            )
        });
        let mut chunks: Vec<_> =
            cells(1).map(|cell| shifted(anchor, cell * KEPT).chunk()).collect();
        chunks.sort_unstable();
        chunks.dedup();
        let lineages = chunks.into_iter().map(|chunk| (chunk, self.lineage(chunk))).collect();
        let (parent, depth) = (self.link.clone(), self.depth() + 1);
        let name = self.lineage(anchor.chunk()).map(|chunk| chunk.child(anchor.local()).name);
        let corner = self.in_world(I64Vec3::from(anchor).as_dvec3());
        let placement = (corner, self.placement().1 / CHUNK_SIDE as f64);
        let name = name.unwrap_or_default();
        let link = Link { parent, depth, name, placement, anchor, blocks: blocks.into(), lineages };
        Self { link: Some(Arc::new(link)), ..self.clone() }
    }

    /// One block.
    pub fn block(&self, block: BlockPos) -> BlockId {
        self.chunk(block.chunk()).get(block.local())
    }

    /// One chunk, as edited or else as generated. Outside the world there is air.
    pub fn chunk(&self, chunk: ChunkPos) -> Chunk {
        self.part(chunk, Window::WHOLE)
    }

    /// The block, one depth up, that a chunk is the inside of. The world's chunks have none.
    pub fn outside_of(&self, chunk: ChunkPos) -> Option<BlockId> {
        Some(self.blocks_around(self.link.as_ref()?, chunk, 0)[0])
    }

    /// One chunk as it is generated, whether or not it has been edited itself.
    pub fn generated(&self, chunk: ChunkPos) -> Chunk {
        self.generate(chunk, Window::WHOLE, None)
    }

    /// [`Nest::chunk`], for a caller that has the blocks round the chunk's outside at hand.
    fn opened(&self, chunk: ChunkPos, around: [BlockId; 27]) -> Chunk {
        self.edited(chunk).unwrap_or_else(|| self.generate(chunk, Window::WHOLE, Some(around)))
    }

    /// A chunk that is right at least in the columns of `window`.
    fn part(&self, chunk: ChunkPos, window: Window) -> Chunk {
        self.edited(chunk).unwrap_or_else(|| self.generate(chunk, window, None))
    }

    fn edited(&self, chunk: ChunkPos) -> Option<Chunk> {
        let (parent, step) = self.lineage(chunk)?.origin;
        Some(self.edits.get(&parent)?.get(&step)?.open()?.blocks().clone())
    }

    fn generate(&self, chunk: ChunkPos, window: Window, around: Option<[BlockId; 27]>) -> Chunk {
        let Some(lineage) = self.lineage(chunk) else { return Chunk::Uniform(BlockId::AIR) };
        let Some(link) = &self.link else { return self.source.world_chunk(chunk) };
        let fetch = || self.blocks_around(link, chunk, 1).try_into().expect("three cubed is 27");
        let key @ (_, blocks) = (lineage.name, around.unwrap_or_else(fetch));
        if blocks == [BlockId::AIR; 27] {
            return Chunk::Uniform(BlockId::AIR);
        }
        let generate = || self.source.insides.generate(&self.neighbourhood(chunk, blocks), window);
        if window == Window::WHOLE {
            self.source.opened.get_or_make(key, generate)
        } else {
            self.source.opened.get(key).unwrap_or_else(generate)
        }
    }

    fn neighbourhood(&self, chunk: ChunkPos, blocks: [BlockId; 27]) -> Neighbourhood {
        let mut neighbourhood =
            Neighbourhood { blocks, seeds: [PathSeed(0); 27], columns: [PathSeed(0); 27] };
        for (at, cell) in cells(1).map(|cell| cell.as_i64vec3()).enumerate() {
            let nearby = ChunkPos::new(chunk.x + cell.x, chunk.y + cell.y, chunk.z + cell.z);
            if let Some(lineage) = self.lineage(nearby) {
                (neighbourhood.seeds[at], neighbourhood.columns[at]) =
                    (lineage.full.seed(), lineage.column.seed());
            }
        }
        neighbourhood
    }

    /// The parent's blocks within `reach` of the one that `chunk` is the inside of.
    ///
    /// Distances shrink 32 times at each step up, so this soon ends among blocks that are kept.
    fn blocks_around(
        &self,
        link: &Link,
        ChunkPos { x, y, z }: ChunkPos,
        reach: i32,
    ) -> Vec<BlockId> {
        let offset = I64Vec3::new(x, y, z);
        if offset.abs().max_element() <= i64::from(KEPT - reach) {
            let kept = |cell| link.blocks[index(offset.as_ivec3() + cell, KEPT)];
            return cells(reach).map(kept).collect();
        }
        let parent = Self { link: link.parent.clone(), ..self.clone() };
        parent.cube(link.anchor.offset(x, y, z), reach)
    }

    /// The blocks within `reach` of `centre`.
    fn cube(&self, centre: BlockPos, reach: i32) -> Vec<BlockId> {
        self.read(centre, reach, |chunk| self.chunk(chunk))
    }

    /// The same, fetching each chunk once.
    fn read(
        &self,
        centre: BlockPos,
        reach: i32,
        fetch: impl Fn(ChunkPos) -> Chunk,
    ) -> Vec<BlockId> {
        let mut chunks: Vec<(ChunkPos, Chunk)> = Vec::new();
        let block = |block: BlockPos| {
            let at = chunks.iter().position(|(at, _)| *at == block.chunk()).unwrap_or_else(|| {
                chunks.push((block.chunk(), fetch(block.chunk())));
                chunks.len() - 1
            });
            chunks[at].1.get(block.local())
        };
        cells(reach).map(|cell| shifted(centre, cell)).map(block).collect()
    }

    fn lineage(&self, chunk: ChunkPos) -> Option<Lineage> {
        self.source.lineage(self.link.as_deref(), chunk)
    }
}

impl Source {
    fn lineage(&self, link: Option<&Link>, chunk: ChunkPos) -> Option<Lineage> {
        let Some(link) = link else {
            return Lineage::of_chunk(chunk, &self.seeds);
        };
        let block = link.anchor.offset(chunk.x, chunk.y, chunk.z);
        let parent = match link.lineages.iter().find(|(at, _)| *at == block.chunk()) {
            Some((_, kept)) => *kept,
            None => self.lineage(link.parent.as_deref(), block.chunk()),
        };
        Some(parent?.child(block.local()))
    }

    fn world_chunk(&self, chunk: ChunkPos) -> Chunk {
        let (corner, side) = (chunk.min_block().column(), CHUNK_SIDE as usize);
        let stack = self.stacks.get_or_make(corner, || {
            let footprint = Footprint::of_blocks(corner, side, side);
            let volume = self.generator.generate(footprint, Underground::Whole).volume;
            let cut = |y| Chunk::cut_from(&volume, ChunkPos { y, ..chunk });
            (0..MAX_HEIGHT / CHUNK_SIDE).filter_map(cut).collect()
        });
        stack[chunk.y as usize].clone()
    }
}
