//! A box of opened blocks, ready to be meshed and drawn in place of their outsides.
//!
//! The box lies in a shell of plain cubes. The level above draws those, but has no faces between
//! two solid blocks, so the box supplies the ones that opening a block lays bare.

use std::sync::LazyLock;

use blockpath_voxel::mesh::{MeshStyle, Part};
use blockpath_voxel::stream::{BuiltStack, Job};
use blockpath_voxel::{
    Anchor, BlockId, BlockKind, BlockPos, CHUNK_SIDE, Chunk, ChunkPos, ColumnLook, Footprint,
    Landscape, Level, LocalPos, NodeKey, Patch, Underground, Volume,
};
use glam::{DVec3, I64Vec3, IVec3};
use rayon::prelude::*;

use super::Nest;
use crate::geometry::last_column;
use crate::inside::body::WATERLINE;
use crate::inside::neighbourhood::{cells, index};

/// The box reaches no further than this up and down, in chunks.
const MOST_RISE: i32 = 4;
/// Blocks with only solids round them stay closed beyond this many chunks from a middle that is in
/// the open, and from one that is buried itself.
const BURIED_REACH: [i32; 2] = [1, 3];
/// How many levels up a roof still darkens a place.
const SHADING_LEVELS: usize = 3;

/// Water that has air over it.
static SURFACE: LazyLock<Chunk> = LazyLock::new(|| {
    let block = |y| if (y as f32) < WATERLINE { BlockId::WATER } else { BlockId::AIR };
    Chunk::from_columns(|_, _| std::array::from_fn(block))
});

/// The chunks of a nest round a middle one. As land it has the nest's x and z, its heights count
/// from [`Opening::floor`], and it has only level 0.
pub struct Opening {
    /// The chunk in the middle.
    pub middle: ChunkPos,
    /// How many chunks are opened beyond it, along each axis.
    reach: IVec3,
    style: MeshStyle,
    /// The colours of its grass and water.
    pub look: ColumnLook,
    /// Whether it lies in a cave, with no sky over it.
    pub is_roofed: bool,
    /// The box, its shell and a roof, stack by stack.
    cells: Vec<Cell>,
}

#[derive(PartialEq)]
struct Cell {
    chunk: Chunk,
    in_box: bool,
    /// Whether, one level up, it hides the faces beside it.
    hides: bool,
}

/// The inside of a nest's anchor alone, as land from 0 to 31 along each axis.
pub struct AnchorLand(pub Nest);

impl Opening {
    /// Generates the chunks within `radius` of `middle`, unless the nest is the world itself.
    pub fn new(nest: &Nest, middle: ChunkPos, radius: i32, style: MeshStyle) -> Option<Self> {
        let reach = IVec3::new(radius, radius.min(MOST_RISE), radius);
        let (parent, anchor) = nest.parent()?;
        let centre = anchor.offset(middle.x, middle.y, middle.z);
        let outsides = parent.cube(centre, radius + 2);
        let outside = |cell| outsides[index(cell, radius + 2)];
        let is_buried = |cell: IVec3| cells(1).all(|step| outside(cell + step).is_opaque());
        let buried_reach = BURIED_REACH[usize::from(is_buried(IVec3::ZERO))];
        // Light falls from the top of a stack, so a box in a cave needs a roof.
        let corners = [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)].map(|(x, z)| (3 * x, 3 * z));
        let is_roofed = corners.iter().all(|&(x, z)| parent.is_covered(centre.offset(x, 0, z)));

