//! How blocks change: liquids spread, soil weathers, plants drown and saplings fall.
//!
//! Each rule only reads, and says what should change. The caller decides when and how far to
//! apply it, so a generator and a running game can share the rules.

use std::sync::LazyLock;

use crate::{BlockId, BlockKind, BlockPos, MAX_HEIGHT};

/// The steps to the four blocks beside a block.
const SIDES: [[i64; 3]; 4] = [[1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1]];
const DOWN: [i64; 3] = [0, -1, 0];

/// The blocks that the rules speak of, beyond the constants of [`BlockId`].
#[derive(Debug)]
pub struct Soils {
    /// Shaded soil.
    pub dirt: BlockId,
    /// Soil under the sky.
    pub grass: BlockId,
    /// Soil beside water.
    pub sand: BlockId,
}

/// The soils, looked up once.
pub static SOILS: LazyLock<Soils> = LazyLock::new(|| {
    let named = |name| BlockId::named(name).expect("the block list has every soil");
    Soils { dirt: named("dirt"), grass: named("grass"), sand: named("sand") }
});

/// Blocks that the rules can read.
pub trait Blocks {
    /// The block at a position. What is unknown should read as stone, which no rule changes.
    fn block(&self, position: BlockPos) -> BlockId;

    /// Whether an opaque block lies anywhere above. Leaves cast no such shade.
    fn is_shaded(&self, position: BlockPos) -> bool {
        (position.y + 1..MAX_HEIGHT).any(|y| self.block(position.column().at(y)).is_opaque())
    }
}

/// Where a falling sapling ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// It stands here, on grass, and can grow.
    Rooted(BlockPos),
    /// It met something else.
    Barren,
}

/// What holds a block up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// It rests on something, or needs to rest on nothing.
    Stands,
    /// It is loose, and has nothing under it.
    Falls,
    /// It is a plant that has lost its ground.
    Withers,
}

/// What the water or lava at `position` does to its neighbours in one step.
///
/// A liquid fills the open blocks below and beside it without thinning, and never rises. Where it
/// meets the other liquid, that turns to stone.
pub fn flow(world: &impl Blocks, position: BlockPos) -> impl Iterator<Item = (BlockPos, BlockId)> {
    let liquid = liquid_in(world.block(position));
    [DOWN].into_iter().chain(SIDES).filter_map(move |[x, y, z]| {
        let (liquid, next) = (liquid?, position.offset(x, y, z));
        let there = world.block(next);
        match liquid_in(there) {
            Some(other) => (other != liquid).then_some((next, BlockId::STONE)),
            None => is_open(there).then_some((next, liquid)),
        }
    })
}

/// What the block at `position` turns into with time, if it changes.
///
/// Soil is grass under the sky and dirt in shade, but sand where it lies open beside or under
/// water. A land plant under water drowns.
pub fn weather(world: &impl Blocks, position: BlockPos) -> Option<BlockId> {
    let Soils { dirt, grass, sand } = *SOILS;
    let block = world.block(position);
    let above = || world.block(position.offset(0, 1, 0));
    let wet_side = || SIDES.iter().any(|&[x, y, z]| world.block(position.offset(x, y, z)).is_wet());
    let next = match block.kind() {
        BlockKind::Plant if above().is_wet() => BlockId::WATER,
        _ if block != dirt && block != grass => block,
        _ if above().is_opaque() => dirt,
        _ if above().is_wet() || wet_side() => sand,
        _ if world.is_shaded(position) => dirt,
        _ => grass,
    };
    (next != block).then_some(next)
}

/// Drops a sapling from `position` until it meets something.
pub fn drop_sapling(world: &impl Blocks, position: BlockPos) -> Landing {
    let mut below = (1..=MAX_HEIGHT).map(|down| position.offset(0, -down, 0));
    let Some(floor) = below.find(|&at| !is_open(world.block(at))) else { return Landing::Barren };
    // The floor counts as what it is about to become.
    if weather(world, floor).unwrap_or_else(|| world.block(floor)) == SOILS.grass {
        Landing::Rooted(floor.offset(0, 1, 0))
    } else {
        Landing::Barren
    }
}

