//! Block paths: the address of a region, a chunk, a block, or a block inside a block.
//!
//! ```text
//! 12/3.2.17/5.30.1/0.31.8
//! │  │      │      └ a block inside that block
//! │  │      └ a block of that chunk
//! │  └ a chunk of that region (x.y.z, each from 0 to 31)
//! └ the region's number on the spiral
//! ```

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{
    BlockPos, CHUNK_SIDE, ChunkPos, LocalPos, MAX_HEIGHT, REGION_SIDE, RegionPos, WORLD_LIMIT,
    spiral_number, spiral_position,
};

/// The outermost ring of regions.
const LAST_RING: i64 = WORLD_LIMIT / REGION_SIDE;
/// How many characters of a faulty step an error repeats.
const QUOTED_CHARS: usize = 40;

/// A region and the steps down from it, each into one of 32³ parts.
///
/// ```
/// use blockpath_voxel::{BlockPath, BlockPos};
///
/// let path: BlockPath = "0/3.2.17/31.30.1".parse()?;
/// assert_eq!(path.block(), Some(BlockPos::new(127, 94, 545)));
/// assert_eq!(path.nearby(1, 0, 0).unwrap().to_string(), "0/4.2.17/0.30.1");
/// # Ok::<(), blockpath_voxel::PathError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct BlockPath {
    region: RegionPos,
    steps: Vec<LocalPos>,
}

impl BlockPath {
    /// The number of steps in the path of a block of the world.
    pub const BLOCK_DEPTH: usize = 2;

    /// The path of a region, unless it lies beyond the world's edge.
    pub fn of_region(region: RegionPos) -> Option<Self> {
        let rings = -LAST_RING..=LAST_RING;
        (rings.contains(&region.x) && rings.contains(&region.z))
            .then_some(Self { region, steps: Vec::new() })
    }

    /// The path of a chunk, unless it lies outside the world.
    pub fn of_chunk(chunk: ChunkPos) -> Option<Self> {
        let region = Self::of_region(chunk.region())?;
        (0..MAX_HEIGHT / CHUNK_SIDE).contains(&chunk.y).then(|| region.child(chunk.local()))
    }

    /// The path of a block, unless it lies outside the world.
    pub fn of_block(block: BlockPos) -> Option<Self> {
        Some(Self::of_chunk(block.chunk())?.child(block.local()))
    }

    /// The region that it starts from.
    pub fn region(&self) -> RegionPos {
        self.region
    }

    /// The steps down from the region.
    pub fn steps(&self) -> &[LocalPos] {
        &self.steps
    }

    /// The number of steps: 0 for a region, 1 for a chunk, 2 for a block.
    pub fn depth(&self) -> usize {
        self.steps.len()
    }

    /// The chunk that it names or lies in. A region has none.
    pub fn chunk(&self) -> Option<ChunkPos> {
        let LocalPos { x, y, z } = *self.steps.first()?;
        let along = |region: i64, step: u8| region * CHUNK_SIDE + i64::from(step);
        Some(ChunkPos::new(along(self.region.x, x), y.into(), along(self.region.z, z)))
    }

    /// The block of the world that it names or lies in. A region or a chunk has none.
    pub fn block(&self) -> Option<BlockPos> {
        let LocalPos { x, y, z } = *self.steps.get(1)?;
        Some(self.chunk()?.min_block().offset(x.into(), y.into(), z.into()))
    }

    /// Goes one step down.
    pub fn push(&mut self, step: LocalPos) {
        self.steps.push(step);
    }

    /// Goes one step up and returns that step. A region stays as it is.
    pub fn pop(&mut self) -> Option<LocalPos> {
        self.steps.pop()
    }

    /// The path one step further down.
    #[must_use]
    pub fn child(mut self, step: LocalPos) -> Self {
        self.push(step);
        self
    }

    /// The path of the same depth that lies this many of its own widths away, unless that is
    /// outside the world. Each axis adds like a number in base 32, carrying upwards.
    pub fn nearby(&self, x: i64, y: i64, z: i64) -> Option<Self> {
        let mut steps = self.steps.clone();
        let mut carry = [x, y, z];
        for step in steps.iter_mut().rev() {
            if carry == [0; 3] {
                break;
            }
            for (digit, carry) in
                [&mut step.x, &mut step.y, &mut step.z].into_iter().zip(&mut carry)
            {
                let sum = i64::from(*digit) + carry.rem_euclid(CHUNK_SIDE);
                *digit = (sum % CHUNK_SIDE) as u8;
                *carry = carry.div_euclid(CHUNK_SIDE) + sum / CHUNK_SIDE;
            }
        }
        let [x, 0, z] = carry else { return None };
        let region = RegionPos::new(self.region.x.checked_add(x)?, self.region.z.checked_add(z)?);
        Some(Self { steps, ..Self::of_region(region)? })
    }
}