        let cell = |at: IVec3| {
            let block = outside(at);
            let hides =
                block.is_opaque() || block.kind() == BlockKind::Leaves && !style.cut_out_leaves;
            let in_box = at.abs().cmple(reach).all();
            let chunk = if at.y > reach.y + 1 {
                Chunk::Uniform(if is_roofed { BlockId::STONE } else { BlockId::AIR })
            } else if in_box && (at.abs().max_element() <= buried_reach || !is_buried(at)) {
                let mut around = cells(1).map(|step| outside(at + step));
                let around = std::array::from_fn(|_| around.next().unwrap_or_default());
                nest.opened(middle.offset(at.x.into(), at.y.into(), at.z.into()), around)
            } else if !block.is_wet() {
                Chunk::Uniform(if hides { block } else { BlockId::AIR })
            } else if outside(at + IVec3::Y).is_wet() {
                Chunk::Uniform(BlockId::WATER)
            } else {
                SURFACE.clone()
            };
            Cell { chunk, in_box, hides }
        };
        let size = size_of_box(reach);
        let place = |at: i32| IVec3::new(at / size.y % size.x, at % size.y, at / size.y / size.x);
        let places = (0..size.element_product()).into_par_iter().map(|at| place(at) - reach - 1);
        Some(Self {
            middle,
            reach,
            style,
            look: nest.look(),
            is_roofed,
            cells: places.map(cell).collect(),
        })
    }

    /// The lowest and the highest corner of the opened box, in chunks.
    pub fn corners(&self) -> [I64Vec3; 2] {
        let ChunkPos { x, y, z } = self.middle;
        [-self.reach, self.reach + 1].map(|reach| I64Vec3::new(x, y, z) + reach.as_i64vec3())
    }

    /// The height in the nest that is 0 in this land.
    pub fn floor(&self) -> i64 {
        self.first().y * CHUNK_SIDE
    }

    /// A block of the nest, as it is drawn. Over and under the shell there is air.
    pub fn block(&self, block: BlockPos) -> BlockId {
        let ChunkPos { x, y, z } = block.chunk();
        let cell = usize::try_from(y - self.first().y).ok().and_then(|y| self.stack(x, z).get(y));
        cell.map_or(BlockId::AIR, |cell| cell.chunk.get(block.local()))
    }

    /// The stacks that show it.
    pub fn stacks(&self) -> Vec<NodeKey> {
        let (first, size) = (self.first(), size_of_box(self.reach).as_i64vec3());
        let stack = |at: i64| NodeKey {
            anchor: Anchor::WORLD,
            level: Level::BLOCKS,
            offset: I64Vec3::new(first.x + at % size.x, 0, first.z + at / size.x),
        };
        (0..size.x * size.z).map(stack).collect()
    }

    /// Whether a stack has the same mesh in another opening with the same origin.
    pub fn shares(&self, stack: NodeKey, other: &Self) -> bool {
        let is_same = |step: IVec3| {
            let at = stack.offset + step.as_i64vec3();
            self.stack(at.x, at.z) == other.stack(at.x, at.z)
        };
        (self.floor(), self.style, self.look) == (other.floor(), other.style, other.look)
            && cells(1).filter(|step| step.y == 0).all(is_same)
    }

    /// Meshes one of its stacks.
    pub fn mesh(&self, stack: NodeKey) -> BuiltStack {
        let mut built = Job { key: stack, underground: Underground::Whole }.run(self, self.style);
        let cell = |at: I64Vec3| self.stack(at.x, at.z).get(usize::try_from(at.y).ok()?);
        built.mesh.retain(|node, part| match (cell(node.offset), part) {
            (None, _) | (_, Part::Seam(_)) => false,
            (Some(own), Part::Opaque(face)) if !own.in_box => {
                let faced = cell(node.offset + face.normal().as_i64vec3());
                own.hides && faced.is_some_and(|faced| faced.in_box && faced.hides)
            }
            (Some(own), _) => own.in_box,
        });
        built
    }

    fn first(&self) -> I64Vec3 {
        self.corners()[0] - 1
    }

    /// The cells over one square. Beyond the shell they are those of the shell.
    fn stack(&self, x: i64, z: i64) -> &[Cell] {
        let size = size_of_box(self.reach).as_i64vec3();
        let at = (I64Vec3::new(x, 0, z) - self.first()).clamp(I64Vec3::ZERO, size - 1);
        &self.cells[((at.z * size.x + at.x) * size.y) as usize..][..size.y as usize]
    }
}