/// Whether it falls when nothing is under it: sand of any colour, gravel and saplings do.
pub fn is_loose(block: BlockId) -> bool {
    block.name().ends_with("sand") || block.name() == "gravel" || block.is_sapling()
}

/// Whether the block at `position` stays there.
pub fn footing(world: &impl Blocks, position: BlockPos) -> Footing {
    let (block, below) = (world.block(position), world.block(position.offset(0, -1, 0)));
    match block.kind() {
        _ if below.is_firm() => Footing::Stands,
        _ if is_loose(block) => Footing::Falls,
        // Reeds and kelp stand on more of themselves.
        BlockKind::Plant | BlockKind::SeaPlant if below != block && !block.is_torch() => {
            Footing::Withers
        }
        _ => Footing::Stands,
    }
}

fn liquid_in(block: BlockId) -> Option<BlockId> {
    if block.is_wet() { Some(BlockId::WATER) } else { (block == BlockId::LAVA).then_some(block) }
}

/// Whether liquids and falling things pass into it.
fn is_open(block: BlockId) -> bool {
    matches!(block.kind(), BlockKind::Air | BlockKind::Plant)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LEGEND: [(u8, &str); 9] = [
        (b' ', "air"),
        (b'#', "stone"),
        (b'd', "dirt"),
        (b'g', "grass"),
        (b's', "sand"),
        (b'~', "water"),
        (b'!', "lava"),
        (b'p', "poppy"),
        (b'o', "oak_leaves"),
    ];

    /// The plane z = 0 as a picture, top row first, with stone round it and air above.
    #[derive(Debug, PartialEq)]
    struct Slice(Vec<Vec<BlockId>>);

    impl Slice {
        fn new(rows: &[&str]) -> Self {
            let block = |sign| BlockId::named(LEGEND.iter().find(|entry| entry.0 == sign)?.1);
            Self(rows.iter().rev().map(|row| row.bytes().filter_map(block).collect()).collect())
        }

        /// Applies a rule everywhere until nothing changes.
        fn settle(mut self, rule: impl Fn(&Self, BlockPos) -> Option<(BlockPos, BlockId)>) -> Self {
            let (width, height) = (self.0[0].len() as i64, self.0.len() as i64);
            let all = (0..width * height).map(|i| BlockPos::new(i % width, i / width, 0));
            while let Some((at, block)) = all.clone().find_map(|at| rule(&self, at)) {
                self.0[at.y as usize][at.x as usize] = block;
            }
            self
        }
    }

    impl Blocks for Slice {
        fn block(&self, BlockPos { x, y, z }: BlockPos) -> BlockId {
            match self.0.get(y as usize) {
                None if y > 0 => BlockId::AIR,
                Some(row) if z == 0 => row.get(x as usize).copied().unwrap_or(BlockId::STONE),
                _ => BlockId::STONE,
            }
        }
    }

    #[test]
    fn liquids_run_down_and_sideways_and_meet_as_stone() {
        let before = Slice::new(&["         ", "~  #  #~!", "#p #  ###", "#      ##"]);
        let after = Slice::new(&["         ", "~~~#  #~#", "#~~#  ###", "#~~~~~~##"]);
        assert_eq!(before.settle(|world, at| flow(world, at).next()), after);
    }

    #[test]
    fn soil_follows_light_and_water_and_plants_drown() {
        let before = Slice::new(&["#o   ~ ", "  g  p ", "gdgg~dd"]);
        let after = Slice::new(&["#o   ~ ", "  g  ~ ", "dgds~sg"]);
        assert_eq!(before.settle(|world, at| Some((at, weather(world, at)?))), after);
    }

    #[test]
    fn a_sapling_roots_on_grass_alone() {
        let world = Slice::new(&["p   ", "gs#~"]);
        let landings = [0, 1, 2, 3].map(|x| drop_sapling(&world, BlockPos::new(x, 9, 0)));
        assert_eq!(landings[0], Landing::Rooted(BlockPos::new(0, 1, 0)));
        assert_eq!(landings[1..], [Landing::Barren; 3]);
    }
}
