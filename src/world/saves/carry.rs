//! Copies what the player built from one land into another.

use std::collections::BTreeMap;

use blockpath_voxel::edit::Author;
use blockpath_voxel::{BlockId, BlockPath, BlockPos};

use crate::world::land::Land;

type Blocks = Vec<(BlockPos, BlockId)>;

/// `to` with the blocks that the player placed in `from`, and how many those are.
///
/// Each build keeps its place on the map and its height over the ground. Holes are left behind, and
/// so is whatever flowed or grew.
pub(super) fn carry(from: &Land, mut to: Land) -> (Land, usize) {
    let mut stacks = BTreeMap::<_, Blocks>::new();
    let chunks = from.edits.iter().filter(|(path, _)| path.depth() < BlockPath::BLOCK_DEPTH);
    for (at, chunk) in chunks.filter_map(|(path, chunk)| Some((path.chunk()?, chunk))) {
        let runs = chunk.runs().into_iter();
        for run in runs.filter(|run| run.author == Author::Player && run.block != BlockId::AIR) {
            let blocks =
                (0..run.length).map(|up| (at.block(run.start).offset(0, up.into(), 0), run.block));
            stacks.entry((at.x, at.z)).or_default().extend(blocks);
        }
    }

    let mut carried = 0;
    while let Some(build) = next_build(&mut stacks) {
        let foot =
            build.iter().map(|(at, _)| *at).min_by_key(|at| at.y).unwrap_or_default().column();
        let lift = to.ground_height(foot).round() - from.ground_height(foot).round();
        for (at, block) in build {
            carried +=
                usize::from(to.set(at.offset(0, lift as i64, 0), block, Author::Player).is_some());
        }
    }
    (to, carried)
}

/// Takes out one stack and all that are joined to it.
fn next_build(stacks: &mut BTreeMap<(i64, i64), Blocks>) -> Option<Blocks> {
    let (mut build, mut frontier) = (Vec::new(), vec![*stacks.keys().next()?]);
    while let Some((x, z)) = frontier.pop() {
        if let Some(blocks) = stacks.remove(&(x, z)) {
            build.extend(blocks);
            frontier.extend((0..9).map(|step| (x + step % 3 - 1, z + step / 3 - 1)));
        }
    }
    Some(build)
}