impl Nest {
    /// The colours of grass and water where it is in the world.
    fn look(&self) -> ColumnLook {
        let column = BlockPos::containing(self.in_world(DVec3::ZERO)).column();
        let look = self.generator().column_at(column).look();
        ColumnLook { ground: 0.0, water: 0, ..look }
    }

    /// Whether something solid keeps the sky from a block, at this depth or the next few up.
    fn is_covered(&self, block: BlockPos) -> bool {
        let up = |(nest, at): &(Self, BlockPos)| {
            let ((parent, anchor), ChunkPos { x, y, z }) = (nest.parent()?, at.chunk());
            Some((parent, anchor.offset(x, y, z)))
        };
        let mut levels =
            std::iter::successors(Some((self.clone(), block)), up).take(SHADING_LEVELS);
        levels.any(|(nest, at)| {
            let LocalPos { x, y, z } = at.local();
            let column = |up| nest.chunk(at.chunk().offset(0, up, 0)).column(x.into(), z.into());
            (0..2).flat_map(column).skip(usize::from(y) + 1).any(BlockId::is_opaque)
        })
    }
}

/// The number of cells along each axis, with the shell and the roof.
fn size_of_box(reach: IVec3) -> IVec3 {
    2 * reach + 3 + IVec3::Y
}

impl Landscape for Opening {
    fn generate(&self, footprint: Footprint, _: Underground) -> Patch {
        let stack = |at: ChunkPos| self.stack(at.x, at.z).iter().map(|cell| &cell.chunk);
        let last = last_column(footprint);
        let squares = ChunkPos::between(footprint.min.at(0).chunk(), last.at(0).chunk());
        let is_filled = |chunk: &Chunk| !matches!(chunk, Chunk::Uniform(BlockId::AIR));
        let top = squares.filter_map(|at| stack(at).rposition(is_filled)).max();
        patch(footprint, top.map_or(1, |top| top + 1), self.look, stack)
    }
}

impl Landscape for AnchorLand {
    fn generate(&self, footprint: Footprint, _: Underground) -> Patch {
        let inside = self.0.chunk(ChunkPos::default());
        let stack = |at| (at == ChunkPos::default()).then_some(&inside).into_iter();
        patch(footprint, 1, self.0.look(), stack)
    }
}

/// The patch whose lowest `layers` of chunks over each square are those that `stack` gives.
fn patch<'a, S: Iterator<Item = &'a Chunk>>(
    footprint: Footprint,
    layers: usize,
    look: ColumnLook,
    stack: impl Fn(ChunkPos) -> S,
) -> Patch {
    let mut volume = Volume::new(footprint, 0..layers as i32 * CHUNK_SIDE as i32);
    let fill = |(x, z)| {
        let (block, column) = (footprint.column(x, z).at(0), volume.column_mut(x, z));
        for (part, chunk) in column.as_chunks_mut().0.iter_mut().zip(stack(block.chunk())) {
            *part = chunk.column(block.local().x.into(), block.local().z.into());
        }
        with_water(look, column)
    };
    let columns = footprint.cells().map(fill).collect();
    Patch { volume, columns }
}

/// Notes the surface and the depth of a column's water.
fn with_water(look: ColumnLook, column: &[BlockId]) -> ColumnLook {
    /// Any water looks this deep, and darkens only as fast as it does one level up.
    const LEAST_DEPTH: f32 = 6.0;
    if !bytemuck::cast_slice(column).contains(&(BlockId::WATER.index() as u8)) {
        return look;
    }
    let surface = column.iter().rposition(|block| block.is_wet()).map_or(0, |top| top + 1);
    let depth = column[..surface].iter().rev().take_while(|block| block.is_wet()).count() as f32;
    let ground = surface as f32 - LEAST_DEPTH - depth / CHUNK_SIDE as f32;
    ColumnLook { ground, water: surface as u16, ..look }
}