/// Text that is not a block path.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PathError {
    /// The part before the first slash is wrong.
    #[error(
        "a block path starts with a region's number from 0 to {last}, as in 12/3.2.17/5.30.1, \
         not with `{0}`",
        last = (2 * LAST_RING as u64 + 1).pow(2) - 1
    )]
    Region(String),
    /// The step with this number, counted from 1, is wrong.
    #[error("step {0} of the block path is `{1}`, but a step is x.y.z with each from 0 to 31")]
    Step(usize, String),
}

impl FromStr for BlockPath {
    type Err = PathError;

    fn from_str(text: &str) -> Result<Self, PathError> {
        let quote = |part: &str| part.chars().take(QUOTED_CHARS).collect();
        let mut parts = text.trim().trim_end_matches('/').split('/');
        let first = parts.next().unwrap_or_default();
        let region = first.parse().ok().map(spiral_position).and_then(Self::of_region);
        let region = region.ok_or_else(|| PathError::Region(quote(first)))?;
        parts.zip(1..).try_fold(region, |path, (part, number)| {
            Ok(path.child(parse_step(part).ok_or_else(|| PathError::Step(number, quote(part)))?))
        })
    }
}

fn parse_step(text: &str) -> Option<LocalPos> {
    let mut axes = text.split('.');
    let mut next = || axes.next()?.parse().ok().filter(|&axis| i64::from(axis) < CHUNK_SIDE);
    let step = LocalPos::new(next()?, next()?, next()?);
    axes.next().is_none().then_some(step)
}

impl fmt::Display for BlockPath {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", spiral_number(self.region))?;
        self.steps.iter().try_for_each(|LocalPos { x, y, z }| write!(formatter, "/{x}.{y}.{z}"))
    }
}

impl TryFrom<String> for BlockPath {
    type Error = PathError;

    fn try_from(text: String) -> Result<Self, PathError> {
        text.parse()
    }
}

impl From<BlockPath> for String {
    fn from(path: BlockPath) -> Self {
        path.to_string()
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand_pcg::Pcg64Mcg;

    use super::*;

    #[test]
    fn a_nearby_path_is_the_path_of_the_nearby_block() {
        let mut random = Pcg64Mcg::new(1);
        for reach in [40, 3000, WORLD_LIMIT].repeat(2000) {
            let [x, z, east, south] = [(); 4].map(|()| random.random_range(-reach..reach));
            let block = BlockPos::new(x, random.random_range(0..MAX_HEIGHT), z);
            let up = random.random_range(-600..600);
            let path = BlockPath::of_block(block).unwrap();
            assert_eq!(path.block(), Some(block));
            assert_eq!(path.to_string().parse().as_ref(), Ok(&path));
            assert_eq!(
                path.nearby(east, up, south),
                BlockPath::of_block(block.offset(east, up, south))
            );
        }
    }

    #[test]
    fn a_carry_runs_through_a_hundred_thousand_steps() {
        let path = |region, step: &str| format!("{region}{}", step.repeat(100_000)).parse();
        let deep: BlockPath = path(0, "/31.0.5").unwrap();
        assert_eq!(deep.nearby(1, 0, 0), path(3, "/0.0.5").ok());
        assert_eq!(deep.nearby(0, -1, 0), None);
        assert_eq!(BlockPath::default().nearby(i64::MAX, 0, i64::MIN), None);
    }

    #[test]
    fn an_error_names_the_part_at_fault() {
        let error = |text: &str| text.parse::<BlockPath>().unwrap_err();
        for step in ["1.32.3", "1.2", "1.2.3.4", "-1.2.3", "a.b.c", ""] {
            assert_eq!(error(&format!("7/1.2.3/{step}/0.0.0")), PathError::Step(2, step.into()));
        }
        for region in ["", "-1", "3.2.1", "18446744073709551615", "99999999999999999999999"] {
            assert_eq!(error(&format!("{region}/1.2.3")), PathError::Region(region.into()));
        }
    }
}
